import { range } from "../../engine/numbers.js";
import { USUAL_STEPS } from "../../engine/program.js";
import { CELLS, LINES } from "../../engine/shapes.js";
import { repeatedNumberRuling } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { layouts, write } from "./input.js";
import { mistakes } from "./mistakes.js";
import { answer, assemble, type PlayersProgram, parse, print, word } from "./output.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

const program: PlayersProgram = {
  ...USUAL_STEPS,
  shapes: LINES,
  answer,
  choose: (names) => names,
  count: (winners) => winners,
  assemble,
  print,
};

export const players: Problem = {
  noun: "player",
  matched: "by-name",
  program,
  mistakes,
  judgedAt: ({ calls }) => calls.length,
  rulings: repeatedNumberRuling,
  word,
  parse,
  write,
  layouts,
  plainCard: range(1, CELLS),
  validate,
  suite,
};
