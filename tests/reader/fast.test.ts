// Holds the kernel to the plain reader, on files long enough to cross several blocks.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { collect } from "../../lib/solve/solve.js";
import { Solver } from "../../lib/solve/solver.js";
import { casesOf, FORMATS, holds, upTo } from "../support/arbitraries.js";
import { CLI, example, inChunks } from "../support/files.js";
import { modelLines, modelOutput } from "../support/model.js";

function read(bytes, size, plain) {
  const solver = new Solver({ excerpts: true }, { plain });
  try {
    return [collect(solver, inChunks(bytes, size)), solver.input.casesCutShort];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ error: { ...error, message: error.message }, ...solver.warnings }, solver.input.casesCutShort];
  }
}

const WORDS = [
  "0",
  "00",
  "07",
  "007",
  "75",
  "76",
  "90",
  "91",
  "99",
  "100",
  "x",
  "1O",
  "B7",
  "FREE",
  "é",
  "-1",
  "12.0",
  "a b",
  "ab1",
  "a".repeat(21),
];
const BLANKS = [" ", "\t", "\n", "\r", "\r\n", ",", '"', "|", "\u00a0", "\x1a", " ".repeat(3000)];

/** Each changes the lines at one place: some only make a case odd, and some damage it. */
const EDITS = [
  (lines, at, random) =>
    lines[at].splice(random.between(0, lines[at].length - 1), 1, WORDS[random.between(0, WORDS.length - 1)]),
  (lines, at, random) => lines[at].splice(random.between(0, lines[at].length - 1), 1, random.between(1, 90)),
  (lines, at, random) =>
    lines[at].splice(random.between(0, lines[at].length), 0, BLANKS[random.between(0, BLANKS.length - 1)]),
  (lines, at) => lines[at].push(lines[at][0]),
  (lines, at) => lines[at].pop(),
  (lines, at) => lines[at].reverse(),
  (lines, at) => lines.splice(at, 1),
  (lines, at) => lines.splice(at, 0, [...lines[at]]),
  (lines, at, random) => lines.splice(at, 0, lines.splice(at, [2, 5, 5, 10, 25][random.between(0, 4)]).flat()),
  (lines, at) => lines.splice(at, 1, ...lines[at].map((word) => [word])),
];

const layout = fc.record({
  gap: fc.constantFrom(" ", " ", "  ", ",", ";", "\t", '","'),
  newline: fc.constantFrom("\n", "\n", "\r\n", "\r", "\n\n", " \n ", ",,,\r\n"),
  size: fc.constantFrom(5000, 40_000, 1e9),
  seed: fc.nat(),
});

function longFile(format, some, { gap, newline, seed }, edits) {
  const random = new Random(seed);
  const name = () => String.fromCharCode(...upTo(random.between(8, 20)).map(() => random.between(97, 122)));
  const games = upTo(random.between(300, 1200)).map((i) => ({ ...some[i % some.length], name: name() }));
  const lines = modelLines[format](games).map((line) => [...line]);
  for (const _ of upTo(edits))
    EDITS[random.between(0, EDITS.length - 1)](lines, random.between(lines.length >> 2, lines.length - 1), random);
  return { games, bytes: Buffer.from(lines.map((line) => line.join(gap) + newline).join("")) };
}

test.each(FORMATS)("a long plain %s file goes mostly through the kernel, and agrees with the model", (format) => {
  holds(
    fc.property(casesOf[format], layout, (some, habits) => {
      const { games, bytes } = longFile(format, some, habits, 0);
      const [result, cutShort] = read(bytes, habits.size, false);
      expect(result.output).toBe(modelOutput[format](games));
      if (habits.size > 5000) expect(cutShort).toBeGreaterThan(games.length / 2);
    }),
    12,
  );
});

test.each(FORMATS)(
  "with odd and damaged cases, both paths give %s the same output, warnings, errors and places",
  (format) => {
    holds(
      fc.property(casesOf[format], layout, fc.constantFrom(1, 1, 2, 6), (some, habits, edits) => {
        const { bytes } = longFile(format, some, habits, edits);
        const [plain, cutShort] = read(bytes, 1e9, true);
        expect([read(bytes, habits.size, false)[0], cutShort]).toEqual([plain, 0]);
      }),
      80,
    );
  },
);

test("where WebAssembly cannot start, a long file is still solved", () => {
  const input = example("patterns.in").repeat(2000);
  const { stdout } = spawnSync(process.execPath, ["--jitless", CLI, "solve"], { input, encoding: "utf8" });
  expect(stdout === example("patterns.out").repeat(2000)).toBe(true);
});
