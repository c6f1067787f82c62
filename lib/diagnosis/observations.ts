// The aligned outputs of one program, as a list of cases with what it said of each.
import { type Answer, isKnown, sameAnswer } from "../engine/answers.js";
import { answerOf, type Program } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import type { Aligned } from "../verdict/align.js";

export interface Observation {
  game: Case;
  right: Answer;
  found: Answer;
  isWrong: boolean;
  /** The case's index in its input, and that input's right answers. */
  index: number;
  file: readonly Answer[];
}

/** Of the cases that have an answer. The last answer of an output that was cut off may be only a part. */
export function observe(outputs: readonly Aligned[]): Observation[] {
  return outputs.flatMap(({ input: { cases, answers }, found, cut, verdict, facts }) => {
    const isCut = cut && verdict === "wrong-answer";
    // Names in the wrong order stand at other players' places.
    if (facts.some(({ kind }) => kind === "names-out-of-order")) return [];
    const whole = isCut ? found.slice(0, Math.max(found.findLastIndex(Boolean), 0)) : found;
    return whole.flatMap((answer, index) => {
      if (!answer) return [];
      const right = answers[index];
      return [{ game: cases[index], right, found: answer, isWrong: !sameAnswer(answer, right), index, file: answers }];
    });
  });
}

/** A program that finds no win prints something that no win gives: 0, the end of its loop, or a word. */
const showsNoWin = ({ game, found: [line] }: Observation): boolean =>
  typeof line.value !== "number" || line.value <= 0 || line.value >= game.calls.length - 1;

/** Whether a program gives this answer, as far as can be known. */
export function agrees(program: Program, observation: Observation): boolean {
  const predicted = answerOf(program, observation.game);
  return predicted.every(isKnown) ? sameAnswer(predicted, observation.found) : showsNoWin(observation);
}

/** At most so many items, from all over a list. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, i) => i % step === 0);
}

/** The answers that a program gives, and the others. */
export function split(program: Program, observations: readonly Observation[]): Observation[][] {
  const isGiven = observations.map((observation) => agrees(program, observation));
  return [true, false].map((given) => observations.filter((_, i) => isGiven[i] === given));
}
