// Learns which calls mark which numbers in a program: none, any, or those of other numbers too.

import { range } from "../../engine/numbers.js";
import type { Program } from "../../engine/program.js";
import { callTimes, FREE, HIGHEST, NEVER } from "../../engine/rules.js";
import { COLUMNS, columnOf } from "../../engine/shapes.js";
import { listed } from "../../input/text.js";
import { ALL_CELLS } from "../../problems/common/suites.js";
import { agrees, type Observation, split, spread } from "../observations.js";
import type { Learner, Rule } from "./rule.js";

const BITS_PER_NUMBER = 6;
/** One answer can be mended by many numbers, so a number must mend more than that. */
const FEWEST_MENDED = 2;
const MOST_NUMBERS = 12;
const ALL_NUMBERS = range(1, HIGHEST);

/** For a number on the card, the calls that mark it. FREE among them means that it needs none. */
type MarkedBy = (number: number) => readonly number[];

const numbersOnCards = (observations: readonly Observation[]): number[] =>
  ALL_NUMBERS.filter((number) => observations.some(({ game }) => game.card.includes(number)));

export const learnNumbers: Learner = (base, observations) => {
  const [right, wrong] = split(base, observations);
  const used = numbersOnCards(observations);
  const fits = ({ program }: Rule): boolean =>
    wrong.every((one) => agrees(program, one)) && right.every((one) => agrees(program, one));
  const byRule = [stretches, callsMisread, confusions, sharedMarks]
    .flatMap((family) => family(base, used, observations))
    .find(fits);
  if (byRule) return byRule;
  const some = learnSomeNumbers(base, observations);
  if (some && fits(some)) return some;
  const pairs = pairsIn(base, wrong[0]).filter(fits);
  return pairs.length === 1 ? pairs[0] : undefined;
};

/** A few numbers that are never marked, or always. They need not account for every wrong answer. */
export const learnSomeNumbers: Learner = (base, observations) => {
  const [right, wrong] = split(base, observations);
  const used = numbersOnCards(observations);
  const fewThat = (make: typeof never): Rule | undefined =>
    fewNumbers(used, (numbers) => make(base, numbers), wrong, right);
  return fewThat(never) ?? fewThat(always);
};

function ruleOf(base: Program, numbers: number[], rule: string, markedBy: MarkedBy): Rule {
  const mark: Program["mark"] = (game) => {
    const marks = base.mark(game);
    if (!game.card.some((number) => numbers.includes(number))) return marks;
    const times = callTimes(game.calls);
    const timeOf = (number: number): number => Math.min(NEVER, ...markedBy(number).map((call) => times[call]));
    return game.card.map((number, cell) =>
      marks[cell] > 0 && numbers.includes(number) ? timeOf(number) : marks[cell],
    );
  };
  return { program: { ...base, mark }, facts: [{ kind: "own-numbers", numbers, rule }], bits: 2 * BITS_PER_NUMBER };
}

const named = (numbers: number[]): string => `the number${numbers.length > 1 ? "s" : ""} ${listed(numbers, 12)}`;

const never = (base: Program, numbers: number[], words = named(numbers)): Rule =>
  ruleOf(base, numbers, `never marks ${words}`, () => []);

const always = (base: Program, numbers: number[], words = named(numbers)): Rule =>
  ruleOf(base, numbers, `takes ${words} as marked from the start`, () => [FREE]);

/** Each number that spoils no right answer and mends some wrong ones, until no more does. */
function fewNumbers(
  candidates: readonly number[],
  make: (numbers: number[]) => Rule,
  allWrong: readonly Observation[],
  right: readonly Observation[],
): Rule | undefined {
  const numbers: number[] = [];
  let wrong = allWrong;
  const harmless = candidates.filter((number) => {
    const { program } = make([number]);
    return right.every((one) => !one.game.card.includes(number) || agrees(program, one));
  });
  while (wrong.length > 0) {
    const tries = harmless.map((number) => {
      const { program } = make([...numbers, number]);
      const mended = spread(wrong, 300).filter((one) => one.game.card.includes(number) && agrees(program, one));
      return { number, program, mended: mended.length };
    });
    const [best] = tries.sort((a, b) => b.mended - a.mended);
    if (!best || best.mended < FEWEST_MENDED) break;
    // So many numbers only stand in for some other rule.
    if (numbers.length === MOST_NUMBERS) return undefined;
    numbers.push(best.number);
    wrong = wrong.filter((one) => !agrees(best.program, one));
  }
  if (numbers.length === 0) return undefined;
  return { ...make(numbers.sort((a, b) => a - b)), bits: BITS_PER_NUMBER * numbers.length };
}

