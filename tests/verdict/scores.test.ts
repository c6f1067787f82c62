// Layout and stray text cost no case, and a lost answer one.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inProject } from "../../infra/root.js";
import * as library from "../../lib/index.js";
import { upTo } from "../support/arbitraries.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example } from "../support/files.js";
import { modelCases, modelInput, modelOutput } from "../support/model.js";

const { hardTests, mark } = library;
/** Every case counts here. open-cases.test.ts has those that do not. */
const check = (input, output) => library.check(input, output, { withRulings: true });
const codes = ({ findings }) => findings.map(({ code }) => code);

const LAYOUTS = {
  "as it is": (text) => text,
  "double-spaced": (text) => text.replaceAll("\n", "\n\n"),
  "with CR line ends": (text) => text.replaceAll("\n", "\r"),
  "on one line": (text) => text.replaceAll("\n", " "),
  "with no newlines": (text) => text.replaceAll("\n", ""),
  "with a blank line above each header": (text) => text.replace(/(?<=[^\n]\n)BINGO/g, "\nBINGO"),
  "below a prompt": (text) => `Enter 5 numbers: \n${text}Press any key\n`,
  "among debugging lines": (text) => text.replace(/^(?=BINGO|No)/gm, "[1, 0, 1, 1, 0]\nchecking 7\n"),
  "in lower case": (text) => text.toLowerCase(),
};

