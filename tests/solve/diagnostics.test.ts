import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { solve } from "../../lib/solve/solve.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { example, inChunks, outcome, utf16, withLine } from "../support/files.js";
import { modelInput } from "../support/model.js";

const [traditional, patterns, players] = FORMATS.map((format) => example(`${format}.in`));
const place = ({ code, case: number, line, column }) => `${code} ${number}:${line}:${column}`;
const crowd = (names) =>
  modelInput(
    "players",
    names.map((name) => ({ name, card: upTo(25), calls: upTo(5) })),
  );
const firstLines = (text, count) => `${text.split("\n").slice(0, count).join("\n")}\n`;
const ROWS = "1 2 3 4 5\n".repeat(5);
const letters = (n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);

test.each([
  ["nothing", "", "empty-file 1:1:1", "empty"],
  ["only blanks and a mark", "\ufeff \r\n\t", "empty-file 1:1:1", "empty"],
  ["gzip", gzipSync(traditional), "not-text 1:1:1", "gzip"],
  ["zip", "PK\x03\x04....", "not-text 1:1:1", "zip"],
  ["PDF", "%PDF-1.7\n1 0 obj", "not-text 1:1:1", "PDF"],
  ["other binary", Buffer.from([127, 69, 76, 70, 2, 0, 0, 0]), "not-text 1:1:1", "not text"],
  ["prose", "Dear judge,\nplease help.\n", "unknown-format 1:1:1", "traditional, patterns, players"],
  ["a few numbers", "1 2 3\n", "unknown-format 1:1:1", "traditional, patterns, players"],
  ["lost newlines", traditional.replaceAll("\n", ""), "unknown-format 1:1:14", "curl -d"],
  ["a letter for a digit", withLine(patterns, 1, "1O 2 3 4 5"), "not-a-number 1:1:1", '"1O"'],
  ["a letter for a digit below a count", withLine(traditional, 2, "IO 17 39 49 64"), "not-a-number 1:2:1", '"IO"'],
  ["a sign", withLine(patterns, 13, "11 -5 13 14 15"), "not-a-number 2:13:4", '"-5"'],
  ["a fraction", withLine(players, 10, "11 1.5 31 41 51"), "not-a-number 2:10:4", '"1.5"'],
  ["a free cell in players", withLine(players, 5, "20 21 FREE 23 24"), "not-a-number 1:5:7", "1 to 90"],
  ["FS off the centre", withLine(traditional, 4, "FS 25 52 70"), "not-a-number 1:4:1", "row 3"],
  ["76", withLine(traditional, 14, "71 72 73 74 76"), "out-of-range 1:14:13", "1 to 75"],
  ["a ball 0", withLine(traditional, 14, "71 72 73 74 0"), "out-of-range 1:14:13", "1 to 75"],
  ["91", withLine(players, 3, "10 11 12 13 91"), "out-of-range 1:3:13", "1 to 90"],
  ["91 balls", withLine(players, 20, "91"), "out-of-range 3:20:1", "number of balls"],
  ["a call of 100", withLine(patterns, 6, "100"), "out-of-range 1:6:1", "1 to 99"],
  ["lost spaces", withLine(patterns, 12, "12345"), "out-of-range 2:12:1", "may have been lost"],
  ["a short row 3", withLine(traditional, 4, "14 25 52"), "row-length 1:4:1", "it needs 4, as the centre is free"],
  ["a number at the centre", withLine(traditional, 4, "14 25 33 52 70"), "row-length 1:4:1", "has 5 numbers"],
  ["a long last row", withLine(patterns, 5, "91 92 93 94 95 96"), "row-length 1:5:1", "has 6 numbers"],
  ["a short first row", withLine(patterns, 1, "1 2 3 4"), "row-length 1:1:1", "has 4 numbers"],
  ["a repeated ball", withLine(traditional, 14, "71 72 73 74 71"), "repeated-ball 1:14:13", "71"],
  ["a forgotten 0", withLine(patterns, 11, ""), "missing-zero 1:12:2", "closing 0"],
  [
    "a forgotten 0 before a FREE corner",
    withLine(withLine(patterns, 11, ""), 12, "0 2 3 4 5"),
    "missing-zero 1:12:1",
    "closing 0",
  ],
  ["words between cases", withLine(patterns, 11, "0\nCase two"), "text-between-cases 1:12:1", '"Case"'],
  ["a missing game", withLine(traditional, 1, "2"), "ends-early 2:14:15", "game 2 of 2"],
  ["missing balls", withLine(traditional, 14, ""), "ends-early 1:13:30", "game 1 of 1, ball 71"],
  ["half a card", `${patterns}1 2 3 4 5\n`, "ends-early 3:22:10", "case 3, row 2"],
  ["too few balls", withLine(players, 20, "7"), "ends-early 3:21:18", "ball 7 of 7"],
  ["too few players counted", withLine(players, 1, "2"), "not-a-number 2:14:1", "too low"],
  [
    "balls taken for a board",
    withLine(crowd(["a"]), 1, "2")
      .replace("5\n1 2 3 4 5\n", "5\n")
      .concat("\n")
      .replace(/5\n+$/, `30\n${upTo(30).join(" ")}\n`),
    "ends-early 2:8:1",
    "count of players",
  ],
  ["no last 0 and no win", withLine(patterns, 21, ""), "no-closing-zero 2:20:3", "ends inside case 2"],
  ["a win on a number that may be cut", firstLines(patterns, 9).trimEnd(), "no-closing-zero 1:9:3", "no closing 0"],
  ["a ball too many", `${players}16\n`, "trailing-text 3:22:1", "7 balls follow a count of 6"],
  ["a ball above prose", `${players}2\nThanks\n`, "trailing-text 3:22:1", "more data follows"],
  ["a ball below prose", `${players}and then\n16\n`, "trailing-text 3:23:1", "more data follows"],
  ["a second players file", players + players, "trailing-text 3:24:1", "more data follows"],
  ["a second traditional file", traditional + traditional, "trailing-text 1:15:1", "more games follow the one"],
  ["a piece of a card below prose", `${traditional}Game two\n10 17\n`, "trailing-text 1:16:1", "more numbers follow"],
  ["a row below a pasted answer", `${patterns}BINGO #1\n1,1,7\n1 2 3\n`, "trailing-text 2:24:1", "no whole card"],
  [
    "a card within a sentence",
    `${players}${"la ".repeat(40)}${upTo(25).join(" ")}`,
    "trailing-text 3:22:121",
    "more data",
  ],
  ["a card after a line of calls", `${ROWS}7 8\n${ROWS}9 0\n`, "card-among-calls 1:7:1", "its closing 0"],
  ["a card with no calls and no 0", `${ROWS}${ROWS}7\n8\n0\n`, "card-among-calls 1:6:1", "its closing 0"],
  ["a sixth row", withLine(patterns, 5, "91 92 93 94 95\n41 42 43 44 45"), "card-among-calls 1:6:1", "sixth row"],
  ["a short card on one line", `${upTo(24).join(" ")}\n${upTo(9).join(" ")} 0\n`, "card-layout 1:1:1", "24 numbers"],
  ["a count of balls beside the balls", players.replace("\n6\n", "\n6 "), "ball-count-layout 3:20:1", "alone"],
  ["a number above the count of balls", withLine(players, 20, "7\n6"), "ball-count-layout 3:20:1", "either may be"],
  [
    "one game with a FREE centre and no count",
    withLine(traditional, 4, "14 25 FREE 52 70").slice(2),
    "missing-count 1:1:1",
    "games",
  ],
  ["one player with no count", `amy\n${ROWS}5\n1 2 3 4 5\n`, "missing-count 1:1:1", "players"],
  ["a count of 10^18 games", withLine(traditional, 1, "1000000000000000000"), "out-of-range 1:1:1", "number of games"],
  ["a count of 10^18 players", withLine(players, 1, "1000000000000000000"), "too-many-players 1:1:1", "1000000"],
  ["one player over the limit", withLine(players, 1, "1000001"), "too-many-players 1:1:1", "1000000"],
  ["a name of 257 bytes", withLine(players, 8, `é ${"a".repeat(254)}`), "word-too-long 2:8:1", "256 bytes"],
  ["a word of 257 bytes", withLine(patterns, 6, "1".repeat(257)), "word-too-long 1:6:1", "256 bytes"],
])("%s is an error with its place and cause", (_, input, expected, cause) => {
  const { error } = outcome(input);
  expect(place(error)).toBe(expected);
  expect(error.message).toContain(cause);
});

