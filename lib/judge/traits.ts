// Compares the wrong cases with the right ones, and speaks only where chance cannot account for the difference.
import { winOf } from "../engine/program.js";
import { type Case, completion, FREE, NEVER } from "../engine/rules.js";
import { CENTRE, columnOf, rowOf, titleOf } from "../engine/shapes.js";
import type { Finding } from "../problems/common/interpretation.js";
import type { Problem } from "../problems/problem.js";

export interface Graded {
  game: Case;
  /** In its file, from 1. */
  place: number;
  wrong: boolean;
}

export interface Trait extends Finding {
  /** It is about the case itself and hardly any right case has it, so the case alone should show the fault. */
  standsAlone: boolean;
}

const MOST_CASES = 10_000;
const FEWEST_WRONG = 3;
/** Some hundreds of traits are tried, so each must be far less likely than this by chance. */
const CHANCE = 1e-5;

interface Described {
  /** Each completes "Every wrong case …". Of two that fit equally well, the earlier is the better guide. */
  traits: Set<string>;
  measures: Record<Measure, number>;
}

const MEASURES = {
  place: (bound: string) => `is number ${bound} in its file`,
  time: (bound: string) => `is won at call ${bound}`,
  calls: (bound: string) => `has a count of calls of ${bound}`,
  name: (bound: string) => `has a name whose length is ${bound}`,
};
type Measure = keyof typeof MEASURES;

/** A class is marked on the same cases again and again. */
const described = new WeakMap<Case, Described>();

function traitsOf(problem: Problem, game: Case): Set<string> {
  const { card, calls } = game;
  const { program } = problem;
  const [marks, win] = [program.mark(game), winOf(program, game)];
  const played = problem.judgedAt(game, win);
  const won = program.shapes.filter((shape) => completion(shape, marks) <= played);
  const cells = won.flatMap((shape) => shape.cells);
  const nearly = program.shapes.filter((shape) => shape.cells.filter((cell) => marks[cell] > played).length === 1);
  const numbers = (list: number[]): number[] => list.filter((number) => number !== FREE);
  const winning = numbers(cells.map((cell) => card[cell]));
  const isNeeded = (number: number): boolean => won.every((shape) => shape.cells.some((cell) => card[cell] === number));
  const traits = [
    won.length === 0 && "has no win",
    won.length > 1 && "is won in several ways at once",
    ...problem.rulings(game, win).map(({ id }) => `rests on our ruling ${id}, not on the statement`),
    ...won.map((shape) => `is won by ${titleOf(shape)}`),
    ...won.map(({ kind }) => kind !== "corners" && `is won by a ${kind}`),
    won.length === 1 && `is won by ${titleOf(won[0])} alone`,
    win.time === calls.length && "is won on its last call",
    cells.some((cell) => card[cell] === FREE) && "is won through a FREE cell",
    ...cells.map(
      (cell) =>
        `is won through ${cell === CENTRE ? "the centre" : `row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`}`,
    ),
    ...winning.map((number) => isNeeded(number) && `needs the number ${number} to win`),
    ...winning.map((number) => `is won with the number ${number}`),
    cells.some((cell) => marks[cell] === 1) && "needs its first call to win",
    ...nearly.map((shape) => `lacks just one cell of ${titleOf(shape)}`),
    ...numbers(card).map((number) => `has the number ${number} on its card`),
  ];
  return new Set(traits.filter((trait) => trait !== false));
}

function describe(problem: Problem, { game, place }: Graded): Described {
  const known = described.get(game);
  if (known) return { ...known, measures: { ...known.measures, place } };
  const { time } = winOf(problem.program, game);
  const measures = {
    place,
    time: time === NEVER ? Number.NaN : time,
    calls: game.calls.length,
    name: game.name?.length ?? Number.NaN,
  };
  const description = { traits: traitsOf(problem, game), measures };
  described.set(game, description);
  return description;
}

export function commonTrait(problem: Problem, graded: readonly Graded[]): Trait | undefined {
  const looked = graded.slice(0, MOST_CASES);
  const wrong = looked.filter((one) => one.wrong).map((one) => describe(problem, one));
  if (wrong.length < FEWEST_WRONG || wrong.length === looked.length) return undefined;
  const right = looked.filter((one) => !one.wrong).map((one) => describe(problem, one));

  const candidates = [...wrong[0].traits]
    .filter((trait) => wrong.every(({ traits }) => traits.has(trait)))
    .map((text) => ({ text, ofPlace: false, rightOnes: right.filter(({ traits }) => traits.has(text)).length }));
  const lastOnes = looked.filter((_, i) => (graded[i + 1]?.place ?? 1) === 1);
  const rightOnes = lastOnes.filter((one) => !one.wrong).length;
  if (lastOnes.length - rightOnes === wrong.length)
    candidates.push({ text: "is the last in its file", ofPlace: true, rightOnes });
  for (const measure of Object.keys(MEASURES) as Measure[]) {
    const values = wrong.map(({ measures }) => measures[measure]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    if (Number.isNaN(least)) continue;
    for (const [bound, low, high] of [
      [`${least} or more`, least, NEVER],
      [`${most} or less`, 0, most],
    ] as const) {
      const rightOnes = right.filter(({ measures }) => measures[measure] >= low && measures[measure] <= high).length;
      // A suite groups its cases by kind, so a bound must part them sharply to mean anything.
      if (rightOnes <= wrong.length / 4)
        candidates.push({ text: MEASURES[measure](bound), ofPlace: measure === "place", rightOnes });
    }
  }

  const [best] = candidates.sort((a, b) => a.rightOnes - b.rightOnes);
  if (!best || best.rightOnes > 3 * wrong.length || best.rightOnes > right.length / 3) return undefined;
  // The chance that as many cases, picked at random, would all have the trait.
  const chance = wrong.reduce((so, _, i) => (so * (wrong.length + best.rightOnes - i)) / (looked.length - i), 1);
  if (chance > CHANCE) return undefined;

  const among = graded.length > MOST_CASES ? ` among the first ${MOST_CASES}` : "";
  const others = `That holds for ${best.rightOnes === 0 ? "none" : `only ${best.rightOnes}`} of the ${right.length} right ones.`;
  const message = `Each of the ${wrong.length} wrong ${problem.noun}s${among} ${best.text}. ${others}`;
  return { code: "common-trait", message, standsAlone: !best.ofPlace && best.rightOnes <= wrong.length / 10 };
}
