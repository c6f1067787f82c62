// A set of cells, as one bit for each.
import { NEVER } from "../../engine/rules.js";
import { ALL_CELLS, CELLS, type Shape } from "../../engine/shapes.js";

export type Cells = number;

export const WHOLE_CARD: Cells = 2 ** CELLS - 1;

export const setOf = (cells: readonly number[]): Cells => cells.reduce((set, cell) => set | (1 << cell), 0);

export const cellsIn = (set: Cells): number[] => ALL_CELLS.filter((cell) => set & (1 << cell));

export const contains = (set: Cells, part: Cells): boolean => (set & part) === part;

/** The cells that are marked after so many calls. */
export const markedBy = (marks: readonly number[], time: number): Cells =>
  marks.reduce((set, at, cell) => (at <= time && at !== NEVER ? set | (1 << cell) : set), 0);

/** The shape that shares most cells with a set. */
export function nearest(set: Cells, shapes: readonly Shape[]): Shape {
  const shared = ({ cells }: Shape): number => cellsIn(set & setOf(cells)).length;
  return shapes.reduce((best, shape) => (shared(shape) > shared(best) ? shape : best));
}
