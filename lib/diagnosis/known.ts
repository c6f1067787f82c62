// The first answer: known mistakes that give every answer.
import { sameAnswer } from "../engine/answers.js";
import { outputOf, type Program } from "../engine/program.js";
import type { Problem } from "../problems/problem.js";
import type { Aligned } from "../verdict/align.js";
import type { Account, Inquiry } from "./account.js";
import { bitsIn, guessesIn, isCertain, isPlausible, type Weighed } from "./evidence.js";
import type { ProgramFact } from "./facts.js";
import { mistakesOf } from "./hypothesis.js";
import { ownLinesFact } from "./learn/table.js";
import { search, type Tested } from "./search.js";

/** `isSame`: every case gets one answer. That, or no answer at all, is what any broken program gives. */
export function accountByMistakes({ problem, outputs, budget }: Inquiry, isSame: boolean): Account | undefined {
  const fits = search(problem, outputs, budget);
  if (fits.length === 0) return undefined;
  const isBlank = isSame || outputs.every(({ lines }) => lines.length === 0);
  const bits = isBlank ? 0 : bitsFor(fits[0], outputs);
  const plausible = printing(fits, outputs).filter((fit) => isPlausible(guessesIn(mistakesOf(fit)), bits));
  if (plausible.length === 0) return undefined;

  const rivals = plausible.map(mistakesOf);
  const certain = isCertain(Math.max(...rivals.map(guessesIn)), bits);
  // An input that shows such a mistake also shows up a program that gives one answer for another reason.
  const proven = certain || isSame ? plausible.filter(({ made }) => made.length > 0) : [];
  const facts = certain ? lostCell(problem, plausible[0].program) : [];
  return { rivals, facts, certain, proven: proven.map(({ program }) => program) };
}

/** Rivals may differ in the blank lines that they print. If some print the very outputs, the others are out. */
function printing(fits: Tested[], outputs: readonly Aligned[]): Tested[] {
  if (fits.length === 1) return fits;
  const exact = fits.filter(({ program }) =>
    outputs.every(({ input, text }) => outputOf(program, input.cases) === text),
  );
  return exact.length > 0 ? exact : fits;
}

/** The evidence for a fit. If it has gaps, only the answers that it foretells are counted. */
function bitsFor({ program, gaps }: Tested, outputs: readonly Aligned[]): number {
  const answers = outputs.flatMap(({ input, found, cut, counts }): Weighed[] => {
    const all = input.answers.map((right, index) => ({ right, found: found[index] ?? [] }));
    if (gaps === 0 && !cut) return all.filter((_, index) => counts[index]);
    const predicted = [...program.play(input.cases, program)];
    return all.filter(({ found }, i) => counts[i] && found.length > 0 && sameAnswer(found, predicted[i] ?? []));
  });
  // A count that does not match its list is one of about as many values as there are cases, in one of as many places.
  const miscounted = outputs.filter(({ facts }) => facts.some(({ kind }) => kind === "wrong-count"));
  return miscounted.reduce((bits, { input }) => bits + 2 * Math.log2(input.cases.length), bitsIn(answers));
}

/** Known mistakes may each lose a line, where one cell that is never marked loses them all. */
export function lostCell({ program: { shapes } }: Problem, program: Program): ProgramFact[] {
  const missing = shapes.filter((shape) => !program.shapes.includes(shape));
  if (missing.length < 2 || program.shapes.some((shape) => !shapes.includes(shape))) return [];
  const fact = ownLinesFact(shapes, missing, []);
  return fact.slip ? [fact] : [];
}
