// A program is held to the statement, and to our rulings only when asked.
import { describe, expect, test } from "vitest";
import { check, generate, hardTests, solve, testProgram } from "../../lib/index.js";
import { judge } from "../../lib/verdict/judge.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { upTo } from "../support/arbitraries.js";
import { CONTESTANTS, runnerOf } from "../support/contestants.js";
import { modelCases, modelInput, modelOutput } from "../support/model.js";

const card = (first) => upTo(first + 24, first);
const rowWin = (first) => ({ card: card(first), calls: upTo(first + 4, first) });
const FREE_ROW = { card: [0, 0, 0, 0, 0, ...upTo(20)], calls: [] };
const [WIN, OTHER_WIN] = [rowWin(30), rowWin(60)];
const LOSS = "No BINGO on this card.\n\n";
const inputOf = (...games) => modelInput("patterns", games);
const ours = (...games) => modelOutput.patterns(games);

test.each([
  [true, "FREE cells alone make a pattern", FREE_ROW],
  [true, "a number is on the card twice", { card: card(1).with(24, 7), calls: [] }],
  [true, "a number is called twice after the win", { card: card(1), calls: [1, 2, 3, 4, 5, 99, 99] }],
  [false, "a row and a column win at once", { card: card(1), calls: [2, 3, 4, 5, 6, 11, 16, 21, 1] }],
  [false, "new calls follow the win", { card: card(1), calls: upTo(30) }],
  [false, "two cells are FREE", { card: card(1).with(0, 0).with(7, 0), calls: [] }],
])("open is %s when %s", (isOpen, _, game) => {
  expect(new SolvedInput(inputOf(game), { format: "patterns" }).open).toEqual([isOpen]);
});

describe("an output", () => {
  const input = inputOf(WIN, FREE_ROW, OTHER_WIN);
  const departing = ours(WIN) + LOSS + ours(OTHER_WIN);

  test("that differs only on an open case is accepted, with the departure", () => {
    expect(check(input, departing)).toMatchObject({
      verdict: "accepted",
      casesRight: 3,
      departures: [{ cases: [2], ruling: "win-before-calls" }],
      causes: [],
      findings: [],
    });
  });

  test("is wrong there with the rulings", () => {
    expect(check(input, departing, { withRulings: true })).toMatchObject({
      verdict: "wrong-answer",
      casesRight: 2,
      firstWrong: { case: 2 },
    });
  });

  test("is shown its real fault, not the departure before it", () => {
    expect(check(input, departing.replace("1,3,62", "1,3,63"))).toMatchObject({
      verdict: "wrong-answer",
      firstWrong: { case: 3 },
      difference: { expected: "1,3,62\n" },
      departures: [{ cases: [2] }],
    });
  });

  test("must still end its last, open case with a blank line", () => {
    expect(check(inputOf(WIN, FREE_ROW), (ours(WIN) + LOSS).slice(0, -1)).verdict).toBe("presentation-error");
  });

  test("may space an open case's answer in its own way", () => {
    const twoRows = { card: [...upTo(10).map(() => 0), ...upTo(15)], calls: [] };
    const spaced = ours(twoRows).replace(/(?<=FREE\n)BINGO/, "\nBINGO");
    expect(check(inputOf(WIN, twoRows, OTHER_WIN), ours(WIN) + spaced + ours(OTHER_WIN)).verdict).toBe("accepted");
  });

  test.each([
    ["stops at case 2", ours(WIN)],
    ["stops at case 2", ours(WIN, FREE_ROW)],
    ["loses its place at case 2", ours(WIN) + LOSS + LOSS + ours(OTHER_WIN)],
    ["loses its place at case 2", ours(WIN) + LOSS + ours(rowWin(1))],
  ])("that %s cannot be judged", (words, output) => {
    expect(check(input, output)).toMatchObject({ verdict: "cannot-tell", detail: expect.stringContaining(words) });
    expect(judge(new SolvedInput(input), { output }, { lenient: true }).outcome.passed).toBe(false);
  });

  test.each([
    ["a wrong answer before it stops on an open case", LOSS],
    ["a prompt before it stops on an open case", `Card?\n${ours(WIN)}`],
    ["no answer to a first case that counts", ""],
    ["an answer too many after a case that counts", departing + LOSS],
  ])("is wrong with %s", (_, output) => {
    expect(check(input, output).verdict).toBe("wrong-answer");
  });

  test("for only open cases is accepted if it is ours, and else cannot be judged", () => {
    expect(check(inputOf(FREE_ROW), ours(FREE_ROW)).verdict).toBe("accepted");
    expect(check(inputOf(FREE_ROW), LOSS)).toMatchObject({ verdict: "cannot-tell", firstWrong: null });
  });
});

