// Makes one slip in each of many valid files. FUZZ_RUNS and FUZZ_SEED make a longer or different run.
import { describe, expect, test } from "vitest";
import { Random } from "../../lib/problems/common/random.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { outcome } from "../support/files.js";
import { modelOutput } from "../support/model.js";
import { slippedFile } from "../support/slips.js";

const isDropped = ({ slip, line }) => slip === "drop a line" || (slip === "drop a word" && line.words.length === 1);
const isDoubled = ({ slip }) => slip === "double a line" || slip === "double a word";
const isMistyped = ({ slip, word }, quoted) => slip === "mistype a word" && word === quoted;
const losesZero = ({ line, changed }) => line.role === "calls" && line.words.includes(0) && !changed.flat().includes(0);
const lineAt = ({ written }, number) => written[number - 1];

/** Five calls on the line below a card take the place of a lost row, even if the last of them is the closing 0. */
const losesRowAboveFive = ({ slip, line, lines }) =>
  slip === "drop a line" && line.role === "row" && lines[lines.indexOf(line) + 6 - line.row].words.length === 5;

/** The calls of the damaged game as they now stand in the file, or for `players` the balls. */
const callsLeft = ({ lines, line, changed }) =>
  lines
    .filter(({ role, game }) => game === line.game && ["calls", "balls"].includes(role))
    .flatMap((other) => (other === line ? changed.flat() : other.words));

function lacksJust(file, list) {
  const missing = upTo(75).filter((ball) => !callsLeft(file).includes(ball));
  const shown = missing.length > 10 ? [...missing.slice(0, 10), missing.length - 10] : missing;
  return `${list.match(/\d+/g)}` === `${shown}`;
}

function hasBalls(file, count) {
  return file.line.role === "calls" && callsLeft(file).length === Number(count);
}

/** A row has that many numbers in the file. After a lost row, the line that stands in its place may. */
function isRowOfLength(file, error, row, length) {
  if (file.line.role === "count") return file.slip === "add a number" && error.line === 1;
  const isThatRow = file.line.row === Number(row) || isDropped(file);
  return file.line.role === "row" && isThatRow && lineAt(file, error.line).length === Number(length);
}

function endsWithin(file, ball) {
  // With the count of balls lost, a lone ball is all that is left to count them.
  if (file.line.role === "ball count") return isDropped(file) && file.games[0].calls.length === 1;
  return callsLeft(file).length === Number(ball) - 1;
}

/** Every clause that a message may have, and what must hold of the file for it to be true. */
const CLAIMS = [
  [/found "(.*)" where (a whole number|the count)/, (file, _, word) => isMistyped(file, word)],
  [/row (\d) has (\d+) numbers?$/, isRowOfLength],
  [/row 5 has 100 or more numbers$/, (file, { line }) => lineAt(file, line).length >= 100],
  [/^it needs (4, as the centre is free)$/, ({ format }) => format === "traditional"],
  [/^it needs 5(, or 2[45] for a card on one line)?$/, () => true],
  [/^it needs 5, as the file looks like (\w+)$/, ({ format }, _, name) => name === format],
  [
    /row 5 goes on with "(.*)" after its 5 numbers$/,
    (file, error, word) => file.slip === "lose a line break" && lineAt(file, error.line)[5] === word,
  ],
  [/has only 4 of its 5 rows$/, (file) => file.line.role === "row" && isDropped(file)],
  [
    /this line repeats the one above it$/,
    (file, { line }) => isDoubled(file) && `${lineAt(file, line)}` === `${lineAt(file, line - 1)}`,
  ],

  [/has no balls after its card$/, (file) => hasBalls(file, 0)],
  [
    /has (\d+) balls?(?:, not 75: it|, and) lacks (.*)$/,
    (file, _, n, list) => hasBalls(file, n) && lacksJust(file, list),
  ],
  [
    /has (\d+) balls, not 75: ball (\d+) comes twice$/,
    (file, _, n, ball) => hasBalls(file, n) && callsLeft(file).filter((call) => call === Number(ball)).length === 2,
  ],
  [/^the file ends early, at .*ball (\d+)/, (file, _, ball) => endsWithin(file, ball)],

  [/^a card begins here, but case \d has no closing 0 above it$/, (file) => losesZero(file) || losesRowAboveFive(file)],
  [/has a second closing 0$/, (file) => isDoubled(file) && file.line.words.includes(0)],
  [/has more calls after its closing 0$/, (file) => file.slip === "double a line" && file.line.words.includes(0)],
  [
    /ends at the 0 within this line, and no card follows$/,
    (file, { line }) => lineAt(file, line).slice(0, -1).includes(0),
  ],
  [/^(a card belongs here|if this 0 is FREE, the closing one is lost)$/, ({ format }) => format === "patterns"],

  [/^player \d has no name$/, (file) => file.line.role === "name" && isDropped(file)],
  [/^it belongs above this board/, (file, { line }) => line === file.lineNumber + file.changed.length],
  [
    /the name shares its line with part of the board$/,
    ({ line, slip }) => line.role === "name" && slip === "lose a line break",
  ],
  [/^give it a line of its own$/, (file, { line }) => line === file.lineNumber],

  [/^the count is there twice$/, ({ line, changed }) => line.role === "count" && changed.flat()[1] === line.words[0]],
  [
    /^the count of (games|players) is missing above this line$/,
    (file) => file.line.role === "count" && isDropped(file),
  ],
  [
    /^the count of players needs a line of its own/,
    ({ line, slip }) => line.role === "count" && slip === "lose a line break",
  ],
  [/^the count of players is not alone on its line$/, ({ written }) => written[0].length > 1],
  [/^the count of balls is missing above this line/, (file) => file.line.role === "ball count" && isDropped(file)],

  [/^the file (?:was read as|looks like) (\w+)/, ({ format }, _, name) => name === format],
  [/^cannot tell the format from the start of the file$/, ({ lineNumber }) => lineNumber === 1],
  [/^name one of traditional, patterns, players$/, () => true],
];

