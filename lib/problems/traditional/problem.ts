import { USUAL_STEPS } from "../../engine/program.js";
import { CENTRE, LINES } from "../../engine/shapes.js";
import { allButTheLargest, atTheWin, cardLines, repeatedNumberRuling } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { interpret } from "./interpret.js";
import { mistakes } from "./mistakes.js";
import { answerLine, BALLS } from "./statement.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

/** Ten balls to a line, as in the sample. */
const ballLines = (balls: number[]): string =>
  balls.reduce((text, ball, i) => text + ball + (i % 10 === 9 || i === BALLS - 1 ? "\n" : " "), "");

export const traditional: Problem = {
  noun: "game",
  program: { ...USUAL_STEPS, shapes: LINES, print: (_, { time }) => answerLine(time) },
  mistakes,
  judgedAt: atTheWin,
  rulings: repeatedNumberRuling,
  interpret,
  write: (cases) =>
    `${cases.length}\n${cases.map(({ card, calls }) => cardLines(card, CENTRE) + ballLines(calls)).join("")}`,
  validate,
  suite,
  hardest: allButTheLargest,
};