test("the hard file has its open cases last", () => {
  expect(new SolvedInput(hardTests("patterns")[0]).open.map(Number).join("")).toMatch(/^0+1+$/);
});

describe("a program", () => {
  const suite = generate("patterns").filter(({ name }) => !name.endsWith("random-2000"));
  const tested = (program, options) => testProgram("patterns", runnerOf(program), { tests: suite, ...options });
  const rulingsOf = ({ departures }) => [...new Set(departures.flatMap(({ ruling }) => ruling ?? []))];

  test("is marked on 28 of the suite's 40 tests", () => {
    expect(generate("patterns").filter(({ input }) => new SolvedInput(input).hasCountedCase({}))).toHaveLength(28);
  });

  test.each([
    ["no-check-before-first-call", "win-before-calls"],
    ["one-header-per-kind", "several-patterns"],
    ["repeated-number-marked-once", "repeated-number"],
    ["repeated-call-counted-twice", "repeated-call"],
  ])("with the reading %s passes, and is told of %s", async (reading, ruling) => {
    const program = (input) => CONTESTANTS.patterns(input, reading);
    const [hard] = hardTests("patterns");
    for (const result of [await tested(program), check(hard, program(hard))]) {
      expect(result.verdict).toBe("accepted");
      expect(rulingsOf(result)).toEqual([ruling]);
    }
    expect(check(hard, program(hard), { withRulings: true }).verdict).toBe("wrong-answer");
  });

  test("is not told of a ruling whose reading only gives some of the same answers", async () => {
    const readings = "repeated-number-marked-last no-check-before-first-call";
    const result = await tested((input) => CONTESTANTS.patterns(input, readings));
    expect(rulingsOf(result).sort()).toEqual(["repeated-number", "win-before-calls"]);
  });

  test("that loses its place is told how many answers it has printed", () => {
    const { input } = generate("patterns").find(({ name }) => name.endsWith("random-2000"));
    const output = CONTESTANTS.patterns(input, "calls-left-unread no-check-before-first-call");
    const { message } = check(input, output).findings.find(({ code }) => code === "too-long");
    expect(message).toContain(`has ${output.match(/\n\n/g).length} answers for 2000 cases`);
  });

  test("with a real fault is not said to go against a ruling", async () => {
    const result = await tested((input) => CONTESTANTS.patterns(input, "no-columns"));
    expect(result.departures).not.toEqual([]);
    expect(rulingsOf(result)).toEqual([]);
  });

  const crashesOnFreeRow = (input) => {
    if (modelCases("patterns", input).some((game) => game.card[0] === 0)) throw new Error("crashed");
    return solve(input).output;
  };
  const mixed = [{ name: "mixed", input: inputOf(WIN, FREE_ROW, OTHER_WIN) }];

  test("that fails a mixed test is judged by a run without the open cases", async () => {
    expect(await tested(crashesOnFreeRow, { tests: mixed })).toMatchObject({ verdict: "accepted", passed: true });
    expect((await tested(crashesOnFreeRow, { tests: mixed, withRulings: true })).verdict).toBe("runtime-error");
    expect((await tested(() => LOSS, { tests: mixed })).verdict).toBe("wrong-answer");
  });

  test("cannot be judged on only open cases, unless it answers as we do", async () => {
    const tests = [{ name: "open", input: inputOf(FREE_ROW) }];
    expect(await tested(crashesOnFreeRow, { tests })).toMatchObject({ verdict: "cannot-tell", passed: false });
    expect(await tested(() => ours(FREE_ROW), { tests })).toMatchObject({ verdict: "accepted", passed: true });
  });

  test("is not run on a test whose own answer is wrong where it counts", async () => {
    const withAnswer = (output) => tested((input) => solve(input).output, { tests: [{ ...mixed[0], output }] });
    await expect(withAnswer(LOSS.repeat(3))).rejects.toThrow("is itself wrong: on line 1");
    expect((await withAnswer(ours(WIN) + LOSS + ours(OTHER_WIN))).passed).toBe(true);
  });
});

test.each([
  [true, "a prompt", (text) => `Card? ${text}`],
  [true, "other white space", (text) => text.trim()],
  [false, "a misspelt answer", (text) => text.replace("card.", "card")],
  [false, "a wrong answer", (text) => text.replace("#1", "#2")],
])("hasRightAnswers is %s beside %s", (expected, _, change) => {
  const games = [WIN, { card: card(1), calls: [] }];
  const { outcome } = judge(new SolvedInput(inputOf(...games)), { output: change(ours(...games)) });
  expect(outcome).toMatchObject({ passed: false, hasRightAnswers: expected });
});
