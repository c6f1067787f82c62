// Shares an output's lines out among the cases. Blank lines cannot be trusted to do it: a program may drop or add them.
// So every way to share them out has a cost, and a beam search keeps the cheapest few from case to case.
import { linesIn, type Span } from "../common/in-turn.js";
import type { AnswerKey } from "../common/interpretation.js";
import type { Claim } from "../common/wording.js";

export interface Line extends Claim {
  kind: "header" | "triple" | "no bingo";
  /** Of a triple: the cell, or -1 if there is none such; and the number, which tells whose card it is. */
  cell: number;
  number: number;
  afterGap: boolean;
}

/** A header with its triples, a "No BINGO" line, or triples that follow a gap. */
interface Unit {
  /** Its first line. */
  from: number;
  text: string;
  afterGap: boolean;
  noBingo: boolean;
  /** The first few of its numbers. */
  numbers: number[];
}

/** One way to share out the first `used` units among the cases so far. The last case has those from `from` on. */
interface Path {
  from: number;
  used: number;
  cost: number;
  before?: Path;
}

/** A case has thirteen patterns at most, and perhaps a "No BINGO" too. */
const MAX_UNITS = 14;
/** How many rival ways are kept, and how much worse than the best they may be. */
const BEAM = 8;
const SLACK = 24;

const COST = {
  wrongCase: 2,
  otherShape: 1,
  missingGap: 4,
  strayGap: 1,
  otherCard: 6,
  noAnswer: 9,
  noAnswerAgain: 3,
  secondAnswer: 8,
  repeat: 3,
};

export function align({ answers, cases }: AnswerKey, lines: readonly Line[]): Span[] {
  const units = unitsOf(lines);
  const lineOf = (unit: number): number => units[unit]?.from ?? lines.length;
  const gapsAreUsed = units.some(({ afterGap }) => afterGap);

  // With a block for each case, a person reads them off in turn, unless a shift sets nearly all of them right.
  const blocks = units.flatMap(({ afterGap }, unit) => (unit === 0 || afterGap ? [unit] : []));
  const inTurn =
    blocks.length === answers.length &&
    blocks.map((unit, i): Span => [lineOf(unit), lineOf(blocks[i + 1] ?? units.length)]);
  const textOf = ([from, to]: Span): string => lines.slice(from, to).reduce((all, { text }) => all + text, "");
  const areRight = (texts: string[]): boolean[] => texts.map((text, i) => text === linesIn(answers[i]));
  const nearlyAll = (right: boolean[]): boolean => right.filter(Boolean).length >= 0.9 * (answers.length - 1);
  if (inTurn) {
    const texts = inTurn.map(textOf);
    if (!hasLongWrongRun(areRight(texts))) return inTurn;
    // A shift can set right only those answers that stand somewhere.
    const said = new Set(texts);
    if (!nearlyAll(answers.map((answer) => said.has(linesIn(answer))))) return inTurn;
  }

  let paths: Path[] = [{ from: -1, used: 0, cost: 0 }];
  answers.forEach((answer, i) => {
    paths = extend(paths, linesIn(answer), new Set(cases[i].card), units, gapsAreUsed);
  });
  const total = ({ cost, used }: Path): number => cost + Math.min(units.length - used, 2) * COST.secondAnswer;
  const spans: Span[] = [];
  for (let path = paths.reduce((a, b) => (total(b) < total(a) ? b : a)); path.before; path = path.before) {
    spans.push([lineOf(path.from), lineOf(path.used)]);
  }
  spans.reverse();
  return inTurn && !nearlyAll(areRight(spans.map(textOf))) ? inTurn : spans;
}

/** A lost answer and an extra one shift all that lies between them. Some of that may be right by chance. */
function hasLongWrongRun(right: boolean[]): boolean {
  return right.some((_, i) => i >= 3 && right.slice(i - 3, i + 1).filter((isRight) => !isRight).length >= 3);
}

/** Gives one more case to each path, in every way. */
function extend(paths: Path[], right: string, card: Set<number>, units: Unit[], gapsAreUsed: boolean): Path[] {
  const rightUnits = right.split("BINGO").length - 1;
  const best = new Map<number, Path>();
  let cheapest = Number.POSITIVE_INFINITY;
  const offer = (before: Path, from: number, used: number, cost: number): void => {
    if (cost < (best.get(used)?.cost ?? Number.POSITIVE_INFINITY)) best.set(used, { from, used, cost, before });
    cheapest = Math.min(cheapest, cost);
  };

  const answerFrom = (path: Path, from: number, costSoFar: number): void => {
    let [cost, gaps, matched] = [costSoFar, 0, 0];
    for (let i = from; i < Math.min(units.length, from + MAX_UNITS) && cost <= cheapest + SLACK; i++) {
      const { noBingo, afterGap, numbers, text } = units[i];
      if (i > from && afterGap) gaps += COST.strayGap;
      if (!numbers.every((number) => card.has(number))) cost += COST.otherCard;
      if (i > from && (noBingo || units[i - 1].noBingo)) cost += COST.secondAnswer;
      matched = matched >= 0 && right.startsWith(text, matched) ? matched + text.length : -1;
      const unmarkedEnd = gapsAreUsed && units[i + 1]?.afterGap === false;
      const wrong = COST.wrongCase + gaps + (i + 1 - from === rightUnits ? 0 : COST.otherShape);
      offer(path, from, i + 1, cost + (matched === right.length ? 0 : wrong) + (unmarkedEnd ? COST.missingGap : 0));
    }
  };

  for (const path of paths) {
    const { from, used, cost } = path;
    answerFrom(path, used, cost);
    offer(path, used, used, cost + (from === used ? COST.noAnswerAgain : COST.noAnswer));
    // Or the next block is an answer to nothing.
    const block = units.slice(used + 1, used + MAX_UNITS).findIndex(({ afterGap }) => afterGap) + 1;
    if (block === 0) continue;
    answerFrom(
      path,
      used + block,
      cost + (units[used].text === units[used + block].text ? COST.repeat : COST.secondAnswer),
    );
  }
  const rivals = [...best.values()].filter(({ cost }) => cost <= cheapest + SLACK);
  return rivals.sort((a, b) => a.cost - b.cost || b.used - a.used).slice(0, BEAM);
}

function unitsOf(lines: readonly Line[]): Unit[] {
  const units: Unit[] = [];
  lines.forEach(({ kind, text, number, afterGap }, from) => {
    if (kind !== "triple" || afterGap || units.at(-1)?.noBingo !== false) {
      units.push({ from, text: "", afterGap, noBingo: kind === "no bingo", numbers: [] });
    }
    const unit = units[units.length - 1];
    unit.text += text;
    if (number !== 0 && unit.numbers.length < 10) unit.numbers.push(number);
  });
  return units;
}
