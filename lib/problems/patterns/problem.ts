import { range } from "../../engine/numbers.js";
import { USUAL_STEPS } from "../../engine/program.js";
import { CELLS, LINES_AND_CORNERS } from "../../engine/shapes.js";
import { atTheWin } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { layouts, write } from "./input.js";
import { mistakes } from "./mistakes.js";
import { answer, type PatternsProgram, parse, print, word } from "./output.js";
import { isOpen, RULINGS, rulings } from "./rulings.js";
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

const description = `A card has five rows and five columns. A cell that holds 0 is FREE, and is marked from the start. Numbers are called one at a
time, and a call marks the cell that holds its number. Four kinds of pattern win: (1) a row, (2) a column, (3) the four
corners and (4) either diagonal. Find the patterns that are complete first.

**Input.** Cases follow one another to the end of the file. Each has five lines of five numbers from 0 to 99, with one or more
spaces between them, and perhaps before them. Then come the calls, from 1 to 99, one to a line, and a line with 0.
The calls go on to that 0 even after a win, and those make no difference.

**Output.** For each pattern that wins, print \`BINGO #N\` with its kind for N, and then a line \`ROW,COLUMN,VALUE\` for each of
its cells, by row and then by column. Rows and columns count from 1, and the value of a FREE cell is \`FREE\`. Patterns that win
on the same call go in the order of their kinds, with no blank line between them. If none wins, print \`No BINGO on this card.\`
Print a blank line after every case, the last one too.`;

export const patterns: Problem = {
  description,
  noun: "case",
  matched: "in-order",
  program,
  mistakes,
  judgedAt: atTheWin,
  rulings,
  isOpen,
  openQuestions: RULINGS,
  word,
  parse,
  write,
  layouts,
  plainCard: range(1, CELLS),
  validate,
  suite,
};
