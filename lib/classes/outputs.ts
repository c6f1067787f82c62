// Marks a class that hands in an output for each test.
import { setImmediate } from "node:timers/promises";
import { notInTime } from "../diagnosis/diagnose.js";
import { listed } from "../input/text.js";
import { digestOf, noReview, reviewOf } from "../judge/review.js";
import type { SolvedTest } from "../sets/solved-set.js";
import { departuresOf } from "../verdict/departures.js";
import { type Judgement, judge } from "../verdict/judge.js";
import { type Files, whyUnopened } from "./download.js";
import type { Gradebook, Marking, MarkOptions, OpenClass, Reviewed, TestMark } from "./gradebook.js";
import { gradebookOf, markOf, openClass } from "./gradebook.js";
import { isProgramName, outputsByTest, outputsFor, whyStrayCounts } from "./output-files.js";
import type { HandedFile, HandIn } from "./students.js";
import {
  areShapedAs,
  isMost,
  lookForSlips,
  OTHER_SEED,
  otherSeedCheck,
  PROGRAM_FOR_OUTPUTS,
  shapeOf,
} from "./teacher-slips.js";

/** Of one student's wrong outputs, so many are kept in memory, with so much text beyond the right answers' length. */
const KEPT = { outputs: 200, characters: 2 ** 20 };
const MOST_RIVALS_NAMED = 5;

/**
 * Marks a class's outputs on a set of tests. Throws `UsageError` if the class's work is not for these tests.
 * @example
 * const { students, tests } = await markClass(readFileSync("cases.zip"), readFileSync("download.zip"));
 * for (const { name, held, passed } of students) console.log(name, held ?? `${passed} of ${tests.length}`);
 */
export async function markClass(set: Files, group: Files, options: MarkOptions = {}): Promise<Gradebook> {
  const opened = await openClass(set, group, options, outputsFor);
  const markings = await markOutputs(opened);
  await lookForSlips(opened, markings);
  return gradebookOf(opened, markings);
}

export async function markOutputs(opened: OpenClass): Promise<Marking[]> {
  const marker = { ...opened, isOtherSeed: otherSeedCheck(opened), reviews: new Map() };
  const markings: Marking[] = [];
  for (const handIn of opened.handIns) {
    markings.push(markStudent(marker, handIn));
    // Node lets go of a closed inflater only in a later turn of the event loop.
    await setImmediate();
  }
  return markings;
}

interface Marker extends OpenClass {
  isOtherSeed(judgements: readonly Judgement[]): boolean;
  /** By the digest of a student's outputs. */
  reviews: Map<string, Reviewed>;
}

type Outputs = Map<string, HandedFile[]>;

function markStudent(marker: Marker, handIn: HandIn): Marking {
  const outputs = outputsByTest(handIn.files, marker.homework.tests);
  const used = new Set([...outputs.values()].flat());
  const unopened = whyUnopened(handIn.files);
  const { results, kept, digest } = judgeAll(marker, outputs, unopened);
  const failed = kept.filter(({ outcome }) => !outcome.passed);
  const wrong = results.filter(({ verdict, hasRightAnswers }) => verdict === "wrong-answer" && !hasRightAnswers);
  const failsMost = isMost(wrong.length, results);
  const isOtherSeed = failsMost && marker.isOtherSeed(kept);
  const doubt = isOtherSeed ? OTHER_SEED : (unopened ?? strayDoubt(marker, handIn, used, results));

  const shapes = failed.map(({ output }) => shapeOf(output.text));
  // To name the rulings takes time, and is left to the review.
  const departures = kept
    .filter(({ departed }) => departed.length > 0)
    .map(({ departed, output }) => ({ test: output.name, cases: departed.map((index) => index + 1), ruling: null }));
  const hasFault = failed.some(({ outcome }) => outcome.verdict !== "cannot-tell");
  const unreviewed = { ...noReview(), ...(hasFault && notInTime()) };
  const needsReview = hasFault || departures.length > 0;
  return {
    handIn,
    results,
    departures,
    used: [...used].map(({ entry }) => entry),
    doubt: results.every(({ passed }) => passed) ? undefined : doubt,
    answers: hasFault ? (format) => areShapedAs(shapes, format) : undefined,
    wrongAnswers: failsMost ? digest : undefined,
    review: async () => (needsReview && (await review(marker, outputs, digest))) || unreviewed,
  };
}

