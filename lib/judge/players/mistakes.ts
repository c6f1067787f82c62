import { CENTRE, LINES } from "../../engine/patterns.js";
import {
  completion,
  cornersCounted,
  firstWin,
  forgottenPatterns,
  type Mistake,
  markCard,
  NEVER,
  type Rules,
} from "../rules.js";

/** A winner's answer is a line with the name; a loser's is empty. */
const winnersIn = (answers: Iterable<string>): string[] => [...answers].join("").match(/[^\n]*\n/g) ?? [];
const list = (winners: readonly string[]): string[] => [`${winners.length}\n`, winners.join("")];

export const rules: Rules = {
  patterns: LINES,
  mark: markCard,
  win: firstWin,
  print: ({ name }, { time }) => (time === NEVER ? "" : `${name}\n`),
  assemble: (answers) => list(winnersIn(answers)),
};

const misprint = (id: string, advice: string, print: (winners: string[]) => string[]): Mistake => ({
  id,
  advice,
  change: { assemble: (answers) => print(winnersIn(answers)) },
});

const everyLine: Rules["win"] = (marks, patterns) => ({
  time: firstWin(marks, patterns).time,
  patterns: patterns.filter((pattern) => completion(pattern, marks) !== NEVER),
});

export const mistakes: Mistake[] = [
  ...forgottenPatterns(LINES),
  {
    id: "free-centre",
    advice: "There is no free cell here: the centre must be drawn like any other number.",
    change: { mark: (game) => markCard(game).with(CENTRE, 0) },
  },
  cornersCounted,
  {
    id: "last-ball-ignored",
    advice: "All m balls count; your loop stops one short.",
    change: { mark: ({ card, calls }) => markCard({ card, calls: calls.slice(0, -1) }) },
  },
  misprint("only-first-winner", "Print every player who has a line, not only the first.", (names) =>
    list(names.slice(0, 1)),
  ),
  misprint("names-sorted", "Print the winners in input order, not sorted.", (names) => list(names.toSorted())),
  misprint("names-reversed", "Print the winners in input order, not backwards.", (names) => list(names.toReversed())),
  {
    id: "listed-once-per-line",
    advice: "A player with several full lines is still one winner; stop checking at the first.",
    change: { win: everyLine, print: ({ name }, { patterns }) => `${name}\n`.repeat(patterns.length) },
  },
  misprint("nothing-when-nobody-wins", "When nobody wins, print 0.", (names) => (names.length > 0 ? list(names) : [])),
  misprint("count-not-printed", "Print the number of winners before their names.", (names) => list(names).slice(1)),
  misprint("names-on-one-line", "Print each name on a line of its own.", (names) => [
    `${names.length}\n`,
    names.join("").replace(/\n(?!$)/g, " "),
  ]),
];
