// Notices the teacher's own slips, which would otherwise pass for a class that did badly.
import { UsageError } from "../input/diagnostics.js";
import { groupBy } from "../input/group-by.js";
import { listed, quote } from "../input/text.js";
import { generate, MAX_SEED } from "../judge/generate.js";
import { type FormatName, formats } from "../problems/formats.js";
import { firstDifference } from "../verdict/compare.js";
import type { Judgement } from "../verdict/judge.js";
import type { Marking, OpenClass } from "./gradebook.js";
import type { Homework } from "./layout.js";

/** The reasons to hold one student that, if most students share them, are the teacher's to mend. */
export const PROGRAM_FOR_OUTPUTS = "a program was handed in, in place of most outputs";
export const OTHER_SEED = "the outputs seem to be for the tests of another seed";

/** So many students are asked whether their work is for another problem. */
const MOST_ASKED = 5;
/** Fewer students than this may well share one mistake, and fewer tests be passed by a wrong program. */
const FEWEST_TELLING = 3;
/** By chance, the answers of two seeds agree on a line in up to this share of the tests. */
const CHANCE = 0.3;

export const isMost = (count: number, all: readonly unknown[]): boolean => count > all.length / 2;

export function nothingToMark(names: readonly string[], { wanted }: Homework): UsageError {
  const found = listed(names.slice(0, 3).map((name) => quote(name, 80)));
  const what = names.length > 0 ? `has ${found}, but the files should be ${wanted}` : "is empty";
  return new UsageError(`no student's work was found: the class ${what}`);
}

/** Throws if the class's work shows that it is being marked in the wrong way. A mere doubt is added to the warnings. */
export async function lookForSlips(opened: OpenClass, markings: readonly Marking[]): Promise<void> {
  const hasOnly = (verdict: string) => (marking: Marking) => marking.results.every((mark) => mark.verdict === verdict);
  const readable = markings.filter((marking) => !hasOnly("unreadable")(marking));
  if (readable.length === 0) throw new UsageError(`no student's work could be read: ${markings[0].results[0].detail}`);
  if (readable.every(hasOnly("missing"))) throw nothingToMark(readable[0].handIn.student.received, opened.homework);

  const doubted = (reason: string): number => markings.filter(({ doubt }) => doubt === reason).length;
  if (isMost(doubted(PROGRAM_FOR_OUTPUTS), markings))
    throw new UsageError(`most of the class handed in programs, and not outputs; ${opened.advice.programs}`);
  if (markings.some(({ results }) => isMost(results.filter(({ passed }) => passed).length, results))) return;

  const judged = markings.filter(({ answers }) => answers);
  const other = await otherProblemOf(judged.slice(0, MOST_ASKED), opened.format);
  if (other) throw new UsageError(`the class's work answers ${other}, but the tests are for ${opened.format}`);
  const advice = "make sure that these are the tests that the class was given";
  if (doubted(OTHER_SEED) > 0) throw new UsageError(`${OTHER_SEED}; ${advice}`);
  const alike = groupBy(judged, ({ wrongAnswers }) => wrongAnswers);
  if ([...alike].some(([answers, { length }]) => answers && length >= FEWEST_TELLING && isMost(length, judged)))
    throw new UsageError(`most of the class gives the same wrong answers to most tests; ${advice}`);
  opened.warnings.push(`nobody passes most of the tests; ${advice}`);
}

async function otherProblemOf(asked: readonly Marking[], ours: FormatName): Promise<FormatName | undefined> {
  for (const { name } of formats.filter(({ name }) => name !== ours)) {
    let count = 0;
    for (const { answers } of asked) if (await answers?.(name)) count++;
    if (isMost(count, asked)) return name;
  }
  return undefined;
}

/**
 * Tells the outputs of a right program on another seed. They pass the tests whose answer no seed changes. On the others
 * they are wrong from the first line that a seed changes, where a wrong program mostly has that line right.
 */
export function otherSeedCheck({ format, rules }: OpenClass): (judgements: readonly Judgement[]) => boolean {
  let answers: Map<string | undefined, string> | undefined;
  return (judgements) => {
    const counted = judgements.filter(({ output }) => output.input.hasCountedCase(rules));
    const right = counted.filter(({ outcome }) => outcome.hasRightAnswers);
    if (right.length < FEWEST_TELLING) return false;
    answers ??= new Map(generate(format, { seed: MAX_SEED }).map(({ name, output }) => [name, output]));
    const isFixed = ({ output }: Judgement): boolean => answers?.get(output.name) === output.input.right;
    const fixed = counted.filter(isFixed);
    if (fixed.length < FEWEST_TELLING || !fixed.every((judgement) => right.includes(judgement))) return false;

    const seeded = counted.filter((judgement) => !isFixed(judgement));
    const beginRightly = seeded.filter(({ output: { name, input, text } }) => {
      const { line, expected } = firstDifference(input.right, answers?.get(name) ?? "");
      return text.split("\n", line)[line - 1]?.trim() === expected?.trim();
    });
    return beginRightly.length <= CHANCE * seeded.length;
  };
}

/** The first two lines, with "a" for each word and "#" for each number but 0: "BINGO #2", "1,3,40" is "a ##", "#,#,#". */
export function shapeOf(output: string): string {
  // A copy, as a slice would keep all of the output in memory.
  const lines = Buffer.from(output.slice(0, 200)).toString().trim().split("\n", 2);
  const shape = lines.map((line) => line.trim()).join("\n");
  return shape.replace(/\p{L}+/gu, "a").replace(/[1-9]\d*/g, "#");
}

const SHAPES = new Map<FormatName, Set<string>>();

/** Whether most outputs have the shape of a problem's answers. A bare 0 tells nothing, as any broken program prints it. */
export function areShapedAs(shapes: readonly string[], format: FormatName): boolean {
  const known = SHAPES.get(format) ?? new Set(generate(format).map(({ output }) => shapeOf(output)));
  SHAPES.set(format, known);
  const telling = shapes.filter((shape) => shape !== "0");
  return isMost(telling.filter((shape) => known.has(shape)).length, telling);
}
