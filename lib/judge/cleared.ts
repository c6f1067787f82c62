// Rules mistakes out by the tests that a program passes, before any are combined.
import { type Mistake, piecesOf, withMistake } from "../engine/program.js";
import type { Paper } from "./paper.js";

/** One mistake can hide another in some cases, but not in most of a test's, and this many. */
const FEWEST_SPOILT = 3;
/** The tests that are made for one mistake are small. */
const MOST_CASES = 20;

/** A class is marked on the same papers again and again. */
const known = new WeakMap<Paper, Mistake[]>();

/** The mistakes that a program does not have if it passes this paper. */
export function clearedBy(paper: Paper): Mistake[] {
  if (!known.has(paper)) known.set(paper, paper.cases.length > MOST_CASES ? [] : spoilersOf(paper));
  return known.get(paper) as Mistake[];
}

function spoilersOf({ problem: { program, mistakes }, cases }: Paper): Mistake[] {
  const right = [...piecesOf(program, cases)];
  return mistakes.filter((mistake) =>
    withMistake(program, mistake).every((wrong) => {
      const pieces = [...piecesOf(wrong, cases)];
      const spoilt = right.filter((piece, i) => piece !== pieces[i]).length;
      return spoilt >= FEWEST_SPOILT && spoilt > right.length / 2;
    }),
  );
}
