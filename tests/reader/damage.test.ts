import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inProject } from "../../infra/root.js";
import { solve, validate } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { Solver } from "../../lib/solve/solver.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { example, outcome, utf16, withLine } from "../support/files.js";
import { modelLines, modelOutput, textOf } from "../support/model.js";

const saved = (name) => readFileSync(inProject(`tests/damaged/${name}`), "utf8");
const [traditional, patterns, players] = FORMATS.map((format) => example(`${format}.in`));
const without = (text, line) =>
  text
    .split("\n")
    .toSpliced(line - 1, 1)
    .join("\n");
const doubled = (text, line) =>
  text
    .split("\n")
    .toSpliced(line, 0, text.split("\n")[line - 1])
    .join("\n");
const twoGames = `2${traditional.slice(1)}${traditional.slice(2)}`;
const oneLine = (text) => text.replaceAll("\n", " ");

test.each([
  ["a lost ball", saved("traditional-ball-lost.in"), "ball-count 1:14", "74 balls, not 75: it lacks ball 36"],
  [
    "a lost ball that begins the next card",
    saved("traditional-ball-lost-that-begins-the-next-card.in"),
    "ball-count 1:14",
    "lacks ball 15",
  ],
  ["a ball too many", saved("traditional-ball-too-many.in"), "ball-count 1:14", "game 1 of 2 has 76 balls"],
  ["a lost ball, on one line", oneLine(twoGames.replace(" 33 ", " ")), "ball-count 1:1", "lacks ball 33"],
  ["a lost cell, on one line", oneLine(twoGames.replace(" 21 36", " 36")), "row-length 1:1", "the card has 23 numbers"],
  ["a lost line of balls", without(twoGames, 8), "ball-count 1:13", "lacks balls 11, 12"],
  ["a lost count of games", saved("traditional-count-lost.in"), "missing-count 1:1", "count of games is missing"],
  ["a mistyped count of games", withLine(traditional, 1, "l"), "missing-count 1:1", '"l" where the count of games'],
  ["a doubled count", doubled(players, 1), "doubled-line 1:2", "count is there twice"],
  ["too high a count of games", withLine(traditional, 1, "2"), "ends-early 2:14", "the file holds 1"],
  ["a lost count of players", saved("players-count-lost.in"), "missing-count 1:1", "count of players is missing"],
  [
    "a lost count of players, on one line",
    oneLine(without(players, 1)),
    "missing-count 1:1",
    "count of players is missing",
  ],
  ["a mistyped count of players", withLine(players, 1, "3O"), "missing-count 1:1", '"3O" where the count of players'],
  ["too high a count of players", withLine(players, 1, "4"), "ends-early 4:20", "after 3 players"],
  ["too low a count of players", withLine(players, 1, "2"), "not-a-number 2:14", "too low"],
  ["a lost count of balls", without(players, 20), "missing-count 3:20", "count of balls is missing"],
  ["a lost first name", without(players, 2), "missing-name 1:2", "player 1 has no name"],
  ["a lost second name", saved("players-second-name-lost.in"), "missing-name 2:8", "player 2 has no name"],
  ["a lost last name", without(players, 14), "missing-name 3:14", "player 3 has no name"],
  ["a doubled name", doubled(players, 8), "doubled-line 2:9", "repeats"],
  ["a doubled row of a board", doubled(players, 4), "doubled-line 1:5", "player 1 of 3"],
  ["a doubled row of a game", doubled(traditional, 6), "doubled-line 1:7", "repeats"],
  ["a lost row of a board", without(players, 4), "row-length 1:6", "only 4 of its 5 rows"],
  ["a lost row of a game", without(traditional, 3), "row-length 1:5", "only 4 of its 5 rows"],
  ["a lost row of a case", without(patterns, 3), "row-length 1:4", "only 4 of its 5 rows"],
  [
    "a lost 0 after a line of calls",
    patterns.replace("21\n22\n24\n25\n99\n0\n", "21 22 24\n"),
    "missing-zero 1:7",
    "case 1 has no closing 0",
  ],
  ["a doubled 0", doubled(patterns, 11), "row-length 1:12", "second closing 0"],
  ["a count above patterns", saved("patterns-count-added.in"), "unknown-format 1:1", "patterns with a count above it"],
  ["a typo on one line", saved("traditional-one-line-typo.in"), "not-a-number 1:1", '"7O"'],
  ["any error in a detected format", withLine(patterns, 2, "1 2"), "row-length 1:2", "read as patterns"],
  ["rich text", saved("traditional-rich-text.in"), "not-text 1:1", "RTF"],
  [
    "UTF-16 added to plain text",
    Buffer.concat([Buffer.from(patterns), utf16(patterns)]),
    "not-text 2:22",
    "changes to UTF-16",
  ],
  [
    "the same, far in and with no mark",
    Buffer.concat([Buffer.from(patterns.repeat(9)), Buffer.from(patterns, "utf16le")]),
    "not-text 18:190",
    "changes to UTF-16",
  ],
  [
    "the same, after a count",
    Buffer.concat([Buffer.from("Test\n3\n"), utf16(players.slice(2))]),
    "not-text 1:3",
    "changes to UTF-16",
  ],
  [
    "plain text added to UTF-16",
    Buffer.concat([utf16(patterns), Buffer.from(patterns)]),
    "not-text 2:22",
    "changes to UTF-8",
  ],
])("%s is named where it is", (_, input, place, cause) => {
  const { code, case: number, line, message } = outcome(input).error;
  expect([`${code} ${number}:${line}`, message]).toEqual([place, expect.stringContaining(cause)]);
});

