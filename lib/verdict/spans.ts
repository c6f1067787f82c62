// Shares an output's lines out among the cases. Blank lines cannot be trusted to do it: a program may drop or add them.
// So every way to share them out has a cost, and a beam search keeps the cheapest few from case to case.
import { type Answer, sameAnswer, sameLine } from "../engine/answers.js";
import type { Case } from "../engine/rules.js";
import type { ParsedLine } from "../problems/common/parsing.js";
import type { SolvedInput } from "./solved-input.js";

/** The lines that answer a case: from the first, up to but not including the second. */
export type Span = [number, number];

/** A header with its cells, cells that follow a gap, or a line that is a whole answer. */
interface Block {
  /** The index of its first line. */
  from: number;
  lines: ParsedLine[];
  afterGap: boolean;
  isWhole: boolean;
}

/** One way to share out the first `used` blocks among the cases so far. The last case has those from `from` on. */
interface Path {
  from: number;
  used: number;
  cost: number;
  before?: Path;
}

/** A case has thirteen patterns at most, and perhaps a "No BINGO" too. */
const MOST_BLOCKS = 14;
/** How many rival ways are kept, and how much worse than the best they may be. */
const BEAM_WIDTH = 8;
const SLACK = 24;

/** Skipping a case never costs less than answering it wrongly, so a shift must earn its cost in right answers. */
const COST = {
  wrongAnswer: 3,
  otherLength: 1,
  missingGap: 4,
  strayGap: 1,
  otherCard: 6,
  noAnswer: 7,
  noAnswerAgain: 3,
  extraAnswer: 8,
  repeatedAnswer: 4,
};

/** Whether the first few numbers in some lines are on a case's card. */
export const isOnCard = (lines: Answer, { card }: Case): boolean =>
  lines.slice(0, 10).every(({ kind, value }) => kind !== "cell" || !Number(value) || card.includes(Number(value)));

/** Unless `mayShift`, only the last cases can lack an answer, and only the last lines can lack a case. */
export function shareOut(
  placed: readonly ParsedLine[],
  input: Pick<SolvedInput, "cases" | "answers">,
  mayShift: boolean,
): Span[] {
  const blocks = blocksOf(placed);
  const sharing = { blocks, mayShift, hasGaps: blocks.some(({ afterGap }) => afterGap) };
  let paths: Path[] = [{ from: -1, used: 0, cost: 0 }];
  for (const [index, game] of input.cases.entries())
    paths = extend(paths, [game, input.cases[index + 1] ?? game], input.answers[index], sharing);

  const total = ({ cost, used }: Path): number => cost + (used < blocks.length ? COST.extraAnswer : 0);
  const lineOf = (block: number): number => blocks[block]?.from ?? placed.length;
  const spans: Span[] = [];
  for (let path = paths.reduce((a, b) => (total(b) < total(a) ? b : a)); path.before; path = path.before)
    spans.push([lineOf(path.from), lineOf(path.used)]);
  return spans.reverse();
}

/** Gives one more case to each path, in every way. */
function extend(
  paths: readonly Path[],
  [game, nextGame]: Case[],
  right: Answer,
  { blocks, mayShift, hasGaps }: { blocks: Block[]; mayShift: boolean; hasGaps: boolean },
): Path[] {
  const rightBlocks = right.filter(({ kind }) => kind !== "cell").length;
  const best = new Map<number, Path>();
  let cheapest = Number.POSITIVE_INFINITY;

  function offer(before: Path, from: number, used: number, cost: number): void {
    if (cost < (best.get(used)?.cost ?? Number.POSITIVE_INFINITY)) best.set(used, { from, used, cost, before });
    cheapest = Math.min(cheapest, cost);
  }

  function answerFrom(path: Path, from: number, costSoFar: number): void {
    let [cost, gaps, matched] = [costSoFar, 0, 0];
    for (let i = from; i < Math.min(blocks.length, from + MOST_BLOCKS) && cost <= cheapest + SLACK; i++) {
      const { isWhole, afterGap, lines } = blocks[i];
      const joinsWholeAnswer = i > from && (isWhole || blocks[i - 1].isWhole);
      if (joinsWholeAnswer && afterGap) return;
      if (joinsWholeAnswer) cost += COST.extraAnswer;
      if (i > from && afterGap) gaps += COST.strayGap;
      if (!isOnCard(lines, game)) cost += COST.otherCard;
      matched = continues(right, matched, lines) ? matched + lines.length : Number.NaN;
      const ifWrong = COST.wrongAnswer + gaps + (i + 1 - from === rightBlocks ? 0 : COST.otherLength);
      const next = blocks[i + 1];
      const lacksGap = hasGaps && next?.afterGap === false;
      // An answer does not end before more of its own card's cells, which the next card lacks.
      const goesOn = next?.afterGap === false && isOnCard(next.lines, game) && !isOnCard(next.lines, nextGame);
      if (goesOn && i + 1 < from + MOST_BLOCKS) continue;
      offer(path, from, i + 1, cost + (matched === right.length ? 0 : ifWrong) + (lacksGap ? COST.missingGap : 0));
    }
  }

  for (const path of paths) {
    const { from, used, cost } = path;
    answerFrom(path, used, cost);
    if (used === blocks.length) offer(path, used, used, cost + (from === used ? 0 : COST.wrongAnswer));
    if (!mayShift) continue;
    const ofLength = rightBlocks > 1 ? COST.otherLength : 0;
    offer(path, used, used, cost + ofLength + (from === used ? COST.noAnswerAgain : COST.noAnswer));
    // Or what comes next, up to a gap, is an answer to nothing.
    const skipped = blocks.slice(used + 1, used + MOST_BLOCKS).findIndex(({ afterGap }) => afterGap) + 1;
    if (skipped === 0) continue;
    const isRepeat = sameAnswer(blocks[used].lines, blocks[used + skipped].lines);
    answerFrom(path, used + skipped, cost + (isRepeat ? COST.repeatedAnswer : COST.extraAnswer));
  }
  // Of paths that are skipping cases, the one that began first has used the fewest blocks, and is the one to keep.
  const rivals = [...best.values()].filter(({ cost }) => cost <= cheapest + SLACK);
  return rivals.sort((a, b) => a.cost - b.cost || a.used - b.used).slice(0, BEAM_WIDTH);
}

const continues = (right: Answer, at: number, lines: Answer): boolean =>
  at + lines.length <= right.length && lines.every((line, i) => sameLine(line, right[at + i]));

function blocksOf(lines: readonly ParsedLine[]): Block[] {
  const blocks: Block[] = [];
  for (const [from, line] of lines.entries()) {
    const { kind, afterGap = false } = line;
    const last = blocks.at(-1);
    if (kind === "cell" && !afterGap && last?.isWhole === false) last.lines.push(line);
    else blocks.push({ from, lines: [line], afterGap, isWhole: kind !== "cell" && kind !== "header" });
  }
  return blocks;
}
