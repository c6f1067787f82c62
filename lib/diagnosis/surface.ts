// Mistakes in how answers are listed and worded. They are looked for in the program's own answers, right or wrong, so
// no other fault hides them.
import type { Answer } from "../engine/answers.js";
import { type Mistake, outputOf, type Program } from "../engine/program.js";
import type { Aligned } from "../verdict/align.js";
import { withoutStrayText } from "../verdict/parse.js";
import type { Inquiry } from "./account.js";
import { extensions, type Hypothesis, hypothesisOf, mistakesOf } from "./hypothesis.js";
import { foundFor } from "./observations.js";
import { MOST_MISTAKES } from "./search.js";

/** A shorter list could be in order, or have some count, by chance. */
const FEWEST_LISTED = 12;

/**
 * The fewest such mistakes that print the very outputs, beside those that are `named`. Stray lines and letter case are
 * set aside.
 */
export function surfaceMistakes({ problem, outputs, budget }: Inquiry, named: readonly Mistake[]): Mistake[] {
  const whole = outputs.filter(({ cut, counts, found }) => !cut && counts.every((counted, i) => counted || found[i]));
  const texts = whole.map((output) => withoutStrayText(output).toLowerCase());
  const listed = whole.reduce((sum, { found }) => sum + found.filter((lines) => lines?.length !== 0).length, 0);
  const candidates = problem.mistakes.filter(
    ({ inWording, inListing }) => inWording || (inListing && listed >= FEWEST_LISTED),
  );
  const echoes = new Map(whole.map((output) => [output.input.cases, answersIn(output)]));
  const echo: Program = { ...problem.program, play: (cases) => echoes.get(cases as Aligned["input"]["cases"]) ?? [] };
  const prints = ({ program }: Hypothesis): boolean =>
    whole.every(({ input }, i) => {
      budget.spend(input.cases.length);
      return outputOf(program, input.cases).toLowerCase() === texts[i];
    });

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

/** A case with no answer is given the right one, so that only a mistake can take it away. */
const answersIn = (output: Aligned): Answer[] =>
  output.input.answers.map((right, index) => foundFor(output, index) ?? right);
