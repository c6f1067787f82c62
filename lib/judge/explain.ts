import { winOf } from "../engine/program.js";
import { type Case, completion, NEVER, type Win } from "../engine/rules.js";
import { cellName, type Shape, titleOf } from "../engine/shapes.js";
import { UsageError } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import { listed, plural } from "../input/text.js";
import { PROBLEMS } from "../problems/catalogue.js";
import type { Problem, Ruling } from "../problems/problem.js";
import type { ReadOptions, Summary } from "../solve/solver.js";
import { readRange } from "../verdict/cases.js";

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
  completed: (Shape & { call: number })[];
  /** `call` is 0, and `number` null, for a win before any call. */
  win: { call: number; number: number | null; patterns: Shape[] } | null;
  /** How many calls the answer looks at: those up to the win, or all of them. */
  judgedAt: number;
  /** The case's part of the output. */
  answer: string;
  why: string;
  /** What the answer rests on that the statement does not say. */
  rulings: Ruling[];
}

/** What an answer says of its card: that it wins at this call, or with these cells. */
export interface Claimed {
  call?: number;
  cells?: number[];
}

export interface Explained extends Summary {
  explanations: Explanation[];
}

/**
 * Says why cases win or lose. Throws `InputError` for a bad input, and `UsageError` for a case that is not there.
 * @example
 * const [{ why }] = explain(readFileSync("a.in"), { case: 2 }).explanations;
 */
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
  return { ...summary, explanations: cases.map((game, i) => explainCase(PROBLEMS[summary.format], game, first + i)) };
}

/** A caller may change a result, so it shares no array with the engine or with another result. */
const copyOf = (shape: Shape): Shape => ({ ...shape, cells: [...shape.cells] });

export function explainCase(problem: Problem, game: Case, number: number): Explanation {
  const { name, card, calls } = game;
  const { noun, program } = problem;
  const [marks, win] = [program.mark(game), winOf(program, game)];
  const won = win.time !== NEVER;
  const judgedAt = problem.judgedAt(game, win);
  const completed = program.shapes
    .map((shape) => ({ ...copyOf(shape), call: completion(shape, marks) }))
    .filter(({ call }) => call !== NEVER);
  const later = completed.filter(({ call }) => call > win.time && call <= judgedAt).map(titleOf);
  return {
    case: number,
    title: `${noun} ${number}`,
    name,
    card,
    calls: [...calls],
    markedAt: marks.map((time) => (time === NEVER ? null : time)),
    completed,
    win: won ? { call: win.time, number: calls[win.time - 1] ?? null, patterns: win.shapes.map(copyOf) } : null,
    judgedAt,
    answer: answerText(problem, game, win),
    why: won
      ? whyItWins(game, win) + (later.length > 0 ? ` Later calls also complete ${listed(later)}.` : "")
      : whyItLoses(game, marks, program.shapes),
    rulings: problem.rulings(game, win),
  };
}

function whyItWins({ calls }: Case, { time, shapes }: Win): string {
  const list = listed(shapes.map(titleOf));
  if (time === 0) return `Before any call, the free cells complete ${list}.`;
  return `Call ${time} of ${calls.length}, the number ${calls[time - 1]}, completes ${list}.`;
}

function whyItLoses({ card, calls }: Case, marks: number[], shapes: readonly Shape[]): string {
  const lacking = shapes.map(({ name, cells }) => ({
    name,
    numbers: [...new Set(cells.filter((cell) => marks[cell] === NEVER).map((cell) => card[cell]))],
  }));
  const { name, numbers } = lacking.reduce((best, next) => (next.numbers.length < best.numbers.length ? next : best));
  return `No pattern is complete after ${plural(calls.length, "call")}. Nearest: ${name}, which lacks ${numbers.join(", ")}.`;
}

/** A case that is answered in turn is a whole output by itself. A player's part is just the name. */
function answerText({ program, word, matched }: Problem, game: Case, win: Win): string {
  const answer = program.answer(game, win, program);
  return matched === "in-order" ? program.print([answer]) : word(answer);
}

/** How the card stands at the moment that a wrong answer claims. Empty if it claims none. */
export function whyClaimFails({ calls, markedAt, completed }: Explanation, claimed: Claimed | null): string {
  const { call, cells = [] } = claimed ?? {};
  const moment = (time: number): string =>
    time === 0 ? "before any call" : `at call ${time}, the number ${calls[time - 1]}`;
  if (call !== undefined) {
    const lines = completed.filter((shape) => shape.call === call).map(titleOf);
    const state = completed.some((shape) => shape.call < call) ? "completes no line" : "completes no line yet";
    return `Your program claims its win ${moment(call)}, which ${lines.length > 0 ? `completes ${listed(lines)}` : state}.`;
  }
  if (cells.length === 0) return "";
  const unmarked = cells.filter((cell) => markedAt[cell] === null).map(cellName);
  if (unmarked.length > 0) return `Your program claims a win with ${listed(unmarked, 5)}, which no call marks.`;
  return `The cells that your program lists are all marked ${moment(Math.max(...cells.map((cell) => markedAt[cell] ?? 0)))}.`;
}
