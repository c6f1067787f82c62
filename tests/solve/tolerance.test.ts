import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inProject } from "../../infra/root.js";
import { solve } from "../../lib/solve/solve.js";
import { casesOf, FORMATS, holds } from "../support/arbitraries.js";
import { example, inChunks, outcome, utf16, withLine } from "../support/files.js";
import { modelLines, modelOutput } from "../support/model.js";

const saved = (name) => readFileSync(inProject(`tests/solve/inputs/${name}`));
const EXPECTED = saved("EXPECTED.tsv")
  .toString()
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t"));

describe.each(EXPECTED)("%s", (name, expected) => {
  test(`gives ${expected}`, () => {
    const result = outcome(saved(name));
    if (expected.startsWith("an error")) {
      const line = /\d+/.exec(expected);
      expect(result.error).toMatchObject({ line: line ? Number(line) : expect.any(Number) });
    } else {
      expect(result.output).toBe(saved(name.replace(/in$/, "out")).toString());
      expect(result.warningCount > 0).toBe(expected.endsWith("with a warning"));
    }
  });

  test("gives the same however it is cut", () => {
    // The padding carries the file past the bytes that are held back to tell its encoding.
    const isUtf16 = saved(name)[0] === 0xff;
    const bytes = Buffer.concat([saved(name), Buffer.from(" \r\n".repeat(200), isUtf16 ? "utf16le" : "utf8")]);
    const whole = outcome(bytes);
    for (let cut = 1; cut < bytes.length; cut += 97)
      expect(outcome([bytes.subarray(0, cut), bytes.subarray(cut)])).toEqual(whole);
    expect(outcome(inChunks(bytes, 1))).toEqual(whole);
  });
});

const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE": utf16,
  "UTF-16BE": (text) => utf16(text).swap16(),
};

const habits = fc.record({
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  newline: fc.constantFrom("\n", "\r\n", "\r", "\n\n", " \t\r\n", ",,,\r\n", "\n   "),
  gap: fc.constantFrom(" ", "   ", "\t", "\u00a0", " \u00a0", ",", ";", ", "),
  word: fc.constantFrom("plain", "quoted", "zero", "zeros"),
  layout: fc.constantFrom("rows", "one line", "one to a line"),
  ending: fc.constantFrom("", "\n", "\x1a", "\r\n\x1a", "\n\n\n"),
  title: fc.constantFrom("", "Sample Input\n", "370 - Bingo\nTest 1\n"),
  chunk: fc.constantFrom(1, 2, 7, 100, 1e6),
});

test.each(FORMATS)("%s gives the same answer under any mix of habits, and warns only of titles", (format) => {
  holds(
    fc.property(casesOf[format], habits, (games, { encoding, newline, gap, word, layout, ending, title, chunk }) => {
      const rows = modelLines[format](games);
      const lines = { rows, "one line": [rows.flat()], "one to a line": rows.flat().map((item) => [item]) }[layout];
      const zeros = { zero: "0", zeros: "000" }[word] ?? "";
      const spell = (item) => (word === "quoted" ? `"${item}"` : typeof item === "number" ? zeros + item : item);
      const text = title + lines.map((line) => line.map(spell).join(gap)).join(newline) + ending;
      const result = solve(inChunks(ENCODINGS[encoding](text), chunk));
      expect(result).toMatchObject({ format, output: modelOutput[format](games) });
      expect(result.warnings.map(({ code }) => code)).toEqual(title.match(/\n/g)?.map(() => "title") ?? []);
    }),
    300,
  );
});

describe("the same answer, with no warning", () => {
  const [traditional, patterns, players] = FORMATS.map((format) => example(`${format}.in`));
  const joined = (text, from, count) => {
    const lines = text.split("\n");
    return lines.toSpliced(from - 1, count, lines.slice(from - 1, from - 1 + count).join(" ")).join("\n");
  };

  test.each([
    ...["FS", "fs", "FREE", "Free", "*", "0"].map((mark) => [
      `a centre of ${mark}`,
      "traditional",
      withLine(traditional, 4, `14 25 ${mark} 52 70`),
    ]),
    ["an empty centre cell in CSV", "traditional", withLine(traditional, 4, "14,25,,52,70")],
    ["a centre mark on one line", "traditional", withLine(traditional, 4, "14 25 FS 52 70").replaceAll("\n", " ")],
    ["a heading in lowercase", "traditional", withLine(traditional, 1, "1\nb i n g o")],
    ["lettered balls", "traditional", withLine(traditional, 14, "O71 o72 O-73 74 O75")],
    ["a card on one line", "traditional", joined(traditional, 2, 5)],
    ["a card on one line", "patterns", joined(patterns, 1, 5)],
    ["a card on one line", "players", joined(players, 3, 5)],
    ["a name and its card on one line", "players", joined(players, 2, 6)],
    ["calls on one line", "patterns", joined(joined(patterns, 17, 5), 6, 6)],
    [
      "calls five to a line",
      "patterns",
      withLine(patterns, 10, `90 90 90 90 90\n`.repeat(6).trim()).replace("21\n22\n24\n25\n", "21 22 24 25 90\n"),
    ],
    ["FREE for 0", "patterns", patterns.replaceAll(" 0 ", " free ")],
    ["a heading above each card", "patterns", patterns.replaceAll(" 1  2", "B I N G O\n 1  2")],
    ["lettered calls", "patterns", withLine(patterns, 6, "I21")],
    ["two files joined with their marks", "patterns", withLine(patterns, 12, "\ufeff1 2 3 4 5")],
    ["thin and ideographic spaces", "patterns", withLine(patterns, 2, "11\u200912\u202f13\u300014 15")],
    ["balls on many lines", "players", players.replace(/10 11 12 13 14 15\n$/, "10 11\n12\n13 14 B15\n")],
  ])("%s in %s", (_, format, input) => {
    expect(solve(input)).toMatchObject({ format, output: example(`${format}.out`), warningCount: 0 });
  });
});

describe("a name is printed as written", () => {
  const first = (name) => withLine(example("players.in"), 2, name);

  test.each([
    "Player 1",
    "free",
    "42",
    "007",
    "B12",
    "Zoë  à la 李",
    "a\tb",
    "O'Neil, Jr",
    'Ann "Ace"',
    "1st",
    "3 wise men of old",
    "😀",
  ])("%s", (name) => {
    expect(solve(first(name)).output).toBe(`3\n${name}\nnataliebalmix\nlettri\n`);
  });

  test.each([
    ['"Smith, Jo",,,,', "Smith, Jo"],
    ['"Ann ""Ace""";;;;', 'Ann "Ace"'],
    ["  padded\u00a0 ", "padded"],
  ])("less a spreadsheet's padding and quotes: %s", (written, name) => {
    expect(solve(first(written)).output.split("\n")[1]).toBe(name);
  });
});
