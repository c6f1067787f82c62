import type { Pattern } from "../engine/patterns.js";
import type { ReadOptions, Summary } from "../formats/solver.js";
import { UsageError } from "../input/problems.js";
import type { Source } from "../input/source.js";
import { plural } from "../input/text.js";
import { type Case, readRange } from "./cases.js";
import type { Judged, Ruling } from "./judged.js";
import { JUDGED } from "./list.js";
import { completion, NEVER, type Win } from "./rules.js";

export const MAX_EXPLAINED = 100;

export interface ExplainOptions extends ReadOptions {
  /** The first case to explain, from 1. */
  case?: number;
  /** How many to explain: by default one if `case` is given, else a hundred, which is also the most. */
  count?: number;
}

export interface Explanation {
  case: number;
  /** Such as "game 2" or "player 3". */
  title: string;
  name?: string;
  /** Row by row; 0 is a free cell. */
  card: number[];
  calls: number[];
  /** For each cell, the call that marks it, from 1; 0 if it is free; null if none does. */
  markedAt: (number | null)[];
  /** Every pattern that is ever complete, and on which call. */
  completed: (Pattern & { call: number })[];
  /** `call` is 0, and `number` null, for a win before any call. */
  win: { call: number; number: number | null; patterns: Pattern[] } | null;
  /** How many calls the answer looks at: those up to the win, or all of them. */
  judgedAt: number;
  /** The case's part of the output. */
  answer: string;
  why: string;
  /** What the answer rests on that the statement does not say. */
  rulings: Ruling[];
}

export interface Explained extends Summary {
  explanations: Explanation[];
}

/** Says why cases win or lose. Throws `InputError` for a bad input, and `UsageError` for a case that is not there. */
export function explain(source: Source, options: ExplainOptions = {}): Explained {
  const { case: first = 1, count = options.case === undefined ? MAX_EXPLAINED : 1 } = options;
  if (!Number.isInteger(first) || first < 1) throw new UsageError("the case must be a whole number from 1 up");
  if (!Number.isInteger(count) || count < 1 || count > MAX_EXPLAINED) {
    throw new UsageError(`the count must be a whole number from 1 to ${MAX_EXPLAINED}`);
  }
  const { summary, cases } = readRange(source, options, first, first + count - 1);
  if (cases.length === 0 && options.case !== undefined) {
    throw new UsageError(`there is no case ${first}: the file has ${plural(summary.cases, "case")}`);
  }
  return { ...summary, explanations: cases.map((game, i) => explainCase(JUDGED[summary.format], game, first + i)) };
}

function explainCase({ noun, rules, rulings }: Judged, game: Case, number: number): Explanation {
  const { name, card, calls } = game;
  const marks = rules.mark(game);
  const win = rules.win(marks, rules.patterns, game);
  const won = win.time !== NEVER;
  return {
    case: number,
    title: `${noun} ${number}`,
    name,
    card,
    calls,
    markedAt: marks.map((time) => (time === NEVER ? null : time)),
    completed: rules.patterns.map((p) => ({ ...p, call: completion(p, marks) })).filter(({ call }) => call !== NEVER),
    win: won ? { call: win.time, number: calls[win.time - 1] ?? null, patterns: [...win.patterns] } : null,
    // Players are judged only when the last ball has been drawn.
    judgedAt: won && name === undefined ? win.time : calls.length,
    answer: rules.print(game, win),
    why: won ? whyItWins(game, win) : whyItLoses(game, marks, rules.patterns),
    rulings: rulings(game, win),
  };
}

function whyItWins({ calls }: Case, { time, patterns }: Win): string {
  const names = patterns.map(({ name, kind }) => (kind === "row" || kind === "column" ? name : `the ${name}`));
  const list = names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
  if (time === 0) return `Before any call, the free cells complete ${list}.`;
  return `Call ${time} of ${calls.length}, the number ${calls[time - 1]}, completes ${list}.`;
}

function whyItLoses({ card, calls }: Case, marks: number[], patterns: readonly Pattern[]): string {
  const lacking = patterns.map(({ name, cells }) => ({
    name,
    numbers: [...new Set(cells.filter((cell) => marks[cell] === NEVER).map((cell) => card[cell]))],
  }));
  const { name, numbers } = lacking.reduce((best, next) => (next.numbers.length < best.numbers.length ? next : best));
  return `No pattern is complete after ${plural(calls.length, "call")}. Nearest: ${name}, which lacks ${numbers.join(", ")}.`;
}
