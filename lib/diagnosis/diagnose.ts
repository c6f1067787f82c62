// Takes one program's outputs through the stages: parse, search, align, learn, findings.
import type { Mistake, Program } from "../engine/program.js";
import type { Problem } from "../problems/problem.js";
import { type Aligned, align } from "../verdict/align.js";
import { type Parsed, parse } from "../verdict/parse.js";
import type { Submission } from "../verdict/submission.js";
import { type Cause, type Diagnosis, NO_DIAGNOSIS } from "./diagnosis.js";
import { BITS_FOR_PROOF, BITS_PER_MISTAKE, bitsFor, guessesIn } from "./evidence.js";
import type { ProgramFact } from "./facts.js";
import { lastResort, outputFindings } from "./findings.js";
import { type Hypothesis, hypothesisOf } from "./hypothesis.js";
import { learn } from "./learn/learn.js";
import { ownLinesFact } from "./learn/table.js";
import { agrees, observe } from "./observations.js";
import { search, type Tested, withWording } from "./search.js";
import { commonSlant, otherNamesFact, sameAnswerFact } from "./slants.js";
import { commonTraits } from "./traits.js";
import { findingOf } from "./wording.js";

/** A diagnosis, and what lies behind it. */
export interface Workings {
  diagnosis: Diagnosis;
  /** In the order of the submissions. Empty if all are accepted. */
  outputs: Aligned[];
  /** The known mistakes that give the answers, wording aside, whether or not that is proven. */
  fits: Tested[];
  /** Programs that give the answers, if the outputs prove that one of them is the contestant's. */
  proven: Program[];
}

/** How the answers came about, as far as can be told. */
interface Account {
  hypotheses: Hypothesis[];
  certain: boolean;
  proven: Program[];
  facts: ProgramFact[];
}

export function diagnose(submissions: readonly Submission[]): Workings {
  if (submissions.every(({ verdict }) => verdict === "accepted"))
    return { diagnosis: NO_DIAGNOSIS(), outputs: [], fits: [], proven: [] };
  const { problem } = submissions[0].input;

  const parsed = submissions.map(parse);
  const telling = parsed.filter(tellsOfLogic).sort(wrongAndSmallFirst);
  const fits = telling.length > 0 ? search(problem, telling) : [];
  const outputs = parsed.map((output) => align(output, tellsOfLogic(output) ? fits[0] : undefined));
  const { hypotheses, certain, proven, facts } = account(problem, fits, outputs.filter(tellsOfLogic), telling);

  const { causes, alternatives } = causesOf(hypotheses);
  const hasWordingCause = hypotheses.some(({ made }) => made.some(({ mistake }) => mistake.inWording));
  const findings = [...facts.map((fact) => findingOf(fact, problem.noun)), ...outputFindings(outputs, hasWordingCause)];
  const hasCause = causes.length + alternatives.length > 0;
  const isAccountedFor =
    (hasCause && certain) || facts.length > 0 || findings.some(({ code }) => code === "wrong-order");
  if (!isAccountedFor) findings.push(...lastResort(outputs, hasCause || findings.length > 0));
  return { diagnosis: { causes, alternatives, certain: certain || !hasCause, findings }, outputs, fits, proven };
}

/** A message in place of answers, or a list of names that was cut off, shows nothing of a program's logic. */
function tellsOfLogic({ lines, text, kind, cut, verdict, input }: Parsed): boolean {
  if (verdict !== "wrong-answer") return true;
  if (cut && input.problem.matched === "by-name") return false;
  return lines.length > 0 || (!kind && !cut && text.trim() === "");
}

/** The search is quickest so. Small tests keep their order, as plain ones tend to come before those that mix much. */
function wrongAndSmallFirst(a: Parsed, b: Parsed): number {
  const isWrong = ({ verdict }: Parsed): number => Number(verdict === "wrong-answer");
  const size = ({ input }: Parsed): number => Math.max(input.cases.length, 20);
  return isWrong(b) - isWrong(a) || size(a) - size(b);
}

function account(problem: Problem, fits: Tested[], outputs: Aligned[], telling: Parsed[]): Account {
  // A run on an input that is no test has no name. It can disprove a cause, but a finding counts only the tests.
  const tests = outputs.filter(({ name }) => name !== undefined || outputs[0].name === undefined);
  const observations = observe(tests);
  const sameAnswer = sameAnswerFact(observations);
  // One answer to everything, or none at all, is what any broken program gives.
  const isBlank = sameAnswer.length > 0 || outputs.every(({ lines }) => lines.length === 0);
  const bits = isBlank || fits.length === 0 ? 0 : bitsFor(fits[0], outputs);

  const plausible = fits.filter((fit) => guessesIn(fit) <= Math.max(1, bits / BITS_PER_MISTAKE));
  if (plausible.length > 0) {
    const guesses = Math.max(...plausible.map(guessesIn));
    const certain = !isBlank && (guesses === 0 || bits >= BITS_FOR_PROOF + BITS_PER_MISTAKE * (guesses - 1));
    // An input that shows such a mistake also shows up a program that gives one answer for another reason.
    const wrong = certain || sameAnswer.length > 0 ? plausible.filter(({ made }) => made.length > 0) : [];
    const hypotheses = plausible[0].gaps === 0 ? withWording(problem, plausible, telling) : plausible;
    const facts = certain ? lostCell(problem, plausible[0]) : sameAnswer;
    return { hypotheses, certain, proven: wrong.map(({ program }) => program), facts };
  }
  if (isBlank) return onlyFacts(sameAnswer);

  const learnt = learn(problem, observations);
  const others = observe(outputs.filter((output) => !tests.includes(output)));
  if (!learnt || !others.every((observation) => agrees(learnt.program, observation)))
    return onlyFacts([...commonTraits(problem, observations), ...commonSlant(observations), ...otherNamesFact(tests)]);
  // The learnt program may word its answers wrongly too.
  const [worded] = withWording(problem, [hypothesisOf(learnt.program)], telling);
  const hypotheses = [{ ...worded, made: [...learnt.made, ...worded.made] }];
  return { hypotheses, certain: true, proven: [learnt.program], facts: learnt.facts };
}

/** Known mistakes may each lose a line, where one cell that is never marked loses them all. */
function lostCell(problem: Problem, { program }: Hypothesis): ProgramFact[] {
  const { shapes } = problem.program;
  const missing = shapes.filter((shape) => !program.shapes.includes(shape));
  if (missing.length < 2 || program.shapes.some((shape) => !shapes.includes(shape))) return [];
  const fact = ownLinesFact(shapes, missing, []);
  return fact.slip ? [fact] : [];
}

const onlyFacts = (facts: ProgramFact[]): Account => ({ hypotheses: [], certain: true, proven: [], facts });

const causeOf = ({ id, advice, ruling }: Mistake): Cause => ({ id, advice, ...(ruling && { ruling }) });

/** What all the hypotheses share, and what each adds. Two ways to make the same mistakes are no rivals. */
function causesOf(hypotheses: readonly Hypothesis[]): Pick<Diagnosis, "causes" | "alternatives"> {
  const all = hypotheses.map(({ made }) => made.map(({ mistake }) => mistake));
  const sets = [...new Map(all.map((set) => [set.map(({ id }) => id).join(), set])).values()];
  const shared = sets[0]?.filter((mistake) => sets.every((set) => set.includes(mistake))) ?? [];
  const rivals = sets.length > 1 ? sets.map((set) => set.filter((mistake) => !shared.includes(mistake))) : [];
  return { causes: shared.map(causeOf), alternatives: rivals.map((set) => set.map(causeOf)) };
}