/** The files are read again, so that a large class is never all in memory. Undefined if the time is up. */
async function review(marker: Marker, outputs: Outputs, digest: string): Promise<Reviewed | undefined> {
  const { reviews, budget, rules } = marker;
  if (!reviews.has(digest)) {
    await setImmediate();
    const kept = budget.whileTimeLasts(() => judgeAll(marker, outputs).kept);
    if (!kept) return undefined;
    const counted = kept.filter(({ output }) => output.input.hasCountedCase(rules));
    reviews.set(digest, { ...reviewOf(counted, budget.endsAt), departures: departuresOf(kept) });
  }
  return structuredClone(reviews.get(digest));
}

/** A test that does not count gets no mark, but its output may show departures. */
function judgeAll(opened: OpenClass, outputs: Outputs, unopened?: string) {
  const results: TestMark[] = [];
  const byTest = new Map<string, Judgement>();
  const room = { ...KEPT };
  for (const test of opened.tests) {
    const { mark, judgement } = judgeCopies(opened, test, outputs.get(test.name) ?? [], unopened);
    if (test.solved.hasCountedCase(opened.rules)) results.push(mark);
    if (judgement && !mark.passed) {
      const excess = Math.max(judgement.output.text.length - test.solved.right.length, 0);
      if (room.outputs === 0 || excess > room.characters) continue;
      room.outputs--;
      room.characters -= excess;
    }
    if (judgement) byTest.set(test.name, judgement);
  }
  return { results, kept: [...byTest.values()], digest: digestOf(byTest) };
}

/** Several files for one test are no doubt if they all say the same. */
function judgeCopies(
  { rules, budget }: OpenClass,
  { name, solved }: SolvedTest,
  files: readonly HandedFile[],
  unopened?: string,
): { mark: TestMark; judgement?: Judgement } {
  const lost = (verdict: TestMark["verdict"], detail?: string): TestMark => markOf(name, { verdict, detail });
  let judgement: Judgement | undefined;
  for (const { entry, path } of files) {
    try {
      if (entry.barred) throw new Error(entry.barred);
      const copy = judge(solved, { output: entry.content }, { ...rules, name });
      judgement ??= copy;
      if (copy === judgement || copy.output.text === judgement.output.text) continue;
      const rivals = files.map((rival) => rival.path);
      return { mark: lost("ambiguous", `the outputs ${listed(rivals, MOST_RIVALS_NAMED)} differ`) };
    } catch (error) {
      return { mark: lost("unreadable", `${path} cannot be read: ${(error as Error).message}`) };
    } finally {
      budget.check();
    }
  }
  if (!judgement) return { mark: lost(unopened ? "unreadable" : "missing", unopened) };
  if (judgement.outcome.passed) return { mark: markOf(name, judgement.outcome), judgement };
  if (judgement.output.notText) return { mark: lost("not-text", `${files[0].path} is not plain text`), judgement };
  return { mark: markOf(name, judgement.outcome), judgement };
}

/** Says so if a file that was not marked could be the work for the tests that are lost. */
function strayDoubt(
  opened: OpenClass,
  { files }: HandIn,
  used: Set<HandedFile>,
  results: TestMark[],
): string | undefined {
  const lost = {
    absent: opened.counted.filter((_, index) => results[index].verdict === "missing"),
    wrong: opened.counted.filter((_, index) => results[index].verdict === "wrong-answer"),
  };
  for (const file of files.filter((one) => !used.has(one))) {
    const reason = whyStrayCounts(file, lost);
    opened.budget.check();
    if (reason) return reason;
  }
  const hasProgram = files.some(({ path }) => isProgramName(path));
  if (hasProgram && isMost(lost.absent.length, results)) return PROGRAM_FOR_OUTPUTS;
  return used.size === 0 ? "no file is named for a test" : undefined;
}
