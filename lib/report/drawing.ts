import type { Finding } from "../diagnosis/diagnosis.js";
import { cellAt, LINES_AND_CORNERS, ROWS, type Shape } from "../engine/shapes.js";
import { escapeControls } from "../input/text.js";
import type { Explanation } from "../judge/explain.js";

/** Colours a text, where it is for a terminal. */
export type Paint = (colour: "bold" | "red" | "green" | "yellow" | "cyan", text: string) => string;

export const PLAIN: Paint = (_, text) => text;

export const LEGEND = "[n] in a winning pattern   (n) marked   * the winning call\n";

/** A card under its title, and why it wins or loses. */
export function drawCard(
  { title, name, card, markedAt, completed, judgedAt, win, why }: Explanation,
  cases: number,
  paint: Paint,
): string {
  const winning = completed.filter(({ call }) => call <= judgedAt);
  const cell = (number: number, index: number): string => {
    const time = markedAt[index];
    const text = number === 0 ? "FREE" : String(number).padStart(2);
    const padded = (shown: string): string => (number === 0 ? shown : ` ${shown}`).padEnd(6);
    if (time === null || time > judgedAt) return padded(` ${text}`);
    if (!winning.some(({ cells }) => cells.includes(index))) return paint("cyan", padded(`(${text})`));
    return paint("green", padded(`[${text}]${time > 0 && time === win?.call ? "*" : ""}`));
  };
  const rule = `  +${"------+".repeat(5)}\n`;
  const cells = card.map(cell);
  const rows = [0, 5, 10, 15, 20].map((start) => `  |${cells.slice(start, start + 5).join("|")}|\n`);
  const heading = paint("bold", `${title} of ${cases}${name === undefined ? "" : `: ${escapeControls(name)}`}\n`);
  return `${heading}${rule}${rows.join("")}${rule}${why}\n`;
}

export const describeRulings = ({ rulings }: Explanation): string =>
  rulings.map(({ id, text }) => `Our ruling, not the statement's (${id}): ${text}\n`).join("");

/** Columns of plain lines, each as wide as its longest. */
export function sideBySide(columns: readonly string[][], indent: string): string {
  const widths = columns.map((lines) => Math.max(...lines.map((line) => line.length)) + 4);
  const height = Math.max(...columns.map((lines) => lines.length));
  const rowAt = (row: number): string => columns.map((lines, i) => (lines[row] ?? "").padEnd(widths[i])).join("");
  return Array.from({ length: height }, (_, row) => `${indent}${rowAt(row).trimEnd()}\n`).join("");
}

/** The lines with which a program was found not to win. */
export const missingLinesOf = ({ missing = [] }: Finding): Shape[] =>
  LINES_AND_CORNERS.filter(({ name }) => missing.includes(name));

/** The cells of each line by which the program was found to win, though the rules have no such line. */
export const ownLinesOf = ({ extra = [] }: Finding): number[][] =>
  extra.map((line) => line.map(([row, column]) => cellAt({ row, column })));

const MOST_SMALL_CARDS = 3;

/** Small cards for the lines that a program lacks, and for those of its own. */
export function drawOwnLines(finding: Finding): string {
  const card = (title: string, cells: readonly number[]): string[] => [
    title,
    ...ROWS.map((row) => row.cells.map((cell) => (cells.includes(cell) ? "X" : ".")).join(" ")),
  ];
  const lacking = missingLinesOf(finding).map(({ cells }) => card("does not win", cells));
  const own = ownLinesOf(finding).map((cells) => card("wins", cells));
  return sideBySide([...lacking.slice(0, MOST_SMALL_CARDS), ...own.slice(0, MOST_SMALL_CARDS)], "    ");
}
