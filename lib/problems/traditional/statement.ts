// The statement's numbers and wording.
import { LETTERS } from "../../input/words.js";

export const BALLS = 75;
/** More than any file holds: a game takes nearly 300 bytes. */
export const MAX_GAMES = 1e12;

/** Column B holds 1 to 15, I holds 16 to 30, and so on. */
export const homeColumn = (number: number): number => Math.floor((number - 1) / 15);
export const outsideColumn = (number: number, column: number): string =>
  `${number} is in column ${LETTERS[column]}, which holds ${column * 15 + 1} to ${column * 15 + 15}`;

export const answerLine = (count: number): string => `BINGO after ${count} numbers announced\n`;
