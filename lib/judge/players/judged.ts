import { cardLines, type Judged, repeatedNumberRuling } from "../judged.js";
import { grade } from "./grade.js";
import { mistakes, rules } from "./mistakes.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

export const players: Judged = {
  noun: "player",
  rules,
  mistakes,
  validate,
  grade,
  suite,
  hardest: ({ mixed }) => mixed,
  rulings: repeatedNumberRuling,

  write(cases) {
    const { calls } = cases[0];
    const boards = cases.map(({ name, card }) => `${name}\n${cardLines(card)}`);
    return `${cases.length}\n${boards.join("")}${calls.length}\n${calls.join(" ")}\n`;
  },
};
