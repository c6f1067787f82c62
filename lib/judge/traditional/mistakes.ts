import { CENTRE, LINES } from "../../engine/patterns.js";
import { answerLine } from "../../formats/traditional.js";
import {
  cornersCounted,
  firstWin,
  forgottenPatterns,
  type Mistake,
  markCard,
  NEVER,
  onlyFirstCase,
  type Rules,
} from "../rules.js";

export const rules: Rules = {
  patterns: LINES,
  mark: markCard,
  win: firstWin,
  print: (_, { time }) => answerLine(time),
  assemble: (answers) => answers,
};

export const mistakes: Mistake[] = [
  ...forgottenPatterns(LINES),
  {
    id: "centre-not-free",
    advice: "The centre is marked from the start, so lines through it need only four balls.",
    change: { mark: (game) => markCard(game).with(CENTRE, NEVER) },
  },
  {
    id: "count-one-too-low",
    advice: "Count the winning ball too: the first ball is number 1, not 0.",
    change: { print: (_, { time }) => answerLine(time - 1) },
  },
  {
    id: "count-one-too-high",
    advice: "The count is one too high; the free centre costs no call.",
    change: { print: (_, { time }) => answerLine(time + 1) },
  },
  {
    id: "ball-instead-of-count",
    advice: "Print how many balls were announced, not the number on the winning ball.",
    change: { print: ({ calls }, { time }) => answerLine(calls[time - 1]) },
  },
  cornersCounted,
  {
    id: "only-hits-counted",
    advice: "Count every ball announced, also those that are not on the card.",
    change: {
      print: ({ card, calls }, { time }) => answerLine(calls.slice(0, time).filter((b) => card.includes(b)).length),
    },
  },
  {
    id: "whole-card-needed",
    advice: "Stop counting at the first full line; do not wait for the whole card.",
    change: { win: (marks, patterns) => ({ time: Math.max(...marks), patterns }) },
  },
  onlyFirstCase("The first line is the number of games; answer every one."),
  {
    id: "blank-line-between-cases",
    advice: "Print one line for each game, with no blank lines.",
    change: { assemble: (answers) => [[...answers].join("\n")] },
  },
  {
    id: "no-last-newline",
    advice: "End the last line with a newline too.",
    change: { assemble: (answers) => [[...answers].join("").slice(0, -1)] },
  },
];
