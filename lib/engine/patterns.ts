/** Cells are numbered 0 to 24, row by row. */
export const CELLS = 25;
export const CENTRE = 12;

export const rowOf = (cell: number): number => (cell / 5) | 0;
export const columnOf = (cell: number): number => cell % 5;

export interface Pattern {
  readonly kind: "row" | "column" | "corners" | "diagonal";
  readonly name: string;
  /** By row, then by column. */
  readonly cells: readonly number[];
}

const FIVE = [0, 1, 2, 3, 4];

export const ROWS = FIVE.map(
  (row): Pattern => ({ kind: "row", name: `row ${row + 1}`, cells: FIVE.map((column) => row * 5 + column) }),
);
export const COLUMNS = FIVE.map(
  (column): Pattern => ({ kind: "column", name: `column ${column + 1}`, cells: FIVE.map((row) => row * 5 + column) }),
);
export const CORNERS: Pattern = { kind: "corners", name: "four corners", cells: [0, 4, 20, 24] };
export const MAIN_DIAGONAL: Pattern = { kind: "diagonal", name: "main diagonal", cells: [0, 6, 12, 18, 24] };
export const ANTI_DIAGONAL: Pattern = { kind: "diagonal", name: "anti-diagonal", cells: [4, 8, 12, 16, 20] };

export const LINES: readonly Pattern[] = [...ROWS, ...COLUMNS, MAIN_DIAGONAL, ANTI_DIAGONAL];
export const LINES_AND_CORNERS: readonly Pattern[] = [...ROWS, ...COLUMNS, CORNERS, MAIN_DIAGONAL, ANTI_DIAGONAL];
