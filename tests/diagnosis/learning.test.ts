// Slips that no catalogue lists, from a program's outputs alone.
import { describe, expect, test } from "vitest";
import { diagnose } from "../../lib/diagnosis/diagnose.js";
import { check, generate, hardTest, solve } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { describeDiagnosis } from "../../lib/report/report.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { markOutput } from "../../lib/verdict/submission.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { CONTESTANTS, UNLISTED } from "../support/contestants.js";
import { LINE_SHAPES, modelCases, modelInput, modelOutput, SHAPES } from "../support/model.js";

// The largest files test only size, and these programs are slow.
const SUITES = Object.fromEntries(
  FORMATS.map((format) => [
    format,
    generate(format)
      .filter(({ input }) => input.length < 40_000)
      .map(({ name, input }) => ({ name, input: new SolvedInput(input) })),
  ]),
);
const onSuite = (format, program) =>
  diagnose(SUITES[format].map(({ name, input }) => markOutput(input, program(input.text), name))).diagnosis;
const ids = ({ causes }) => causes.map(({ id }) => id);
const codes = ({ findings }) => findings.map(({ code }) => code);
const withCalls = (format, change) => (input) =>
  modelOutput[format](modelCases(format, input).map((game) => ({ ...game, calls: change(game.calls) })));

describe.each(FORMATS)("%s", (format) => {
  const program = CONTESTANTS[format];

  test.each(Object.entries(UNLISTED[format]))("%s gets no cause, but the finding that tells it", (slip, finding) => {
    const diagnosis = onSuite(format, (input) => program(input, slip));
    expect(diagnosis).toMatchObject({ causes: [], alternatives: [] });
    expect(diagnosis.findings[0]).toMatchObject(finding);
  });

  test("a rule is learnt beneath a prompt and beside a known mistake", () => {
    const known = { traditional: "count-one-too-low", patterns: "zero-for-free", players: "free-centre" }[format];
    const slip = { traditional: "ball-75-ignored", patterns: "number-99-ignored", players: "ball-90-ignored" }[format];
    const diagnosis = onSuite(format, (input) => program(input, `${known} ${slip} prompt`));
    expect(ids(diagnosis)).toEqual([known]);
    expect(diagnosis.findings).toMatchObject([UNLISTED[format][slip], { code: "extra-text" }]);
  });

  test("a typo in a line is learnt as it is, or not at all", () => {
    const random = new Random(19);
    const shapes = format === "patterns" ? SHAPES : LINE_SHAPES;
    const learnt = upTo(4).filter(() => {
      const index = random.between(0, 9);
      const [kind, cells] = shapes[index];
      const others = upTo(24, 0).map((cell) => [Math.floor(cell / 5), cell % 5]);
      const [other] = random.some(
        others.filter(([r, c]) => `${r}${c}` !== "22" && !cells.some(([a, b]) => a === r && b === c)),
        1,
      );
      const typo = cells.with(4 * random.between(0, 1), other);
      const { findings } = onSuite(format, (input) =>
        modelOutput[format](modelCases(format, input), shapes.with(index, [kind, typo])),
      );
      const finding = findings.find(({ code }) => code === "own-lines");
      if (finding) expect(finding.extra).toEqual([typo.map(([r, c]) => [r + 1, c + 1]).sort()]);
      return finding;
    });
    expect(learnt.length).toBeGreaterThanOrEqual(3);
  });
});

test("one stray answer is enough to silence a rule", () => {
  const input = hardTest("traditional");
  const output = CONTESTANTS.traditional(input, "ball-75-ignored");
  expect(codes(check(input, output))).toEqual(["own-numbers"]);
  expect(codes(check(input, output.replace(/\d+/, "3")))).not.toContain("own-numbers");
});

test("a learnt rule gives a case that fails alone, and is drawn", () => {
  const input = hardTest("traditional");
  const result = check(input, CONTESTANTS.traditional(input, "anti-diagonal-off-by-one"));
  const { input: alone, inputCases } = result.firstWrong;
  expect(inputCases).toBe(1);
  expect(CONTESTANTS.traditional(alone, "anti-diagonal-off-by-one")).not.toBe(solve(alone).output);
  expect(describeDiagnosis(result).join("")).toContain("    X . . . .       . X . . .\n");
});

test.each([
  ["never marks the numbers 15, 30 and 45", (calls) => calls.filter((call) => ![15, 30, 45].includes(call))],
  ["never marks the numbers 64 to 90", (calls) => calls.filter((call) => call < 64)],
  ["takes the number 7 as marked from the start", (calls) => [7, ...calls]],
  [
    "a multiple of 64 apart",
    (calls) => calls.flatMap((call) => [call, call + 64, call - 64]).filter((call) => call > 0),
  ],
  [
    "takes 17 and 71 for one another",
    (calls) => (calls.includes(17) || calls.includes(71) ? [17, 71, ...calls] : calls),
  ],
])("players: a program that %s is told so", (words, change) => {
  expect(onSuite("players", withCalls("players", change)).findings).toMatchObject([
    { code: "own-numbers", message: expect.stringContaining(words) },
  ]);
});

