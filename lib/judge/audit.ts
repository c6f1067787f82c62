import type { Answer } from "../engine/answers.js";
import { answersOf, isWrongOn, type Mistake, outputOf, withMistake } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { InputError, UsageError, type Warning } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import { PROBLEMS } from "../problems/catalogue.js";
import type { FormatName } from "../problems/formats.js";
import type { Problem } from "../problems/problem.js";
import type { ReadOptions } from "../solve/solver.js";
import { readAll } from "../verdict/cases.js";
import type { Advice } from "./check.js";
import { suiteOf } from "./generate.js";
import type { NamedSource } from "./mark.js";

export interface AuditRow extends Advice {
  /** The files on which a program with this mistake prints something else. */
  caughtBy: string[];
  /** A small test that catches it, if no file does. */
  example?: { input: string; output: string };
}

export interface Audit {
  format: FormatName;
  files: { name: string; cases: number; warnings: Warning[]; warningCount: number }[];
  mistakes: AuditRow[];
  /** How many mistakes no file catches. */
  missed: number;
}

export interface AuditOptions extends ReadOptions {
  /** Hears of a bad input. If it returns true, the audit goes on without that file. */
  onRejected?(error: InputError): boolean;
}

/** Which known mistakes a setter's inputs catch. An `InputError` names its `file`. */
export function audit(inputs: Iterable<NamedSource>, options: AuditOptions = {}): Audit {
  const files: Audit["files"] = [];
  const caughtBy = new Map<Mistake, string[]>();
  let format: FormatName | undefined;

  for (const input of inputs) {
    const file = read(input, options);
    if (!file) continue;
    const { summary, cases } = file;
    format ??= summary.format;
    if (summary.format !== format) {
      throw new UsageError(`${quote(input.name)} is ${summary.format}, but the files before it are ${format}`);
    }
    files.push({
      name: input.name,
      cases: summary.cases,
      warnings: summary.warnings,
      warningCount: summary.warningCount,
    });
    const test = testOf(PROBLEMS[format], cases);
    for (const mistake of PROBLEMS[format].mistakes) {
      if (catches(PROBLEMS[format], test, mistake))
        caughtBy.set(mistake, [...(caughtBy.get(mistake) ?? []), input.name]);
    }
  }
  if (!format) throw new UsageError("an audit needs at least one input");

  const problem = PROBLEMS[format];
  const missed = problem.mistakes.length - caughtBy.size;
  const candidates = missed > 0 ? smallTests(problem) : [];
  const mistakes = problem.mistakes.map((mistake): AuditRow => {
    const row = { id: mistake.id, advice: mistake.advice, caughtBy: caughtBy.get(mistake) ?? [] };
    if (row.caughtBy.length > 0) return row;
    const small = candidates.find((test) => catches(problem, test, mistake));
    if (!small) throw new Error(`the suite does not catch ${mistake.id}`);
    return { ...row, example: { input: small.input, output: outputOf(problem.program, small.cases) } };
  });
  return { format, files, mistakes, missed };
}

function read({ name, content }: NamedSource, options: AuditOptions): ReturnType<typeof readAll> | undefined {
  try {
    return readAll(content, options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    error.file = name;
    if (options.onRejected?.(error)) return undefined;
    throw error;
  }
}

interface Test {
  cases: readonly Case[];
  right: readonly Answer[];
}

const testOf = ({ program }: Problem, cases: readonly Case[]): Test => ({
  cases,
  right: [...answersOf(program, cases)],
});

/** In whichever way the mistake is made. */
const catches = ({ program }: Problem, { cases, right }: Test, mistake: Mistake): boolean =>
  withMistake(program, mistake).every((wrong) =>
    mistake.inWording ? wrong.print(right) !== program.print(right) : isWrongOn(wrong, cases, right),
  );

/** The suite's cases alone, then two and three neighbours; the shortest of each first. */
function smallTests(problem: Problem): (Test & { input: string })[] {
  const files = Object.values(suiteOf(problem).first);
  return [1, 2, 3].flatMap((size) =>
    files
      .flatMap((cases) => cases.slice(0, 50).map((_, i) => cases.slice(i, i + size)))
      .map((cases) => ({ ...testOf(problem, cases), input: problem.write(cases) }))
      .sort((a, b) => a.input.length - b.input.length),
  );
}
