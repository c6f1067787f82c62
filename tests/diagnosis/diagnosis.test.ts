// Contestants' programs against the diagnosis. docs/architecture.md gives the shares that this file measures.
import { describe, expect, test } from "vitest";
import { check, generate, hardTests, knownMistakes, markClass, solve } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { CONTESTANTS, OTHER_WAYS } from "../support/contestants.js";

const ids = (causes) => causes.map(({ id }) => id);

describe.each(FORMATS)("%s", (format) => {
  const program = CONTESTANTS[format];
  const hard = hardTests(format);
  const known = ids(knownMistakes(format));
  const firstFailure = (slips) =>
    hard.map((input) => check(input, program(input, slips))).find(({ verdict }) => verdict !== "accepted");

  test.each([...known, ...OTHER_WAYS[format]])("%s is named alone, with a small input that fails", (slip) => {
    const { causes, alternatives, certain, mistakes, firstWrong } = firstFailure(slip);
    const [id] = slip.split("/");
    // With no winner, leaving out the count also prints nothing.
    if (slip === "nothing-when-nobody-wins") expect(ids(alternatives.flat())).toEqual([id, "count-not-printed"]);
    else expect([ids(causes), alternatives]).toEqual([[id], []]);
    expect(ids(mistakes)).toContain(id);
    // An empty output, or one answer to every game, is what other broken programs give too.
    const isBlank = slip === "nothing-when-nobody-wins" || `${format} ${slip}` === "traditional state-not-reset/flag";
    expect(certain).toBe(!isBlank);
    if (!firstWrong) return;
    expect(firstWrong.inputCases).toBeLessThanOrEqual(2);
    expect(program(firstWrong.input, slip)).not.toBe(solve(firstWrong.input).output);
  });

  test("two or three mistakes, also beneath stray or misspelt text, are named and never falsely", () => {
    const random = new Random(Number(process.env.FUZZ_SEED ?? 370));
    const runs = Number(process.env.FUZZ_RUNS ?? 12);
    const tally = { named: 0, rivals: 0, unnamed: [], falsely: [] };
    for (const run of upTo(runs)) {
      const slips = random.some(known, 2 + (run % 2));
      const text = ["", "prompt", "misspelt"][run % 3];
      const outputOf = (some) => program(hard[0], some.join(" "));
      const { verdict, causes, alternatives } = check(hard[0], outputOf([...slips, text]));
      // One slip can hide another, or two can add up to a third; so a cause is true if it gives the same answers.
      const same = (some) => outputOf(some).replace(/[\s.]/g, "") === outputOf(slips).replace(/[\s.]/g, "");
      const isTrue = (set) => set.every((id) => slips.includes(id)) || same(set);
      const sets = alternatives.length > 0 ? alternatives.map((rest) => ids([...causes, ...rest])) : [ids(causes)];
      if (!sets.some(isTrue)) tally.falsely.push(`${slips} as ${sets.join(" or ")}`);
      else if (alternatives.length > 0) tally.rivals++;
      else if (causes.length > 0 || verdict === "accepted" || same([])) tally.named++;
      else tally.unnamed.push(`${slips}`);
    }
    if (process.env.FUZZ_RUNS) console.log(format, tally);
    expect(tally.falsely).toEqual([]);
    expect(tally.unnamed.length).toBeLessThanOrEqual(runs / 10);
  });
});

test("a mistake against a ruling says which", () => {
  const [hard] = hardTests("patterns");
  const causesOf = (slips) =>
    check(hard, CONTESTANTS.patterns(hard, slips)).causes.map(({ id, ruling }) => [id, ruling]);
  expect(causesOf("repeated-call-subtracted-twice no-corners")).toEqual([
    ["no-corners", undefined],
    ["repeated-call-subtracted-twice", "repeated-call"],
  ]);
});

test("a mistake that only led the search on is not named", () => {
  const [hard] = hardTests("traditional");
  const { causes } = check(hard, CONTESTANTS.traditional(hard, "centre-not-free calls-left-unread"));
  expect(ids(causes)).toEqual(["centre-not-free", "calls-left-unread"]);
});

test.each([
  // Neither gets further than the other alone.
  ["traditional", "no-row-3 calls-left-unread"],
  // In the tests that it passes, the first hides the second.
  ["players", "no-column-3 state-not-reset"],
])("on the %s suite, %s are named together", async (format, slips) => {
  const tests = generate(format).filter(({ input }) => input.length < 100_000);
  const set = tests.map(({ name, input }) => ({ name: `${name}.in`, content: input }));
  const outputs = tests.map(({ name, input }) => ({
    name: `a/${name}.out`,
    content: CONTESTANTS[format](input, slips),
  }));
  expect(ids((await markClass(set, outputs)).students[0].causes).join(" ")).toBe(slips);
});

test("a cause must give the answers of the largest test too", async () => {
  const tests = generate("traditional");
  const set = tests.map(({ name, input }) => ({ name: `${name}.in`, content: input }));
  const causesWith = async (change) => {
    const outputs = tests.map(({ name, input }) => ({
      name: `a/${name}.out`,
      content: CONTESTANTS.traditional(input, "no-diagonals"),
    }));
    outputs.at(-1).content = change(outputs.at(-1).content);
    return ids((await markClass(set, outputs)).students[0].causes);
  };
  expect(await causesWith(String)).toEqual(["no-diagonals"]);
  expect(await causesWith((output) => output.replace(/\d+(?=\D+$)/, "99"))).toEqual([]);
});
