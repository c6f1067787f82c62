// Contestants' programs against the diagnosis. docs/architecture.md gives the shares that this file measures.
import { describe, expect, test } from "vitest";
import { Budget } from "../../lib/diagnosis/budget.js";
import { diagnose } from "../../lib/diagnosis/diagnose.js";
import { outputOf, withMistake } from "../../lib/engine/program.js";
import { check, generate, hardTests, knownMistakes, solve, testProgram } from "../../lib/index.js";
import { PROBLEMS } from "../../lib/problems/catalogue.js";
import { Random } from "../../lib/problems/common/random.js";
import { judge } from "../../lib/verdict/judge.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { CONTESTANTS, OTHER_WAYS, runnerOf } from "../support/contestants.js";
import { modelCases, modelInput } from "../support/model.js";
import { diagnosisOn } from "./suites.js";

const ids = (causes) => causes.map(({ id }) => id);
const RULINGS = { withRulings: true };

describe.each(FORMATS)("%s", (format) => {
  const program = CONTESTANTS[format];
  const hard = hardTests(format);
  const known = ids(knownMistakes(format));
  const firstFailure = (slips) =>
    hard.map((input) => check(input, program(input, slips), RULINGS)).find(({ verdict }) => verdict !== "accepted");

  test.each([...known, ...OTHER_WAYS[format]])("%s is named alone, with a small input that fails", (slip) => {
    const { causes, alternatives, certain, firstWrong } = firstFailure(slip);
    const [id] = slip.split("/");
    expect(ids(causes)).toEqual([id]);
    expect(alternatives).toEqual([]);
    // One answer to every game is what other broken programs give too.
    expect(certain).toBe(`${format} ${slip}` !== "traditional state-not-reset/flag");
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
      const printed = (some) => program(hard[0], some.join(" "));
      const { verdict, causes, alternatives } = check(hard[0], printed([...slips, text]), RULINGS);
      // One slip can hide another, or two can add up to a third; so a cause is true if it gives the same answers.
      const same = (some) => printed(some).replace(/[\s.]/g, "") === printed(slips).replace(/[\s.]/g, "");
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

describe("the open cases", () => {
  const [hard] = hardTests("patterns");
  const output = CONTESTANTS.patterns(hard, "repeated-call-subtracted-twice no-corners");

  test("give no cause by default", () => {
    const { causes, findings } = check(hard, output);
    expect(ids(causes)).toEqual(["no-corners"]);
    expect(findings).toEqual([]);
  });

  test("give a cause that names its ruling, if they count", () => {
    expect(check(hard, output, RULINGS).causes[1]).toMatchObject({ ruling: "repeated-call" });
  });

  test("hide no cause when they stand among the others", () => {
    const games = new Random(3).some(modelCases("patterns", hard), 150);
    const input = modelInput("patterns", games);
    const { causes } = check(input, CONTESTANTS.patterns(input, "one-header-per-kind no-columns"));
    expect(ids(causes)).toEqual(["no-columns"]);
  });

  test("do not hide calls that are left unread, in a program that shares none of our rulings", () => {
    const readings = "no-check-before-first-call repeated-number-marked-last repeated-call-counted-twice";
    const program = (input) => CONTESTANTS.patterns(input, `calls-left-unread one-pattern-per-kind ${readings}`);
    expect(diagnosisOn("patterns", program)).toMatchObject({ causes: [{ id: "calls-left-unread" }], certain: true });
  });

  test("are all that a mistake against a ruling fails, and no other mistake is so", () => {
    const { program, mistakes, isOpen } = PROBLEMS.patterns;
    const settled = modelCases("patterns", hard).filter((game) => !isOpen(game));
    const right = outputOf(program, settled);
    const showsOnlyThere = (mistake) => withMistake(program, mistake).every((one) => outputOf(one, settled) === right);
    expect(ids(mistakes.filter(showsOnlyThere))).toEqual(ids(mistakes.filter(({ ruling }) => ruling)));
  });
});

describe("a patterns program that hangs with its answers unprinted", () => {
  const hung = { output: Buffer.alloc(0), status: "SIGKILL", stopped: "time-limit", stderr: "" };
  const hangingIf = (hangs) =>
    testProgram("patterns", async (input) => (hangs(`${input}`) ? hung : runnerOf(CONTESTANTS.patterns)(input)), {
      tests: generate("patterns").slice(0, 4),
    });
  const wins = (input) => solve(input).output.includes("#");

  test("is told that it leaves calls unread, if it ends once nothing follows the win", async () => {
    const { causes } = await hangingIf((input) => wins(input) && input.endsWith("\n0\n"));
    expect(ids(causes)).toEqual(["calls-left-unread"]);
  });

  test("is not told so if any win makes it hang", async () => {
    expect((await hangingIf(wins)).causes).toEqual([]);
  });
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
])("on the %s suite, %s are named together", (format, slips) => {
  expect(ids(diagnosisOn(format, (input) => CONTESTANTS[format](input, slips)).causes).join(" ")).toBe(slips);
});

describe("the bound on the work", () => {
  const { input } = generate("traditional").find(({ name }) => name.endsWith("random-2000"));
  const solved = new SolvedInput(input);
  const diagnosed = (output, options) => diagnose([judge(solved, { output }).output], options).diagnosis;
  const output = CONTESTANTS.traditional(input, "ball-75-ignored");

  test("a rule is learnt from a sample, and what is said of the rest is true", () => {
    const { findings } = diagnosed(output.replace(/\d+(?=\D+$)/, "99"));
    const wrong = 2000 - judge(solved, { output }).casesRight;
    expect(findings.map(({ code }) => code)).toEqual(["own-numbers", "unexplained", "failing-case"]);
    expect(findings[1].message).toContain(`${wrong} of the ${wrong + 1} wrong answers`);
    expect(findings[2].message).toMatch(/^Game 2000 should win .* the answer is 99/);
  });

  test("past the deadline, a wrong case is still described", () => {
    const { causes, findings } = diagnosed(output, { deadline: 0 });
    expect(causes).toEqual([]);
    expect(findings.map(({ code }) => code)).toEqual(["failing-case", "wrong-cases", "out-of-time"]);
    expect(findings.at(-1).message).toContain("no cause was found in time");
  });

  test("a stage ends when it has spent its share, and leaves the rest to the next", () => {
    const budget = new Budget([]);
    const game = { calls: { length: 20_000_000 } };
    const unmarked = budget.meter({ mark: () => [] });
    let plays = 0;
    const playOn = () => {
      for (; ; plays++) unmarked.mark(game);
    };
    expect(budget.within(0.5, playOn)).toBeUndefined();
    expect(plays).toBe(4);
    expect(budget.hasRunOut).toBe(true);
    expect(budget.within(1, () => unmarked.mark(game))).toEqual([]);
  });
});
