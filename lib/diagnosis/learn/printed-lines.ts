// Learns a program's table of lines where its answers print them. The cells that it tests for a line need not be those
// that it prints, so they are taken from what was marked each time that it printed the line.
import type { Answer } from "../../engine/answers.js";
import type { Program } from "../../engine/program.js";
import { completion, NEVER } from "../../engine/rules.js";
import { cellAt, type Shape } from "../../engine/shapes.js";
import type { ProgramFact } from "../facts.js";
import type { Observation } from "../observations.js";
import { type Cells, cellsIn, contains, markedBy, nearest, setOf, WHOLE_CARD } from "./cells.js";
import type { Learner } from "./rule.js";
import { ownLinesFact } from "./table.js";

/** One line of the program's table. */
interface Entry {
  /** The right shape that it stands for. */
  like: Shape;
  printed: number[];
  tested: Cells;
  /** The indexes of the observations in which it is printed. */
  seenIn: Set<number>;
}

type Marks = readonly (readonly number[])[];

const MOST_ENTRIES = 40;
const FEWEST_WINS = 3;
const BITS = { missing: 6, changed: 12 };
const WORK_PER_ENTRY = 40;

export const learnPrintedLines: Learner = (base, observations, budget) => {
  const table = printedTable(base, observations);
  if (!table) return [];
  budget.spend(WORK_PER_ENTRY * table.length * observations.length);
  const marks = observations.map(({ game }) => base.mark(game));
  let times = marks.map(() => NEVER);
  for (let round = 0; round < 4; round++)
    times = narrow(table, marks, times).map((time, i) => Math.max(time, base.firstLook(observations[i].game)));

  for (const entry of table) {
    const isLost = (cells: Cells): boolean =>
      marks.some((one, i) => !entry.seenIn.has(i) && contains(markedBy(one, times[i]), cells));
    const isPossible = (cells: Cells): boolean => contains(entry.tested, cells) && !isLost(cells);
    // Cells that were marked by chance stay among those tested, so a plain reading comes first.
    const plain = [entry.like.cells, entry.printed].map(setOf).find(isPossible);
    const isProven = (): boolean => cellsIn(entry.tested).every((cell) => isLost(entry.tested & ~setOf([cell])));
    if (plain === undefined && !isProven()) return [];
    entry.tested = plain ?? entry.tested;
  }

  const ownLines = table.filter(({ like, tested }) => tested !== setOf(like.cells));
  const misprinted = table.filter((entry) => !ownLines.includes(entry) && `${entry.printed}` !== `${entry.like.cells}`);
  if ([...ownLines, ...misprinted].some(({ seenIn }) => seenIn.size < FEWEST_WINS)) return [];
  const isLost = (cells: readonly number[]): boolean =>
    !table.some(({ tested }) => contains(setOf(cells), tested)) &&
    marks.some((one, i) => contains(markedBy(one, times[i]), setOf(cells)));
  const missing = base.shapes.filter(({ cells }) => isLost(cells));

  const facts: ProgramFact[] = misprinted.map(({ like, printed }) => ({
    kind: "own-print",
    shape: like,
    cells: printed,
  }));
  const extra = ownLines.map(({ tested }) => cellsIn(tested));
  if (missing.length + extra.length > 0) facts.unshift(ownLinesFact(base.shapes, missing, extra));
  const bits = BITS.missing * missing.length + BITS.changed * (extra.length + misprinted.length);
  return facts.length > 0 ? [{ program: following(base, table), facts, bits }] : [];
};

/** The lists of cells under an answer's headers. */
function patternsIn(answer: Answer): number[][] {
  const patterns: number[][] = [];
  for (const line of answer) {
    if (line.kind === "header") patterns.push([]);
    if (line.kind === "cell") patterns.at(-1)?.push(cellAt(line));
  }
  return patterns;
}

/** Every pattern that is ever printed, in the order of the shapes that they stand for. */
function printedTable(base: Program, observations: readonly Observation[]): Entry[] | undefined {
  const entries = new Map<string, Entry>();
  for (const [index, { found }] of observations.entries()) {
    for (const printed of patternsIn(found)) {
      if (printed.length === 0 || printed.includes(-1)) return undefined;
      const entry = entries.get(`${printed}`) ?? {
        like: nearest(setOf(printed), base.shapes),
        printed,
        tested: WHOLE_CARD,
        seenIn: new Set(),
      };
      entries.set(`${printed}`, entry);
      entry.seenIn.add(index);
    }
    if (entries.size > MOST_ENTRIES) return undefined;
  }
  const rank = ({ like }: Entry): number => base.shapes.indexOf(like);
  return entries.size > 0 ? [...entries.values()].sort((a, b) => rank(a) - rank(b)) : undefined;
}

/**
 * Given the latest time at which each case can have been won, keeps as tested only the cells that were always marked by
 * then. No case is won after one of those sets is complete, which gives earlier times.
 */
function narrow(table: readonly Entry[], marks: Marks, times: readonly number[]): number[] {
  for (const entry of table) for (const i of entry.seenIn) entry.tested &= markedBy(marks[i], times[i]);
  const shapes = table.map(testedShape);
  return marks.map((one, i) =>
    Math.min(...shapes.map((shape, j) => completion(shape, one) - (table[j].seenIn.has(i) ? 0 : 1))),
  );
}

const testedShape = ({ like, tested }: Entry): Shape => ({ ...like, cells: cellsIn(tested) });

function following(base: Program, table: readonly Entry[]): Program {
  const printedAs = new Map(table.map((entry) => [testedShape(entry), { ...entry.like, cells: entry.printed }]));
  return {
    ...base,
    shapes: [...printedAs.keys()],
    answer: (game, { time, shapes }, program) =>
      base.answer(game, { time, shapes: shapes.map((shape) => printedAs.get(shape) ?? shape) }, program),
  };
}
