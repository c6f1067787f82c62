// Diagnoses the outputs of many programs, such as a class's.
import { createHash } from "node:crypto";
import { diagnose } from "../diagnosis/diagnose.js";
import { type Diagnosis, noDiagnosis } from "../diagnosis/diagnosis.js";
import type { Judgement } from "../verdict/judge.js";
import type { Submission } from "../verdict/submission.js";
import { firstWrongCase, type WrongCase } from "./wrong-case.js";

export interface Review extends Diagnosis {
  /** A wrong case, and the test that it is from. Its `input` is empty if that is too long to show. */
  firstWrong: (WrongCase & { test: string }) | null;
}

const LONGEST_INPUT_SHOWN = 5000;

export const noReview = (): Review => ({ ...noDiagnosis(), firstWrong: null });

/** Equal only for outputs that say the same. Students with the same mistake hand in such, and need one review. */
export function digestOf(named: Iterable<readonly [string, Judgement]>): string {
  const hash = createHash("sha256");
  for (const [name, judgement] of named) {
    // To ask for the output of a right one would have it parsed.
    const isOurs = judgement.outcome.verdict === "accepted" && judgement.departed.length === 0;
    const { text = "", notText, endless }: Partial<Submission> = isOurs ? {} : judgement.output;
    hash.update(JSON.stringify([name, isOurs, notText, endless, text.length])).update(text);
  }
  return hash.digest("base64");
}

/** Takes one program's outputs, the right ones too, each under its test's name. */
export function reviewOf(judgements: readonly Judgement[], deadline?: number): Review {
  const decided = judgements.filter(({ outcome }) => outcome.verdict !== "cannot-tell");
  if (decided.every(({ outcome }) => outcome.passed)) return noReview();
  const { diagnosis, shown, proven } = diagnose(
    decided.map(({ output }) => output),
    { deadline },
  );
  const wrong = shown && firstWrongCase(shown, proven);
  if (!wrong) return { ...diagnosis, firstWrong: null };
  const input = wrong.input.length > LONGEST_INPUT_SHOWN ? "" : wrong.input;
  return { ...diagnosis, firstWrong: { ...wrong, test: `${shown.name}`, input } };
}
