import { join } from "node:path";
import { InputError } from "../../lib/input/diagnostics.js";
import { escapeControls, plural } from "../../lib/input/text.js";
import { type Validation, validate } from "../../lib/judge/validate.js";
import { type AnswerValidation, validateAnswer } from "../../lib/judge/validate-answer.js";
import { ANSWER, type Entry, LONE_ANSWER, type TestSet, verified } from "../../lib/sets/set.js";
import { EXIT, type RunCommand } from "../command.js";
import { printDiagnostic, printFailure, printWarning } from "../diagnostics.js";
import { displayName } from "../files.js";
import { optionsOf } from "../options.js";
import { type Input, inputsAt, printSkipped } from "../sets.js";
import { paint, print, printJson } from "../terminal.js";

type Answer = AnswerValidation & { file: string };

interface Result extends Validation {
  file: string;
  /** The answer that the set holds for a valid input. Of several, a wrong one comes first. */
  answer?: Answer;
  otherAnswers?: Answer[];
}

export const run: RunCommand = async (paths, flags) => {
  const { format, json } = flags;
  const inputs = await inputsAt(paths, optionsOf(flags), printUnchecked);
  const results: Result[] = [];
  for (const input of inputs) {
    try {
      const result = resultOf(input, format);
      results.push(result);
      if (!json) report(result);
    } catch (error) {
      printFailure(error as Error);
    }
  }
  if (json) printJson(results);
  if (results.length < inputs.length) return EXIT.failed;
  return results.every(({ valid, answer }) => valid && !isWrong(answer)) ? EXIT.done : EXIT.wrong;
};

const isWrong = (answer?: Answer): boolean => answer !== undefined && answer.verdict !== "accepted";

function printUnchecked(path: string, { inputs, skipped }: TestSet): void {
  const others = skipped.filter(({ reason }) => reason !== ANSWER && reason !== LONE_ANSWER);
  printSkipped(path, others);
  for (const { name, reason } of skipped) if (reason === LONE_ANSWER) printWarning(join(path, name), reason);
  // A set may well have no answers at all.
  if (inputs.every(({ answer }) => !answer)) return;
  for (const { name, answer } of inputs) if (!answer) printWarning(join(path, name), "an input with no answer");
}

function resultOf(input: Input, format?: string): Result {
  const file = input.name;
  const validation = validationOf(input, format);
  const answers = validation.valid ? input.answers.map((entry) => answerOf(input, entry, format)) : [];
  const [answer, ...otherAnswers] = answers.toSorted((a, b) => Number(isWrong(b)) - Number(isWrong(a)));
  return { file, ...validation, answer, ...(otherAnswers.length > 0 && { otherAnswers }) };
}

function validationOf(input: Entry, format?: string): Validation {
  try {
    return verified(input, () => validate(input.content, { format, excerpts: true }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { valid: false, format: null, faults: [error.toJSON()], truncated: false };
  }
}

function answerOf(input: Entry, answer: Entry, format?: string): Answer {
  const file = answer.name;
  try {
    return { file, ...verified(answer, () => validateAnswer(input.content, answer.content, { format })) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file, verdict: "wrong-answer", line: error.line, message: error.message };
  }
}

function report({ file, valid, format, faults, truncated, answer, otherAnswers = [] }: Result): void {
  for (const fault of faults) printDiagnostic(file, "error", fault);
  const verdict = valid
    ? `${paint("green", "valid")} ${format}`
    : `${paint("red", "invalid")}: ${truncated ? "more than " : ""}${plural(faults.length, "fault")}`;
  const praise = answer?.verdict === "accepted" ? ", with the right answer" : "";
  print(`${escapeControls(displayName(file))}: ${verdict}${praise}\n`);
  if (answer) [answer, ...otherAnswers].filter(isWrong).forEach(reportWrong);
}

function reportWrong({ file, verdict, line, message }: Answer): void {
  const what = verdict === "wrong-answer" ? "wrong answer" : "wrong white space";
  const detail = message ? `${paint("red", "invalid")}: ${message}` : `${paint("red", what)} on line ${line}`;
  print(`${escapeControls(file)}: ${detail}\n`);
}
