import { USUAL_STEPS } from "../../engine/program.js";
import { LINES } from "../../engine/shapes.js";
import { atTheWin, repeatedNumberRuling } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { layouts, write } from "./input.js";
import { mistakes } from "./mistakes.js";
import { answer, parse, word } from "./output.js";
import { cardFrom, suite } from "./suite.js";
import { validate } from "./validate.js";

const description = `A card has five rows and five columns. Its centre is free, so it is marked from the start. Balls are announced one at a
time, and a ball marks the cell that holds its number. Find how many balls it takes to fill a row, a column or one of the
two diagonals.

**Input.** The first line has the number of games. Each game has five lines for the card, with five numbers on each but for
the third, which has four. Column 1 holds numbers from 1 to 15, column 2 from 16 to 30, and so on, and no number is on a card
twice. Then come all the balls from 1 to 75 in some order, on one line or on many.

**Output.** For each game, print the line \`BINGO after X numbers announced\`, where X counts the balls up to the winning one.`;

export const traditional: Problem = {
  description,
  noun: "game",
  matched: "in-order",
  program: { ...USUAL_STEPS, shapes: LINES, answer, print: (answers) => answers.map(word).join("") },
  mistakes,
  judgedAt: atTheWin,
  rulings: repeatedNumberRuling,
  word,
  parse,
  write: (cases) => write(cases),
  layouts,
  plainCard: cardFrom(1),
  validate,
  suite,
};
