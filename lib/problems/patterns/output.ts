// How a case's answer is made, printed and parsed.
import type { Answer, AnswerLine } from "../../engine/answers.js";
import type { Program } from "../../engine/program.js";
import type { Case, Win } from "../../engine/rules.js";
import { ALL_CELLS, columnOf, LINES_AND_CORNERS, rowOf, type Shape } from "../../engine/shapes.js";
import { linesAt, numberOrWord, type ParsedLine } from "../common/parsing.js";
import { cellLine, headerLine, KIND_NUMBERS, NO_BINGO, shownAs } from "./statement.js";

export interface PatternsProgram extends Program {
  /** Which of the winning patterns are printed, and in what order. */
  choose(shapes: readonly Shape[]): readonly Shape[];
  /** The cells of a pattern, in the order in which they are printed. */
  cells(shape: Shape): readonly number[];
}

const headerOf = (shape: Shape): AnswerLine => ({ kind: "header", value: KIND_NUMBERS[shape.kind], shape });

function cellOf(shape: Shape, cell: number, number: number): AnswerLine {
  return { kind: "cell", value: shownAs(number), row: rowOf(cell) + 1, column: columnOf(cell) + 1, shape };
}

/** A case can have 78 lines, so answers share the lines of the right shapes: by cell, and then by number. */
const SHARED = new Map(
  LINES_AND_CORNERS.map((shape) => [shape, { header: headerOf(shape), cells: ALL_CELLS.map((): AnswerLine[] => []) }]),
);

export function answer({ card }: Case, { shapes }: Win, { choose, cells }: PatternsProgram): Answer {
  if (shapes.length === 0) return [{ kind: "no-bingo" }];
  const lines: AnswerLine[] = [];
  for (const shape of choose(shapes)) {
    const shared = SHARED.get(shape);
    lines.push(shared?.header ?? headerOf(shape));
    for (const cell of cells(shape)) {
      const byNumber = shared?.cells[cell] ?? [];
      byNumber[card[cell]] ??= cellOf(shape, cell, card[cell]);
      lines.push(byNumber[card[cell]]);
    }
  }
  return lines;
}

function wordLine({ kind, value, row, column }: AnswerLine): string {
  if (kind === "header") return headerLine(value);
  if (kind === "cell") return cellLine(row, column, value);
  return kind === "no-bingo" ? NO_BINGO : "";
}

export const word = (lines: Answer): string => lines.map(wordLine).join("");

export const print = (answers: readonly Answer[]): string => answers.map((lines) => `${word(lines)}\n`).join("");

// Where newlines are lost, a number ends before the "R," of the next cell.
const NUMBER = String.raw`-?\d{1,10}?(?=\d ?,|\D|$)`;
const LOSS = String.raw`no[ \t-]{0,9}bingo(?: {0,9}on {0,9}this {0,9}card\.?)?|on this card\.?`;
const HEADER = String.raw`bingo[ \t!:]{0,9}#? {0,9}(${NUMBER})|^\w{0,9} ?#(\d{1,10})$`;
const linesWith = (cell: string): RegExp => new RegExp(`(${LOSS})|${HEADER}|${cell}`, "gim");

/** Three values that are not part of a longer list, such as a row printed for debugging. */
const WITH_COMMAS = linesWith(
  String.raw`(?<!, ?)(\d) {0,9}, {0,9}(\d) {0,9}, {0,9}(\d?free|[a-z]{1,9}|${NUMBER})(?! ?,)`,
);
const WITHOUT_COMMAS = linesWith(String.raw`^[ (]{0,9}(\d)[ \t;:.-]{1,9}(\d)[ \t;:.-]{1,9}(free|\d{1,2})[ )]{0,9}$`);

function lineOf([, loss, kind, looseKind, row, column, value]: RegExpExecArray): AnswerLine {
  if (loss) return { kind: "no-bingo" };
  if (!row) return { kind: "header", value: Number(kind ?? looseKind) };
  const shown = value.toUpperCase() === "FREE" ? "FREE" : numberOrWord(value);
  return { kind: "cell", value: shown, row: Number(row), column: Number(column) };
}

/** A gap is more blank lines than stand inside a pattern, which in a double-spaced output is one. */
function markGaps(output: string, lines: ParsedLine[]): void {
  const blanks = lines.map(({ start }, i) => {
    const between = output.slice(lines[i - 1]?.end ?? start, start);
    return between.length < 2 ? 0 : (between.match(/\n[ \t]*(?=\n)/g)?.length ?? 0);
  });
  const inside = blanks[lines.findIndex(({ kind }, i) => kind === "cell" && lines[i - 1]?.kind === "cell")] ?? 0;
  for (const [i, line] of lines.entries()) line.afterGap = blanks[i] > inside;
}

export function parse(output: string, cases: readonly Case[]): ParsedLine[] {
  let lines = linesAt(output, WITH_COMMAS, cases.length, lineOf);
  if (!lines.some(({ kind }) => kind === "cell")) lines = linesAt(output, WITHOUT_COMMAS, cases.length, lineOf);
  markGaps(output, lines);
  return lines;
}
