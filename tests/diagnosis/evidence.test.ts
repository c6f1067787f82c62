import { describe, expect, test } from "vitest";
import { bitsIn, isBorneOut, isCertain, isPlausible, provesStep, standsOut } from "../../lib/diagnosis/evidence.js";

const count = (value) => [{ kind: "count", value }];
const times = (number, item) => Array(number).fill(item);

test.each([
  [1, 11],
  [2, 16],
  [3, 21],
])("%i mistakes are certain from %i bits on", (guesses, bits) => {
  expect(isCertain(guesses, bits)).toBe(true);
  expect(isCertain(guesses, bits - 0.1)).toBe(false);
});

test("what can be read off the output needs no bits", () => {
  expect(isCertain(0, 0)).toBe(true);
});

test("one mistake is always worth telling, and two only with 10 bits", () => {
  expect(isPlausible(1, 0)).toBe(true);
  expect(isPlausible(2, 9)).toBe(false);
  expect(isPlausible(2, 10)).toBe(true);
});

test("a far count weighs more than a near one, and no count proves a cause alone", () => {
  expect(bitsIn([{ found: count(13), right: count(14) }])).toBe(2);
  expect(bitsIn([{ found: count(70), right: count(14) }])).toBe(6);
});

describe("a step that makes some winners lose", () => {
  const right = [{ kind: "name", value: "ann" }];
  const plain = { right, found: right, isChanged: false, isGiven: true };
  const mended = { right, found: [], isChanged: true, isGiven: true };
  const spoilt = { ...plain, isChanged: true, isGiven: false };
  const unexplained = { ...mended, isChanged: false, isGiven: false };

  test("is proved by a few such winners among many right ones", () => {
    expect(provesStep([...times(3, mended), ...times(36, plain)], 0)).toBe(true);
    expect(provesStep([...times(2, mended), ...times(37, plain)], 0)).toBe(false);
  });

  test("is not proved by as many where most winners lose anyway", () => {
    expect(provesStep([...times(3, mended), ...times(36, plain), ...times(100, unexplained)], 0)).toBe(false);
  });

  test("is borne out only if it spoils next to no right answer", () => {
    expect(isBorneOut([...times(20, mended), spoilt])).toBe(true);
    expect(isBorneOut([...times(20, mended), spoilt, spoilt])).toBe(false);
  });

  test("does not stand out where many of the other winners lose too", () => {
    expect(standsOut([...times(40, mended), ...times(20, unexplained), ...times(80, plain)], "mistake")).toBe(true);
    expect(standsOut([...times(40, mended), ...times(40, unexplained), ...times(60, plain)], "mistake")).toBe(false);
  });
});
