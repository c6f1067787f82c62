// Whatever a diagnosis says must be true of the output that it describes.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, formats, hardTests, solve } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { describeDiagnosis } from "../../lib/report/report.js";
import { judge } from "../../lib/verdict/judge.js";
import { textFacts } from "../../lib/verdict/parse.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { FORMATS, holds, upTo } from "../support/arbitraries.js";
import { LINE_SHAPES, modelCases, modelInput, modelOutput, SHAPES } from "../support/model.js";

const GAMES = Object.fromEntries(FORMATS.map((format) => [format, modelCases(format, hardTests(format)[0])]));

/** Each changes a list of answers at one place. */
const DAMAGE = {
  lose: (answers, i) => answers.toSpliced(i, 1),
  repeat: (answers, i) => answers.toSpliced(i, 0, answers[i]),
  stop: (answers, i) => answers.slice(0, i),
  prompt: (answers, i) => answers.with(i, `Type it:\n${answers[i]}`),
  lower: (answers, i) => answers.with(i, answers[i].toLowerCase()),
  indent: (answers, i) => answers.with(i, ` ${answers[i]}`),
  miscount: (answers, i) => answers.with(i, answers[i].replace(/\d+/, "0")),
  none: (answers, i) => answers.with(i, answers[i].replace(/(?<=after )\d+/, "None")),
};

const STARTS_ANSWER = { traditional: /bingo after/gi, patterns: /\n\n/g };
const quotesItsLine = ({ line, text }, { lines }) => expect(lines[line - 1]).toContain(text);
const wasLost = (_, { made }) => expect(made.join()).toMatch(/lose|stop/);

/** For each kind of fact, what must be so. */
const CLAIMS = {
  labelled: quotesItsLine,
  misworded: quotesItsLine,
  spaced: quotesItsLine,
  "not-a-number": quotesItsLine,
  skipped: wasLost,
  "stray-text"({ line, text, count }, { lines }) {
    // A list of winners has one count, so a second is stray too.
    const spareCounts = Math.max(lines.filter((one) => /^ ?\d+$/.test(one)).length - 1, 0);
    expect(lines[line - 1]).toBe(text);
    expect(count).toBe(lines.filter((one) => /type it/i.test(one)).length + spareCounts);
  },
  "no-answer": (_, { output }) => expect(output).not.toMatch(/bingo|^\s*\d+$/im),
  "stops-early"(fact, context) {
    const plain = (text) => text.replace(/\s/g, "").toLowerCase();
    wasLost(fact, context);
    expect(fact.cases).toBe(context.answers.length);
    for (const answer of context.answers.slice(0, fact.isRightSoFar ? fact.answered : 0))
      expect(plain(context.output)).toContain(plain(answer));
  },
  "extra-answers"({ line, answers, cases }, { lines, output, format }) {
    expect(lines[line - 1]).toMatch(/bingo/i);
    if (answers > cases) expect(answers).toBe(output.match(STARTS_ANSWER[format]).length);
  },
  "no-count": (_, { lines }) => expect(lines[0]).not.toMatch(/^ ?\d+$/),
  "wrong-count"({ line, says, names }, { lines }) {
    expect(Number(lines[line - 1])).toBe(says);
    expect(lines.filter((text) => /^ ?[a-z]+$/.test(text))).toHaveLength(names);
  },
  "listed-twice": ({ names: [name] }, { lines }) =>
    expect(lines.filter((line) => line.trim() === name).length).toBeGreaterThan(1),
};

