// Holds the kernel to the plain reader, on files long enough for it to take them.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../lib/input/diagnostics.js";
import { Random } from "../../lib/problems/common/random.js";
import { collect } from "../../lib/solve/solve.js";
import { BLOCK, Solver } from "../../lib/solve/solver.js";
import { casesOf, FORMATS, holds, upTo } from "../support/arbitraries.js";
import { CLI, example, inChunks } from "../support/files.js";
import { modelInput, modelLines, modelOutput, SHAPES } from "../support/model.js";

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
  const games = upTo(random.between(300, 600)).map((i) => ({ ...some[i % some.length], name: name() }));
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
        const [fast] = read(bytes, habits.size, false);
        expect(cutShort, "cases that the plain reader left to the kernel").toBe(0);
        expect(fast).toEqual(plain);
      }),
      30,
    );
  },
);

test("a name that is repeated among the first fifty is seen in a file that the kernel reads", () => {
  const letters = (number) => `${number}`.replace(/\d/g, (digit) => "abcdefghij"[digit]);
  for (const repeated of upTo(50, 2)) {
    const games = upTo(1200).map((i) => ({ name: letters(i === repeated ? 1 : i), card: upTo(25), calls: [1] }));
    const [{ warnings }, cutShort] = read(Buffer.from(modelInput("players", games)), 1e9, false);
    expect(warnings).toMatchObject([{ code: "over-50-players" }, { code: "repeated-name", case: repeated }]);
    expect(cutShort).toBeGreaterThan(1100);
  }
});

test("the kernel leaves a traditional card to the plain reader wherever a column repeats a number", () => {
  const card = upTo(24, 0).map((cell) => (cell === 12 ? 0 : (cell % 5) * 15 + 1 + Math.floor(cell / 5)));
  const cells = upTo(24, 0).filter((cell) => cell !== 12);
  const cards = cells.flatMap((a) => cells.filter((b) => b > a && (b - a) % 5 === 0).map((b) => card.with(b, card[a])));
  const games = cards.flatMap((odd) => [...Array(20).fill(card), odd]).map((card) => ({ card, calls: upTo(75) }));
  const [{ warningCount }, cutShort] = read(Buffer.from(modelInput("traditional", games)), 1e9, false);
  expect(warningCount).toBe(cards.length);
  expect(cutShort).toBeGreaterThan(games.length / 2);
});

test("the kernel finds each line of a players board, and no other shape", () => {
  const games = SHAPES.flatMap(([, cells]) => {
    const drawn = cells.map(([row, column]) => 5 * row + column);
    const card = upTo(24, 0).map((cell) => (drawn.includes(cell) ? 90 - cell : 1 + cell));
    return Array(20).fill({ name: "amy", card, calls: upTo(90, 66) });
  });
  const [{ output }, cutShort] = read(Buffer.from(modelInput("players", games)), 1e9, false);
  expect(output).toBe(modelOutput.players(games));
  expect(cutShort).toBeGreaterThan(0);
});

test.each(FORMATS)("a %s file of several blocks gives the plain reader's result", (format) => {
  const [some] = fc.sample(casesOf[format], { seed: 370, numRuns: 1 });
  const games = upTo(12_000).map((i) => some[i % some.length]);
  const bytes = Buffer.from(modelInput(format, games));
  const [fast, cutShort] = read(bytes, 1e9, false);
  expect(bytes.length).toBeGreaterThan(2 * BLOCK);
  expect(cutShort).toBeGreaterThan(11_000);
  expect(fast).toEqual(read(bytes, 1e9, true)[0]);
});

test("where WebAssembly cannot start, a long file is still solved", () => {
  const input = example("patterns.in").repeat(2000);
  const { stdout } = spawnSync(process.execPath, ["--jitless", CLI, "solve"], { input, encoding: "utf8" });
  expect(stdout === example("patterns.out").repeat(2000)).toBe(true);
});
