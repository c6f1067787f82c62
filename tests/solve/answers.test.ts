import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LINES } from "../../lib/engine/shapes.js";
import { formats, solve, solveStream, UsageError } from "../../lib/index.js";
import { casesOf, FORMATS, holds, upTo } from "../support/arbitraries.js";
import { example, inChunks, outcome, PAIRS } from "../support/files.js";
import { modelInput, modelOutput } from "../support/model.js";

test.each(PAIRS)("$name comes out byte for byte, with no format named", ({ path, output }) => {
  expect(solve(readFileSync(path)).output).toBe(output);
});

test.each(formats)("the sample of $name is the one in examples/", ({ name, sample }) => {
  expect(sample).toBe(example(`${name}.in`));
});

test.each(FORMATS)("%s agrees with a model that marks cell by cell", (format) => {
  holds(
    fc.property(casesOf[format], (games) => {
      const output = modelOutput[format](games);
      expect(solve(modelInput(format, games))).toEqual({
        output,
        format,
        cases: games.length,
        warnings: [],
        warningCount: 0,
      });
    }),
    400,
  );
});

test("the engine's lines give the published odds", () => {
  // Inclusion and exclusion over every set of lines: k given balls are all among n calls with chance n/75 · (n-1)/74 ···
  function wonBy(calls) {
    let chance = 0;
    for (let set = 1; set < 1 << LINES.length; set++) {
      const lines = LINES.filter((_, i) => set & (1 << i));
      const cells = new Set(lines.flatMap((line) => line.cells).filter((cell) => cell !== 12)).size;
      chance += (lines.length % 2 ? 1 : -1) * upTo(cells - 1, 0).reduce((all, i) => (all * (calls - i)) / (75 - i), 1);
    }
    return chance;
  }
  // Wizard of Odds
  expect([4, 10, 19].map((n) => (wonBy(n) - wonBy(n - 1)).toFixed(8))).toEqual([
    "0.00000329",
    "0.00033478",
    "0.00403869",
  ]);
  // Durango Bill
  expect([20, 25].map((n) => wonBy(n).toFixed(6))).toEqual(["0.022874", "0.063961"]);
});

