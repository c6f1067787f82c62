import { FREE } from "../../engine/game.js";
import { columnOf, LINES_AND_CORNERS, type Pattern, rowOf } from "../../engine/patterns.js";
import { KIND_NUMBERS, NO_BINGO } from "../../formats/patterns.js";
import { firstWin, markCard, type Rules } from "../rules.js";

/** The steps of printing one answer. */
export interface Style {
  choose(patterns: readonly Pattern[]): readonly Pattern[];
  header(pattern: Pattern, previous?: Pattern): string;
  cells(pattern: Pattern): readonly number[];
  cell(row: number, column: number, content: string): string;
  free: string;
  noBingo: string;
}

export const STYLE: Style = {
  choose: (patterns) => patterns,
  header: ({ kind }) => `BINGO #${KIND_NUMBERS[kind]}\n`,
  cells: ({ cells }) => cells,
  cell: (row, column, content) => `${row},${column},${content}\n`,
  free: "FREE",
  noBingo: NO_BINGO,
};

export function printer(change: Partial<Style> = {}): Rules["print"] {
  const style = { ...STYLE, ...change };
  return ({ card }, { patterns }) => {
    let text = patterns.length === 0 ? style.noBingo : "";
    style.choose(patterns).forEach((pattern, i, chosen) => {
      text += style.header(pattern, chosen[i - 1]);
      for (const cell of style.cells(pattern)) {
        text += style.cell(rowOf(cell) + 1, columnOf(cell) + 1, card[cell] === FREE ? style.free : String(card[cell]));
      }
    });
    return `${text}\n`;
  };
}

export const rules: Rules = {
  patterns: LINES_AND_CORNERS,
  mark: markCard,
  win: firstWin,
  print: printer(),
  assemble: (answers) => answers,
};
