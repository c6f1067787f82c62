// Marks, causes and feedback for a class that hands in outputs.

import { describe, expect, test } from "vitest";
import { causeIds, commonestCauses } from "../../lib/classes/summary.js";
import { feedbackFiles, feedbackFor, gradebookCsv, markClass } from "../../lib/index.js";
import { byName } from "../../lib/sets/set.js";
import { entries, INPUT, OPEN, onSuite, RIGHT, rightAs, SET } from "../support/classes.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example } from "../support/files.js";
import { patched, zip } from "../support/zips.js";

const verdictsOf = ({ results }) => results.map(({ verdict }) => verdict);

test("an unreadable, endless or non-text file is shown as such, and stops nothing", async () => {
  const from = (next) => ({ [Symbol.iterator]: () => ({ next }) });
  const flood = Buffer.from("x\n".repeat(50_000));
  const book = await markClass(
    SET,
    entries({
      "al/1.out": from(() => {
        throw new Error("disk fault");
      }),
      "al/3.out": RIGHT,
      "bo/1.out": "%PDF-1.7",
      "bo/3.out": from(() => ({ value: flood })),
      "cy/work.zip": "PK\x03\x04 cut short",
      "di/work.7z": "7z",
    }),
  );
  expect(book.students.map(verdictsOf)).toEqual([
    ["unreadable", "accepted"],
    ["not-text", "wrong-answer"],
    ["unreadable", "unreadable"],
    ["unreadable", "unreadable"],
  ]);
  expect(book.students.map(({ held }) => held)).toEqual([
    "1.out cannot be read: disk fault",
    "1.out is not plain text",
    expect.stringMatching(/^work.zip cannot be opened: the zip is damaged/),
    "work.7z cannot be opened: it is no zip",
  ]);
});

describe("open cases", () => {
  const set = entries({ "fair.in": example("patterns.in"), "open.in": OPEN });
  const group = entries({ "al/fair.out": example("patterns.out"), "al/open.out": "No BINGO on this card.\n\n" });

  test("a test with only those gets no mark, and its departures are told", async () => {
    const book = await markClass(set, group);
    expect(book).toMatchObject({ tests: ["fair"], uncounted: ["open"], unmatched: [] });
    expect(book.students).toMatchObject([
      { passed: 1, held: null, departures: [{ test: "open", cases: [1], ruling: "win-before-calls" }] },
    ]);
    expect(feedbackFor(book.students[0])).toMatch(/^al: 1 of 1 tests passed.*leaves open/s);
  });

  test("with our rulings it counts", async () => {
    const { students } = await markClass(set, group, { withRulings: true });
    expect(verdictsOf(students[0])).toEqual(["accepted", "wrong-answer"]);
    expect(feedbackFor(students[0])).not.toContain("costs nothing");
  });

  test("a set in which no test counts is an error that names the option", async () => {
    await expect(markClass(OPEN, group)).rejects.toThrow("withRulings");
  });
});

test("the warnings of the tests are kept", async () => {
  const set = entries({ "a.in": example("traditional.in").replace(/^10 /m, "74 ") });
  const { warnings } = await markClass(set, entries({ "al.out": example("traditional.out") }));
  expect(warnings[0]).toMatch(/^a\.in, line 2: /);
});

