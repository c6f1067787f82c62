// Learns which calls mark which numbers in a program: none, any, or those of other numbers too.
import { range } from "../../engine/numbers.js";
import type { Program } from "../../engine/program.js";
import { callTimes, FREE, HIGHEST, NEVER } from "../../engine/rules.js";
import { ALL_CELLS, COLUMNS, columnOf } from "../../engine/shapes.js";
import type { OwnMarks } from "../facts.js";
import { agrees, type Observation, split, spread } from "../observations.js";
import type { Learner, Rule } from "./rule.js";

const BITS_PER_NUMBER = 6;
/** One answer can be mended by many numbers, so a number must mend more than that. */
const FEWEST_MENDED = 2;
const MOST_NUMBERS = 12;
const ALL_NUMBERS = range(1, HIGHEST);

type Marking = Omit<OwnMarks, "kind">;

export const learnNumbers: Learner = (base, observations) => {
  const [right, wrong] = split(base, observations);
  if (wrong.length === 0) return [];
  const onCards = new Set(observations.flatMap(({ game }) => game.card));
  const used = ALL_NUMBERS.filter((number) => onCards.has(number));
  return [
    ...stretches(base, used),
    ...callsMisread(base, observations),
    ...confusions(base, used),
    ...sharedMarks(base),
    ...(["never", "always"] as const).flatMap((rule) => fewNumbers(base, rule, used, wrong, right)),
  ];
};

const ruleOf = (base: Program, marking: Marking, mark: Program["mark"], bits = BITS_PER_NUMBER): Rule => ({
  program: { ...base, mark },
  facts: [{ kind: "own-numbers", ...marking }],
  bits,
});

/** `markedBy` gives the calls that mark one of the rule's numbers. FREE among them means that it needs none. */
function remarking(base: Program, marking: Marking, markedBy: (number: number) => readonly number[]): Rule {
  const numbers = new Set(marking.numbers);
  const times = new Float64Array(HIGHEST + 1);
  const timeOf = (number: number): number => markedBy(number).reduce((at, call) => Math.min(at, times[call]), NEVER);
  const mark: Program["mark"] = (game) => {
    const marks = base.mark(game);
    if (!game.card.some((number) => numbers.has(number))) return marks;
    callTimes(game.calls, times);
    return game.card.map((number, cell) => (marks[cell] > 0 && numbers.has(number) ? timeOf(number) : marks[cell]));
  };
  return ruleOf(base, marking, mark, 2 * BITS_PER_NUMBER);
}

const neverOrAlways = (base: Program, rule: OwnMarks["rule"], numbers: number[]): Rule =>
  remarking(base, { rule, numbers }, () => (rule.startsWith("never") ? [] : [FREE]));

/** Each number that spoils next to no right answer and mends some wrong ones, until no more does. */
function fewNumbers(
  base: Program,
  rule: "never" | "always",
  used: readonly number[],
  allWrong: readonly Observation[],
  right: readonly Observation[],
): Rule[] {
  const numbers: number[] = [];
  let wrong = allWrong;
  const harmless = used.filter((number) => {
    const { program } = neverOrAlways(base, rule, [number]);
    // A second fault may make up for this one now and then.
    let mostSpoilt = Math.min(2, Math.floor(wrong.length / 40));
    return right.every((one) => !one.game.card.includes(number) || agrees(program, one) || mostSpoilt-- > 0);
  });
  while (wrong.length > 0) {
    const some = spread(wrong, 300);
    const tries = harmless.map((number) => {
      const { program } = neverOrAlways(base, rule, [...numbers, number]);
      const mended = some.filter((one) => one.game.card.includes(number) && agrees(program, one));
      return { number, program, mended: mended.length };
    });
    const [best] = tries.sort((a, b) => b.mended - a.mended);
    if (!best || best.mended < Math.max(FEWEST_MENDED, some.length / 25)) break;
    // So many numbers only stand in for some other rule.
    if (numbers.length === MOST_NUMBERS) return [];
    numbers.push(best.number);
    wrong = wrong.filter((one) => !agrees(best.program, one));
  }
  numbers.sort((a, b) => a - b);
  return numbers.length > 0 ? [{ ...neverOrAlways(base, rule, numbers), bits: BITS_PER_NUMBER * numbers.length }] : [];
}