test.each([
  ["a title", `Test 1\n${players}`, ["title 1:1:1"]],
  ["a pasted answer after the games", traditional + example("traditional.out"), ["trailing-text 1:15:1"]],
  ["a pasted answer after the cases", `${patterns}Sample Output\n${example("patterns.out")}`, ["trailing-text 2:22:1"]],
  ["a lone 0 at the end", `${patterns}0\n`, ["trailing-text 2:22:1"]],
  ["a pasted answer after the balls", players + example("players.out"), ["trailing-text 3:22:1"]],
  ["a pasted answer with no heading", patterns + example("patterns.out"), ["trailing-text 2:22:1"]],
  ["two spare zeros above prose", `${patterns}0\n0\nThe end\n`, ["trailing-text 2:22:1"]],
  ["a spare 0 beside the last ball", players.replace(/\n$/, " 0\n"), ["trailing-text 3:21:19"]],
  ["prose that begins with a number", `${players}3 players should win\nPage 2\n2024\n`, ["trailing-text 3:22:1"]],
  ["a number outside its column", withLine(traditional, 4, "14 25 52 60"), ["outside-column 1:4:10"]],
  ["a repeated card number", withLine(traditional, 6, "10 24 34 54 71"), ["repeated-number 1:6:1"]],
  ["a ball with the wrong letter", withLine(traditional, 14, "71 B72 73 74 75"), ["ball-letter 1:14:4"]],
  ["no 0 after a win", firstLines(patterns, 9), ["no-closing-zero 1:9:3"]],
  ["a cut call after a win", `${firstLines(patterns, 9)}9`, ["no-closing-zero 1:10:2"]],
  ["a game that wraps", traditional.replaceAll("\n", " ").replace(" 7 19", "\n7 19"), ["card-layout 1:1:3"]],
  ["a repeated board number", withLine(players, 7, "30 31 32 33 30"), ["repeated-number 1:7:13"]],
  ["a repeated ball", withLine(players, 21, "10 11 12 13 14 10"), ["repeated-ball 3:21:16"]],
  ["a repeated name", withLine(players, 14, "babylasagna"), ["repeated-name 3:14:1"]],
  ["a name of 21 letters", crowd(["a".repeat(20), "a".repeat(21)]), ["unusual-name 2:8:1"]],
  ["a name of 256 bytes", crowd(["a".repeat(256)]), ["unusual-name 1:2:1"]],
  ["50 players", crowd(upTo(50).map(letters)), []],
  ["51 players", crowd(upTo(51).map(letters)), ["over-50-players 1:1:1"]],
])("%s gets its answer and the right warnings", (_, input, expected) => {
  expect(solve(input).warnings.map(place)).toEqual(expected);
});

