import { expect, test } from "vitest";
import { feedbackFor, generate, gradebookCsv, markClass } from "../../lib/index.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example } from "../support/files.js";
import { zip } from "../support/zips.js";

const entries = (files) => Object.entries(files).map(([name, content]) => ({ name, content }));
const [input, right] = [example("players.in"), example("players.out")];
const SET = entries({ "cases/04-row-4.in": input, "cases/4.in": input, "cases/04-row-4.out": right });

/** Each student as "name: the first letter of each verdict", and the files that match nothing. */
async function marks(files, set = SET) {
  const { students, unmatched } = await markClass(set, entries(files));
  return [
    ...students.map(({ name, results }) => `${name}: ${results.map(({ verdict }) => verdict).join(" ")}`),
    ...unmatched,
  ];
}
const all = (...names) => Object.fromEntries(names.map((name) => [name, right]));

test("a student is a folder or a zip, also a zip in a folder, under a folder for all", async () => {
  const work = await zip(all("hw/outputs/04-row-4.out.txt", "hw/outputs/4.OUT", "__MACOSX/hw/._4.out"));
  expect(
    await marks({
      ...all("c/Zoë A_7_assignsubmission_file/04-row-4.OUT", "c/al/4.txt", "c/al/4.in", "c/al/main.cpp"),
      "c/bo.zip": work,
      "c/cy/hw.zip": work,
    }),
  ).toEqual([
    "al: missing accepted",
    "bo: accepted accepted",
    "cy: accepted accepted",
    "Zoë A_7_assignsubmission_file: accepted missing",
    "c/al/4.in",
    "c/al/main.cpp",
  ]);
});

test("in a flat folder a student is what comes before the test's name, whatever Canvas numbers the upload", async () => {
  expect(await marks(all("al_04-row-4.out", "al_4.out", "bo-4.out", "stray.out"))).toEqual([
    "al: accepted accepted",
    "bo: missing accepted",
    "stray.out",
  ]);
  expect(await marks(all("doejane_12_901_04-row-4-1.out", "doejane_LATE_12_902_4.out", "roe_13_903_main.cpp"))).toEqual(
    ["doejane_12: accepted accepted", "roe_13: missing missing", "roe_13_903_main.cpp"],
  );
});

test("one student's own folders are not taken for students", async () => {
  expect(await marks(all("al/outputs/4.out", "al/outputs/04-row-4.out"))).toEqual(["al: accepted accepted"]);
  const kattis = entries({ "data/sample/1.in": input, "data/secret/1.in": input });
  expect(await marks(all("al/sample/1.out", "al/secret/1.out", "al/1.out"), kattis)).toEqual([
    "al: accepted accepted",
    "al/1.out",
  ]);
});

test("with one input, a file needs no test's name", async () => {
  expect(
    await marks(
      { "al.out": right, "bo.txt": "0\n", "cy/result.txt": right, "di/a.out": right, "di/b.out": right },
      input,
    ),
  ).toEqual(["al: accepted", "bo: wrong-answer", "cy: accepted", "di: ambiguous"]);
});

test("a doubled, unreadable, endless or non-text file is shown as such, and stops nothing", async () => {
  const from = (next) => ({ [Symbol.iterator]: () => ({ next }) });
  const flood = Buffer.from("x\n".repeat(50_000));
  expect(
    await marks({
      ...all("al/4.out", "al/old/4.out"),
      "al/04-row-4.out": from(() => {
        throw new Error("disk fault");
      }),
      "bo/4.out": from(() => ({ value: flood })),
      "bo/04-row-4.out": "%PDF-1.7",
      "cy/work.zip": "PK\x03\x04 cut short",
    }),
  ).toEqual(["al: unreadable ambiguous", "bo: not-text output-limit", "cy: unreadable unreadable", "cy/work.zip"]);
});

test("the causes come from all of a student's outputs, and the feedback has an input that fails", async () => {
  const suite = generate("players");
  const slips = "no-row-4 nothing-when-nobody-wins";
  const book = await markClass(
    await zip({ ...Object.fromEntries(suite.map(({ name, input }) => [`${name}.in`, input])), "bad.in": "1 2" }),
    await zip(
      Object.fromEntries(suite.map(({ name, input }) => [`@al/${name}.out`, CONTESTANTS.players(input, slips)])),
    ),
  );
  expect(book.rejected).toMatchObject([{ name: "bad.in" }]);
  expect(gradebookCsv(book).split("\n")[1]).toMatch(/^'@al,\d+,35,accepted,.*,no-row-4 nothing-when-nobody-wins$/);
  const [student] = book.students;
  expect(feedbackFor(student)).toMatch(/Wrong answer: 04-row-4.*no-row-4: .*an input of its own/s);
  expect(CONTESTANTS.players(student.firstWrong.input, slips)).not.toBe(CONTESTANTS.players(student.firstWrong.input));
});

test("a set that mixes problems is refused", async () => {
  await expect(markClass(entries({ "a.in": input, "b.in": example("patterns.in") }), [])).rejects.toThrow(
    "mixes problems",
  );
});
