import type { Mistake, Program } from "../engine/program.js";
import type { Problem } from "../problems/problem.js";

/** A known mistake, made in one of its ways. */
interface Made {
  mistake: Mistake;
  way: number;
}

/** A guess at a wrong program. */
export interface Hypothesis {
  /** In the catalogue's order. */
  made: Made[];
  /** The program without them: the right one, or one that was learnt. */
  base: Program;
  program: Program;
  /** The same for two hypotheses just if they have the same mistakes, made in the same ways. */
  key: string;
}

export const mistakesOf = ({ made }: Hypothesis): Mistake[] => made.map(({ mistake }) => mistake);

const withWay = (program: Program, { mistake, way }: Made): Program => ({ ...program, ...mistake.ways(program)[way] });

export const hypothesisOf = (base: Program, made: Made[] = []): Hypothesis => ({
  made,
  base,
  program: made.reduce(withWay, base),
  key: made.map(({ mistake, way }) => `${mistake.id} ${way}`).join(),
});

/** The hypothesis with one more of these mistakes, in each of its ways. A program goes through a file in one way only. */
export function extensions(
  { made, base, program }: Hypothesis,
  mistakes: readonly Mistake[],
  problem: Problem,
): Hypothesis[] {
  const rank = ({ mistake }: Made): number => problem.mistakes.indexOf(mistake);
  const including = (mistake: Mistake, way: number): Hypothesis =>
    hypothesisOf(
      base,
      [...made, { mistake, way }].sort((a, b) => rank(a) - rank(b)),
    );
  return mistakes
    .filter((mistake) => made.every((other) => other.mistake !== mistake))
    .filter((mistake) => program.play === base.play || mistake.ways(base).every(({ play }) => !play))
    .flatMap((mistake) => mistake.ways(base).map((_, way) => including(mistake, way)));
}
