// Slips that no catalogue lists, from a program's outputs alone.
import { describe, expect, test } from "vitest";
import { diagnose } from "../../lib/diagnosis/diagnose.js";
import { LINES } from "../../lib/engine/shapes.js";
import { check, generate, hardTests, solve } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { describeDiagnosis } from "../../lib/report/report.js";
import { judge } from "../../lib/verdict/judge.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { CONTESTANTS, UNLISTED } from "../support/contestants.js";
import { LINE_SHAPES, modelCases, modelInput, modelOutput, SHAPES } from "../support/model.js";
import { diagnosisOn } from "./suites.js";

const ids = ({ causes }) => causes.map(({ id }) => id);
const codes = ({ findings }) => findings.map(({ code }) => code);
const withCalls = (format, change) => (input) =>
  modelOutput[format](modelCases(format, input).map((game) => ({ ...game, calls: change(game.calls) })));

describe.each(FORMATS)("%s", (format) => {
  const program = CONTESTANTS[format];

  test.each(Object.entries(UNLISTED[format]))("%s gets no cause, but the finding that tells it", (slip, finding) => {
    const diagnosis = diagnosisOn(format, (input) => program(input, slip));
    expect(diagnosis).toMatchObject({ causes: [], alternatives: [] });
    expect(diagnosis.findings[0]).toMatchObject(finding);
  });

  test("a rule is learnt beneath a prompt and beside a known mistake", () => {
    const known = { traditional: "count-one-too-low", patterns: "zero-for-free", players: "free-centre" }[format];
    const slip = { traditional: "ball-75-ignored", patterns: "number-99-ignored", players: "ball-90-ignored" }[format];
    const diagnosis = diagnosisOn(format, (input) => program(input, `${known} ${slip} prompt`));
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
      const { findings } = diagnosisOn(format, (input) =>
        modelOutput[format](modelCases(format, input), shapes.with(index, [kind, typo])),
      );
      const finding = findings.find(({ code }) => code === "own-lines");
      if (finding) expect(finding.extra).toEqual([typo.map(([r, c]) => [r + 1, c + 1]).sort()]);
      return finding;
    });
    expect(learnt.length).toBeGreaterThanOrEqual(3);
  });
});

describe("beside a fault that nothing fits", () => {
  /** Every seventh game of a file gets an arbitrary count. */
  const scrambled = (output) => {
    let game = 0;
    return output.replace(/\d+/g, (count) => (++game % 7 === 0 ? 80 + ((game * game) % 13) : count));
  };

  test.each([
    ["no-anti-diagonal", ["no-anti-diagonal"], []],
    ["count-one-too-low no-last-newline", ["count-one-too-low", "no-last-newline"], []],
    ["ball-75-ignored", [], ["own-numbers"]],
  ])("%s is still told, with the part that it accounts for", (slips, causes, rules) => {
    const diagnosis = diagnosisOn("traditional", (input) => scrambled(CONTESTANTS.traditional(input, slips)));
    expect(ids(diagnosis)).toEqual(causes);
    expect(codes(diagnosis).slice(0, rules.length + 1)).toEqual([...rules, "unexplained"]);
    expect(codes(diagnosis)).toContain("failing-case");
  });

  test("that fault alone gets no cause and no rule", () => {
    const diagnosis = diagnosisOn("traditional", (input) => scrambled(solve(input).output));
    expect(ids(diagnosis)).toEqual([]);
    expect(codes(diagnosis)).toEqual(["common-trait", "failing-case"]);
  });

  test("a mistake in the order of the names is still told", () => {
    const diagnosis = diagnosisOn("players", (input) => CONTESTANTS.players(input, "names-sorted last-player-skipped"));
    expect(ids(diagnosis)).toEqual(["names-sorted"]);
  });
});

test("no line is made up to stand for the wins of two mistyped ones", () => {
  const program = (input) => CONTESTANTS.players(input, "row-starts-at-1 anti-diagonal-off-by-one");
  const learnt = diagnosisOn("players", program).findings.flatMap(({ extra = [] }) => extra);
  const isInOneRow = (cells) => cells.every(([row]) => row === cells[0][0]);
  for (const cells of learnt.filter((line) => !isInOneRow(line))) expect(cells.join(" ")).toBe("1,5 2,4 3,3 4,2 5,2");
});

test("a name that is printed twice is not told as a further line", () => {
  const program = (input) => solve(input).output.replace(/^[a-m].*\n/gm, "$&$&");
  const messages = diagnosisOn("players", program).findings.map(({ message }) => message);
  expect(messages.join()).toContain("Listed more than once");
  expect(messages.join()).not.toContain("others too");
});

test("two slips in printing are both told", () => {
  const program = (input) =>
    modelOutput
      .patterns(modelCases("patterns", input), SHAPES.with(12, [5, SHAPES[12][1]]))
      .replace(/^(?!3,3)(.{4})FREE/gm, (_, cell) => `${cell}0`);
  const [{ message }] = diagnosisOn("patterns", program).findings;
  expect(message).toContain("For the anti-diagonal, the header's number is 5");
  expect(message).toContain("Outside the centre, where it is FREE, a cell's value is 0");
});