describe.each(["traditional", "patterns"])("%s", (format) => {
  const input = hardTests(format)[0];
  const games = modelCases(format, input);
  const answers = games.map((game) => modelOutput[format]([game]));
  const spoilt = answers.with(40, answers[40].replace(/(?<=after |#)\d+/, "0"));

  test.each(Object.entries(LAYOUTS))("one wrong case costs one, %s", (_, layout) => {
    expect(check(modelInput(format, games.slice(0, 60)), layout(spoilt.slice(0, 60).join("")))).toMatchObject({
      casesRight: 59,
      firstWrong: { case: 41 },
    });
  });

  test.each([
    [[300], 1],
    [[100, 101, 102, 103, 104, 105], 6],
    [[60, 200, 201, 450], 4],
    [upTo(139, 100), 40],
  ])("losing the answers %j costs just those, beside a wrong one", (lost, cost) => {
    const result = check(input, spoilt.filter((_, i) => !lost.includes(i)).join(""));
    expect([result.casesRight, codes(result)]).toEqual([
      games.length - cost - 1,
      expect.arrayContaining(["missing-answer"]),
    ]);
  });

  test("an answer printed twice, or all of them, costs nothing", () => {
    for (const output of [answers.toSpliced(7, 0, answers[7]), [...answers, ...answers]]) {
      const result = check(input, output.join(""));
      expect([result.casesRight, result.firstWrong, codes(result)]).toEqual([games.length, null, ["too-long"]]);
    }
  });

  test.each(["rows-wrap-round", "anti-diagonal-off-by-one", "row-starts-at-1"])(
    "with the unlisted slip %s, the score is the true one",
    (slip) => {
      const some = games.slice(0, 200);
      const pieces = some.map((game) => CONTESTANTS[format](modelInput(format, [game]), slip));
      const right = pieces.filter((piece, i) => piece === answers[i]).length;
      for (const layout of ["as it is", "double-spaced", "below a prompt"])
        expect(check(modelInput(format, some), LAYOUTS[layout](pieces.join(""))).casesRight).toBe(right);
    },
  );
});

test.each([
  ["bare counts", (count) => `${count}\n`, ["wrong-text"]],
  ["another sentence", (count, i) => `Game ${i + 1}: won in ${count} calls\n`, ["extra-text", "wrong-text"]],
  ["a full stop", (count) => `BINGO after ${count} numbers announced.\n`, ["wrong-text"]],
])("traditional: %s cost no game", (_, line, found) => {
  const input = hardTests("traditional")[0];
  const result = check(input, CONTESTANTS.traditional(input).match(/\d+/g).map(line).join(""));
  expect([result.casesRight, result.firstWrong, codes(result)]).toEqual([result.cases, null, found]);
});

describe("players", () => {
  const input = hardTests("players")[0];
  const right = CONTESTANTS.players(input);
  test.each([
    ["a crash message", "Segmentation fault (core dumped)\n", 0, ["extra-text", "stops-early"]],
    ["a count alone", "17\n", 0, ["wrong-count"]],
    ["a last line of timing", `${right}Time: 0.01s\n`, 50, ["extra-text"]],
    ["a wrong count", right.replace(/\d+/, "49"), 50, ["wrong-count"]],
    ["labels", right.replace(/^\d+/, "Winners: $&").replace(/^[a-z]/gm, "Winner: $&"), 50, ["extra-text"]],
    ["capitals", right.toUpperCase(), 50, ["wrong-text"]],
  ])("%s blames no player", (_, output, casesRight, found) => {
    const result = check(input, output);
    expect([result.verdict, result.casesRight, result.firstWrong, result.causes, codes(result)]).toEqual([
      "wrong-answer",
      casesRight,
      null,
      [],
      found,
    ]);
  });
});

test("a Ctrl-Z at the end of an output is ignored", () => {
  expect(check(example("patterns.in"), `${example("patterns.out")}\x1a`).verdict).toBe("accepted");
});

test.each([
  ["a program", Buffer.from("\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", "latin1")],
  ["a zip", Buffer.from(`PK\x03\x04\0\0${example("traditional.out")}`)],
])("%s is not text, and scores nothing", (_, output) => {
  const result = check(example("traditional.in"), output);
  expect([result.casesRight, codes(result)]).toEqual([0, ["not-text"]]);
});

test.each(["BINGO after 14 numbers announced\n", "\n", "x"])(
  "an endless loop of %j is a wrong answer, and is not read to its end",
  (line) => {
    const chunk = Buffer.from(line.repeat(10_000));
    function* endless() {
      yield example("traditional.out");
      for (;;) yield chunk;
    }
    const result = check(example("traditional.in"), endless());
    expect([result.verdict, codes(result)[0]]).toEqual(["wrong-answer", "too-long"]);
    const { rows } = mark(
      example("traditional.in"),
      [endless(), example("traditional.out")].map((content) => ({ name: "a", content })),
    );
    expect(rows.map(({ verdict }) => verdict)).toEqual(["wrong-answer", "accepted"]);
  },
);

const OUTPUTS = inProject("tests/outputs");
test.each([
  ["traditional-prompt", { casesRight: 8, findings: [{ code: "extra-text", line: 1 }] }],
  ["traditional-answer-lost", { casesRight: 7, firstWrong: { case: 3, found: "" } }],
  ["traditional-stops-early", { casesRight: 5, findings: [{ code: "stops-early" }] }],
  ["traditional-case-labels", { casesRight: 8, findings: [{ code: "extra-text" }] }],
  ["traditional-full-stop", { casesRight: 8, findings: [{ code: "wrong-text" }] }],
  ["traditional-marks-kept", { causes: [{ id: "state-not-reset" }], firstWrong: { inputCases: 2 } }],
  ["traditional-balls-unread", { causes: [{ id: "calls-left-unread" }], firstWrong: { inputCases: 2 } }],
  ["patterns-double-spaced", { casesRight: 9, firstWrong: { case: 10 } }],
  ["patterns-two-mistakes", { causes: [{ id: "no-corners" }, { id: "zero-for-free" }] }],
  ["players-crash-message", { casesRight: 0, firstWrong: null }],
  ["players-time-line", { casesRight: 8, firstWrong: null, findings: [{ code: "extra-text", line: 3 }] }],
  ["players-count-of-all", { firstWrong: null, findings: [{ code: "wrong-count" }] }],
])("%s", (name, expected) => {
  const read = (file) => readFileSync(`${OUTPUTS}/${file}`);
  expect(check(read(`${name.split("-")[0]}.in`), read(`${name}.out`))).toMatchObject({
    verdict: "wrong-answer",
    ...expected,
  });
});

describe("what was once misjudged", () => {
  const checked = (name) => {
    const read = (file) => readFileSync(inProject(`tests/misjudged/${file}`));
    return check(read(`${name.split("-")[0]}.in`), read(`${name}.out`));
  };

  test("a lost last answer shifts nothing, and hides no cause", () => {
    expect(checked("traditional-one-low-last-lost")).toMatchObject({
      casesRight: 0,
      firstWrong: { case: 1, found: "BINGO after 45 numbers announced\n" },
      causes: [{ id: "count-one-too-low" }],
      findings: [{ code: "stops-early", message: expect.stringContaining("game 39 of 40") }],
    });
  });

  test.each([
    ["traditional", (answer) => answer.replace(/\d+/, (count) => Number(count) + 100 * (count % 2) - 1)],
    ["patterns", () => "No BINGO on this card.\n\n"],
  ])("in %s, wrong answers that end early stay with their cases when no cause is known", (format, spoil) => {
    const input = hardTests(format)[0];
    const answers = modelCases(format, input).map((game) => modelOutput[format]([game]));
    const given = answers.map(spoil).slice(0, -30);
    const result = check(input, given.join(""));
    expect(result.casesRight).toBe(given.filter((answer, i) => answer === answers[i]).length);
    expect(codes(result)).not.toContain("missing-answer");
  });

  test("a word in place of a count is quoted, and no wording is advised", () => {
    const result = checked("traditional-none");
    expect(result.casesRight).toBe(30);
    expect(result.findings[0].message).toBe('Line 2 has "None" where a number belongs. 9 more lines do the same.');
  });

  test("a blank line after 0 is only a blank line", () => {
    const result = checked("nobody-blank-line");
    expect(result).toMatchObject({ verdict: "presentation-error", causes: [], alternatives: [] });
    expect(codes(result)).toEqual(["white-space"]);
  });

  test("a stray byte spoils no name", () => {
    expect(checked("accent-stray-byte")).toMatchObject({
      casesRight: 3,
      causes: [],
      findings: [{ code: "extra-text" }],
    });
  });

  test("0 on the sample has no cause", () => {
    expect(checked("players-zero")).toMatchObject({ verdict: "wrong-answer", causes: [], alternatives: [] });
  });
});
