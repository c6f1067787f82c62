import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject } from "../../infra/root.js";
import { explain, formats } from "../../lib/index.js";
import { example } from "../support/files.js";

test("a win has its call, its number and its patterns", () => {
  const [game] = explain(example("traditional.in")).explanations;
  expect(game).toMatchObject({
    win: { call: 14, number: 14, patterns: [{ name: "column 1" }] },
    judgedAt: 14,
    rulings: [],
  });
  expect(game.markedAt.slice(10, 15)).toEqual([14, 25, 0, 52, 70]);
  expect(game.why).toBe("Call 14 of 75, the number 14, completes column 1.");
});

test("a loss names the nearest pattern", () => {
  const { explanations } = explain(example("patterns.in"), { case: 2 });
  expect(explanations).toMatchObject([
    { case: 2, win: null, why: expect.stringContaining("row 3, which lacks 21, 22, 24, 25") },
  ]);
});

test("a player is judged after all the balls", () => {
  expect(explain(example("players.in"), { case: 3 }).explanations).toMatchObject([
    { name: "lettri", win: { call: 5 }, judgedAt: 6 },
  ]);
});

test("an answer that rests on rulings says which", () => {
  const [game] = explain(readFileSync(inProject("tests/solve/inputs/patterns-both-diagonals.in"))).explanations;
  expect(game.rulings.map(({ id }) => id)).toEqual(["several-patterns", "diagonal-order", "repeated-number"]);
});

test("at most a hundred cases are given, from any place in the file", () => {
  const input = example("patterns.in").repeat(200);
  expect(explain(input)).toMatchObject({ cases: 400, explanations: { length: 100 } });
  expect(explain(input, { case: 399, count: 5 }).explanations.map((game) => game.case)).toEqual([399, 400]);
  expect(() => explain(input, { case: 401 })).toThrow("the file has 400 cases");
  expect(() => explain(input, { count: 101 })).toThrow("1 to 100");
});

test("a result shares nothing with the engine", () => {
  const input = example("players.in");
  const before = structuredClone(explain(input));
  const [first, second] = explain(input).explanations;
  for (const list of [first.win.patterns[0].cells, first.completed[0].cells, first.calls]) list.reverse();
  formats[0].aliases.length = 0;
  expect([explain(input), second]).toEqual([before, before.explanations[1]]);
  expect(explain(example("traditional.in"), { format: "uva10813" }).cases).toBe(1);
});
