import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { audit, explain, generate, hardTests, knownMistakes, solve, UsageError, validate } from "../../lib/index.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { example } from "../support/files.js";
import { LINE_SHAPES, modelCases, modelOutput, SHAPES } from "../support/model.js";

const named = (files) => files.map(({ name, input }) => ({ name, content: input }));
const HIGHEST = { traditional: 75, patterns: 99, players: 90 };

describe.each(FORMATS)("the %s suite", (format) => {
  const suite = generate(format, { seed: 7 });
  const parsed = suite.map(({ input, output }) => ({ games: modelCases(format, input), output }));
  const shapes = format === "patterns" ? SHAPES : LINE_SHAPES;
  const catches = (program) => parsed.some(({ games, output }) => program(games) !== output);

  test("differs for another seed", () => {
    expect(generate(format, { seed: 8 })[1].input).not.toBe(suite[1].input);
  });

  test("has the model's outputs", () => {
    for (const { games, output } of parsed) expect(output).toBe(modelOutput[format](games));
  });

  test.each([1, 2 ** 32 - 1])("is valid and catches every known mistake with seed %i", (seed) => {
    const files = generate(format, { seed });
    for (const { input } of files) expect(validate(input)).toMatchObject({ valid: true, format });
    const { missed: missedBySuite, againstRulings } = audit(named(files));
    expect(missedBySuite).toBe(0);
    expect(againstRulings.filter(({ caughtBy }) => caughtBy.length === 0)).toEqual([]);

    const hard = hardTests(format, { seed })[0];
    expect(validate(hard).valid).toBe(true);
    // One players file either has winners or has none.
    const missed = audit([{ name: "hard", content: hard }]).mistakes.filter(({ caughtBy }) => caughtBy.length === 0);
    expect(missed.map(({ id }) => id)).toEqual(format === "players" ? ["nothing-when-nobody-wins"] : []);
  });

  test("catches any one pattern forgotten, and any one cell of a pattern not looked at", () => {
    shapes.forEach(([kind, cells], i) => {
      expect(catches((games) => modelOutput[format](games, shapes.toSpliced(i, 1)))).toBe(true);
      cells.forEach(([row, column], j) => {
        if (format === "traditional" && row === 2 && column === 2) return;
        expect(catches((games) => modelOutput[format](games, shapes.with(i, [kind, cells.toSpliced(j, 1)])))).toBe(
          true,
        );
      });
    });
  });

  test("catches any one number that is never marked", () => {
    for (const number of upTo(HIGHEST[format])) {
      const deaf = (games) =>
        games.map((game) => ({ ...game, calls: game.calls.map((call) => (call === number ? -1 : call)) }));
      expect(
        catches((games) => modelOutput[format](deaf(games))),
        `${number}`,
      ).toBe(true);
    }
  });

  test("catches a first or last case, or a first call, that is skipped", () => {
    expect(catches((games) => modelOutput[format](games.slice(1)))).toBe(true);
    expect(catches((games) => modelOutput[format](games.slice(0, -1)))).toBe(true);
    expect(
      catches((games) =>
        modelOutput[format](
          games.map((game) => ({ ...game, calls: game.calls.map((call, i) => (i === 0 ? -1 : call)) })),
        ),
      ),
    ).toBe(true);
  });

  test("gives audit a small, valid test for each mistake that the sample misses", () => {
    const { mistakes, missed } = audit([{ name: "sample", content: example(`${format}.in`) }], { withRulings: true });
    expect(mistakes.map(({ id }) => id)).toEqual(knownMistakes(format).map(({ id }) => id));
    const gaps = mistakes.filter(({ caughtBy }) => caughtBy.length === 0);
    expect(gaps.length).toBe(missed);
    expect(missed).toBeGreaterThan(3);
    const again = audit(
      gaps.map(({ id, example: small }) => ({ name: id, content: small.input })),
      { withRulings: true },
    );
    for (const { id, example: small } of gaps) {
      expect(validate(small.input).valid).toBe(true);
      expect(small.input.length).toBeLessThan(700);
      expect(again.mistakes.find((row) => row.id === id).caughtBy).toContain(id);
    }
  });
});