describe("causes", () => {
  test("they come from all of a student's outputs, and the feedback has an input that fails", async () => {
    const slips = "no-row-4 nothing-when-nobody-wins";
    const book = await onSuite("players", { "@al": ({ input }) => CONTESTANTS.players(input, slips) });
    expect(gradebookCsv(book).split("\n")[1]).toMatch(/^'@al,\d+,\d+,accepted,.*,no-row-4 nothing-when-nobody-wins,,$/);
    const [student] = book.students;
    expect(feedbackFor(student)).toMatch(/Wrong answer: 04-row-4.*Received: 00-sample.out.*no-row-4: /s);
    expect(CONTESTANTS.players(student.firstWrong.input, slips)).not.toBe(
      CONTESTANTS.players(student.firstWrong.input),
    );
  });

  test("students whose outputs differ but are as long each get their own diagnosis", async () => {
    const saying = (count) => example("traditional.out").replace("14", count);
    const { students } = await markClass(
      example("traditional.in"),
      entries({ "al.out": saying(13), "bo.out": saying(15) }),
    );
    expect(students[0].firstWrong.found).toContain("13");
    expect(students[1].firstWrong.found).toContain("15");
  });

  test("one who fails on a prompt has its finding in the column", async () => {
    const { students } = await onSuite("traditional", { al: ({ output }) => `Enter the games:\n${output}` });
    expect(causeIds(students[0])).toContain("extra-text");
  });

  test("a cause that is not certain is left out of the column", () => {
    const diagnosis = { causes: [{ id: "no-rows" }], alternatives: [], findings: [{ code: "wrong-text" }] };
    expect(causeIds({ ...diagnosis, certain: true })).toBe("no-rows");
    expect(causeIds({ ...diagnosis, certain: false })).toBe("wrong-text");
  });

  test("a cause that is not certain is not among the commonest", () => {
    const student = (id, certain) => ({ causes: [{ id }], certain });
    const students = [student("a", true), student("b", true), student("b", true), student("c", false)];
    expect(commonestCauses({ students })).toEqual([
      { id: "b", students: 2 },
      { id: "a", students: 1 },
    ]);
  });
});

test("an encrypted zip is said to be so", async () => {
  const encrypted = patched(await zip(rightAs("al/1.out")), (header) => header.writeUInt16LE(1, 8));
  await expect(markClass(SET, encrypted)).rejects.toThrow("encrypted");
});

test("a student's zip of over 64 MiB is not opened", async () => {
  const padded = [Buffer.alloc(64 * 2 ** 20), await zip(rightAs("1.out", "3.out"))];
  const { students } = await markClass(SET, entries({ "al.zip": padded, ...rightAs("bo/1.out") }));
  expect(students[0].held).toContain(`more than ${64 * 2 ** 20} bytes`);
});

test("a bad input is left out, and a set that mixes problems is refused", async () => {
  const book = await markClass([...SET, { name: "cases/bad.in", content: "1 2" }], entries(rightAs("al/1.out")));
  expect(book.rejected).toMatchObject([{ name: "cases/bad.in" }]);
  await expect(markClass(entries({ "a.in": INPUT, "b.in": example("patterns.in") }), [])).rejects.toThrow(
    "mixes problems",
  );
});

test.each([
  ["unpacked", 1],
  ["testBytes", 1],
  ["outputBytes", 1],
  ["marks", 1],
  ["files", 2],
  ["milliseconds", -1],
])("the error for the limit %s names it", async (limit, value) => {
  const limits = { [limit]: value };
  await expect(
    markClass(SET, await zip({ "al.zip": await zip(rightAs("1.out", "2.out")), ...rightAs("bo/1.out") }), { limits }),
  ).rejects.toMatchObject({
    code: "too-large",
    limit,
  });
});

test.each(["3-1.out.txt", "3-3f2504e0-4f89-41d3-9a0c-0305e82c3301.out"])("Canvas's %s is for test 3", async (name) => {
  const { students } = await markClass(SET, entries(rightAs(`al_1_10_${name}`)));
  expect(students[0].results.map(({ verdict }) => verdict)).toEqual(["missing", "accepted"]);
});

test("the names of a class are bounded in all, as each file of a zip repeats the zip's", async () => {
  const inner = await zip(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${index}.out`, ""])));
  const work = entries({ [`${"a".repeat(2 ** 20)}.zip`]: inner });
  await expect(markClass(SET, work)).rejects.toThrow("names are too long");
});

test("sorting names can be stopped, and puts 2 before 10", () => {
  const files = entries({ a10: "", a02: "", "a.": "", a_: "", a9: "" });
  expect(byName(files).map(({ name }) => name)).toEqual(["a.", "a02", "a9", "a10", "a_"]);
  expect(() => byName(files, () => expect.unreachable("late"))).toThrow("late");
});

test.each([
  ["Ana_B_7_assignsubmission_file/1.out", "Ana B_7_assignsubmission_file/feedback.txt"],
  ["Ana_7_assignsubmission_file_/1.out", "Ana_7_assignsubmission_file_/feedback.txt"],
  ["Ana_7_assignsubmission_file_1.out", "Ana_7_assignsubmission_file_/feedback.txt"],
  ["doejane_LATE_12_901_1.out", "doejane_12_901_feedback.txt"],
  ["2025_12_901_1.out", "student2025_12_901_feedback.txt"],
  ["LATE_anon_aB3xZ_901_1.out", "anon_aB3xZ_901_feedback.txt"],
  ["con/1.out", "_con.txt"],
])("the feedback on %s goes back as %s", async (received, name) => {
  const book = await markClass(SET, entries(rightAs(received)));
  expect(feedbackFiles(book)).toEqual([{ name, text: expect.stringContaining("1 of 2 tests passed") }]);
});
