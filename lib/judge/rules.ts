import { FREE } from "../engine/game.js";
import { ANTI_DIAGONAL, CORNERS, LINES, MAIN_DIAGONAL, type Pattern } from "../engine/patterns.js";
import type { Case } from "./cases.js";

export const NEVER = Number.POSITIVE_INFINITY;

export interface Win {
  /** How many calls it took, or NEVER. */
  time: number;
  patterns: readonly Pattern[];
}

/** The engine and a printer as separate, replaceable steps. Slower than `solve`, which never uses it. */
export interface Rules {
  patterns: readonly Pattern[];
  /** For each cell, the call that marks it: 0 if it is free, else from 1, or NEVER. */
  mark(game: Case): number[];
  win(marks: number[], patterns: readonly Pattern[], game: Case): Win;
  print(game: Case, win: Win): string;
  /** Makes the output file from the cases' answers, a piece at a time. */
  assemble(answers: Iterable<string>): Iterable<string>;
}

/** What a program does wrong: the right rules with one step changed. */
export interface Mistake {
  id: string;
  advice: string;
  change: Partial<Rules>;
}

const firstCall = new Float64Array(100);

export function markCard({ card, calls }: Case): number[] {
  firstCall.fill(NEVER);
  for (let i = calls.length; i > 0; i--) firstCall[calls[i - 1]] = i;
  firstCall[FREE] = 0;
  const marks: number[] = [];
  for (let cell = 0; cell < card.length; cell++) marks.push(firstCall[card[cell]]);
  return marks;
}

export function completion(pattern: Pattern, marks: number[]): number {
  let time = 0;
  for (const cell of pattern.cells) time = Math.max(time, marks[cell]);
  return time;
}

export function firstWin(marks: number[], patterns: readonly Pattern[]): Win {
  let earliest = NEVER;
  let won: Pattern[] = [];
  for (const pattern of patterns) {
    const time = completion(pattern, marks);
    if (time < earliest) won = [pattern];
    else if (time === earliest && time !== NEVER) won.push(pattern);
    earliest = Math.min(earliest, time);
  }
  return { time: earliest, patterns: won };
}

export const answerOf = (rules: Rules, game: Case): string =>
  rules.print(game, rules.win(rules.mark(game), rules.patterns, game));

export function piecesOf(rules: Rules, cases: readonly Case[]): Iterable<string> {
  function* answers(): Generator<string> {
    for (const game of cases) yield answerOf(rules, game);
  }
  return rules.assemble(answers());
}

export const outputOf = (rules: Rules, cases: readonly Case[]): string => [...piecesOf(rules, cases)].join("");

/** The mistakes that any bingo program can make in its list of patterns. */
export function forgottenPatterns(patterns: readonly Pattern[]): Mistake[] {
  const without = (id: string, advice: string, forgotten: (pattern: Pattern) => boolean): Mistake => ({
    id,
    advice,
    change: { patterns: patterns.filter((pattern) => !forgotten(pattern)) },
  });
  return [
    without("no-anti-diagonal", "Also check the diagonal from top right to bottom left.", (p) => p === ANTI_DIAGONAL),
    without("no-main-diagonal", "Also check the diagonal from top left to bottom right.", (p) => p === MAIN_DIAGONAL),
    without("no-diagonals", "Both diagonals win too, not only rows and columns.", (p) => p.kind === "diagonal"),
    without("no-columns", "A full column wins too; check that your indexes are swapped.", (p) => p.kind === "column"),
    without("no-rows", "A full row wins too; check that your indexes are swapped.", (p) => p.kind === "row"),
    without("no-last-row-or-column", "Your loop stops one short of row 5 and column 5.", (p) => p.name.endsWith("5")),
  ];
}

/** For the formats in which only lines win. */
export const cornersCounted: Mistake = {
  id: "corners-counted",
  advice: "The four corners do not win in this problem.",
  change: { patterns: [...LINES, CORNERS] },
};

export const onlyFirstCase = (advice: string): Mistake => ({
  id: "only-first-case",
  advice,
  change: { assemble: ([first = ""]) => [first] },
});
