import { range } from "./numbers.js";

/** Cells are numbered 0 to 24, row by row. */
export const CELLS = 25;
export const ALL_CELLS = range(0, CELLS - 1);
export const CENTRE = 12;

export const rowOf = (cell: number): number => (cell / 5) | 0;
export const columnOf = (cell: number): number => cell % 5;

/** The cell at a row and column that count from 1, or -1 if the card has none such. */
export const cellAt = ({ row = 0, column = 0 }: { row?: number; column?: number }): number =>
  Math.min(row, column) >= 1 && Math.max(row, column) <= 5 ? 5 * (row - 1) + column - 1 : -1;

/** Such as "1,5" for the top right cell. */
export const cellName = (cell: number): string => `${rowOf(cell) + 1},${columnOf(cell) + 1}`;

export interface Shape {
  readonly kind: "row" | "column" | "corners" | "diagonal";
  readonly name: string;
  /** By row, then by column. */
  readonly cells: readonly number[];
}

/** Such as "row 2" or "the main diagonal". */
export const titleOf = ({ kind, name }: Shape): string => (kind === "row" || kind === "column" ? name : `the ${name}`);

const FIVE = [0, 1, 2, 3, 4];

export const ROWS = FIVE.map(
  (row): Shape => ({ kind: "row", name: `row ${row + 1}`, cells: FIVE.map((column) => row * 5 + column) }),
);
export const COLUMNS = FIVE.map(
  (column): Shape => ({ kind: "column", name: `column ${column + 1}`, cells: FIVE.map((row) => row * 5 + column) }),
);
export const CORNERS: Shape = { kind: "corners", name: "four corners", cells: [0, 4, 20, 24] };
export const MAIN_DIAGONAL: Shape = { kind: "diagonal", name: "main diagonal", cells: [0, 6, 12, 18, 24] };
export const ANTI_DIAGONAL: Shape = { kind: "diagonal", name: "anti-diagonal", cells: [4, 8, 12, 16, 20] };

export const LINES: readonly Shape[] = [...ROWS, ...COLUMNS, MAIN_DIAGONAL, ANTI_DIAGONAL];
export const LINES_AND_CORNERS: readonly Shape[] = [...ROWS, ...COLUMNS, CORNERS, MAIN_DIAGONAL, ANTI_DIAGONAL];
