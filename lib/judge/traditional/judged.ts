import { CENTRE } from "../../engine/patterns.js";
import { filledLines, gradePieces } from "../compare.js";
import { allButTheLargest, cardLines, type Judged, repeatedNumberRuling } from "../judged.js";
import { mistakes, rules } from "./mistakes.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

export const traditional: Judged = {
  noun: "game",
  rules,
  mistakes,
  validate,
  suite,
  hardest: allButTheLargest,
  rulings: repeatedNumberRuling,

  write(cases) {
    // Ten balls to a line, as in the sample.
    const balls = (calls: number[]): string =>
      calls.map((ball, i) => `${ball}${i % 10 === 9 || i === 74 ? "\n" : " "}`).join("");
    return `${cases.length}\n${cases.map(({ card, calls }) => cardLines(card, CENTRE) + balls(calls)).join("")}`;
  },

  grade(answers, output) {
    const lines = filledLines(output).map((line) => `${line}\n`);
    // Without its newlines, an output still shows where each answer begins.
    const pieces = lines.length < answers.length ? lines.flatMap((line) => line.split(/(?=BINGO)/)) : lines;
    return gradePieces(answers, [...pieces.slice(0, answers.length - 1), pieces.slice(answers.length - 1).join("")]);
  },
};
