import { USUAL_STEPS } from "../../engine/program.js";
import { LINES_AND_CORNERS } from "../../engine/shapes.js";
import { allButTheLargest, atTheWin, cardLines } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { interpret } from "./interpret.js";
import { mistakes, type PatternsProgram } from "./mistakes.js";
import { rulings } from "./rulings.js";
import { printAnswer, STYLE } from "./statement.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

const program: PatternsProgram = { ...USUAL_STEPS, ...STYLE, shapes: LINES_AND_CORNERS, print: printAnswer };

export const patterns: Problem = {
  noun: "case",
  program,
  mistakes,
  judgedAt: atTheWin,
  rulings,
  interpret,
  write: (cases) => cases.map(({ card, calls }) => `${cardLines(card)}${[...calls, 0].join("\n")}\n`).join(""),
  fewestCalls: 0,
  validate,
  suite,
  hardest: allButTheLargest,
};
