import fc from "fast-check";
import { formats } from "../../lib/problems/formats.js";

export const FORMATS = formats.map(({ name }) => name);

/** Seeded and quick. FUZZ_RUNS and FUZZ_SEED make a longer or different run. */
export const holds = (property, runs = 150) =>
  fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 370), numRuns: Number(process.env.FUZZ_RUNS ?? runs) });

export const upTo = (max, min = 1) => Array.from({ length: max - min + 1 }, (_, i) => min + i);
const some = (numbers, minLength, maxLength = minLength) => fc.shuffledSubarray(numbers, { minLength, maxLength });
const several = (item) => fc.array(item, { minLength: 1, maxLength: 4 });

const columnCard = fc
  .tuple(...[0, 15, 30, 45, 60].map((base) => some(upTo(base + 15, base + 1), 5)))
  .map((columns) => upTo(24, 0).map((cell) => (cell === 12 ? 0 : columns[cell % 5][Math.floor(cell / 5)])));

// Small ranges give repeats, free cells and ties.
const patternsCase = fc.constantFrom(3, 12, 40, 99).chain((max) =>
  fc.record({
    card: fc.array(fc.integer({ min: 0, max }), { minLength: 25, maxLength: 25 }),
    calls: fc.array(fc.integer({ min: 1, max }), { maxLength: 120, size: "max" }),
  }),
);

/** Valid cases for one file. */
export const casesOf = {
  traditional: several(fc.record({ card: columnCard, calls: some(upTo(75), 75) })),
  patterns: several(patternsCase),
  players: fc
    .tuple(several(some(upTo(90), 25)), some(upTo(90), 1, 90))
    .map(([cards, calls]) => cards.map((card, i) => ({ name: ["zed", "amy", "kim", "bo"][i], card, calls }))),
};
