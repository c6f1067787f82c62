// Marks a class by building and running each student's program, several students at a time.
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { whyUnopened } from "../../lib/classes/download.js";
import { type Marking, markOf, type OpenClass } from "../../lib/classes/gradebook.js";
import type { Homework } from "../../lib/classes/layout.js";
import type { HandIn } from "../../lib/classes/students.js";
import type { TestNames } from "../../lib/classes/test-names.js";
import { firstBytes } from "../../lib/input/source.js";
import { noReview } from "../../lib/judge/review.js";
import { type FormatName, formatNamed } from "../../lib/problems/formats.js";
import { describeFault } from "../../lib/report/test-report.js";
import type { Test } from "../../lib/runs/test-program.js";
import { Progress } from "../progress.js";
import type { Builder } from "./builder.js";
import { ENDINGS } from "./languages.js";
import { findProgram, isProgram, isSource, type NoProgram, type Sources } from "./sources.js";

/** In a flat folder, a student is a file such as ana.py. */
export const programsFor = (tests: TestNames): Homework => ({
  tests,
  wanted: `programs (${ENDINGS})`,
  isWork: isProgram,
  ownerOfLoose: (fileName) => (isProgram(fileName) ? posix.parse(fileName.replace(/\.txt$/i, "")).name : undefined),
});

export async function markPrograms(opened: OpenClass, builder: Builder): Promise<Marking[]> {
  const tests = opened.tests.map(({ name, input, solved }) => ({ name, input: firstBytes(input), solved }));
  // The sources are read again in their turn, so that a large class is never all in memory.
  const languages = opened.handIns.flatMap((handIn) => {
    const program = programOf(handIn);
    return "language" in program ? program.language : [];
  });
  const cores = availableParallelism();
  await new Progress("toolchains").map([...new Set(languages)], cores, (language) => builder.prove(language));
  return new Progress("students").map(opened.handIns, cores, (handIn) => markStudent(opened, handIn, builder, tests));
}

async function markStudent(opened: OpenClass, handIn: HandIn, builder: Builder, tests: Test[]): Promise<Marking> {
  const { format, rules, counted } = opened;
  const used = handIn.files.filter(({ path }) => isSource(path) || isProgram(path)).map(({ entry }) => entry);
  const sources = programOf(handIn);
  if ("verdict" in sources) {
    const results = counted.map(({ name }) => markOf(name, sources));
    return { handIn, used, results, departures: [], doubt: sources.detail, review: noReview };
  }

  const result = await builder.test(sources, format, { ...rules, tests, everyTest: true });
  const { verdict, passed, departures, causes, alternatives, certain, findings } = result;
  // Tests are left out after a failed build, or after the last of several hangs.
  const notRun = { verdict: result.tests.at(-1)?.verdict ?? verdict };
  const results = [
    ...result.tests.map((one) => markOf(one.name, one)),
    ...result.notRun.map((name) => markOf(name, notRun)),
  ];
  return {
    handIn,
    used,
    results,
    departures,
    program: { file: sources.main.path, language: sources.language.name, report: describeFault(result).join("\n") },
    doubt: passed ? undefined : whyUnopened(handIn.files),
    answers: verdict === "compile-error" ? undefined : (other) => answersSample(builder, handIn, other),
    review: () => ({ causes, alternatives, certain, findings, firstWrong: null }),
  };
}

function programOf({ files }: HandIn): Sources | NoProgram {
  const found = findProgram(files);
  const unopened = whyUnopened(files);
  const isMissing = "verdict" in found && found.verdict === "missing";
  return isMissing && unopened ? { verdict: "unreadable", detail: unopened } : found;
}

async function answersSample(builder: Builder, handIn: HandIn, format: FormatName): Promise<boolean> {
  const tests = [{ name: "sample", input: formatNamed(format).sample }];
  const result = await builder.test(programOf(handIn) as Sources, format, { tests, withRulings: true });
  return result.tests.some(({ hasRightAnswers }) => hasRightAnswers);
}