test.each([
  "patterns-doubled-row-calls-on-one-line",
  "patterns-doubled-row-three-calls",
  "patterns-doubled-line-of-calls",
])("%s gets a warning at the doubled line", (name) =>
  expect(solve(saved(`${name}.in`)).warnings[0].line).toBe(name.endsWith("of-calls") ? 7 : 6),
);

test("a named format that reads nothing says what the file looks like", () => {
  expect(solve(withLine(patterns, 1, "0 2 3 4 5"), { format: "traditional" }).warnings[0].message).toContain(
    "looks like patterns",
  );
});

test.each(["bench/contestant.c", "lib/fast/kernel/card.ts", "README.md"])(
  "%s gets one message, and no warnings",
  (path) => {
    const solver = new Solver();
    expect(() => [...solver.read(readFileSync(inProject(path)))]).toThrow("no bingo data");
    expect(solver.warnings.warningCount).toBe(0);
  },
);

test.each(FORMATS)("validate gives a title that begins with a number one fault in %s", (format) => {
  expect(validate(`10813 - Traditional BINGO\n${example(`${format}.in`)}`).faults).toMatchObject([{ line: 1 }]);
});

describe("what is certain is accepted, though not by validate", () => {
  const table = (text) => text.replace(/^.* .*$/gm, (line) => `| ${line.trim().replace(/ +/g, " | ")} |`);
  test.each([
    ...[
      "traditional-free-space",
      "patterns-table",
      "traditional-sheet-with-heading",
      "patterns-numbers-saved-as-decimals",
    ].map((name) => [name, saved(`${name}.in`), saved(`${name}.out`)]),
    [
      "a Markdown table",
      table(patterns).replace(/^\| 1 .*\n/gm, "| B | I | N | G | O |\n|---|:-:| --: |:--|-|\n$&"),
      example("patterns.out"),
    ],
    ["a board as a table", table(players), example("players.out")],
    ["decimals in a count", traditional.replace(/\d+/g, "$&.00"), example("traditional.out")],
  ])("%s", (_, input, output) => {
    expect(solve(input)).toMatchObject({ output, warningCount: 0 });
    expect(validate(input).valid).toBe(false);
  });
});

