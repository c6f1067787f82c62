import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inProject } from "../../infra/root.js";
import { solve, validate } from "../../lib/index.js";
import { Solver } from "../../lib/solve/solver.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { example, outcome, utf16, withLine } from "../support/files.js";

const saved = (name) => readFileSync(inProject(`tests/solve/damaged/${name}`), "utf8");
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
  ["a lost cell, on one line", oneLine(twoGames.replace(" 21 36", " 36")), "row-length 1:1", "a number is missing"],
  ["a lost line of balls", without(twoGames, 8), "ball-count 1:13", "lacks balls 11, 12"],
  ["a lost count of games", saved("traditional-count-lost.in"), "missing-count 1:1", "count of games is missing"],
  ["a mistyped count of games", withLine(traditional, 1, "l"), "missing-count 1:1", '"l" where the count of games'],
  ["a count in markup", `<pre>${traditional}</pre>\n`, "missing-count 1:1", '"<pre>1" where the count of games'],
  ["a cut inside a ball", traditional.slice(0, -5), "repeated-ball 1:14", "may be cut short inside this number"],
  ["a doubled count", doubled(players, 1), "doubled-line 1:2", "repeats the one above"],
  ["too high a count of games", withLine(traditional, 1, "2"), "ends-early 2:14", "the file holds 1"],
  ["a lost count of players", saved("players-count-lost.in"), "missing-count 1:1", "count of players is missing"],
  [
    "a lost count of players, on one line",
    oneLine(without(players, 1)),
    "missing-count 1:1",
    "count of players is missing",
  ],
  ["a mistyped count of players", withLine(players, 1, "3O"), "missing-count 1:1", '"3O" where the count of players'],
  ["too high a count of players", withLine(players, 1, "4"), "ends-early 4:20", "too high, as the file holds 3"],
  ["too low a count of players", withLine(players, 1, "2"), "not-a-number 2:14", "too low"],
  ["a lost count of balls", without(players, 20), "ball-count-layout 3:20", "where the count of balls belongs"],
  ["a lost first name", without(players, 2), "missing-name 1:2", "player 1 has no name"],
  ["a lost second name", saved("players-second-name-lost.in"), "missing-name 2:8", "player 2 has no name"],
  ["a lost last name", without(players, 14), "missing-name 3:14", "player 3 has no name"],
  ["a doubled name", doubled(players, 8), "doubled-line 2:9", "repeats"],
  ["a doubled row of a board", doubled(players, 4), "doubled-line 1:5", "repeats"],
  ["a doubled row of a case", doubled(patterns, 2), "doubled-line 1:3", "repeats"],
  ["a doubled row of a game", doubled(traditional, 6), "doubled-line 1:7", "repeats"],
  ["two rows on one line", saved("traditional-two-rows-joined.in"), "row-length 1:2", "row 1 has 10 numbers"],
  ["a row on two lines", withLine(traditional, 3, "12 21\n36 55 62"), "row-length 1:3", "row 2 has 2 numbers"],
  [
    "a sixth number in the last row",
    saved("traditional-sixth-number-in-last-row.in"),
    "row-length 1:6",
    "row 5 has 6 numbers",
  ],
  [
    "a number too many on a card's own line",
    traditional.replace(/(?<=64|62|70|68)\n(?=12|14|7 |5 )/g, " ").replace("54 71", "54 71 7"),
    "row-length 1:2",
    "a number too many",
  ],
  ["a name after a row", players.replace("34\n", "34 "), "not-a-number 1:7", 'row 5 goes on with "nataliebalmix"'],
  ["a name after the count", players.replace("3\n", "3 "), "row-length 1:1", 'line break is missing after "3"'],
  ["a lost row of a board", without(players, 4), "row-length 1:6", "only 4 of its 5 rows"],
  ["a lost row of a game", without(traditional, 3), "row-length 1:3", "only 4 of its 5 rows"],
  ["a lost row of a case", without(patterns, 3), "row-length 1:4", "only 4 of its 5 rows"],
  [
    "a lost 0 after a line of calls",
    patterns.replace("21\n22\n24\n25\n99\n0\n", "21 22 24\n"),
    "missing-zero 1:7",
    "case 1 has no closing 0",
  ],
  ["a doubled 0", doubled(patterns, 11), "doubled-line 1:12", "repeats"],
  ["a stray number below the count", withLine(traditional, 1, "1\n7"), "stray-line 1:2", "looks like traditional"],
  ["a stray number above a name", withLine(players, 7, "30 31 32 33 34\n42"), "stray-line 1:8", '"42" does not belong'],
  ["a stray number between rows", withLine(patterns, 4, "31 32 33 34 35\n7"), "row-length 1:5", "row 5 has 1 number"],
  ["a name glued to its row", players.replace("lettri\n", "lettri"), "row-length 3:14", 'within "lettri89"'],
  ["a note above a name", withLine(players, 8, "late\nnatalie"), "stray-line 1:8", '(line 8), or the line "natalie"'],
  ["a 0 above patterns", `0\n${patterns}`, "unknown-format 1:1", "remove this line"],
  ["a number after a closing 0", withLine(patterns, 11, "0 7"), "row-length 1:11", "a number too many"],
  ["a ball in place of another", withLine(traditional, 14, "71 72 73 74 9"), "repeated-ball 1:14", "lacks ball 75"],
  [
    "a lost name far into a file",
    without(`90\n${players.slice(2, -20).repeat(30)}1\n1\n`, 482),
    "missing-name 81:482",
    "player 81 has",
  ],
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
  expect(`${code} ${number}:${line}`).toBe(place);
  expect(message).toContain(cause);
});

