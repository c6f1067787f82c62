import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../lib/index.js";
import { compare } from "../../lib/verdict/compare.js";
import { holds, upTo } from "../support/arbitraries.js";
import { example } from "../support/files.js";
import { modelInput } from "../support/model.js";

test("a presentation error is the same words with other white space", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "\t", "\xa0"), maxLength: 6 });
  const words = (some) => `${some.split(/\s+/).filter(Boolean)}`;
  holds(
    fc.property(text, text, (a, b) => {
      const unequal = words(a) === words(b) ? "presentation-error" : "wrong-answer";
      expect(compare(a, b)).toBe(a === b ? "accepted" : unequal);
    }),
    2000,
  );
});

test.each([
  ["traditional", "14", "1 4"],
  ["patterns", "BINGO #1", "BINGO#1"],
  ["patterns", "3,1,21", "3, 1, 21"],
])("in %s, %j printed as %j is a wrong answer", (format, right, printed) => {
  expect(check(example(`${format}.in`), example(`${format}.out`).replace(right, printed)).verdict).toBe("wrong-answer");
});

test("two losers whose names join up as the winners' do are a wrong answer", () => {
  const calls = upTo(5);
  const player = (name, first) => ({ name, card: upTo(first + 24, first), calls });
  const winners = [player("ann", 1), { ...player("abel", 1), card: upTo(25).reverse() }];
  const input = modelInput("players", [...winners, player("anna", 30), player("bel", 31)]);
  expect(check(input, "2\nann\nabel\n").verdict).toBe("accepted");
  expect(check(input, "2\nanna\nbel\n")).toMatchObject({ verdict: "wrong-answer", casesRight: 0 });
});
