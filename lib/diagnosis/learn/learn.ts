// The second answer. It peels: takes the known mistake or the learnt rule that gives most of the wrong answers, and
// then looks at the rest. So a second fault, even one that nothing fits, does not hide the first.
import { type Answer, sameAnswer } from "../../engine/answers.js";
import { type Mistake, type Program, withMistake } from "../../engine/program.js";
import { groupBy } from "../../input/group-by.js";
import type { Account, Inquiry } from "../account.js";
import { BITS_PER_MISTAKE, type Effect, isBorneOut, isDisproved, provesStep, standsOut } from "../evidence.js";
import { lostCell } from "../known.js";
import { agrees, hasState, isOfTest, matches, type Observation, predictor, spread } from "../observations.js";
import { learnLines } from "./lines.js";
import { learnNumbers } from "./numbers.js";
import { learnPrintedLines } from "./printed-lines.js";
import type { Learner, Rule } from "./rule.js";
import { learnValues } from "./values.js";

const LEARNERS: Learner[] = [learnValues, learnNumbers, learnLines, learnPrintedLines];
const MOST_STEPS = 4;
/** So many wrong cases and right ones are taken from the starts of the files, and as many from further on. */
const SAMPLE = { cases: 900, start: 120, calls: 2000 };
/** A step that the program really has spoils few answers. */
const SCORE = { mended: 1, missed: -1 / 3, spoilt: -4 };
/** A step is given up when it is this far behind the best, or behind taking no step. */
const HOPELESS = 12;
/** A rule must give a large share of the wrong answers, so it will give one of so many. */
const TRIED_FIRST = 30;

interface Step extends Rule {
  mistake?: Mistake;
}

/** The right program after some steps, and how it answers the sample. */
interface Peeled {
  program: Program;
  answers: Answer[];
  isGiven: boolean[];
  /** How many answers it does not give, and the bits that its steps take to state. */
  left: number;
  bits: number;
  from?: { step: Step; before: Peeled };
}

/** `share` is that of the budget. If it runs out, the best account so far is given. */
export function learn(inquiry: Inquiry, share: number): Account | undefined {
  const sample = sampleOf(inquiry.observations);
  if (!sample.some(({ isWrong }) => isWrong)) return undefined;
  let best: Peeled | undefined;
  const isBetter = ({ left, bits }: Peeled): boolean => !best || (left - best.left || bits - best.bits) < 0;
  inquiry.budget.within(share, () => {
    const queue = [peeled(inquiry.problem.program, sample)];
    for (const one of queue) {
      const cannotWin = best?.left === 0 && one.bits + BITS_PER_MISTAKE >= best.bits;
      if (one.left === 0 || cannotWin || stepsOf(one).length === MOST_STEPS) continue;
      for (const stepsBeside of [mistakesBeside, rulesBeside]) {
        const step = bestStep(stepsBeside(one, inquiry, sample), one, sample);
        const next = step && peeled(step.program, sample, { step, before: one });
        if (!next || !isPromising(step, one, effectsOf(one, next, next, sample))) continue;
        if (isBetter(next) && isProven(next, sample)) best = next;
        if (!queue.some(({ isGiven }) => `${isGiven}` === `${next.isGiven}`)) queue.push(next);
      }
    }
  });
  return best && accountOf(best, inquiry);
}

/** The starts of the files come first, as a program with state must be played from there. Each part is well mixed. */
function sampleOf(observations: readonly Observation[]): Observation[] {
  const isDeep = ({ index }: Observation): number => Number(index >= SAMPLE.start);
  const short = observations.filter(({ game }) => game.calls.length <= SAMPLE.calls);
  const parts = groupBy(short, (one) => `${isDeep(one)} ${one.isWrong}`).values();
  const goldenRatio = (1 + Math.sqrt(5)) / 2;
  return [...parts]
    .flatMap((part) => spread(part, SAMPLE.cases))
    .map((one, i) => ({ one, rank: isDeep(one) + ((i * goldenRatio) % 1) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ one }) => one);
}

function peeled(program: Program, sample: readonly Observation[], from?: Peeled["from"]): Peeled {
  const answers = sample.map(predictor(program));
  const isGiven = answers.map((answer, i) => matches(answer, sample[i]));
  const bits = from ? from.before.bits + from.step.bits : 0;
  return { program, answers, isGiven, left: isGiven.filter((given) => !given).length, bits, from };
}

const stepsOf = ({ from }: Peeled): Step[] => (from ? [...stepsOf(from.before), from.step] : []);

function mistakesBeside(one: Peeled, { problem }: Inquiry): Step[] {
  const made = stepsOf(one).map(({ mistake }) => mistake);
  return problem.mistakes
    .filter((mistake) => !mistake.inWording && !mistake.inListing && !made.includes(mistake))
    .flatMap((mistake) =>
      withMistake(one.program, mistake).map((program) => ({ mistake, program, facts: [], bits: BITS_PER_MISTAKE })),
    )
    .filter(({ program }) => !hasState(one.program) || program.play === one.program.play);
}

