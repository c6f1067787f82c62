// Cuts an output into one piece for each case. Blank lines cannot be trusted to do it: a program may drop or add them.
import { squeeze } from "../compare.js";

/** A header with its cells, a "No BINGO" line, or other lines that follow a blank one. */
interface Unit {
  text: string;
  squeezed: string;
  afterBlank: boolean;
  /** A "No BINGO" line is a whole answer. */
  alone: boolean;
}

/** One way to share out the first `used` units among the cases so far. */
interface Path {
  used: number;
  cost: number;
  before?: Path;
}

/** A case has thirteen patterns at most. */
const MAX_UNITS = 13;
/** How many rival ways are kept from case to case, and how much worse than the best they may be. */
const BEAM = 8;
const SLACK = 8;

const COST = { wrongCase: 3, otherShape: 1, missingBlank: 1, strayBlank: 1, emptyCase: 1, leftOver: 3 };

export function align(answers: readonly string[], output: string): string[] {
  const blocks = output.split(/(?<=\n\n)/);
  const wellFormed = (block: string): boolean => block.trim() !== "" && block.lastIndexOf("No BINGO") <= 0;
  if (blocks.length === answers.length && blocks.every(wellFormed)) return blocks;

  const units = unitsOf(output);
  const gapsAreUsed = units.some((unit, i) => i > 0 && unit.afterBlank);
  let paths: Path[] = [{ used: 0, cost: 0 }];
  for (const answer of answers) paths = extend(paths, answer, units, gapsAreUsed);

  const total = ({ cost, used }: Path): number => cost + (units.length - used) * COST.leftOver;
  const pieces: string[] = [];
  let end = units.length;
  for (let path = paths.reduce((a, b) => (total(b) < total(a) ? b : a)); path.before; path = path.before) {
    const { used } = path.before;
    pieces.push(units.slice(used, end).reduce((text, unit) => text + unit.text, ""));
    end = used;
  }
  return pieces.reverse();
}

function extend(paths: readonly Path[], answer: string, units: readonly Unit[], gapsAreUsed: boolean): Path[] {
  const right = squeeze(answer);
  const rightUnits = right.split("BINGO").length - 1;
  const best = new Map<number, Path>();
  const offer = (before: Path, used: number, cost: number): void => {
    if (cost < (best.get(used)?.cost ?? Number.POSITIVE_INFINITY)) best.set(used, { used, cost, before });
  };

  for (const path of paths) {
    offer(path, path.used, path.cost + COST.wrongCase + COST.otherShape + COST.emptyCase);
    let cost = path.cost;
    let matched = 0;
    for (let i = path.used; i < Math.min(units.length, path.used + MAX_UNITS); i++) {
      if (i > path.used && (units[i].alone || units[i - 1].alone)) break;
      if (i > path.used && units[i].afterBlank) cost += COST.strayBlank;
      matched = matched >= 0 && right.startsWith(units[i].squeezed, matched) ? matched + units[i].squeezed.length : -1;
      const wrong = COST.wrongCase + (i + 1 - path.used === rightUnits ? 0 : COST.otherShape);
      const unmarkedEnd = gapsAreUsed && units[i + 1]?.afterBlank === false;
      offer(path, i + 1, cost + (matched === right.length ? 0 : wrong) + (unmarkedEnd ? COST.missingBlank : 0));
      if (matched < 0 && cost > path.cost) break;
    }
  }
  const ranked = [...best.values()].sort((a, b) => a.cost - b.cost || b.used - a.used);
  return ranked.filter((path, rank) => rank < BEAM && path.cost <= ranked[0].cost + SLACK);
}

function unitsOf(output: string): Unit[] {
  const units: Unit[] = [];
  let afterBlank = true;
  for (const line of output.split(/(?<=\n)/)) {
    const last = units.at(-1);
    const blank = line.trim() === "";
    if (!blank && (afterBlank || /bingo/i.test(line))) {
      units.push({ text: line, squeezed: "", afterBlank, alone: /no\s*bingo/i.test(line) });
    } else if (last) last.text += line;
    afterBlank = blank;
  }
  for (const unit of units) unit.squeezed = squeeze(unit.text);
  return units;
}
