import { range } from "../../engine/numbers.js";
import { USUAL_STEPS } from "../../engine/program.js";
import { CELLS, LINES_AND_CORNERS } from "../../engine/shapes.js";
import { atTheWin } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { layouts, write } from "./input.js";
import { mistakes } from "./mistakes.js";
import { answer, type PatternsProgram, parse, print, word } from "./output.js";
import { isOpen, rulings } from "./rulings.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

const program: PatternsProgram = {
  ...USUAL_STEPS,
  shapes: LINES_AND_CORNERS,
  choose: (shapes) => shapes,
  cells: ({ cells }) => cells,
  answer,
  print,
};

export const patterns: Problem = {
  noun: "case",
  matched: "in-order",
  program,
  mistakes,
  judgedAt: atTheWin,
  rulings,
  isOpen,
  word,
  parse,
  write,
  layouts,
  plainCard: range(1, CELLS),
  validate,
  suite,
};
