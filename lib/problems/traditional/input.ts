// Writes inputs. The statement lets the balls take "one or more lines".

import { except, range } from "../../engine/numbers.js";
import type { Case } from "../../engine/rules.js";
import { CENTRE } from "../../engine/shapes.js";
import { cardLines } from "../common/cases.js";
import type { Layout } from "../problem.js";
import { BALLS } from "./statement.js";

export const ALL_BALLS = range(1, BALLS);
export const SAMPLE_WIDTH = 10;

/** A game that lists only its first balls gets the others after them, from the lowest up. */
const allBalls = (calls: number[]): number[] =>
  calls.length < BALLS ? [...calls, ...except(ALL_BALLS, calls)] : calls;

function ballLines(balls: number[], width: () => number): string {
  let text = "";
  for (let from = 0; from < balls.length; ) {
    const to = from + width();
    text += `${balls.slice(from, to).join(" ")}\n`;
    from = to;
  }
  return text;
}

/** `width` says how many balls the next line of a game has. */
export function write(cases: readonly Case[], width: (game: Case) => number = () => SAMPLE_WIDTH): string {
  const games = cases.map((game) => cardLines(game.card, CENTRE) + ballLines(allBalls(game.calls), () => width(game)));
  return `${cases.length}\n${games.join("")}`;
}

export const layouts: Layout[] = [
  { description: "the balls are ten to a line, as in the sample; the statement allows any number", write },
  {
    description: "all 75 balls are on one line; the statement allows any number",
    write: (cases) => write(cases, () => BALLS),
  },
  {
    description: "each ball has a line of its own; the statement allows any number",
    write: (cases) => write(cases, () => 1),
  },
];
