// Learns a program's table of lines from when it says that a card wins. A shape that is complete in a losing position
// is not in its table. Cells that the other wins share, and that no losing position has, are a line of its own.
import { sameAnswer } from "../../engine/answers.js";
import type { Program } from "../../engine/program.js";
import { NEVER } from "../../engine/rules.js";
import { nearMisses } from "../../problems/common/suites.js";
import type { Budget } from "../budget.js";
import type { Observation } from "../observations.js";
import { type Cells, cellsIn, contains, markedBy, nearest, setOf, WHOLE_CARD } from "./cells.js";
import type { Learner } from "./rule.js";
import { ownLinesFact } from "./table.js";

const MOST_OWN_LINES = 25;
const MOST_SCRAPS = 2;
const LONGEST_LINE = 6;
const FEWEST_WINS = 3;
/** A line that is a cell short is one of 60. One that stands in for a missing line says which that is. */
const BITS = { missing: 6, shortened: 6, extra: 12 };
/** A second fault may lose a shape now and then. One that is not in the table is lost more often, for each of its wins. */
const MOST_LOST_BY_CHANCE = 0.25;

export const learnLines: Learner = (base, observations, budget) => {
  const { wins, losses: allLosses } = positionsOf(base, observations);
  const sets = base.shapes.map(({ cells }) => setOf(cells));
  const soleWins = wins.filter((win) => sets.filter((set) => contains(win, set)).length === 1);
  const countWith = (set: Cells, positions: Cells[]): number => positions.filter((one) => contains(one, set)).length;
  const keptSets = sets.filter((set) => countWith(set, allLosses) <= MOST_LOST_BY_CHANCE * countWith(set, soleWins));
  const kept = base.shapes.filter((_, i) => keptSets.includes(sets[i]));
  const hasNoKeptShape = (position: Cells): boolean => !keptSets.some((set) => contains(position, set));
  const [unexplained, losses] = [wins, allLosses].map((positions) => positions.filter(hasNoKeptShape));
  const isLost = (cells: Cells): boolean => losses.some((loss) => contains(loss, cells));
  if (unexplained.some(isLost)) return [];

  // Wins may share a cell by chance, so a right line that is a cell short is the likelier reading.
  const shortened = nearMisses(base.shapes).map(setOf);
  const plainest = (line: Cells): Cells => shortened.find((part) => contains(line, part) && !isLost(part)) ?? line;
  const lines = ownLines(unexplained, losses, budget)?.map(plainest);
  if (!lines) return [];
  // A free cell is in every position. It belongs to a line only if it is in the shape that the line resembles.
  const free = [...wins, ...losses].reduce((all, cells) => all & cells, WHOLE_CARD);
  const needed = lines.map((line) => line & ~free);
  // Any other cell is believed if it makes five, or if a loss shows that it is needed.
  const isProven = (line: Cells): boolean =>
    shortened.includes(line) ||
    cellsIn(line).length === 5 ||
    cellsIn(line).every((cell) => isLost(line & ~setOf([cell])));
  if (!needed.every(isProven)) return [];
  // Enough scraps of cells can stand in for any rule, such as one that counts the marks.
  const isScrap = (line: Cells): boolean =>
    cellsIn(line).length < 4 && !base.shapes.some(({ cells }) => contains(setOf(cells), line));
  if (needed.filter(isScrap).length > MOST_SCRAPS) return [];

  const extra = needed.map((line) => {
    const like = nearest(line, base.shapes);
    const isLike = cellsIn(line & setOf(like.cells)).length >= 3 && cellsIn(line).length < 5;
    return { ...like, cells: cellsIn(isLike ? line | (free & setOf(like.cells)) : line) };
  });
  const missing = base.shapes.filter((shape) => !kept.includes(shape));
  // Only the first few are drawn, and a whole line is surer than a short one.
  const extraCells = extra.map(({ cells }) => cells).sort((a, b) => b.length - a.length);
  const lost = missing.filter(({ name }) => extra.every((line) => line.name !== name));
  const bitsOf = (cells: number[]): number => (shortened.includes(setOf(cells)) ? BITS.shortened : BITS.extra);
  const bits = extraCells.reduce((sum, cells) => sum + bitsOf(cells), BITS.missing * lost.length);
  const facts = [ownLinesFact(base.shapes, missing, extraCells, free)];
  return [{ program: { ...base, shapes: [...kept, ...extra] }, facts, bits }];
};

/** The marked cells with which, by its answers, the program had surely won, and those with which it had not. */
function positionsOf(base: Program, observations: readonly Observation[]): Record<"wins" | "losses", Cells[]> {
  const [wins, losses] = [new Set<Cells>(), new Set<Cells>()];
  for (const { game, found } of observations) {
    const marks = base.mark(game);
    const givesAnswer = (time: number): boolean =>
      time !== NEVER && sameAnswer(base.answer(game, { time, shapes: base.shapes.slice(0, 1) }, base), found);
    const times = marks.filter(givesAnswer);
    const earliest = Math.min(...times);
    if (earliest > 0) losses.add(markedBy(marks, earliest - 1));
    if (times.length > 0) wins.add(markedBy(marks, Math.max(...times)));
  }
  return { wins: [...wins], losses: [...losses] };
}

/** A few lines that account for all these wins, if there are such. */
function ownLines(wins: readonly Cells[], losses: readonly Cells[], budget: Budget): Cells[] | undefined {
  const lines: Cells[] = [];
  let rest = wins.toSorted((a, b) => cellsIn(a).length - cellsIn(b).length);
  while (rest.length > 0) {
    const line = commonestLine(rest[0], wins, losses, budget);
    if (line === undefined || lines.length === MOST_OWN_LINES) return undefined;
    lines.push(line);
    rest = rest.filter((win) => !contains(win, line));
  }
  return narrowed(lines, wins).sort((a, b) => cellsIn(a)[0] - cellsIn(b)[0]);
}

/** A line may have been cut down to take in another's wins. So each becomes what its own wins share. */
function narrowed(lines: Cells[], wins: readonly Cells[]): Cells[] {
  for (const [i, line] of lines.entries()) {
    const own = wins.filter((win) => contains(win, line) && !lines.some((other, j) => j !== i && contains(win, other)));
    if (own.length === 0) return narrowed(lines.toSpliced(i, 1), wins);
    lines[i] = own.reduce((all, win) => all & win);
  }
  return lines;
}

/** Of the parts of one win that no losing position has, takes the one in most wins, and gives all that those share. */
function commonestLine(
  win: Cells,
  allWins: readonly Cells[],
  allLosses: readonly Cells[],
  budget: Budget,
): Cells | undefined {
  let best: readonly Cells[] = [];
  function grow(cells: readonly number[], room: number, wins: readonly Cells[], losses: readonly Cells[]): void {
    if (losses.length === 0) best = wins;
    if (losses.length === 0 || room === 0) return;
    budget.spend(cells.length * (10 + wins.length + losses.length));
    for (const [i, cell] of cells.entries()) {
      const hasCell = (position: Cells): boolean => contains(position, 1 << cell);
      const withCell = wins.filter(hasCell);
      if (withCell.length >= Math.max(best.length + 1, FEWEST_WINS))
        grow(cells.slice(i + 1), room - 1, withCell, losses.filter(hasCell));
    }
  }
  grow(cellsIn(win), LONGEST_LINE, allWins, allLosses);
  return best.length > 0 ? best.reduce((all, other) => all & other) : undefined;
}
