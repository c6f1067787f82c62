import { USUAL_STEPS } from "../../engine/program.js";
import { LINES } from "../../engine/shapes.js";
import { atTheWin, repeatedNumberRuling } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { layouts, write } from "./input.js";
import { mistakes } from "./mistakes.js";
import { answer, parse, word } from "./output.js";
import { cardFrom, suite } from "./suite.js";
import { validate } from "./validate.js";

export const traditional: Problem = {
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