/** All numbers past a bound, as when a mask or an array is too short. The narrowest stretch comes first. */
function stretches(base: Program, used: readonly number[]): Rule[] {
  return range(3, used.length - 1)
    .flatMap((length) => [used.slice(-length), used.slice(0, length)])
    .flatMap((numbers) => [
      neverOrAlways(base, "never-stretch", numbers),
      neverOrAlways(base, "always-stretch", numbers),
    ]);
}

/** Calls that are lost by their place, whatever their number, or their count taken for one of them. */
function callsMisread(base: Program, observations: readonly Observation[]): Rule[] {
  const reading = (rule: OwnMarks["rule"], read: (calls: number[]) => number[], by?: number): Rule =>
    ruleOf(base, { rule, numbers: [], by }, (game) => base.mark({ ...game, calls: read(game.calls) }));
  const losingEveryOther = (calls: number[], from: number): number[] =>
    calls.map((call, i) => (i % 2 === from ? FREE : call));
  const withCount = (calls: number[]): number[] => [Math.min(calls.length, HIGHEST), ...calls];
  const most = Math.max(...observations.map(({ game }) => game.calls.length));
  const rooms = [...range(1, Math.min(most - 1, 128)), 200, 255, 256, 500, 1000, 1024].filter((room) => room < most);
  return [
    reading("loses-first", (calls) => calls.toSpliced(0, 1, FREE)),
    reading("loses-last", (calls) => calls.slice(0, -1)),
    reading("loses-odd", (calls) => losingEveryOther(calls, 0)),
    reading("loses-even", (calls) => losingEveryOther(calls, 1)),
    reading("count-as-call", withCount),
    reading("count-as-call-loses-last", (calls) => withCount(calls).slice(0, -1)),
    ...rooms.reverse().map((room) => reading("loses-after", (calls) => calls.slice(0, room), room)),
  ];
}

/** Numbers that are taken for one another by a rule: a shift that wraps round, an index off by one, a search in text. */
function confusions(base: Program, used: readonly number[]): Rule[] {
  const confusing = (rule: OwnMarks["rule"], marks: (call: number, number: number) => boolean, by?: number): Rule => {
    const callsFor = new Map(used.map((number) => [number, ALL_NUMBERS.filter((call) => marks(call, number))]));
    const numbers = used.filter((number) => `${callsFor.get(number)}` !== `${number}`);
    return remarking(base, { rule, numbers, by }, (number) => callsFor.get(number) ?? []);
  };
  return [
    ...[64, 32, 16, 10].map((gap) => confusing("apart", (call, number) => (call - number) % gap === 0, gap)),
    confusing("one-above", (call, number) => number === call + 1),
    confusing("one-below", (call, number) => number === call - 1),
    confusing("part-of-call", (call, number) => `${call}`.includes(`${number}`)),
    confusing("holds-call", (call, number) => `${number}`.includes(`${call}`)),
  ];
}

/** Cells that have one mark between them. `[[0] * 5] * 5` makes the five rows one list. */
function sharedMarks(base: Program): Rule[] {
  const sharing = (rule: OwnMarks["rule"], sharersOf: (cell: number) => readonly number[]): Rule =>
    ruleOf(base, { rule, numbers: [] }, (game) => {
      const marks = base.mark(game);
      return marks.map((_, cell) => sharersOf(cell).reduce((at, other) => Math.min(at, marks[other]), NEVER));
    });
  return [sharing("any-mark", () => ALL_CELLS), sharing("whole-column", (cell) => COLUMNS[columnOf(cell)].cells)];
}
