// The statement's numbers and wording.
import { type Case, FREE, type Win } from "../../engine/rules.js";
import { columnOf, rowOf, type Shape } from "../../engine/shapes.js";

export const MAX_NUMBER = 99;
export const KIND_NUMBERS: Record<Shape["kind"], number> = { row: 1, column: 2, corners: 3, diagonal: 4 };

/** The steps of printing one answer. They are apart so that a known mistake can replace one. */
export interface Style {
  choose(shapes: readonly Shape[]): readonly Shape[];
  header(shape: Shape, previous?: Shape): string;
  cells(shape: Shape): readonly number[];
  triple(row: number, column: number, content: string): string;
  free: string;
  noBingo: string;
}

export const STYLE: Style = {
  choose: (shapes) => shapes,
  header: ({ kind }) => `BINGO #${KIND_NUMBERS[kind]}\n`,
  cells: ({ cells }) => cells,
  triple: (row, column, content) => `${row},${column},${content}\n`,
  free: "FREE",
  noBingo: "No BINGO on this card.\n",
};

export function printAnswer({ card }: Case, { shapes }: Win, style = STYLE): string {
  const { choose, header, cells, triple, free, noBingo } = style;
  const chosen = choose(shapes);
  const lines = shapes.length === 0 ? [noBingo] : [];
  for (let i = 0; i < chosen.length; i++) {
    lines.push(header(chosen[i], i > 0 ? chosen[i - 1] : undefined));
    for (const cell of cells(chosen[i]))
      lines.push(triple(rowOf(cell) + 1, columnOf(cell) + 1, card[cell] === FREE ? free : `${card[cell]}`));
  }
  lines.push("\n");
  return lines.join("");
}
