// Makes one slip in each of many valid files, and checks each cause that is named against the slip that was made.
// FUZZ_RUNS and FUZZ_SEED make a longer or different run.
import { describe, expect, test } from "vitest";
import { Random } from "../../lib/problems/common/random.js";
import { FORMATS, upTo } from "../support/arbitraries.js";
import { outcome } from "../support/files.js";
import { slippedFile } from "../support/slips.js";

const isDropped = ({ slip, line }) => slip === "drop a line" || (slip === "drop a word" && line.words.length === 1);
const isAdded = ({ slip }) => /^(add a (line|number)|double a (word|line))$/.test(slip);
const isJoined = ({ slip }) => slip === "lose a line break" || slip === "glue two lines";
const zerosIn = (lines) => lines.flat().filter((word) => word === 0).length;
const losesZero = ({ lines, written }) => zerosIn(written) < zerosIn(lines.map(({ words }) => words));
const lineAt = ({ written }, number) => written[number - 1];

/** The balls of the damaged game as they now stand. A number added below a card or a count is one of them. */
function ballsLeft({ lines, line, changed }) {
  const balls = lines.filter(({ role, game }) => game === line.game && role === "calls");
  const added = line.role === "calls" ? [] : changed.slice(1).flat();
  return [...added, ...balls.flatMap((other) => (other === line ? changed.flat() : other.words))];
}

function lacksJust(file, list) {
  const missing = upTo(75).filter((ball) => !ballsLeft(file).includes(ball));
  const shown = missing.length > 10 ? [...missing.slice(0, 10), missing.length - 10] : missing;
  return `${list.match(/\d+/g)}` === `${shown}`;
}

/** Five calls on the line below a card take the place of a lost row, and so hide the slip. */
const losesRowAboveFive = ({ slip, line, lines }) =>
  slip === "drop a line" && line.role === "row" && lines[lines.indexOf(line) + 6 - line.row].words.length === 5;

/** Every cause that a message may name, and what must hold of the file for it to be true. */
const CAUSES = [
  [/has only 4 of its 5 rows$/, (file) => file.line.role === "row" && isDropped(file)],
  [/has a row too many$/, (file) => file.line.role === "row" && isAdded(file)],
  [/this line repeats the one above it$/, (file, line) => `${lineAt(file, line)}` === `${lineAt(file, line - 1)}`],
  [/^the line "(.*)" does not belong/, (file, _, text) => isAdded(file) && text === file.changed.at(-1).join(" ")],
  [/^".*" does not belong/, isAdded],
  [/number too many near here$/, isAdded],
  [/number is missing near here$/, ({ slip }) => slip === "drop a word"],
  [/belongs at the end of the line above$/, ({ slip }) => slip === "add a line break"],
  [/^a line break is missing|the name shares its line/, (file, line) => isJoined(file) && line === file.lineNumber],
  [/has no balls after its card$/, (file) => ballsLeft(file).length === 0],
  [
    /has (\d+) balls?, not 75: it lacks (.*)$/,
    (file, _, n, list) => ballsLeft(file).length === +n && lacksJust(file, list),
  ],
  [/not 75: ball (\d+) comes twice/, (file, _, ball) => ballsLeft(file).filter((call) => call === +ball).length === 2],
  [/has no closing 0 above it$/, (file) => losesZero(file) || losesRowAboveFive(file)],
  [/has no name$/, (file) => file.line.role === "name" && isDropped(file)],
  [/^the count of \w+ is missing/, (file) => file.line.role === "count" && (isDropped(file) || isJoined(file))],
  [/^the count of \w+ is not alone/, ({ written }) => written[0].length > 1],
  [
    /where the count of (games|players) belongs$/,
    ({ line, slip }) => line.role === "count" && slip === "mistype a word",
  ],
  [/^the count of \w+ is too|with a count above it/, () => false],
  [/^the file looks like (\w+)/, ({ format }, _, name) => name === format],
];

const causeIn = (clause) => CAUSES.find(([pattern]) => pattern.test(clause));

/** A clause that names no cause says only what was found. Of a list, one cause must be true. */
function isTrue(clause, file, error) {
  return clause.split(/(?<=\)), or /).some((item) => {
    const [, words, line = error.line] = /^(?:either |unless it was cut short, )?(.*?)(?: \(line (\d+)\))?$/.exec(item);
    const [pattern, holds] = causeIn(words) ?? [];
    return !pattern || holds(file, Number(line), ...pattern.exec(words).slice(1));
  });
}

/** Within the damaged case or the card after it, or next to a damaged count. */
function isInPlace({ lines, line, lineNumber, written }, error) {
  if (line.game === 0) return Math.abs(error.line - lineNumber) <= 1;
  const first = lines.findIndex(({ game }) => game === line.game) + 1;
  const last = lines.findLastIndex(({ game }) => game === line.game) + 1 + written.length - lines.length;
  return error.line >= first - 1 && error.line <= last + 5;
}

const described = ({ file, error }) =>
  `${file.slip} at line ${file.lineNumber}: ${JSON.stringify(error)}\n${file.text}`;

describe.each(FORMATS)("one slip in a valid %s file", (format) => {
  const random = new Random(Number(process.env.FUZZ_SEED ?? 370));
  const files = upTo(Number(process.env.FUZZ_RUNS ?? 100)).map(() => slippedFile(format, random));
  // Every other file has its format named.
  const results = files.map((file, i) => ({ file, ...outcome(file.text, i % 2 === 0 ? {} : { format }) }));
  const refused = results.filter(({ error }) => error);

  test("gets an error close to it", () => {
    const misplaced = refused.filter(({ file, error }) => !isInPlace(file, error));
    expect(refused.length).toBeGreaterThan(files.length / 2);
    expect(misplaced.slice(0, 3).map(described)).toEqual([]);
  });

  test("gets no false cause", () => {
    const clauses = ({ error }) => error.message.split("; ");
    const untrue = refused.filter(
      (result) => !clauses(result).every((clause) => isTrue(clause, result.file, result.error)),
    );
    expect(untrue.slice(0, 3).map(described)).toEqual([]);
    expect(refused.filter((result) => clauses(result).some(causeIn)).length).toBeGreaterThan(files.length / 20);
  });
});