test("the first 100 warnings are kept and the rest counted", () => {
  const { warnings, warningCount } = solve(crowd(upTo(300).map((n) => `P${n}`)));
  expect(warnings).toHaveLength(100);
  expect(warningCount).toBe(301);
});

test("a named format that fails says what the file looks like", () => {
  for (const format of FORMATS) {
    for (const other of FORMATS.filter((name) => name !== format)) {
      expect(outcome(example(`${other}.in`), { format }).error.message).toContain(`looks like ${other}`);
    }
  }
});

test("control characters in a message are escaped", () => {
  const { error } = outcome(withLine(patterns, 6, "\x1b[2J\x9b\u202e\x07"));
  expect(error.message).toContain(String.raw`"\x1b[2J\x9b\u202e\x07"`);
});

test("after words that run on for several blocks, a card is found only if it is there", () => {
  const text = patterns + "la la\n".repeat(40_000);
  expect(outcome(text).warnings.map(place)).toEqual(["trailing-text 2:22:1"]);
  expect(place(outcome(text + patterns).error)).toBe("text-between-cases 2:22:1");
});

describe("places far into a file", () => {
  const copies = 3000;
  const bad = `${patterns.repeat(copies)}1 2 3 4 5\n11\u00a012 é 14 15\n`;

  test.each([
    ["LF", Buffer.from(bad)],
    ["CRLF", Buffer.from(bad.replaceAll("\n", "\r\n"))],
    ["CR", Buffer.from(bad.replaceAll("\n", "\r"))],
    ["UTF-16", utf16(bad.replaceAll("\n", "\r\n"))],
    ["Windows-1252", Buffer.from(bad, "latin1")],
  ])("are right with %s", (_, bytes) => {
    for (const size of [333, 4097, 65536, 1e9]) {
      expect(place(outcome(inChunks(bytes, size)).error)).toBe(`not-a-number ${2 * copies + 1}:${21 * copies + 2}:7`);
    }
  });

  test("are right on one very long line", () => {
    const line = bad.replaceAll("\n", "\u00a0");
    expect(outcome(line).error).toMatchObject({ line: 1, column: line.indexOf("é") + 1 });
  });

  test("are right across long runs of blanks", () => {
    const gaps = [" ".repeat(70_001), "\r\n".repeat(40_000), "\u00a0".repeat(50_000), " ".repeat(1300)];
    let i = 0;
    const padded = withLine(traditional, 4, "14 25 52 60")
      .replace(/\n/g, () => `\n${gaps[i++ % 4]}`)
      .replace("25 52", `25${gaps[2]}52`);
    const before = padded.slice(0, padded.indexOf("52 60") + 3).split("\n");
    for (const size of [999, 65536]) {
      const { warnings, output } = solve(inChunks(Buffer.from(padded), size));
      expect(warnings).toMatchObject([{ line: before.length, column: before.at(-1).length + 1 }]);
      expect(output).toBe(example("traditional.out"));
    }
  });
});

describe("an endless file is refused after a bounded start", () => {
  test.each([
    ["word", "x", "word-too-long"],
    ["number", "7", "word-too-long"],
    ["line of numbers", "1 2 3 ", "unknown-format"],
    ["line of words", "la ", "unknown-format"],
    ["list of titles", "la la\n", "unknown-format"],
  ])("%s", (_, text, code) => {
    const chunk = Buffer.from(text.repeat(10_000));
    let taken = 0;
    function* endless() {
      while (taken++ < 1000) yield chunk;
    }
    expect(outcome(endless()).error.code).toBe(code);
    expect(taken).toBeLessThan(5);
  });
});

test("the reader's memory does not grow with a run of blanks", async () => {
  const { Scanner } = await import("../../lib/input/scanner.js");
  const scanner = new Scanner();
  const blanks = Buffer.alloc(1 << 16, " \n");
  for (let i = 0; i < 100; i++) {
    scanner.append(i % 5 === 0 ? Buffer.from("7") : blanks);
    scanner.scan(0);
  }
  expect(scanner.end).toBe(20);
  expect(scanner.bytes.length).toBeLessThan(1 << 20);
});
