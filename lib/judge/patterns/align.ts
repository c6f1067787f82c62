// Cuts an output into one piece for each case. Blank lines cannot be trusted to do it: a program may drop or add them.
// So every way to share the output out has a cost, and a beam search keeps the cheapest few from case to case.
import type { Case } from "../cases.js";
import { squeeze } from "../compare.js";

/** A header with its cells, a "No BINGO" line, or other lines that follow a blank one. */
interface Unit {
  text: string;
  squeezed: string;
  afterBlank: boolean;
  kind: "bingo" | "no bingo" | "other";
  /** The numbers that its cells hold, which tell whose card it is even when the answer is wrong. */
  numbers: number[];
}

/** One way to share out the first `used` units among the cases so far. */
interface Path {
  used: number;
  cost: number;
  before?: Path;
}

/** A case has thirteen patterns at most, and perhaps a line above them. */
const MAX_UNITS = 14;
/** How many rival ways are kept, and how much worse than the best they may be. */
const BEAM = 8;
const SLACK = 16;

const COST = {
  wrongCase: 2,
  otherShape: 1,
  missingBlank: 4,
  strayBlank: 1,
  otherCard: 6,
  noAnswer: 8,
  secondAnswer: 8,
};

export function align(answers: readonly string[], output: string, cases: readonly Case[]): string[] {
  const blocks = output.trimEnd().split("\n\n");
  const wellFormed = (block: string): boolean => block.trim() !== "" && !block.includes("No BINGO", 1);
  if (blocks.length === answers.length && blocks.every(wellFormed)) return blocks.map((block) => `${block}\n\n`);

  const units = unitsOf(output);
  const gapsAreUsed = units.some((unit, i) => i > 0 && unit.afterBlank);
  let paths: Path[] = [{ used: 0, cost: 0 }];
  answers.forEach((answer, i) => {
    paths = extend(paths, squeeze(answer), cases[i].card, units, gapsAreUsed);
  });

  const total = ({ cost, used }: Path): number => cost + (units.length - used) * COST.secondAnswer;
  const pieces: string[] = [];
  let end = units.length;
  for (let path = paths.reduce((a, b) => (total(b) < total(a) ? b : a)); path.before; path = path.before) {
    const { used } = path.before;
    pieces.push(units.slice(used, end).reduce((text, unit) => text + unit.text, ""));
    end = used;
  }
  return pieces.reverse();
}

/** Gives one more case to each path, in every way. */
function extend(paths: Path[], right: string, card: number[], units: Unit[], gapsAreUsed: boolean): Path[] {
  const rightUnits = right.split("BINGO").length - 1;
  const best = new Map<number, Path>();
  let cheapest = Number.POSITIVE_INFINITY;
  const offer = (before: Path, used: number, cost: number): void => {
    if (cost < (best.get(used)?.cost ?? Number.POSITIVE_INFINITY)) best.set(used, { used, cost, before });
    cheapest = Math.min(cheapest, cost);
  };

  for (const path of paths) {
    offer(path, path.used, path.cost + COST.noAnswer + (path.used < units.length ? COST.wrongCase : 0));
    let { cost } = path;
    let matched = 0;
    let said: Unit["kind"] = "other";
    for (let i = path.used; i < Math.min(units.length, path.used + MAX_UNITS) && cost <= cheapest + SLACK; i++) {
      const { kind, afterBlank, numbers, squeezed } = units[i];
      if (i > path.used && afterBlank) cost += COST.strayBlank;
      if (!numbers.every((number) => card.includes(number))) cost += COST.otherCard;
      if (kind !== "other" && said !== "other" && (kind === "no bingo" || said === "no bingo"))
        cost += COST.secondAnswer;
      if (kind !== "other") said = kind;
      matched = matched >= 0 && right.startsWith(squeezed, matched) ? matched + squeezed.length : -1;
      const unmarkedEnd = gapsAreUsed && units[i + 1]?.afterBlank === false;
      const wrong = COST.wrongCase + (i + 1 - path.used === rightUnits ? 0 : COST.otherShape);
      offer(path, i + 1, cost + (matched === right.length ? 0 : wrong) + (unmarkedEnd ? COST.missingBlank : 0));
    }
  }
  const rivals = [...best.values()].filter(({ cost }) => cost <= cheapest + SLACK);
  return rivals.sort((a, b) => a.cost - b.cost || b.used - a.used).slice(0, BEAM);
}

function unitsOf(output: string): Unit[] {
  const starts: { text: string; afterBlank: boolean }[] = [];
  let afterBlank = true;
  for (const line of output.split(/(?<=\n)/)) {
    const blank = line.trim() === "";
    if (!blank && (afterBlank || /bingo/i.test(line))) starts.push({ text: line, afterBlank });
    else if (starts.length > 0) starts[starts.length - 1].text += line;
    afterBlank = blank;
  }
  return starts.map(({ text, afterBlank }) => ({
    text,
    afterBlank,
    squeezed: squeeze(text),
    kind: /no\s*bingo/i.test(text) ? "no bingo" : /bingo/i.test(text) ? "bingo" : "other",
    numbers: Array.from(text.matchAll(/, ?(\d+) *$/gm), ([, number]) => Number(number)).filter(Boolean),
  }));
}
