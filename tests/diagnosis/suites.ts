import { diagnose } from "../../lib/diagnosis/diagnose.js";
import { generate } from "../../lib/index.js";
import { judge } from "../../lib/verdict/judge.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";

const suites = {};

/** The diagnosis of a program on the tests that count. The largest test only size, and these programs are slow. */
export function diagnosisOn(format, program) {
  suites[format] ??= generate(format)
    .filter(({ input }) => input.length < 40_000)
    .map(({ name, input }) => ({ name, input: new SolvedInput(input) }))
    .filter(({ input }) => input.hasCountedCase({}));
  const outputs = suites[format].map(
    ({ name, input }) => judge(input, { output: program(input.text) }, { name }).output,
  );
  return diagnose(outputs).diagnosis;
}
