// Cuts, joins and damages valid files. Each must get its right answer or an error, unless docs/reading.md lists the
// damage as leaving a valid file. FUZZ_RUNS and FUZZ_SEED make a longer or different run.
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { validate } from "../../lib/judge/validate.js";
import { Random } from "../../lib/problems/common/random.js";
import { casesOf, FORMATS, holds, upTo } from "../support/arbitraries.js";
import { outcome } from "../support/files.js";
import { modelInput, modelOutput, textOf } from "../support/model.js";
import { slippedFile, validFile } from "../support/slips.js";

// The search only words an error, and would take most of the time.
vi.mock("../../lib/solve/repair.js", () => ({ bestMends: () => [] }));

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);
const seeded = () => new Random(Number(process.env.FUZZ_SEED ?? 370));

/** The files that get an answer which is not among those allowed. Every other file has its format named. */
function misread(format, files) {
  const wrong = files.flatMap(({ text, allowed, note = "" }, i) => {
    const { output } = outcome(text, i % 2 === 0 ? {} : { format });
    return output === undefined || allowed(output) ? [] : [`${note}\n${text}\ngave\n${output}`];
  });
  return wrong.slice(0, 2);
}

const wordsOf = (text) => text.match(/\S+/g) ?? [];

/** The answers that a file may get when only `text` is left of it. */
function answersAfterCut({ format, games, lines }, text) {
  const words = wordsOf(text);
  if (format === "traditional") return [modelOutput.traditional(games)];
  if (format === "players") {
    const calls = games[0].calls.with(-1, Number(words.at(-1)));
    const isInLastBall = words.length === lines.flatMap((line) => line.words).length;
    return isInLastBall ? [modelOutput.players(games.map((game) => ({ ...game, calls })))] : [];
  }
  // Each case that was begun has its right answer, and those wholly cut off leave no trace.
  let begun = 0;
  for (let length = 0; length < words.length; begun++) length += 26 + games[begun].calls.length;
  return [modelOutput.patterns(games.slice(0, begun))];
}

/** Calls that stand five to a line, or five in all, look like rows. */
const hasRowOfCalls = ({ lines, line }) =>
  lines.some(({ role, game, words }) => role === "calls" && game === line.game && words.length === 5);

function leavesValidFile(file) {
  const { format, slip, line, lines, changed, written } = file;
  if (format === "traditional") return false;
  if (format === "players") return line.role === "name" && changed.length === 1 && written.length === lines.length;
  if (line.role === "row") return slip === "drop a line" && hasRowOfCalls(file);
  const zeros = (list) => list.flat().filter((word) => word === 0).length;
  const keepsItsZeros = zeros(written) === zeros(lines.map(({ words }) => words));
  return keepsItsZeros || hasRowOfCalls(file);
}

describe.each(FORMATS)("a %s file gets its right answer or none", (format) => {
  test("wherever it is cut", () => {
    const random = seeded();
    const files = upTo(Math.ceil(RUNS / 500)).flatMap(() => {
      const file = validFile(format, random);
      return upTo(file.text.length - 1).map((length) => {
        const text = file.text.slice(0, length);
        return { text, allowed: (output) => answersAfterCut(file, text).includes(output) };
      });
    });
    expect(misread(format, files)).toEqual([]);
  });

  test("when another is joined to it", () => {
    const random = seeded();
    const files = upTo(RUNS / 5).map((i) => {
      const [first, second] = [format, FORMATS[i % 3]].map((name) => validFile(name, random));
      const seam = ["", "\n", "Test 2\n", "0\n", modelOutput[format](first.games)][i % 5];
      const canJoin = format === "patterns" && second.format === "patterns";
      const allowed = (output) => canJoin && output === modelOutput.patterns([...first.games, ...second.games]);
      return { text: first.text + seam + second.text, allowed };
    });
    expect(misread(format, files)).toEqual([]);
  });

  test("after one slip", () => {
    const random = seeded();
    const files = upTo(RUNS).map(() => {
      const file = slippedFile(format, random);
      const allowed = (output) => output === modelOutput[format](file.games) || leavesValidFile(file);
      return { text: file.text, allowed, note: `${file.slip} at line ${file.lineNumber}` };
    });
    expect(misread(format, files)).toEqual([]);
  });
});

test.each(["traditional", "players"])("a %s file with a wrong count gets no answer", (format) => {
  const random = seeded();
  const files = upTo(RUNS / 5).map(() => {
    const { lines } = validFile(format, random);
    const [count] = random.some(
      lines.filter(({ role }) => role.endsWith("count")),
      1,
    );
    const [wrong] = random.some(
      upTo(9, 0).filter((number) => number !== count.words[0]),
      1,
    );
    return { text: textOf(lines.map((line) => (line === count ? [wrong] : line.words))), allowed: () => false };
  });
  expect(misread(format, files)).toEqual([]);
});

/** Names that are also words of the reader. */
const names = fc.uniqueArray(
  fc.oneof(fc.constantFrom("free", "fs", "b", "bingo", "o"), fc.stringMatching(/^[a-z]{1,20}$/)),
  { minLength: 4, maxLength: 4 },
);

test.each(FORMATS)("a %s file that its statement allows passes validate, and is answered with no warning", (format) => {
  holds(
    fc.property(casesOf[format], names, fc.boolean(), fc.boolean(), (cases, players, isPadded, isNamed) => {
      const games = cases.map((game, i) => ({ ...game, name: players[i] }));
      const plain = modelInput(format, games);
      const text = isPadded ? plain.replace(/\b\d\b(?= )|(?<= )\d\b/g, " $&") : plain;
      const options = isNamed ? { format } : {};
      expect(validate(text, options).faults).toEqual([]);
      expect(outcome(text, options)).toMatchObject({ format, output: modelOutput[format](games), warningCount: 0 });
    }),
  );
});