const withCards = (format, change) => (input) =>
  modelOutput[format](modelCases(format, input).map((game) => ({ ...game, card: change(game.card) })));

test.each([0, 7, 12])("a program that never marks the cell of index %i is told so", (cell) => {
  const { findings } = onSuite(
    "players",
    withCards("players", (card) => card.with(cell, 99)),
  );
  expect(findings[0].message).toContain(`never marks cell ${Math.floor(cell / 5) + 1},${(cell % 5) + 1}, so row`);
});

test("a free cell that is put one place too late is told as two cells that have changed places", () => {
  const { findings } = onSuite(
    "traditional",
    withCards("traditional", (card) => card.with(12, card[13]).with(13, card[12])),
  );
  expect(findings).toMatchObject([
    { code: "own-lines", message: expect.stringContaining("cells 3,3 and 3,4 have changed places") },
  ]);
});

describe("players who win by their marks", () => {
  const winningIf = (wins) => (input) => {
    const winners = modelCases("players", input).filter(({ card, calls }) =>
      wins(card.map((number) => calls.includes(number))),
    );
    return `${winners.length}\n${winners.map(({ name }) => `${name}\n`).join("")}`;
  };
  const hasMarks = (count) => (marked) => marked.filter(Boolean).length >= count;
  const hasLine = (isMarked, least = 5) =>
    LINE_SHAPES.some(([, cells]) => cells.filter(([r, c]) => isMarked(5 * r + c)).length >= least);

  test("are told if any one mark is enough", () => {
    expect(onSuite("players", winningIf(hasMarks(1)))).toMatchObject({
      causes: [],
      findings: [{ code: "own-numbers", message: expect.stringContaining("wins with any one mark") }],
    });
  });

  test.each([
    ["five marks anywhere", hasMarks(5)],
    ["ten marks anywhere", hasMarks(10)],
    ["four marks in a line", (marked) => hasLine((cell) => marked[cell], 4)],
    ["a mark that spreads to its neighbour", (marked) => hasLine((cell) => marked[cell] || marked[cell + 1])],
  ])("get no rule that fits by chance, for %s", (_, wins) => {
    const [hard, program] = [hardTest("players"), winningIf(wins)];
    for (const diagnosis of [onSuite("players", program), check(hard, program(hard))]) {
      expect(ids(diagnosis)).toEqual([]);
      expect(codes(diagnosis).filter((code) => code.startsWith("own-"))).toEqual([]);
    }
  });
});

test("another number for one pattern is a value of its own, and rests on no ruling", () => {
  const input = hardTest("patterns");
  const { findings, causes } = check(
    input,
    modelOutput.patterns(modelCases("patterns", input), SHAPES.with(12, [5, SHAPES[12][1]])),
  );
  expect(causes).toEqual([]);
  expect(findings).toMatchObject([
    { code: "own-values", message: expect.stringMatching(/^For the anti-diagonal, the header's number is 5, not 4 /) },
  ]);
});

test.each([
  ["players", "Nobody ever wins"],
  ["patterns", "No card ever wins"],
])("in %s, a program that never finds a win has no cause", (format, words) => {
  const diagnosis = onSuite(format, (input) => modelOutput[format](modelCases(format, input), []));
  expect(diagnosis).toMatchObject({ causes: [], alternatives: [] });
  expect(diagnosis.findings).toMatchObject([{ code: "same-answer", message: expect.stringContaining(words) }]);
});

describe("a common trait", () => {
  const games = modelCases(
    "traditional",
    generate("traditional").find(({ name }) => name.endsWith("random-100")).input,
  );
  /** Just the last few games get arbitrary answers. */
  function traitsWith(cases, wrong) {
    const lines = games.slice(0, cases).map((game, i) => {
      const answer = modelOutput.traditional([game]);
      return i < cases - wrong ? answer : answer.replace(/\d+/, 100 + i * i);
    });
    const { findings } = check(modelInput("traditional", games.slice(0, cases)), lines.join(""));
    return findings.filter(({ code }) => code === "common-trait").map(({ message }) => message);
  }

  test("is told when chance cannot account for it", () => {
    expect(traitsWith(100, 6)).toEqual([
      "Each of the 6 wrongly answered games is number 95 or more in its file. That holds for none of the 94 right ones.",
    ]);
  });

  test("is not told when it can", () => {
    expect(traitsWith(20, 3)).toEqual([]);
  });
});
