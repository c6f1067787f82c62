// Says why a program's outputs are wrong. It has three answers: known mistakes, a learnt rule, or a description.
import type { Mistake, Program } from "../engine/program.js";
import type { Aligned } from "../verdict/align.js";
import type { Account, Inquiry } from "./account.js";
import { Budget } from "./budget.js";
import { describe, sameAnswerFact } from "./describe.js";
import { causeOf, type Diagnosis, type Finding, noDiagnosis } from "./diagnosis.js";
import type { Fact } from "./facts.js";
import { lastResort, outputFindings } from "./findings.js";
import { accountByMistakes } from "./known.js";
import { learn } from "./learn/learn.js";
import { isOfTest, observe } from "./observations.js";
import { surfaceMistakes } from "./surface.js";
import { findingOf } from "./wording.js";

export interface DiagnoseOptions {
  /** The value of `Date.now()` at which to stop, and to give what is known by then. */
  deadline?: number;
  /** The output whose first wrong case will be shown below the diagnosis. By default, that of the smallest input. */
  shown?: Aligned;
}

/** A diagnosis, and what lies behind it. */
export interface Workings {
  diagnosis: Diagnosis;
  /** Not set if no case is wrong. */
  shown?: Aligned;
  /** Programs that give every answer, if the outputs prove that one of them is the contestant's. */
  proven: Program[];
  /** The causes and rules are certain, and leave no wrong answer over. */
  isExplained: boolean;
}

/** Each stage may take this share of the work that is left, so that none can starve those after it. */
const SHARE = { search: 0.4, learners: 0.7, surface: 0.7, traits: 1 };

/** Takes all of one program's outputs, the right ones too, as the ladder has judged them. */
export function diagnose(outputs: readonly Aligned[], options: DiagnoseOptions = {}): Workings {
  if (outputs.every(({ verdict }) => verdict === "accepted"))
    return { diagnosis: noDiagnosis(), proven: [], isExplained: false };
  const { deadline, shown = smallestWrong(outputs) } = options;
  const inquiry = inquiryInto(outputs, deadline);
  const { budget, problem } = inquiry;

  const same = sameAnswerFact(inquiry.observations.filter(isOfTest));
  const known =
    inquiry.outputs.length > 0 && budget.within(SHARE.search, () => accountByMistakes(inquiry, same.length > 0));
  const account = known || (same.length === 0 ? learn(inquiry, SHARE.learners) : undefined);
  const { rivals = [[]], facts = [], certain = true, proven = [] } = account ?? {};
  const surface = budget.within(SHARE.surface, () => surfaceMistakes(inquiry, rivals.flat())) ?? [];
  const { causes, alternatives } = causesOf(rivals.map((mistakes) => [...mistakes, ...surface]));

  const isWhole = account !== undefined && certain && !account.rest;
  const described = isWhole || same.length > 0 ? [] : describe(inquiry, account, shown, SHARE.traits);
  const worded = (some: Fact[]): Finding[] => some.map((fact) => findingOf(fact, problem.noun));
  const findings = [...worded([...facts, ...same]), ...outputFindings(outputs, surface), ...worded(described)];
  const isExplained = isWhole && causes.length + alternatives.length + facts.length > 0;
  if (!isExplained && same.length === 0) findings.push(...lastResort(outputs, findings, causes.length > 0));
  if (!isExplained && budget.hasRunOut)
    findings.push(findingOf({ kind: "out-of-time", isPartial: account !== undefined }, problem.noun));
  return { diagnosis: { causes, alternatives, certain, findings }, shown, proven, isExplained };
}

/** For outputs that there was no time to look at. */
export const notInTime = (): Diagnosis => ({ ...noDiagnosis(), findings: [findingOf({ kind: "out-of-time" }, "")] });

/** If no case is sure to fail alone, its whole test is shown, so that should be short. */
const smallestWrong = (outputs: readonly Aligned[]): Aligned | undefined =>
  outputs.filter(({ notText, wrong }) => wrong.length > 0 && !notText).sort((a, b) => a.input.size - b.input.size)[0];

function inquiryInto(all: readonly Aligned[], deadline?: number): Inquiry {
  const outputs = all.filter(tellsOfLogic).sort(wrongAndSmallFirst);
  const budget = new Budget(outputs, deadline);
  const { problem } = all[0].input;
  const failsAnOpenCase = all.some(({ wrong, input }) => wrong.some((index) => input.open[index]));
  const mayBeNamed = ({ ruling, sign }: Mistake): boolean =>
    (!ruling || failsAnOpenCase) && (!sign || outputs.some(({ text }) => sign.test(text)));
  return {
    problem: { ...problem, program: budget.meter(problem.program), mistakes: problem.mistakes.filter(mayBeNamed) },
    budget,
    outputs,
    observations: outputs.flatMap(observe),
  };
}

/** A message in place of answers, or a list of names that was cut off, shows nothing of a program's logic. */
function tellsOfLogic({ lines, text, notText, cut, verdict, input }: Aligned): boolean {
  if (verdict !== "wrong-answer") return true;
  if (cut && input.problem.matched === "by-name") return false;
  return lines.length > 0 || (!notText && !cut && text.trim() === "");
}

/** The search is quickest so. Small tests keep their order, as plain ones tend to come before those that mix much. */
function wrongAndSmallFirst(a: Aligned, b: Aligned): number {
  const isWrong = ({ verdict }: Aligned): number => Number(verdict === "wrong-answer");
  const size = ({ input }: Aligned): number => Math.max(input.cases.length, 20);
  return isWrong(b) - isWrong(a) || size(a) - size(b);
}

/** What all the rivals share, and what each adds. Two ways to make the same mistakes are no rivals. */
function causesOf(rivals: Account["rivals"]): Pick<Diagnosis, "causes" | "alternatives"> {
  const sets = [...new Map(rivals.map((set) => [set.map(({ id }) => id).join(), set])).values()];
  const shared = sets[0].filter((mistake) => sets.every((set) => set.includes(mistake)));
  const added = sets.length > 1 ? sets.map((set) => set.filter((mistake) => !shared.includes(mistake))) : [];
  return { causes: shared.map(causeOf), alternatives: added.map((set) => set.map(causeOf)) };
}
