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

const description = `Each player has a board of five rows and five columns, with no free cell. Some balls are drawn, and each marks the cells that
hold its number. Find the players who then have a full row, column or diagonal.

**Input.** The first line has the number of players, from 1 to 50. Each player has a line with a name of up to 20 lowercase
letters, and five lines of five different numbers from 1 to 90. No two players have the same name or board. Then comes a line
with the number of balls, from 1 to 90, and a line with those balls, which all differ.

**Output.** Print the number of winners, which may be 0. Then print their names, one to a line, in the order of the input.`;

export const players: Problem = {
  description,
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
