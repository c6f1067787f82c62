// Whatever a diagnosis says must be true of the output that it describes.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, formats, hardTest, solve } from "../../lib/index.js";
import { Random } from "../../lib/problems/common/random.js";
import { describeDiagnosis } from "../../lib/report/report.js";
import { FORMATS, holds, upTo } from "../support/arbitraries.js";
import { LINE_SHAPES, modelCases, modelInput, modelOutput, SHAPES } from "../support/model.js";

const GAMES = Object.fromEntries(FORMATS.map((format) => [format, modelCases(format, hardTest(format))]));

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

const numbersIn = (text) => text.match(/\d+/g)?.map(Number) ?? [];
const STARTS_ANSWER = { traditional: /bingo after/gi, patterns: /\n\n/g };

/** For each kind of sentence, what must be so. */
const CLAIMS = [
  [/^Line (\d+) says "([^"…]*)/, ({ lines }, line, text) => expect(lines[line - 1]).toContain(text)],
  [/^Line (\d+) has "(.*)" where/, ({ lines }, line, word) => expect(lines[line - 1]).toContain(word)],
  [
    /^Line \d+ says "Type it:", which is no part of any answer\.(?: (\d+) more)?/,
    ({ lines }, more = 0) => {
      // A list of winners has one count, so a second is stray too.
      const counts = lines.filter((line) => /^ ?\d+$/.test(line)).length;
      expect(Number(more) + 1).toBe(lines.filter((line) => /type it/i.test(line)).length + Math.max(counts - 1, 0));
    },
  ],
  [/^The output holds no answer/, ({ output }) => expect(output).not.toMatch(/bingo|^\s*\d+$/im)],
  [
    /^The answers are right up to \w+ (\d+) of (\d+)/,
    ({ answers, said }, last, all) => {
      expect(Number(all)).toBe(answers.length);
      for (const answer of answers.slice(0, last)) expect(said(answer)).toBe(true);
    },
  ],
  [
    /and then stop|no answer\.$/,
    ({ made }) => expect(made).toEqual(expect.arrayContaining([expect.stringMatching(/lose|stop/)])),
  ],
  [
    /^The output has (\d+) answers for (\d+)/,
    ({ output, format, answers }, given, cases) => {
      expect(Number(given)).toBe(output.match(STARTS_ANSWER[format]).length);
      expect(Number(cases)).toBe(answers.length);
    },
  ],
  [/on line (\d+) is left over/, ({ lines }, line) => expect(lines[line - 1]).toMatch(/bingo/i)],
  [
    /^Line (\d+) says (\d+), but (\d+) name/,
    ({ lines }, line, count, names) => {
      expect(lines[line - 1].trim()).toBe(count);
      expect(lines.filter((text) => /^ ?[a-z]+$/.test(text)).length).toBe(Number(names));
    },
  ],
  [
    /^Listed more than once: "(\w+)"/,
    ({ lines }, name) => expect(lines.filter((line) => line.trim() === name).length).toBeGreaterThan(1),
  ],
  [
    /^(?:Game|Case|Player)s? ([\d, and]+) (?:is|are) wrong/,
    ({ result }, list) => expect(numbersIn(list).length).toBeLessThanOrEqual(result.cases - result.casesRight),
  ],
];

describe.each(FORMATS)("%s", (format) => {
  test("every finding is true of a damaged output, and the first wrong case is quoted from it", () => {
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
          const result = check(input, output);
          const said = (answer) =>
            output.replace(/\s/g, "").toLowerCase().includes(answer.replace(/\s/g, "").toLowerCase());
          const context = {
            format,
            output,
            answers,
            result,
            said,
            lines: output.split("\n"),
            made: damage.map(([name]) => name),
          };
          for (const { message } of result.findings) {
            for (const [pattern, verify] of CLAIMS.filter(([pattern]) => pattern.test(message))) {
              seen.add(pattern);
              verify(context, ...pattern.exec(message).slice(1));
            }
          }
          if (result.firstWrong) expect(output).toContain(result.firstWrong.found.split("\n")[0]);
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
