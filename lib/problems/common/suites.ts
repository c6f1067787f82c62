// Sets of cells from which the suites build their cases.

import { except, range } from "../../engine/numbers.js";
import type { Case } from "../../engine/rules.js";
import { ALL_CELLS, CORNERS, type Shape } from "../../engine/shapes.js";
import type { Random } from "./random.js";

export const fileName = (shape: Shape): string => shape.name.replace(" ", "-");

export const wins = (cells: readonly number[], shapes: readonly Shape[]): boolean =>
  shapes.some((shape) => shape.cells.every((cell) => cells.includes(cell)));

/** Each shape less each one of its cells. */
export const nearMisses = (shapes: readonly Shape[]): number[][] =>
  shapes.flatMap(({ cells }) => cells.map((cell) => except(cells, [cell])));

/** Shapes that a faulty program may take for a win: corners, and runs or diagonals that wrap round the edge. */
export const FALSE_WINS: readonly (readonly number[])[] = [
  CORNERS.cells,
  [...CORNERS.cells, 12],
  ...range(1, 19)
    .filter((start) => start % 5 !== 0)
    .map((start) => range(start, start + 4)),
  ...range(1, 4).map((shift) => range(0, 4).map((row) => row * 5 + ((row + shift) % 5))),
  ...range(1, 4).map((shift) => range(0, 4).map((row) => row * 5 + ((4 - row + shift) % 5))),
  ...[0, 1, 2, 3, 5, 6, 7, 8].map((start) => range(0, 4).map((step) => start + step * 4)),
];

/** Grows a set of cells at random until any further cell would win. */
export function fullestLoss(random: Random, shapes: readonly Shape[], start: readonly number[] = []): number[] {
  const cells = [...start];
  for (const cell of random.shuffled(except(ALL_CELLS, start))) if (!wins([...cells, cell], shapes)) cells.push(cell);
  return cells;
}

/** Five cells, the centre not among them, that block every line and the corners. No fewer can. */
export const BLOCKERS = [0, 8, 11, 19, 22];

export const pairsOf = (shapes: readonly Shape[]): Shape[][] =>
  shapes.flatMap((one, i) => shapes.slice(0, i).map((other) => [one, other]));

/** Where cases stand alone, the hardest file is simply all of them; the largest test is there only for its size. */
export function allButTheLargest(tests: Record<string, Case[]>): Case[] {
  const files = Object.values(tests);
  const largest = Math.max(...files.map((cases) => cases.length));
  return files.filter((cases) => cases.length < largest).flat();
}

export interface Tie {
  /** The cells to mark first. */
  others: number[];
  /** The cell that completes every shape through it. */
  last: number;
}

/** For each two shapes that cross, a way to complete both with one cell. */
export function crossings(shapes: readonly Shape[]): Tie[] {
  return pairsOf(shapes).flatMap(([one, other]) => {
    const last = one.cells.find((cell) => other.cells.includes(cell));
    return last === undefined ? [] : [{ others: except([...new Set([...one.cells, ...other.cells])], [last]), last }];
  });
}