test("the traditional suite wins on every possible count, from 4 to 71", () => {
  const counts = new Set(generate("traditional").flatMap(({ output }) => output.match(/\d+/g).map(Number)));
  expect([...counts].sort((a, b) => a - b)).toEqual(upTo(71, 4));
});

test("the players suite reaches every bound", () => {
  const files = generate("players").map(({ input }) => modelCases("players", input));
  const bounds = (values) => [Math.min(...values), Math.max(...values)];
  expect(bounds(files.map((games) => games.length))).toEqual([1, 50]);
  expect(bounds(files.map(([{ calls }]) => calls.length))).toEqual([1, 90]);
  expect(bounds(files.flat().map(({ name }) => name.length))).toEqual([1, 20]);
});

// Classes are working on these files. A change to a digest needs an entry in the changelog.
test.each([
  ["traditional", "23ec975230154f4d22c199bd99ffd1fae5589ddf60e99d596cb6ade3ccaa44af"],
  ["patterns", "583ef273064a4cba767878057c5efc00a1fb1762236915f6ba27819454e8ac89"],
  ["players", "c85f6b82ead6f7d755a651dacbaf851fd43edc161d5de3c2c2929ed29ffba907"],
])("the %s suite keeps its names and bytes", (format, digest) => {
  const files = generate(format, { seed: 7 }).map(({ name, input, output }) => [name, input, output]);
  expect(createHash("sha256").update(JSON.stringify(files)).digest("hex")).toBe(digest);
});

test("audit lists the mistakes against rulings apart, and lets no open case catch another", () => {
  const ids = (rows) => rows.map(({ id }) => id);
  // The corners win, but 1 is called twice.
  const card = upTo(25)
    .join(" ")
    .replace(/(\d+ \d+ \d+ \d+ \d+) /g, "$1\n");
  const files = [{ name: "open", content: `${card}\n1\n1\n5\n21\n25\n0\n` }];
  const caught = (options) => ids(audit(files, options).mistakes.filter(({ caughtBy }) => caughtBy.length > 0));
  expect(caught()).toEqual([]);
  expect(caught({ withRulings: true })).toContain("no-corners");
  expect(ids(audit(files).againstRulings)).toContain("no-check-before-first-call");
  expect(ids(audit(files).mistakes)).not.toContain("no-check-before-first-call");
  expect(audit(files, { withRulings: true }).againstRulings).toEqual([]);
});

test("the traditional suite and hard file lay the balls out in many ways", () => {
  const widthsIn = (input) => new Set(input.split("\n").map((line) => line.split(" ").length));
  for (const input of [
    hardTests("traditional")[0],
    generate("traditional")
      .map(({ input }) => input)
      .join(""),
  ]) {
    expect([...widthsIn(input)]).toEqual(expect.arrayContaining([1, 10, 75]));
    expect(widthsIn(input).size).toBeGreaterThan(8);
  }
});

test("the hard players file has winners with the shortest and the longest names", () => {
  const winners = solve(hardTests("players")[0]).output.split("\n").slice(1, -1);
  expect(winners.map(({ length }) => length)).toEqual(expect.arrayContaining([1, 20]));
});

test("the patterns suite rests on every ruling", () => {
  const rulings = generate("patterns").flatMap(({ input }) =>
    explain(input).explanations.flatMap((game) => game.rulings),
  );
  expect([...new Set(rulings.map(({ id }) => id))].sort()).toEqual([
    ...["diagonal-order", "pattern-order", "repeated-call", "repeated-number"],
    ...["several-patterns", "win-before-calls"],
  ]);
});

test("a bad seed, mixed formats and a bad input are each refused by name", () => {
  expect(() => generate("players", { seed: 2 ** 32 })).toThrow(UsageError);
  const good = { name: "a", content: example("players.in") };
  expect(() => audit([good, { name: "b", content: example("patterns.in") }])).toThrow('"b" is patterns');
  expect(() => audit([good, { name: "b", content: "" }])).toThrow(
    expect.objectContaining({ code: "empty-file", file: "b" }),
  );
});
