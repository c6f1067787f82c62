// Diagnoses the outputs of many programs, such as a class's.
import { createHash } from "node:crypto";
import { diagnose } from "../diagnosis/diagnose.js";
import type { Diagnosis } from "../diagnosis/diagnosis.js";
import type { Submission } from "../verdict/submission.js";
import { firstWrongCase, type WrongCase } from "./wrong-case.js";

export interface Review extends Diagnosis {
  /** A wrong case, and the test that it is from. Its `input` is empty if that is too long to show. */
  firstWrong: (WrongCase & { test: string }) | null;
}

const LONGEST_INPUT_SHOWN = 5000;

/** Students with the same mistake hand in the same outputs, so the work on them is kept. */
export function remembering<Result>(work: (submissions: readonly Submission[]) => Result): typeof work {
  const known = new Map<string, Result>();
  return (submissions) => {
    const hash = createHash("sha256");
    for (const { name, verdict, endless, kind, text } of submissions)
      hash
        .update(JSON.stringify([name, verdict, endless, kind, text.length]))
        .update(verdict === "accepted" ? "" : text);
    const key = hash.digest("hex");
    if (!known.has(key)) known.set(key, work(submissions));
    return structuredClone(known.get(key) as Result);
  };
}

/** Takes one program's outputs, the right ones too, each under its test's name. */
export function reviewOf(submissions: readonly Submission[]): Review {
  const { diagnosis, outputs, proven } = diagnose(submissions);
  const candidates = outputs.filter(({ kind, wrong }) => wrong.length > 0 && !kind);
  // If no case is sure to fail alone, its whole test is shown, so that should be short.
  const [shown] = candidates.sort((a, b) => a.input.size - b.input.size);
  const wrong = shown && firstWrongCase(shown, proven);
  if (!wrong) return { ...diagnosis, firstWrong: null };
  const input = wrong.input.length > LONGEST_INPUT_SHOWN ? "" : wrong.input;
  return { ...diagnosis, firstWrong: { ...wrong, test: `${shown.name}`, input } };
}