describe("a typo in a table of lines, on the hard players files", () => {
  const files = hardTests("players").map((input) => ({ input, games: modelCases("players", input) }));
  const typos = LINES.flatMap(({ name, cells }, index) =>
    cells.flatMap((cell) =>
      upTo(24, 0)
        .filter((other) => other !== cell)
        .map((other) => ({ name, index, cell, other, typed: cells.map((one) => (one === cell ? other : one)) })),
    ),
  );
  const drawn = files.flatMap(({ games }) => games.map(({ card, calls }) => card.map((ball) => calls.includes(ball))));

  test("is caught in each of the 1,440 ways", () => {
    const wins = (marks, table) => table.some((cells) => cells.every((cell) => marks[cell]));
    const right = LINES.map(({ cells }) => cells);
    const isCaught = ({ index, typed }) =>
      drawn.some((marks) => wins(marks, right) !== wins(marks, right.with(index, typed)));
    expect(typos.filter(isCaught)).toHaveLength(1440);
  });

  test("is named for nine in ten of the 114 that are off by one, and no other line ever is", () => {
    const offByOne = typos.filter(({ cell, other }) => Math.abs(cell - other) === 1);
    const named = offByOne.filter(({ name, index, typed }) => {
      const shapes = LINE_SHAPES.with(index, [0, typed.map((cell) => [Math.floor(cell / 5), cell % 5])]);
      const failed = files.find(({ games }) => modelOutput.players(games, shapes) !== modelOutput.players(games));
      const result = check(failed.input, modelOutput.players(failed.games, shapes));
      const told = [
        ...ids(result),
        ...result.findings.filter(({ code }) => code === "own-lines").map(({ message }) => message),
      ];
      for (const words of told)
        expect(words).toMatch(new RegExp(`^no-${name.replace(" ", "-")}$|${name} wins without`));
      return result.certain && told.length > 0;
    });
    expect(offByOne).toHaveLength(114);
    expect(named.length).toBeGreaterThanOrEqual(103);
  });
});

test("a program that prints nothing when nobody wins is told so on that hard file alone", () => {
  const { causes, certain } = check(hardTests("players")[1], "");
  expect(causes).toMatchObject([{ id: "nothing-when-nobody-wins" }]);
  expect(certain).toBe(true);
});

test("a learnt rule gives a case that fails alone, and is drawn", () => {
  const input = hardTests("traditional")[0];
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
])("players: a program that %s is told so", (words, change) => {
  expect(diagnosisOn("players", withCalls("players", change)).findings).toMatchObject([
    { code: "own-numbers", message: expect.stringContaining(words) },
  ]);
});

const withCards = (format, change) => (input) =>
  modelOutput[format](modelCases(format, input).map((game) => ({ ...game, card: change(game.card) })));

test.each([0, 7, 12])("a program that never marks the cell of index %i is told so", (cell) => {
  const { findings } = diagnosisOn(
    "players",
    withCards("players", (card) => card.with(cell, 99)),
  );
  expect(findings[0].message).toContain(`never marks cell ${Math.floor(cell / 5) + 1},${(cell % 5) + 1}, so row`);
});

test("a free cell that is put one place too late is told as two cells that have changed places", () => {
  const { findings } = diagnosisOn(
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
    expect(diagnosisOn("players", winningIf(hasMarks(1)))).toMatchObject({
      causes: [],
      findings: [{ code: "own-numbers", message: expect.stringContaining("wins with any one mark") }],
    });
  });

  test.each([
    ["five marks anywhere", hasMarks(5)],
    ["ten marks anywhere", hasMarks(10)],
    ["four marks in a line", (marked) => hasLine((cell) => marked[cell], 4)],
    ["two full lines", (marked) => LINES.filter(({ cells }) => cells.every((cell) => marked[cell])).length > 1],
    ["a mark that spreads to its neighbour", (marked) => hasLine((cell) => marked[cell] || marked[cell + 1])],
  ])("get no rule that fits by chance, for %s", (_, wins) => {
    const [hard, program] = [hardTests("players")[0], winningIf(wins)];
    for (const diagnosis of [diagnosisOn("players", program), check(hard, program(hard))]) {
      expect(ids(diagnosis)).toEqual([]);
      expect(codes(diagnosis).filter((code) => code.startsWith("own-"))).toEqual([]);
    }
  });
});

test("another number for one pattern is a value of its own, and rests on no ruling", () => {
  const input = hardTests("patterns")[0];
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
  const diagnosis = diagnosisOn(format, (input) => modelOutput[format](modelCases(format, input), []));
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

  test("is not told when the example that is shown lacks it", () => {
    const spoilt = (cases, from) => {
      const input = new SolvedInput(modelInput("traditional", games.slice(0, cases)));
      let game = 0;
      const output = input.right.replace(/\d+/g, (count) => (++game >= from ? 100 + game * game : count));
      return judge(input, { output }, { role: cases === 1 ? "probe" : "test" }).output;
    };
    const [test, shown] = [spoilt(100, 95), spoilt(1, 1)];
    expect(codes(diagnose([test]).diagnosis)).toContain("common-trait");
    expect(codes(diagnose([test, shown], { shown }).diagnosis)).toEqual(["failing-case"]);
  });

  test("is not told when it can", () => {
    expect(traitsWith(20, 3)).toEqual([]);
  });
});
