import { FREE } from "../../engine/game.js";
import { ANTI_DIAGONAL, MAIN_DIAGONAL } from "../../engine/patterns.js";
import { gradePieces } from "../compare.js";
import { allButTheLargest, cardLines, type Judged } from "../judged.js";
import { completion, NEVER } from "../rules.js";
import { align } from "./align.js";
import { mistakes } from "./mistakes.js";
import { rules } from "./rules.js";
import { suite } from "./suite.js";
import { validate } from "./validate.js";

export const patterns: Judged = {
  noun: "case",
  rules,
  mistakes,
  validate,
  suite,
  hardest: allButTheLargest,
  write: (cases) => cases.map(({ card, calls }) => `${cardLines(card)}${[...calls, 0].join("\n")}\n`).join(""),
  grade: (answers, output, cases) => gradePieces(answers, align(answers, output, cases)),

  rulings({ card, calls }, { time, patterns: won }) {
    const hits = calls.slice(0, time).filter((number) => card.includes(number));
    const isShared = (number: number): boolean => number !== FREE && card.indexOf(number) !== card.lastIndexOf(number);
    const marks = rules.mark({ card, calls });
    const everComplete = rules.patterns.filter((pattern) => completion(pattern, marks) !== NEVER);
    const rulings: [boolean, string, string][] = [
      [
        won.length > 1,
        "several-patterns",
        "Each pattern of a tie is printed under its own BINGO #N, also two of one kind.",
      ],
      [
        won.some(({ kind }, i) => kind !== "diagonal" && kind === won[i - 1]?.kind),
        "pattern-order",
        "Tied rows are printed from the top, and tied columns from the left.",
      ],
      [
        won.includes(MAIN_DIAGONAL) && won.includes(ANTI_DIAGONAL),
        "diagonal-order",
        "The main diagonal is printed first.",
      ],
      [won.includes(ANTI_DIAGONAL), "cell-order", "Cells go by row, so the anti-diagonal runs from 1,5 to 5,1."],
      [
        time === 0,
        "win-before-calls",
        "FREE cells that make a pattern win before any call, also when there are no calls.",
      ],
      [
        won.some(({ cells }) => cells.some((cell) => isShared(card[cell]))),
        "repeated-number",
        "A number that is in several cells marks them all.",
      ],
      [new Set(hits).size < hits.length, "repeated-call", "A number's second call does nothing."],
      [
        everComplete.length > won.length,
        "calls-after-win",
        "Calls after the win are skipped up to the 0, though here they would complete more patterns.",
      ],
    ];
    return rulings.filter(([applies]) => applies).map(([, id, text]) => ({ id, text }));
  },
};
