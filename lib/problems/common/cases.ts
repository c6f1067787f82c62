// Pieces from which a Problem is put together.
import { hasRepeat } from "../../engine/numbers.js";
import type { Case, Win } from "../../engine/rules.js";
import type { Ruling } from "../problem.js";

/** The lines of a card; `skipped` is a cell to leave out. */
export function cardLines(card: readonly number[], skipped = -1): string {
  let text = "";
  for (let cell = 0; cell < card.length; cell++)
    if (cell !== skipped) text += card[cell] + (cell % 5 === 4 ? "\n" : " ");
  return text;
}

/** Where the calls after a win do not count. */
export const atTheWin = ({ calls }: Case, { time }: Win): number => Math.min(time, calls.length);

/** The one ruling of a problem whose statement is complete. */
export function repeatedNumberRuling({ card }: Case): Ruling[] {
  const text = "The statement forbids a repeated number on a card; every cell that holds it is marked.";
  return hasRepeat(card) ? [{ id: "repeated-number", text }] : [];
}
