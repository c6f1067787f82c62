import type { FormatName } from "../formats/list.js";
import type { ReadOptions } from "../formats/solver.js";
import { InputError, UsageError, type Warning } from "../input/problems.js";
import { quote } from "../input/text.js";
import { type Case, readAll } from "./cases.js";
import type { Advice } from "./check.js";
import { suiteOf } from "./generate.js";
import type { Judged } from "./judged.js";
import { JUDGED } from "./list.js";
import type { NamedSource } from "./mark.js";
import { type Mistake, outputOf, piecesOf } from "./rules.js";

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

/** Which known mistakes a setter's inputs catch. An `InputError` names its `file`. */
export function audit(inputs: Iterable<NamedSource>, options: ReadOptions = {}): Audit {
  const files: Audit["files"] = [];
  const caughtBy = new Map<Mistake, string[]>();
  let format: FormatName | undefined;

  for (const input of inputs) {
    const { summary, cases, output } = read(input, options);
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
    for (const mistake of JUDGED[format].mistakes) {
      if (differs(JUDGED[format], mistake, cases, output))
        caughtBy.set(mistake, [...(caughtBy.get(mistake) ?? []), input.name]);
    }
  }
  if (!format) throw new UsageError("an audit needs at least one input");

  const judged = JUDGED[format];
  const missed = judged.mistakes.length - caughtBy.size;
  const candidates = missed > 0 ? Object.values(suiteOf(judged)) : [];
  const mistakes = judged.mistakes.map((mistake): AuditRow => {
    const row = { id: mistake.id, advice: mistake.advice, caughtBy: caughtBy.get(mistake) ?? [] };
    return row.caughtBy.length > 0 ? row : { ...row, example: smallTest(judged, mistake, candidates) };
  });
  return { format, files, mistakes, missed };
}

function read({ name, content }: NamedSource, options: ReadOptions): ReturnType<typeof readAll> {
  try {
    return readAll(content, options);
  } catch (error) {
    if (error instanceof InputError) error.file = name;
    throw error;
  }
}

function differs({ rules }: Judged, { change }: Mistake, cases: readonly Case[], right: string): boolean {
  let at = 0;
  for (const piece of piecesOf({ ...rules, ...change }, cases)) {
    if (!right.startsWith(piece, at)) return true;
    at += piece.length;
  }
  return at !== right.length;
}

/** The shortest single case of the suite that catches a mistake; failing that, the shortest two neighbours. */
function smallTest(judged: Judged, mistake: Mistake, files: readonly Case[][]): AuditRow["example"] {
  for (const size of [1, 2]) {
    const tests = files
      .flatMap((cases) => cases.slice(0, 50).map((_, i) => cases.slice(i, i + size)))
      .map((cases) => ({ cases, output: outputOf(judged.rules, cases) }))
      .filter(({ cases, output }) => differs(judged, mistake, cases, output))
      .map(({ cases, output }) => ({ input: judged.write(cases), output }));
    if (tests.length > 0) return tests.reduce((best, next) => (next.input.length < best.input.length ? next : best));
  }
  throw new Error(`the suite does not catch ${mistake.id}`);
}
