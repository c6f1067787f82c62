// Mistakes in how answers are listed and worded. They are looked for in the program's own answers, right or wrong, so
// no other fault hides them.

import type { Answer } from "../engine/answers.js";
import { type Mistake, outputOf, type Program } from "../engine/program.js";
import { withoutStrayText } from "../verdict/parse.js";
import type { Inquiry } from "./account.js";
import { extensions, type Hypothesis, hypothesisOf, mistakesOf } from "./hypothesis.js";
import { answersIn } from "./observations.js";
import { MOST_MISTAKES } from "./search.js";

/** A shorter list could be in order, or have some count, by chance. */
const FEWEST_LISTED = 12;

/**
 * The fewest such mistakes that print the very outputs, beside those that are `named`. Stray lines and letter case are
 * set aside.
 */
export function surfaceMistakes({ problem, outputs }: Inquiry, named: readonly Mistake[]): Mistake[] {
  const whole = outputs.filter(({ cut }) => !cut);
  const texts = whole.map((output) => withoutStrayText(output).toLowerCase());
  const listed = whole.reduce((sum, { found }) => sum + found.filter((lines) => lines?.length).length, 0);
  const candidates = problem.mistakes.filter(
    ({ inWording, inListing }) => inWording || (inListing && listed >= FEWEST_LISTED),
  );
  const echoes = new Map<unknown, Answer[]>(
    whole.map((output) => [output.input.cases, answersIn(output).filter((answer) => answer !== undefined)]),
  );
  const echo: Program = { ...problem.program, play: (cases) => echoes.get(cases) ?? [] };
  const prints = ({ program }: Hypothesis): boolean =>
    whole.every(({ input }, i) => outputOf(program, input.cases).toLowerCase() === texts[i]);

  const made = named.filter(({ inListing }) => inListing).map((mistake) => ({ mistake, way: 0 }));
  let round = [hypothesisOf(echo, made)];
  for (let added = 0; added <= MOST_MISTAKES; added++) {
    const exact = round.find(prints);
    if (exact) return mistakesOf(exact).filter((mistake) => !named.includes(mistake));
    const next = round.flatMap((hypothesis) => extensions(hypothesis, candidates, problem));
    round = [...new Map(next.map((hypothesis) => [hypothesis.key, hypothesis])).values()];
  }
  return [];
}
