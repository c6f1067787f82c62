import { USUAL_STEPS } from "../../engine/program.js";
import { NEVER } from "../../engine/rules.js";
import { LINES } from "../../engine/shapes.js";
import { cardLines, repeatedNumberRuling } from "../common/cases.js";
import type { Problem } from "../problem.js";
import { interpret } from "./interpret.js";
import { mistakes, type PlayersProgram } from "./mistakes.js";
import { MORE_SAMPLES } from "./samples.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

// A winner's answer is a line with the name, and a loser's is empty.
const program: PlayersProgram = {
  ...USUAL_STEPS,
  shapes: LINES,
  print: ({ name }, { time }) => (time === NEVER ? "" : `${name}\n`),
  choose: (names) => names,
  count: (names) => `${names.length}\n`,
  list: (names) => names.join(""),
  assemble(answers) {
    const all = [...answers];
    const names = this.choose(all.join("").match(/[^\n]*\n/g) ?? []);
    return [this.count(names, all.length), this.list(names)];
  },
};

export const players: Problem = {
  noun: "player",
  program,
  mistakes,
  judgedAt: ({ calls }) => calls.length,
  rulings: repeatedNumberRuling,
  interpret,
  write(cases) {
    const { calls } = cases[0];
    const boards = cases.map(({ name, card }) => `${name}\n${cardLines(card)}`);
    return `${cases.length}\n${boards.join("")}${calls.length}\n${calls.join(" ")}\n`;
  },
  fewestCalls: 1,
  sharesCalls: true,
  validate,
  moreSamples: MORE_SAMPLES,
  suite,
  // One file either has winners or has none.
  hardest: (files) => [files.mixed, files["nobody-wins"]],
};