/** All numbers past a bound, as when a mask or an array is too short. The narrowest stretch comes first. */
function stretches(base: Program, used: readonly number[]): Rule[] {
  return range(3, used.length - 1)
    .flatMap((length) => [used.slice(-length), used.slice(0, length)])
    .flatMap((numbers) =>
      [never, always].map((make) => make(base, numbers, `the numbers ${numbers[0]} to ${numbers.at(-1)}`)),
    );
}

/** Calls that are lost by their place, whatever their number, or their count taken for one of them. */
function callsMisread(base: Program, _: readonly number[], observations: readonly Observation[]): Rule[] {
  const reading = (rule: string, read: (calls: number[]) => number[]): Rule => ({
    program: { ...base, mark: (game) => base.mark({ ...game, calls: read(game.calls) }) },
    facts: [{ kind: "own-numbers", numbers: [], rule }],
    bits: BITS_PER_NUMBER,
  });
  const ignoring = (which: string, isIgnored: (index: number, count: number) => boolean): Rule =>
    reading(`never marks ${which}`, (calls) => calls.map((call, i) => (isIgnored(i, calls.length) ? FREE : call)));
  const withCount = (calls: number[]): number[] => [Math.min(calls.length, HIGHEST), ...calls];
  const most = Math.max(...observations.map(({ game }) => game.calls.length));
  const rooms = [...range(1, Math.min(most - 1, 128)), 200, 255, 256, 500, 1000, 1024].filter((room) => room < most);
  return [
    ignoring("the first number that is called", (index) => index === 0),
    ignoring("the last number that is called", (index, count) => index === count - 1),
    ignoring("the 2nd, 4th, 6th … number that is called", (index) => index % 2 === 1),
    ignoring("the 1st, 3rd, 5th … number that is called", (index) => index % 2 === 0),
    reading("takes the count of calls for a call too", withCount),
    reading("takes the count of calls for a call, and loses the last one", (calls) => withCount(calls).slice(0, -1)),
    ...rooms.reverse().map((room) => ignoring(`a number that comes after call ${room}`, (index) => index >= room)),
  ];
}

/** Numbers that are taken for one another by a rule: a shift that wraps round, an index off by one, a search in text. */
function confusions(base: Program, used: readonly number[]): Rule[] {
  const confusing = (rule: string, marks: (call: number, number: number) => boolean): Rule => {
    const callsFor = new Map(used.map((number) => [number, ALL_NUMBERS.filter((call) => marks(call, number))]));
    const numbers = used.filter((number) => `${callsFor.get(number)}` !== `${number}`);
    return ruleOf(base, numbers, rule, (number) => callsFor.get(number) ?? []);
  };
  return [
    ...[64, 32, 16, 10].map((gap) =>
      confusing(
        `takes numbers for one another when they are a multiple of ${gap} apart, as 1 and ${1 + gap} are`,
        (call, number) => (call - number) % gap === 0,
      ),
    ),
    confusing("marks the number one above the one that is called", (call, number) => number === call + 1),
    confusing("marks the number one below the one that is called", (call, number) => number === call - 1),
    confusing("lets a call mark any number that is part of its text, as 12 marks 1 and 2", (call, number) =>
      `${call}`.includes(`${number}`),
    ),
    confusing("lets a call mark any number whose text holds it, as 1 marks 12 and 21", (call, number) =>
      `${number}`.includes(`${call}`),
    ),
  ];
}

/** Cells that have one mark between them. `[[0] * 5] * 5` makes the five rows one list. */
function sharedMarks(base: Program): Rule[] {
  const sharing = (rule: string, sharersOf: (cell: number) => readonly number[]): Rule => {
    const mark: Program["mark"] = (game) => {
      const marks = base.mark(game);
      return marks.map((_, cell) => Math.min(...sharersOf(cell).map((other) => marks[other])));
    };
    return { program: { ...base, mark }, facts: [{ kind: "own-numbers", numbers: [], rule }], bits: BITS_PER_NUMBER };
  };
  const oneList = "when the five rows of marks are one list";
  return [
    sharing(`wins with any one mark, as when "any" stands for "all", or ${oneList}`, () => ALL_CELLS),
    sharing(`lets a call mark its whole column, as ${oneList}`, (cell) => COLUMNS[columnOf(cell)].cells),
  ];
}

/** Two numbers that are taken for one another. One of them is on the card of any wrong case. */
function pairsIn(base: Program, { game }: Observation): Rule[] {
  const onCard = ALL_NUMBERS.filter((number) => game.card.includes(number));
  return onCard.flatMap((one) =>
    ALL_NUMBERS.filter((other) => other > one || !onCard.includes(other)).map((other) => {
      const pair = [Math.min(one, other), Math.max(one, other)];
      return ruleOf(base, pair, `takes ${listed(pair)} for one another`, () => pair);
    }),
  );
}