function isTrue(clause, file, error) {
  const [pattern, holds] = CLAIMS.find(([pattern]) => pattern.test(clause)) ?? [];
  return pattern !== undefined && holds(file, error, ...pattern.exec(clause).slice(1));
}

/** Within the damaged case, or next to a damaged count. A lost line shows below it, and a lost 0 in the next card. */
function isInPlace(file, error) {
  const { lines, line, lineNumber, written } = file;
  if (line.game === 0) return Math.abs(error.line - lineNumber) <= 1;
  const first = lines.findIndex(({ game }) => game === line.game) + 1;
  const last = lines.findLastIndex(({ game }) => game === line.game) + 1 + written.length - lines.length;
  return error.case === line.game && error.line >= first && error.line <= last + (losesZero(file) ? 5 : 1);
}

/** The slips that docs/reading.md lists as leaving a valid file. */
function leavesValidFile(file) {
  const { format, line, word, text, games } = file;
  if (format === "players") return line.role === "name" && /^[a-z]+$/.test(word);
  if (format === "traditional") return false;
  if (line.role === "calls") return !isDoubled(file) && text.match(/\b0$/gm)?.length === games.length;
  return losesRowAboveFive(file);
}

const described = ({ slip, lineNumber, text }, more = "") => `${slip} at line ${lineNumber}: ${more}\n${text}`;

describe.each(FORMATS)("one slip in a valid %s file", (format) => {
  const random = new Random(Number(process.env.FUZZ_SEED ?? 370));
  const files = upTo(Number(process.env.FUZZ_RUNS ?? 2000)).map(() => slippedFile(format, random));
  // Every other file has its format named.
  const results = files.map((file, i) => ({ file, ...outcome(file.text, i % 2 === 0 ? {} : { format }) }));
  const refused = results.filter(({ error }) => error);

  test("never changes the answer in silence, unless the file is still valid", () => {
    const silent = results
      .filter(({ file, output, warningCount }) => warningCount === 0 && output !== modelOutput[format](file.games))
      .filter(({ file }) => !leavesValidFile(file));
    expect(silent.slice(0, 2).map(({ file }) => described(file))).toEqual([]);
  });

  test("gets an error in the damaged case", () => {
    const misplaced = refused.filter(({ file, error }) => !isInPlace(file, error));
    expect(refused.length).toBeGreaterThan(files.length / 2);
    expect(misplaced.slice(0, 2).map(({ file, error }) => described(file, JSON.stringify(error)))).toEqual([]);
  });

  test("gets an error whose every clause is true", () => {
    const untrue = refused.flatMap(({ file, error }) =>
      error.message
        .split("; ")
        .filter((clause) => !isTrue(clause, file, error))
        .map((clause) => described(file, clause)),
    );
    expect(untrue.slice(0, 2)).toEqual([]);
  });
});