/** A rule is about one case at a time, so it is learnt from the cases on which no other case bears. */
function rulesBeside({ program, isGiven }: Peeled, { budget }: Inquiry, sample: readonly Observation[]): Step[] {
  const alone = sample.filter((one, i) => agrees(program, one) === isGiven[i]);
  const wrong = spread(
    sample.filter((_, i) => !isGiven[i]),
    TRIED_FIRST,
  );
  const rules = LEARNERS.flatMap((learner) => learner(program, alone, budget));
  return rules.filter((rule) => wrong.some((one) => agrees(rule.program, one)));
}

/** Races some steps through the sample. Two known mistakes that tie cannot be told apart, so neither is taken. */
function bestStep(steps: readonly Step[], before: Peeled, sample: readonly Observation[]): Step | undefined {
  let field = steps.map((step) => ({ step, predict: predictor(step.program), score: 0 }));
  let most = 0;
  for (const [i, observation] of sample.entries()) {
    for (const runner of field) {
      const answer = runner.predict(observation);
      if (sameAnswer(answer, before.answers[i])) continue;
      if (matches(answer, observation)) runner.score += before.isGiven[i] ? 0 : SCORE.mended;
      else runner.score += before.isGiven[i] ? SCORE.spoilt : SCORE.missed;
    }
    most = field.reduce((high, { score }) => Math.max(high, score), 0);
    field = field.filter(({ score }) => score > most - HOPELESS);
  }
  const best = field.filter(({ score }) => score > 0 && score === most).map(({ step }) => step);
  if (new Set(best.map(({ mistake }) => mistake)).size > 1) return undefined;
  return best.sort((a, b) => a.bits - b.bits)[0];
}

/** How the step from `before` to `after` bears on the sample, within a whole `account`. */
const effectsOf = (before: Peeled, after: Peeled, account: Peeled, sample: readonly Observation[]): Effect[] =>
  sample.map(({ found }, i) => ({
    found,
    right: before.isGiven[i] ? found : before.answers[i],
    isChanged: !sameAnswer(before.answers[i], after.answers[i]),
    isGiven: account.isGiven[i],
  }));

function isPromising({ mistake, program, bits }: Step, before: Peeled, effects: readonly Effect[]): boolean {
  if (!mistake) return provesStep(effects, bits);
  // A line that is mistyped looks much like one that is missing, and a later step would have to put it back.
  const losesLines = program.shapes.length < before.program.shapes.length;
  return mistake.selfEvident || (provesStep(effects, 0) && (!losesLines || isBorneOut(effects)));
}

/** Whether the sample proves each step of an account. One that leaves answers over needs more. */
function isProven(account: Peeled, sample: readonly Observation[]): boolean {
  for (let after = account; after.from; after = after.from.before) {
    const { step, before } = after.from;
    const effects = effectsOf(before, after, account, sample);
    // Nothing that is kept from case to case can mimic a step, or blur it, in the first case of a file.
    const inFirstCases = effects.filter((_, i) => sample[i].index === 0);
    if (!isBorneOut(effects) || isDisproved(inFirstCases)) return false;
    if (account.left === 0 || step.mistake?.selfEvident) continue;
    if (!provesStep(effects, step.bits)) return false;
    const views = step.mistake ? [effects, inFirstCases] : [effects];
    if (!views.some((some) => standsOut(some, step.mistake ? "mistake" : "rule"))) return false;
  }
  return true;
}

/** Holds an account of the sample to every answer, in one pass. A probe that it gets wrong disproves it. */
function accountOf(best: Peeled, { problem, observations }: Inquiry): Account | undefined {
  const { program } = best;
  const predict = predictor(program);
  const effects = observations.map((one): Effect => {
    const answer = predict(one);
    const { found, right } = one;
    return { found, right, isChanged: !sameAnswer(answer, right), isGiven: matches(answer, one) };
  });
  const missed = observations.filter((_, i) => !effects[i].isGiven);
  if (!isBorneOut(effects) || missed.some((one) => !isOfTest(one) && !one.isWrong)) return undefined;

  const steps = stepsOf(best);
  const rest = new Set(missed.filter(({ isWrong }) => isWrong));
  const learnt = steps.flatMap((step) => step.facts);
  const facts = learnt.length > 0 ? learnt : lostCell(problem, program);
  const wrong = observations.filter((one) => one.isWrong && isOfTest(one));
  const left = wrong.filter((one) => rest.has(one)).length;
  return {
    rivals: [problem.mistakes.filter((mistake) => steps.some((step) => step.mistake === mistake))],
    facts: [
      ...facts.map((fact) => ({ ...fact, isPartial: missed.length > 0 })),
      ...(rest.size > 0 ? [{ kind: "unexplained", wrong: wrong.length, left } as const] : []),
    ],
    certain: true,
    proven: missed.length === 0 ? [program] : [],
    rest: rest.size > 0 ? rest : undefined,
  };
}
