import type { Case } from "../engine/rules.js";
import { MAX_NUMBERS_HELD, tooManyNumbers } from "../input/diagnostics.js";
import type { Recorder } from "../input/reader.js";
import type { Source } from "../input/source.js";
import { collect } from "../solve/solve.js";
import { type ReadOptions, Solver, type Summary } from "../solve/solver.js";

export interface ReadCases {
  summary: Summary;
  cases: Case[];
}

/** Keeps the cases whose numbers lie in a range. */
function recorderOf(cases: Case[], first: number, last: number): Recorder {
  let numbers = 0;
  return {
    wants: (number) => number >= first && number <= last,
    add(game) {
      numbers += game.card.length + game.calls.length;
      if (numbers > MAX_NUMBERS_HELD) throw tooManyNumbers();
      cases.push(game);
    },
  };
}

/** Every case of a file, and the right output. */
export function readAll(source: Source, options: ReadOptions): ReadCases & { output: string } {
  const cases: Case[] = [];
  const solver = new Solver(options, { recorder: recorderOf(cases, 1, Number.POSITIVE_INFINITY) });
  const { output, ...summary } = collect(solver, source);
  return { summary, cases, output };
}

/** Some cases of a file of any size. All of it is read, so that it is accepted or rejected as `solve` would. */
export function readRange(source: Source, options: ReadOptions, first: number, last: number): ReadCases {
  const cases: Case[] = [];
  const solver = new Solver(options, { recorder: recorderOf(cases, first, last) });
  for (const _ of solver.read(source));
  return { summary: solver.summary, cases };
}
