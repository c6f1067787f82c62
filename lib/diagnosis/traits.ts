// What the wrong cases share, if chance cannot account for it.
import { winsIn } from "../engine/answers.js";
import { hasRepeat } from "../engine/numbers.js";
import { winOf } from "../engine/program.js";
import { FREE, NEVER } from "../engine/rules.js";
import { groupBy } from "../input/group-by.js";
import type { Inquiry } from "./account.js";
import { bitsOfChoosing, leaningOf } from "./evidence.js";
import type { Measure, ProgramFact, Trait, TraitValues } from "./facts.js";
import { type Played, play } from "./failing-case.js";
import type { Observation } from "./observations.js";

const WORK_PER_CASE = 2500;
const FEWEST_WRONG = 3;
/** Some hundreds of traits are tried, so each must be less likely by chance than 1 in 100,000. */
const BITS_FOR_TRAIT = Math.log2(100_000);

interface Known extends Observation, Played {
  /** The first call at which any case of its file wins, if they share their calls. */
  firstWinInFile: number;
  firstWinner: number;
}

const when = (holds: boolean): true[] => (holds ? [true] : []);
const cellsOf = ({ won }: Known): number[] => won.flatMap(({ cells }) => cells);
const kindsOf = ({ won }: Known) => [...new Set(won.map(({ kind }) => kind))];
const answerBefore = ({ output, index }: Known) => output.input.answers[index - 1];

/** For each family of traits, those that a case has. Of two that fit equally well, the earlier is the better guide. */
const FAMILIES: { [Family in keyof TraitValues]: (one: Known) => TraitValues[Family][] } = {
  "several-lines": ({ won }) => when(won.length > 1),
  shape: ({ won }) => won,
  "shape-alone": ({ won }) => (won.length === 1 ? won : []),
  kind: kindsOf,
  "kind-alone": (one) => (kindsOf(one).length === 1 ? kindsOf(one) : []),
  "kind-and-another": (one) => (kindsOf(one).length > 1 ? kindsOf(one) : []),
  "last-call": ({ time, game }) => when(time === game.calls.length),
  "before-any-call": ({ time }) => when(time === 0),
  "through-free": (one) => when(cellsOf(one).some((cell) => one.marks[cell] === 0)),
  "through-free-with-no-miss": (one) =>
    when(
      cellsOf(one).some((cell) => one.marks[cell] === 0) &&
        one.marks.filter((time) => time > 0 && time <= one.time).length === one.time,
    ),
  "several-free": ({ game }) => when(game.card.indexOf(FREE) < game.card.lastIndexOf(FREE)),
  "repeated-number": ({ game }) => when(hasRepeat(game.card.filter((number) => number !== FREE))),
  "repeated-call": ({ game }) => when(hasRepeat(game.calls)),
  "last-cell": (one) => cellsOf(one).filter((cell) => one.marks[cell] === one.time),
  "through-cell": cellsOf,
  "winning-number": ({ won, game }) =>
    (won[0]?.cells ?? []).flatMap((cell) => (won.every(({ cells }) => cells.includes(cell)) && game.card[cell]) || []),
  "number-on-card": ({ game }) => game.card,
  "lacks-cell": ({ nearMisses }) => nearMisses.map(({ cell }) => cell),
  "wins-later": ({ time, firstWinInFile }) => when(time !== NEVER && time > firstWinInFile),
  "after-a-win": (one) => when(one.index > 0 && winsIn(answerBefore(one))),
  "after-a-loss": (one) => when(one.index > 0 && !winsIn(answerBefore(one))),
  "after-any-win": ({ index, firstWinner }) => when(firstWinner >= 0 && index > firstWinner),
  first: ({ index }) => when(index === 0),
  last: ({ index, output }) => when(index === output.input.cases.length - 1),
};

const MEASURES: Record<Measure, (one: Known) => number> = {
  place: ({ index }) => index + 1,
  time: ({ time }) => time,
  calls: ({ game }) => game.calls.length,
  name: ({ game }) => game.name?.length ?? NEVER,
};

/** A trait, and the cases that have it. */
interface Candidate {
  trait: Trait;
  holders: Set<Known>;
}

function candidatesIn(cases: readonly Known[]): Candidate[] {
  return (Object.keys(FAMILIES) as (keyof TraitValues)[]).flatMap((family) => {
    const held = cases.flatMap((one) => FAMILIES[family](one).map((value) => ({ one, value })));
    return [...groupBy(held, ({ value }) => value).values()].map((same) => ({
      trait: { family, value: same[0].value } as Trait,
      holders: new Set(same.map(({ one }) => one)),
    }));
  });
}

