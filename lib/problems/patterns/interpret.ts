import { inTurn } from "../common/in-turn.js";
import type { AnswerKey, Claimed, Interpretation } from "../common/interpretation.js";
import { claimsAt } from "../common/wording.js";
import { align, type Line } from "./align.js";
import { STYLE } from "./statement.js";

// Where newlines are lost, a number ends before the "R," of the next triple.
const NUMBER = String.raw`-?\d{1,10}?(?=\d ?,|\D|$)`;
const NO_BINGO = String.raw`no[ \t-]{0,9}bingo(?: {0,9}on {0,9}this {0,9}card\.?)?|on this card\.?`;
const HEADER = String.raw`bingo[ \t!:]{0,9}#? {0,9}(${NUMBER})|^\w{0,9} ?#(\d{1,10})$`;
const linesWith = (triple: string): RegExp => new RegExp(`(${NO_BINGO})|${HEADER}|${triple}`, "gim");

/** A triple that is not part of a longer list, such as a row printed for debugging. */
const WITH_COMMAS = linesWith(String.raw`(?<!, ?)(\d) {0,9}, {0,9}(\d) {0,9}, {0,9}([a-z]{1,4}|${NUMBER})(?! ?,)`);
const WITHOUT_COMMAS = linesWith(String.raw`^[ (]{0,9}(\d)[ \t;:.-]{1,9}(\d)[ \t;:.-]{1,9}(free|\d{1,2})[ )]{0,9}$`);

function lineOf([, no, kind, looseKind, row, column, content]: RegExpExecArray): Omit<Line, "start" | "end"> {
  if (no) return { kind: "no bingo", text: STYLE.noBingo, cell: -1, number: 0, afterGap: false };
  if (!row)
    return { kind: "header", text: `BINGO #${Number(kind ?? looseKind)}\n`, cell: -1, number: 0, afterGap: false };
  const [r, c, number] = [Number(row), Number(column), Number(content)];
  const shown = Number.isNaN(number) ? content.replace(/^free$/i, STYLE.free) : `${number}`;
  const cell = r >= 1 && r <= 5 && c >= 1 && c <= 5 ? 5 * r + c - 6 : -1;
  return { kind: "triple", text: STYLE.triple(r, c, shown), cell, number: number || 0, afterGap: false };
}

/** Notes which lines follow more blank lines than stand inside a pattern, which in a double-spaced output is one. */
function findGaps(output: string, lines: Line[]): void {
  const blanks = lines.map(({ start }, i) =>
    i === 0 || start - lines[i - 1].end < 2
      ? 0
      : (output.slice(lines[i - 1].end, start).match(/\n[ \t]*(?=\n)/g)?.length ?? 0),
  );
  const inside = blanks[lines.findIndex(({ kind }, i) => kind === "triple" && lines[i - 1]?.kind === "triple")] ?? 0;
  lines.forEach((line, i) => {
    line.afterGap = blanks[i] > inside;
  });
}

export function interpret(output: string, key: AnswerKey): Interpretation {
  const read = (pattern: RegExp): Line[] => claimsAt(output, pattern, key.cases.length, lineOf);
  let claims = read(WITH_COMMAS);
  if (!claims.some(({ kind }) => kind === "triple")) claims = read(WITHOUT_COMMAS);
  findGaps(output, claims);

  /** The cells that an answer lists, if they are on this card as it says, and are not the right ones. */
  function claimed(lines: Line[], index: number): Claimed | null {
    const triples = lines.filter(({ kind }) => kind === "triple");
    if (triples.length === 0) return lines[0].kind === "no bingo" ? { cells: [] } : null;
    if (triples.some(({ cell, number }) => key.cases[index].card[cell] !== number)) return null;
    const cellsIn = (found: { cell: number }[]): number[] =>
      [...new Set(found.map(({ cell }) => cell))].filter((cell) => cell >= 0).sort((a, b) => a - b);
    const cells = cellsIn(triples);
    return `${cells}` === `${cellsIn(claimsAt(key.answers[index], WITH_COMMAS, 1, lineOf))}` ? null : { cells };
  }

  const opensAnswer = ({ kind, afterGap }: Line): boolean => afterGap || kind === "no bingo";
  return inTurn(output, key, { claims, align: () => align(key, claims), opensAnswer, claimed });
}