test.each([
  ["patterns-doubled-row-calls-on-one-line", 6],
  ["patterns-doubled-row-three-calls", 6],
  ["patterns-doubled-line-of-calls", 7],
])("%s is refused at the line too many", (name, line) => {
  expect(outcome(saved(`${name}.in`)).error).toMatchObject({ code: "doubled-line", line });
});

test("a named format that reads no case says what the file looks like", () => {
  const { message } = outcome(withLine(patterns, 1, "0 2 3 4 5"), { format: "traditional" }).error;
  expect(message).toContain("looks like patterns, not traditional");
});

test("balls that pass for a lost card are not said to lack those balls", () => {
  const balls = upTo(75).join(" ");
  expect(outcome(`2${traditional.slice(1)}${balls}\n`).error.message).toMatch(
    /^the file ends early, .*ball 52; the file/,
  );
});

test("a count below the first row is not said to belong to that row", () => {
  const swapped = withLine(withLine(twoGames, 1, "10 17 39 49 64"), 2, "2");
  expect(outcome(swapped).error.message).not.toContain("belongs at the end");
});

test("a doubled 0 that makes a line of calls look like a row is among the causes listed", () => {
  const card = patterns.slice(0, patterns.indexOf("21\n"));
  expect(outcome(`${card}12 15 24 0 0\n${card}7 8 0\n`).error.message).toMatch(/^either .* a number too many/);
});

test("two slips close together get no guess, but what was found", () => {
  const { message } = outcome(without(without(players, 10), 8)).error;
  expect(message).toMatch(/^player 2 of 3, row 4: found "lettri" where a whole number/);
});

test.each(["bench/contestant.c", "lib/fast/kernel/card.ts", "docs/glossary.md"])(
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

describe("a sample whose spaces were lost", () => {
  const card = "12345\n11 12 13 14 15\n2122 02425\n31 32 33 34 35\n91 92 93 94 95\n";
  const fromPdf = `${card}21\n22\n24\n25\n99\n0\n${card}99\n98\n97\n96\n0\n`;

  test.each([
    ["from the PDF", fromPdf, "2122"],
    ["from the PDF, on one line", oneLine(fromPdf), "2122"],
    ["from the PDF, below its heading", `Sample Input\n${oneLine(fromPdf)}`, "2122"],
    ["within each line", patterns.replaceAll(" ", ""), "1112131415"],
    ["with its line breaks", patterns.replace(/\s/g, ""), "12345111213"],
  ])("%s is told so first, and hears of no format", (_, input, word) => {
    const { message } = outcome(input).error;
    expect(message).toMatch(new RegExp(`^"${word}.*" is too large for a card or a call; spaces or line breaks may`));
    expect(message).not.toMatch(/format|traditional|game/);
  });
});

test("a name that shares a line with its first row gets one message, at that line", () => {
  const solver = new Solver();
  const read = () => [...solver.read(saved("players-name-joined-to-row.in"))];
  expect(read).toThrow(expect.objectContaining({ line: 8, message: expect.stringContaining("shares its line") }));
  expect(solver.warnings.warnings).toEqual([]);
});

test("a name may end in five numbers if a whole board follows", () => {
  expect(solve(withLine(players, 8, "team 1 2 3 4 5")).output).toContain("team 1 2 3 4 5\n");
});