/** A suite groups its cases by kind, so a bound means something only if it parts most right cases from the wrong. */
function boundsOf(wrong: readonly Known[], right: readonly Known[], all: readonly Known[]): Candidate[] {
  return (Object.keys(MEASURES) as Measure[]).flatMap((measure) => {
    const of = MEASURES[measure];
    const [wrongValues, rightValues] = [wrong, right].map((some) => some.map(of).filter((value) => value !== NEVER));
    const [highest, lowest] = [Math.max(...rightValues), Math.min(...rightValues)];
    // The bound of all the wrong cases, and that of those which lie beyond every right one.
    const from = [wrongValues, wrongValues.filter((value) => value > highest)].map((some) => Math.min(...some));
    const upTo = [wrongValues, wrongValues.filter((value) => value < lowest)].map((some) => Math.max(...some));
    const within = (value: { atLeast?: number; atMost?: number }): Candidate => {
      const { atLeast = 0, atMost = Number.MAX_VALUE } = value;
      const holders = new Set(all.filter((one) => of(one) >= atLeast && of(one) <= atMost));
      return { trait: { family: measure, value }, holders };
    };
    return [...from.map((atLeast) => within({ atLeast })), ...upTo.map((atMost) => within({ atMost }))].filter(
      (bound) => countIn(right, bound) < Math.min(wrong.length, rightValues.length) / 4,
    );
  });
}

const countIn = (cases: readonly Known[], { holders }: Candidate): number =>
  cases.reduce((count, one) => count + Number(holders.has(one)), 0);

/** A trait of many wrong cases and of the example, and perhaps a second for the rest, as when there are two slips. */
export function commonTraits(
  { problem, budget }: Inquiry,
  wrongAnswers: readonly Observation[],
  rightAnswers: readonly Observation[],
  example?: Observation,
): ProgramFact[] {
  if (wrongAnswers.length < FEWEST_WRONG) return [];
  const files = new Map<Observation["output"], Pick<Known, "firstWinInFile" | "firstWinner">>();
  function know(observation: Observation): Known {
    const { output, game } = observation;
    budget.spend(WORK_PER_CASE);
    if (!files.has(output)) {
      const { cases, answers } = output.input;
      const sharing = problem.matched === "by-name" ? cases : [];
      const firstWinInFile = sharing.reduce((time, one) => Math.min(time, winOf(problem.program, one).time), NEVER);
      files.set(output, { firstWinInFile, firstWinner: answers.findIndex(winsIn) });
    }
    return Object.assign(play(problem, game), observation, files.get(output));
  }
  const [wrong, right] = [wrongAnswers.map(know), rightAnswers.map(know)];
  const shown = example ? [know(example)] : [];
  const all = [...wrong, ...right, ...shown];
  const candidates = candidatesIn(all);

  function bestFor(some: readonly Known[], mustHold: readonly Known[]): Candidate | undefined {
    // If only winners are wrong, any trait of winners would stand out against the losers. So like is held against like.
    const outcomes = new Set(some.map(({ won }) => won.length > 0));
    const alike = right.filter(({ won }) => outcomes.has(won.length > 0));
    const possible = [...candidates, ...boundsOf(some, alike, all)];
    return bestOf(
      possible.filter((candidate) => countIn(mustHold, candidate) === mustHold.length),
      some,
      alike,
    );
  }
  const first = bestFor(wrong, shown);
  const others = wrong.filter((one) => !first?.holders.has(one));
  // Wins that are missed and wins that are claimed often have a slip each.
  const second = [others, ...groupBy(others, leaningOf).values()].map((some) => bestFor(some, [])).find(Boolean);
  // A trait that the example lacks is told only as that of a part.
  const isContradicted = !first && second && countIn(wrong, second) === wrong.length;
  return [first ?? [], isContradicted ? [] : (second ?? [])].flat().map((candidate) => ({
    kind: "trait",
    trait: candidate.trait,
    wrong: wrong.length,
    alike: countIn(wrong, candidate),
    right: right.length,
    rightAlike: countIn(right, candidate),
    leavesExampleOut: countIn(shown, candidate) < shown.length,
  }));
}

/** Of the traits that chance cannot account for, the one that parts the wrong cases from the right ones best. */
function bestOf(candidates: Candidate[], wrong: readonly Known[], right: readonly Known[]): Candidate | undefined {
  const fewest = Math.max(FEWEST_WRONG, wrong.length / 3);
  const scored = candidates.flatMap((candidate) => {
    const hits = candidate.holders.size < fewest ? 0 : countIn(wrong, candidate);
    if (hits < fewest) return [];
    const misses = countIn(right, candidate);
    // A trait of only some wrong cases must nearly always bring a wrong answer.
    const mostMisses = Math.min(hits === wrong.length ? 3 * hits : hits / 4, right.length / 3);
    // A bound on the chance that so many of the wrong cases have it, were they picked at random.
    const share = (hits + misses) / (wrong.length + right.length);
    const bits = -hits * Math.log2(share) - bitsOfChoosing(hits, wrong.length);
    return misses <= mostMisses && bits >= BITS_FOR_TRAIT ? [{ candidate, score: hits - misses / 4 }] : [];
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.candidate;
}