describe.each(FORMATS)("%s", (format) => {
  test("every fact is true of a damaged output, and a wrong case is quoted from it", () => {
    const damages = fc.array(fc.tuple(fc.constantFrom(...Object.keys(DAMAGE)), fc.nat()), {
      minLength: 1,
      maxLength: 2,
    });
    const seen = new Set();
    holds(
      fc.property(
        fc.shuffledSubarray(GAMES[format].slice(0, 120), { minLength: 1, maxLength: 12 }),
        damages,
        (games, damage) => {
          const input = modelInput(format, games);
          const answers =
            format === "players"
              ? solve(input).output.match(/.*\n/g)
              : games.map((game) => modelOutput[format]([game]));
          const output = damage
            .reduce((so, [name, at]) => (so.length > 0 ? DAMAGE[name](so, at % so.length) : so), answers)
            .join("");
          const aligned = judge(new SolvedInput(input), { output }).output;
          if (aligned.verdict !== "wrong-answer") return;
          const context = { format, output, answers, lines: output.split("\n"), made: damage.map(([name]) => name) };
          for (const fact of [...textFacts(aligned), ...aligned.facts]) {
            seen.add(fact.kind);
            CLAIMS[fact.kind](fact, context);
          }
          for (const index of aligned.wrong) expect(output).toContain(aligned.textFor(index).split("\n")[0]);
        },
      ),
      80,
    );
    expect(seen.size).toBeGreaterThanOrEqual(4);
  });

  test("fewer than 1 in 100 arbitrary answers to a small input get a certain cause", () => {
    const random = new Random(Number(process.env.FUZZ_SEED ?? 593));
    const shapes = format === "patterns" ? SHAPES : LINE_SHAPES;
    const guess = {
      traditional: (right) =>
        right.replace(
          /\d+/,
          (count) => [random.between(0, 75), Number(count) + random.between(-3, 3)][random.between(0, 1)],
        ),
      patterns: (_, game) =>
        modelOutput.patterns([{ ...game, calls: game.card }], random.some(shapes, random.between(0, 1))),
      players: (_, { name }) => (random.between(0, 1) ? `${name}\n` : ""),
    }[format];
    const runs = Number(process.env.FUZZ_RUNS ?? 110);
    const certain = upTo(runs).filter((run) => {
      const sample = formats.find(({ name }) => name === format).sample;
      const games = run % 4 === 0 ? modelCases(format, sample) : random.some(GAMES[format], random.between(1, 6));
      const own = games.map((game) => {
        const right = modelOutput[format]([game]);
        return format === "players" || random.between(0, 2) > 0 ? guess(right, game) : right;
      });
      const count = format === "players" ? `${own.filter(Boolean).length}\n` : "";
      const result = check(modelInput(format, games), count + own.join(""));
      return result.certain && result.causes.length + result.alternatives.length > 0;
    });
    if (process.env.FUZZ_RUNS) console.log(format, `${certain.length} of ${runs} certain`);
    expect(certain.length).toBeLessThan(runs / 100);
  });
});

test("a cause that one game cannot prove may be so, and the hard test file is offered", () => {
  const result = check(formats[0].sample, "BINGO after 13 numbers announced\n");
  expect(result).toMatchObject({ certain: false, causes: [{ id: "count-one-too-low" }] });
  expect(describeDiagnosis(result).join("")).toMatch(/^The cause may be:\n.*\n.*hard test file/);
});

test("a mistake that shows in the output needs no more proof", () => {
  const { sample } = formats[1];
  expect(check(sample, solve(sample).output.replace("FREE", "0"))).toMatchObject({
    certain: true,
    causes: [{ id: "zero-for-free" }],
  });
});

test.each([
  [
    0,
    "BINGO after 3 numbers announced\n",
    /^Game 1 should win with .*, at call 14, .*; but the answer is 3, when only/,
  ],
  [1, solve(formats[1].sample).output.replace(/,\d+\n/, ",77\n"), /^Case 1 .* has "3,1,77" where "3,1,\d+" belongs/],
])("a wrong answer that nothing accounts for is set beside its card (%i)", (format, output, sentence) => {
  expect(check(formats[format].sample, output).findings).toMatchObject([
    { code: "failing-case", message: expect.stringMatching(sentence) },
  ]);
});
