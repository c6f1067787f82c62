import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outputOf } from "../../lib/engine/program.js";
import { check, hardTests, InputError } from "../../lib/index.js";
import { PROBLEMS } from "../../lib/problems/catalogue.js";
import { readAll } from "../../lib/verdict/cases.js";
import { summaryIfRight } from "../../lib/verdict/stream.js";
import { casesOf, FORMATS, holds } from "../support/arbitraries.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example, inChunks, utf16 } from "../support/files.js";
import { modelCases, modelInput, modelOutput } from "../support/model.js";

const ids = ({ causes, alternatives }) => [...causes, ...alternatives.flat()].map(({ id }) => id);

describe.each(FORMATS)("%s", (format) => {
  const hard = hardTests(format)[0];
  const program = CONTESTANTS[format];

  test("the judge's rules, unchanged, are the solver's", () => {
    holds(
      fc.property(casesOf[format], (games) => {
        const { cases, output } = readAll(modelInput(format, games), {});
        expect(cases).toEqual(games);
        expect(outputOf(PROBLEMS[format].program, cases)).toBe(output);
      }),
    );
  });

  test("a right program is accepted, whatever its encoding and line ends", () => {
    const output = program(hard);
    for (const saved of [output, `\ufeff${output}`, utf16(output.replaceAll("\n", "\r\n"))]) {
      expect(check(hard, saved)).toMatchObject({ verdict: "accepted", firstWrong: null, causes: [] });
    }
  });

  test("an empty or binary output is a wrong answer", () => {
    expect(check(hard, "")).toMatchObject({ verdict: "wrong-answer", casesRight: 0 });
    expect(check(hard, Buffer.from([0, 0, 0, 255])).verdict).toBe("wrong-answer");
  });
});

describe("cases stay aligned in patterns", () => {
  const games = modelCases("patterns", hardTests("patterns")[0]).slice(0, 400);
  const input = modelInput("patterns", games);
  const answers = games.map((game) => modelOutput.patterns([game]));

  test.each(["no-columns", "only-first-pattern", "subscripts-from-zero", "judged-after-all-calls"])(
    "under %s, with or without blank lines",
    (bug) => {
      const pieces = games.map((game) => CONTESTANTS.patterns(modelInput("patterns", [game]), bug));
      const right = pieces.map((piece, i) => piece === answers[i]);
      const expected = { casesRight: right.filter(Boolean).length, firstWrong: { case: right.indexOf(false) + 1 } };
      expect(check(input, pieces.join(""))).toMatchObject(expected);
      expect(check(input, pieces.join("").replace("\n\n", "\n"))).toMatchObject(expected);

      const packed = check(input, pieces.join("").replaceAll("\n\n", "\n"));
      expect(ids(packed)).toContain(bug);
      expect(packed.casesRight).toBe(expected.casesRight);
    },
  );

  test("when a case is left out", () => {
    expect(check(input, answers.toSpliced(7, 1).join(""))).toMatchObject({ casesRight: games.length - 1 });
  });

  test("when the output stops early or runs on", () => {
    expect(check(input, answers.slice(0, 9).join(""))).toMatchObject({
      casesRight: 9,
      firstWrong: { case: 10, found: "" },
    });
    expect(check(input, `${answers.join("")}done\n`)).toMatchObject({ casesRight: games.length, firstWrong: null });
  });
});

test("a presentation error gives the line that differs", () => {
  expect(check(example("players.in"), example("players.out").replace("lettri", "lettri "))).toMatchObject({
    verdict: "presentation-error",
    casesRight: 3,
    difference: { line: 4, expected: "lettri\n", found: "lettri \n" },
    causes: [],
  });
});

test("every mistake that gives the output is listed as an alternative", () => {
  const result = check(example("patterns.in"), "No BINGO on this card.\n\n".repeat(2));
  expect(result).toMatchObject({ casesRight: 1, firstWrong: { case: 1, found: "No BINGO on this card.\n\n" } });
  expect(ids(result)).toEqual(["no-rows", "no-row-3", "free-cells-unmarked"]);
  expect(result.causes).toEqual([]);
  expect(ids(check(example("players.in"), "2\nbabylasagna\nnataliebalmix\n"))).toEqual([
    "no-anti-diagonal",
    "no-diagonals",
  ]);
});

test.each([
  ["a missing winner", "2\nbabylasagna\nlettri\n", 2, { case: 2, expected: "nataliebalmix\n", found: "" }],
  ["a wrong order", "3\nbabylasagna\nlettri\nnataliebalmix\n", 1, { case: 2, found: "lettri\n" }],
  ["a wrong count", "4\nbabylasagna\nnataliebalmix\nlettri\n", 3, null],
  ["a stranger", "3\nbabylasagna\nnataliebalmix\nlettri\nbob\n", 3, null],
])("players: %s", (_, output, casesRight, firstWrong) => {
  expect(check(example("players.in"), output)).toMatchObject({ casesRight, firstWrong });
});

describe("a right output, read in step with the solver", () => {
  const input = hardTests("players")[0];
  const right = CONTESTANTS.players(input);
  const verdictOn = (text, size) => check([input], [...inChunks(Buffer.from(text), size)]).verdict;

  test.each([1, 2, 7, 10_000])("is known in chunks of %i bytes, and nothing else is taken for it", (size) => {
    expect(summaryIfRight(input, inChunks(Buffer.from(right.replaceAll("\n", "\r\n")), size), {})?.cases).toBe(50);
    expect(verdictOn(`${right}\r`, size)).toBe("presentation-error");
    expect(verdictOn(right.slice(0, -1), size)).toBe("presentation-error");
    expect(verdictOn(`${right}x`, size)).toBe("wrong-answer");
    expect(verdictOn(right.replace(/.\n$/, "?\n"), size)).toBe("wrong-answer");
  });
});

test("with no cause known, the input that is given back is the one that was checked", () => {
  const input = modelInput("traditional", modelCases("traditional", hardTests("traditional")[0]).slice(0, 3));
  const { firstWrong } = check(input, CONTESTANTS.traditional(input).replace(/\d+/, "70"));
  expect(firstWrong).toMatchObject({ input, inputCases: 3, isWholeInput: true });
  expect(firstWrong.why).toContain("claims its win at call 70");
});

test("a bad input is an error, not a verdict", () => {
  expect(() => check("1\n2 3\n", "")).toThrow(InputError);
});
