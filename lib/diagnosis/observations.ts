// The aligned outputs of one program, as a list of the cases that count with what it said of each.
import { type Answer, isKnown, sameAnswer } from "../engine/answers.js";
import { answerOf, answersOf, type Program, USUAL_STEPS } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import type { Aligned } from "../verdict/align.js";
import type { SolvedInput } from "../verdict/solved-input.js";

export interface Observation {
  output: Aligned;
  /** The case's index in its input. */
  index: number;
  game: Case;
  right: Answer;
  found: Answer;
  isWrong: boolean;
}

/** What an output says of each case. Names in the wrong order stand at other players' places, but the same players win. */
export const answersIn = ({ input, found, facts }: Aligned): Aligned["found"] =>
  facts.some(({ kind }) => kind === "names-out-of-order") ? input.answers : found;

/** Of the cases that have an answer. The last answer of an output that was cut off may be only a part. */
export function observe(output: Aligned): Observation[] {
  const { input, counts, cut, verdict } = output;
  const whole = cut && verdict === "wrong-answer" ? output.found.findLastIndex(Boolean) : input.cases.length;
  return answersIn(output).flatMap((found, index) => {
    const [game, right] = [input.cases[index], input.answers[index]];
    if (!found || !counts[index] || index >= whole) return [];
    return { output, index, game, right, found, isWrong: !sameAnswer(found, right) };
  });
}

/** A probe can disprove a cause, but a finding counts only the tests. */
export const isOfTest = ({ output }: Observation): boolean => output.role === "test";

/** A program that finds no win prints something that no win gives: 0, the end of its loop, or a word. */
const showsNoWin = ({ game, found: [line] }: Observation): boolean =>
  typeof line?.value !== "number" || line.value <= 0 || line.value >= game.calls.length - 1;

/** Whether a predicted answer is the one that was found, as far as can be known. */
export const matches = (predicted: Answer, observation: Observation): boolean =>
  predicted.every(isKnown) ? sameAnswer(predicted, observation.found) : showsNoWin(observation);

/** Whether a program gives this answer when the case comes alone. */
export const agrees = (program: Program, observation: Observation): boolean =>
  matches(answerOf(program, observation.game), observation);

/** Whether a program's answer to a case can depend on the cases before it. */
export const hasState = ({ play }: Program): boolean => play !== USUAL_STEPS.play;

/** A program's answer to any case, in its place in its file. A file is played once, and only as far as is asked. */
export function predictor(program: Program): (observation: Observation) => Answer {
  const played = new Map<SolvedInput, { answers: Answer[]; next: Iterator<Answer> }>();
  return ({ output: { input }, game, index }) => {
    const isInOrder = input.problem.matched === "in-order";
    const numbersItsCases = isInOrder && program.assemble !== USUAL_STEPS.assemble;
    if (!hasState(program) && !numbersItsCases) return answerOf(program, game);
    if (!played.has(input)) {
      const answers = isInOrder ? answersOf(program, input.cases) : program.play(input.cases, program);
      played.set(input, { answers: [], next: answers[Symbol.iterator]() });
    }
    const { answers, next } = played.get(input) as { answers: Answer[]; next: Iterator<Answer> };
    while (answers.length <= index) answers.push(next.next().value ?? []);
    return answers[index];
  };
}

/** At most so many items, from all over a list. */
export const spread = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter((_, i) => (i * most) % items.length < most);

/** The answers that a program gives, and the others. */
export function split(program: Program, observations: readonly Observation[]): Observation[][] {
  const isGiven = observations.map((observation) => agrees(program, observation));
  return [true, false].map((given) => observations.filter((_, i) => isGiven[i] === given));
}