// docs/reading.md gives the share that this measures.
describe.each(FORMATS)("one slip in a valid %s file", (format) => {
  const random = new Random(Number(process.env.FUZZ_SEED ?? 370));
  const pick = (list) => list[random.between(0, list.length - 1)];
  const balls = random.some(upTo(90), 30);
  const makeCase = {
    traditional() {
      const columns = upTo(4, 0).map((column) => random.some(upTo(15 * column + 15, 15 * column + 1), 5));
      return {
        card: upTo(24, 0).map((cell) => (cell === 12 ? 0 : columns[cell % 5][Math.floor(cell / 5)])),
        calls: random.shuffled(upTo(75)),
      };
    },
    patterns: () => ({
      card: random.some(upTo(99), 25).with(12, 0),
      calls: random.some(upTo(99), pick([0, 1, 3, random.between(4, 99), random.between(40, 99)])),
    }),
    players: (i) => ({ name: ["zed", "amy", "kim", "bo"][i], card: random.some(upTo(90), 25), calls: balls }),
  }[format];

  /** The lines of a file, each with its case from 1, or 0 for a count or the balls that all share. */
  function linesOf(games) {
    const width = pick([1, 10, 200]);
    const wrapped = (list) => upTo(Math.ceil(list.length / width)).map((i) => list.slice(width * (i - 1), width * i));
    const own = games.flatMap((game, i) => {
      const lines = modelLines[format]([game]);
      const card = lines.slice(format === "patterns" ? 0 : 1, { traditional: 6, patterns: 5, players: 7 }[format]);
      const calls = { traditional: game.calls, patterns: [...game.calls, 0], players: [] }[format];
      return [
        ...card.map((words) => ({ words, of: i + 1 })),
        ...wrapped(calls).map((words) => ({ words, of: i + 1, isCalls: true })),
      ];
    });
    const shared = (words) => ({ words, of: 0 });
    return [
      ...(format === "patterns" ? [] : [shared([games.length])]),
      ...own,
      ...(format === "players" ? [[balls.length], balls].map(shared) : []),
    ];
  }

  const SLIPS = {
    "drop a line": () => [],
    "double a line": (words) => [words, words],
    "drop a word": (words, at) => [words.toSpliced(at, 1)],
    "double a word": (words, at) => [words.toSpliced(at, 0, words[at])],
    "mistype a word": (words, at) => [
      words.with(at, pick([`${words[at]}O`, `l${words[at]}`, `${words[at]}.`, `-${words[at]}`])),
    ],
  };

  test("never changes the answer in silence, and is placed in its case", () => {
    const tally = { errors: 0, placed: 0, silent: [], astray: [] };
    for (const _ of upTo(Number(process.env.FUZZ_RUNS ?? 2000))) {
      const games = upTo(random.between(0, 3), 0).map(makeCase);
      const lines = linesOf(games);
      // Each card's lines are as likely as all of the calls, however many lines those take.
      const isCalls = format !== "players" && random.between(0, 1) === 0;
      const at = pick(upTo(lines.length - 1, 0).filter((i) => Boolean(lines[i].isCalls) === isCalls));
      const [name, slip] = pick(Object.entries(SLIPS));
      const changed = slip(lines[at].words, random.between(0, lines[at].words.length - 1));
      const text = textOf(lines.map(({ words }) => words).toSpliced(at, 1, ...changed));
      const { error, output, warningCount } = outcome(text);

      // A patterns file without one of its calls is as valid as with it.
      const isValid =
        format === "patterns" && isCalls && name.startsWith("drop") && text.match(/\b0$/gm)?.length === games.length;
      // Nor can a name be known for mistyped, if it is still a name.
      const isName = name.startsWith("mistype") && /^l[a-z]+$/.test(`${changed}`);
      if (!error && !isName && warningCount === 0 && output !== modelOutput[format](games) && !isValid)
        tally.silent.push(`${name} ${at + 1}\n${text}`);
      if (!error) continue;
      tally.errors++;
      const own = lines.flatMap(({ of }, i) =>
        of === lines[at].of && (of > 0 || Math.abs(i - at) < 2) ? [i + 1] : [],
      );
      const last = Math.max(own.at(-1) + changed.length - 1, at + 1);
      if (error.line >= own[0] && error.line <= last) tally.placed++;
      else
        tally.astray.push(`${name}, line ${at + 1} (${lines[at].words.slice(0, 6)}): ${error.line}: ${error.message}`);
    }
    if (process.env.FUZZ_RUNS) console.log(format, tally.errors, tally.placed, tally.astray.slice(0, 12));
    expect(tally.silent.slice(0, 2)).toEqual([]);
    expect(tally.placed / tally.errors).toBeGreaterThanOrEqual(0.95);
  });
});
