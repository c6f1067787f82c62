// The limit on numbers held in memory. It is lowered here, as the real one takes half a minute to reach.
import { expect, test, vi } from "vitest";
import { check } from "../../lib/index.js";

vi.mock("../../lib/input/diagnostics.js", async (original) => ({ ...(await original()), MAX_NUMBERS_HELD: 10_000 }));

const CARD = "1 2 3 4 5\n".repeat(5);
const tooLarge = expect.objectContaining({ code: "too-large" });

test("cases are held up to the limit, and no further", () => {
  const cases = (count) => `${CARD}0\n`.repeat(count);
  expect(check(cases(400), "").cases).toBe(400);
  expect(() => check(cases(401), "")).toThrow(tooLarge);
});

test("one case's calls are not read far past the limit", () => {
  function* input() {
    yield CARD;
    for (let i = 0; i < 100; i++) yield "7\n".repeat(10_000);
    throw new Error("read too far");
  }
  expect(() => check(input(), "")).toThrow(tooLarge);
});
