// Notices the teacher's own slips, which would otherwise pass for a class that did badly.
import { groupBy } from "../input/group-by.js";
import { generate, MAX_SEED } from "../judge/generate.js";
import { type FormatName, formats } from "../problems/formats.js";
import { firstDifference } from "../verdict/compare.js";
import type { Judgement } from "../verdict/judge.js";
import type { Marking, OpenClass } from "./gradebook.js";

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

export const passesMost = ({ results }: Pick<Marking, "results">): boolean =>
  isMost(results.filter(({ passed }) => passed).length, results);

/** What is wrong with the way that the class is being marked, if its work shows that. */
export async function slipIn(markings: readonly Marking[], { format, advice }: OpenClass): Promise<string | undefined> {
  const doubted = (reason: string): number => markings.filter(({ doubt }) => doubt === reason).length;
  if (isMost(doubted(PROGRAM_FOR_OUTPUTS), markings))
    return `most of the class handed in programs, and not outputs; ${advice.programs}`;
  if (markings.some(passesMost)) return undefined;

  const judged = markings.filter(({ answers }) => answers);
  const other = await otherProblemOf(judged.slice(0, MOST_ASKED), format);
  if (other) return `the class's work answers ${other}, but the tests are for ${format}`;
  if (doubted(OTHER_SEED) > 0) return `${OTHER_SEED}; mark on the tests that the class was given`;
  const alike = [...groupBy(judged, ({ wrongAnswers = "" }) => wrongAnswers)].filter(([answers]) => answers !== "");
  if (alike.some(([, own]) => own.length >= FEWEST_TELLING && isMost(own.length, judged)))
    return "most of the class gives the same wrong answers to most tests; mark on the tests that the class was given";
  return undefined;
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
    const counted = judgements.filter(({ output }) => output.input.counts(rules));
    const wrong = counted.filter(({ outcome }) => !outcome.hasRightAnswers);
    if (!isMost(wrong.length, counted) || counted.length - wrong.length < FEWEST_TELLING) return false;
    answers ??= new Map(generate(format, { seed: MAX_SEED }).map(({ name, output }) => [name, output]));
    const isFixed = ({ output }: Judgement): boolean => answers?.get(output.name) === output.input.right;
    if (counted.filter(isFixed).length < FEWEST_TELLING || wrong.some(isFixed)) return false;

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
