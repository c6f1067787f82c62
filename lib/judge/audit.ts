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
import type { Rules } from "../verdict/verdict.js";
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
  /** Those that count. Without `withRulings`, only a case that the statement settles can catch one. */
  mistakes: AuditRow[];
  /** Without `withRulings`: those that go only against our rulings. */
  againstRulings: AuditRow[];
  /** How many of `mistakes` no file catches. */
  missed: number;
}

export interface AuditOptions extends ReadOptions, Pick<Rules, "withRulings"> {
  /** Hears of a bad input. If it returns true, the audit goes on without that file. */
  onRejected?(error: InputError): boolean;
}

/**
 * Which known mistakes a setter's inputs catch. An `InputError` names its `file`.
 * @example
 * const { missed, mistakes } = audit([{ name: "1.in", content: readFileSync("1.in") }]);
 */
export function audit(inputs: Iterable<NamedSource>, options: AuditOptions = {}): Audit {
  const files: Audit["files"] = [];
  const caughtBy = new Map<Mistake, string[]>();
  let format: FormatName | undefined;

  for (const input of inputs) {
    const file = read(input, options);
    if (!file) continue;
    const { summary, cases } = file;
    const { warnings, warningCount } = summary;
    format ??= summary.format;
    if (summary.format !== format)
      throw new UsageError(`${quote(input.name)} is ${summary.format}, but the files before it are ${format}`);
    files.push({ name: input.name, cases: summary.cases, warnings, warningCount });
    const problem = PROBLEMS[format];
    const counted = cases.filter((game) => options.withRulings || !problem.isOpen?.(game));
    const whole = testOf(problem, cases);
    const settled = counted.length === cases.length ? whole : testOf(problem, counted);
    for (const mistake of problem.mistakes) {
      if (catches(problem, mistake.ruling ? whole : settled, mistake))
        caughtBy.set(mistake, [...(caughtBy.get(mistake) ?? []), input.name]);
    }
  }
  if (!format) throw new UsageError("an audit needs at least one input");

  const problem = PROBLEMS[format];
  const candidates = caughtBy.size < problem.mistakes.length ? smallTests(problem) : [];
  function rowOf(mistake: Mistake): AuditRow {
    const row = { id: mistake.id, advice: mistake.advice, caughtBy: caughtBy.get(mistake) ?? [] };
    if (row.caughtBy.length > 0) return row;
    const small = candidates.find((test) => (mistake.ruling || !test.hasOpenCase) && catches(problem, test, mistake));
    if (!small) throw new Error(`the suite does not catch ${mistake.id}`);
    return { ...row, example: { input: small.input, output: outputOf(problem.program, small.cases) } };
  }
  const counts = ({ ruling }: Mistake): boolean => options.withRulings === true || ruling === undefined;
  const mistakes = problem.mistakes.filter(counts).map(rowOf);
  const againstRulings = problem.mistakes.filter((mistake) => !counts(mistake)).map(rowOf);
  return { format, files, mistakes, againstRulings, missed: mistakes.filter(({ example }) => example).length };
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
function smallTests(problem: Problem): (Test & { input: string; hasOpenCase: boolean })[] {
  const files = Object.values(suiteOf(problem).tests).filter((test) => typeof test !== "string");
  return [1, 2, 3].flatMap((size) =>
    files
      .flatMap((cases) => cases.slice(0, 50).map((_, i) => cases.slice(i, i + size)))
      .map((cases) => ({
        ...testOf(problem, cases),
        input: problem.write(cases),
        hasOpenCase: cases.some((game) => problem.isOpen?.(game)),
      }))
      .sort((a, b) => a.input.length - b.input.length),
  );
}