describe("the rulings of patterns", () => {
  const card = (cells) => upTo(74, 50).map((number, cell) => cells[cell] ?? number);
  const all = (cells, value) => Object.fromEntries(cells.map((cell) => [cell, value]));
  const answer = (cells, calls) => solve(modelInput("patterns", [{ card: card(cells), calls }])).output;
  const heads = (output) => output.match(/#\d\n\d,\d/g).map((head) => head.replace("\n", " "));

  test("two patterns of one kind each get a header", () => {
    expect(heads(answer(all([...upTo(9, 5), ...upTo(19, 15)], 7), [7]))).toEqual(["#1 2,1", "#1 4,1"]);
  });

  test("the order is rows, columns, corners, main diagonal, anti-diagonal", () => {
    const [rows, columns] = [upTo(5).map((r) => `#1 ${r},1`), upTo(5).map((c) => `#2 1,${c}`)];
    expect(heads(answer(all(upTo(24, 0), 7), [7]))).toEqual([...rows, ...columns, "#3 1,1", "#4 1,1", "#4 1,5"]);
  });

  test("the anti-diagonal runs from 1,5 to 5,1", () => {
    expect(answer({}, [70, 66, 62, 58, 54])).toBe("BINGO #4\n1,5,54\n2,4,58\n3,3,62\n4,2,66\n5,1,70\n\n");
  });

  test("FREE cells win before any call, also with no calls", () => {
    const corners = "BINGO #3\n1,1,FREE\n1,5,FREE\n5,1,FREE\n5,5,FREE\n\n";
    expect(answer(all([0, 4, 20, 24], 0), [])).toBe(corners);
    expect(answer({ ...all([0, 4, 20, 24], 0), ...all([1, 2, 3], 7) }, [7])).toBe(corners);
  });

  test("a number in several cells marks them all", () => {
    expect(answer(all([0, 1, 2], 7), [53, 7, 54])).toBe("BINGO #1\n1,1,7\n1,2,7\n1,3,7\n1,4,53\n1,5,54\n\n");
  });

  test("a second call of a number does nothing, however many there are", () => {
    expect(answer({}, [50, 51, 52, ...Array(5000).fill(53)])).toBe("No BINGO on this card.\n\n");
    expect(heads(answer({}, [...Array(5000).fill(50), 51, 52, 53, 54]))).toEqual(["#1 1,1"]);
  });

  test("calls after the win are skipped up to the 0", () => {
    const games = [upTo(74, 50), []].map((calls) => ({ card: card({}), calls }));
    expect(solve(modelInput("patterns", games)).output).toMatch(/^BINGO #1\n(1,.*\n){5}\nNo BINGO on this card.\n\n$/);
  });

  test("06 is printed as 6", () => {
    expect(answer(all([0, 4, 20, 24], "06"), [6])).toBe("BINGO #3\n1,1,6\n1,5,6\n5,1,6\n5,5,6\n\n");
  });
});

test("in traditional the centre costs no call, corners do not win, and balls do not carry over", () => {
  const card = upTo(24, 0).map((cell) => (cell === 12 ? 0 : (cell % 5) * 15 + 1 + Math.floor(cell / 5)));
  const opening = (first) => ({ card, calls: [...new Set([...first, ...upTo(75)])] });
  const games = [opening([3, 18, 48, 63]), opening([1, 61, 5, 65])];
  expect(solve(modelInput("traditional", games)).output.match(/\d+/g)).toEqual(["4", "7"]);
});

test("a patterns card with all 75 balls called is not taken for a traditional game", () => {
  const input = modelInput("patterns", [{ card: upTo(25), calls: upTo(75) }]);
  const cardOnOneLine = input.replace(/(?<=[05])\n(?=\d+ )/g, " ");
  expect(cardOnOneLine.split("\n")[0]).toBe(upTo(25).join(" "));
  for (const text of [input, cardOnOneLine]) expect(solve(text)).toMatchObject({ format: "patterns", warningCount: 0 });
});

test("players prints 0 when nobody wins", () => {
  expect(solve(modelInput("players", [{ name: "honi", card: upTo(25), calls: [1, 2, 49, 50] }])).output).toBe("0\n");
});

describe("the library", () => {
  test.each(formats.flatMap(({ name, aliases }) => aliases.map((alias) => [alias, name])))(
    "knows %s as %s",
    (alias, name) => {
      expect(solve(example(`${name}.in`), { format: alias.toUpperCase() }).format).toBe(name);
    },
  );

  test("lists the formats when given an unknown one", () => {
    expect(() => solve("1", { format: "lotto" })).toThrow(UsageError);
    expect(() => solve("1", { format: "lotto" })).toThrow("traditional, patterns, players");
  });

  test("streams chunks that the consumer may keep", async () => {
    const stream = solveStream(inChunks(Buffer.from(example("patterns.in").repeat(2000)), 1000));
    const chunks = [];
    for await (const chunk of stream) chunks.push(chunk);
    expect(chunks.length).toBeGreaterThan(50);
    expect(Buffer.concat(chunks).toString()).toBe(example("patterns.out").repeat(2000));
    expect(stream.summary).toMatchObject({ format: "patterns", cases: 4000 });
  });

  const named = example("players.in").replace("lettri", "😀");
  const streamed = async (source) => (await buffer(solveStream(source))).toString();

  test.each([
    ["a string", () => named],
    ["a Buffer", () => Buffer.from(named)],
    ["an ArrayBuffer", () => new TextEncoder().encode(named).buffer],
    ["a DataView", () => new DataView(new TextEncoder().encode(`xx${named}`).buffer, 2)],
    ["strings that split an emoji", () => named.split("")],
  ])("takes %s, whole or streamed", async (_, source) => {
    const output = example("players.out").replace("lettri", "😀");
    expect(solve(source()).output).toBe(output);
    expect(await streamed(source())).toBe(output);
  });

  test("streams a Blob, and refuses what is no file", async () => {
    expect(await streamed(new Blob([example("players.in")]))).toBe(example("players.out"));
    for (const source of [undefined, 5, {}, [1, 2]]) {
      expect(() => solve(source)).toThrow(UsageError);
      await expect(streamed(source)).rejects.toThrow(UsageError);
    }
    expect(() => solve(new Blob([]))).toThrow("only solveStream");
  });

  test("keeps two interleaved streams apart", async () => {
    const inputs = [example("patterns.in"), example("patterns.in").replaceAll("21", "7")].map((text) =>
      text.repeat(300),
    );
    const outputs = await Promise.all(
      inputs.map(async (input) => {
        let output = "";
        for await (const chunk of solveStream(inChunks(Buffer.from(input), 77))) output += Buffer.from(chunk);
        return output;
      }),
    );
    expect(outputs).toEqual(inputs.map((input) => solve(input).output));
  });

  test("refuses an answer one byte over maxOutputBytes", () => {
    expect(outcome(example("traditional.in"), { maxOutputBytes: 33 }).cases).toBe(1);
    expect(outcome(example("traditional.in"), { maxOutputBytes: 32 }).error.code).toBe("too-large");
  });
});
