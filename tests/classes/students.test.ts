// Who handed in what.
import { describe, expect, test } from "vitest";
import { markClass } from "../../lib/index.js";
import { entries, INPUT, RIGHT, rightAs, SET } from "../support/classes.js";
import { renamed, zip } from "../support/zips.js";

const bookOf = (files, set = SET) => markClass(set, entries(files));

/** Each student's verdicts, by the name of their row. */
async function marks(files, set) {
  const { students } = await bookOf(files, set);
  return Object.fromEntries(
    students.map(({ name, results }) => [name, results.map(({ verdict }) => verdict).join(" ")]),
  );
}

const BOTH = "accepted accepted";
const both = (prefix) => rightAs(`${prefix}1.out`, `${prefix}3.out`);

describe("Moodle", () => {
  test("a student is an id, at any depth, whatever the plugins and the files beside them", async () => {
    const book = await bookOf({
      "term/HW/Ana B_7_assignsubmission_file/hw.zip": await zip(both("out/")),
      "term/HW/Ana B_7_assignsubmission_onlinetext/onlinetext.html": "see the zip",
      ...both("term/HW/Ana B_8_assignsubmission_file_/"),
      ...both("term/HW/Cy_9_assignsubmission_file_"),
      "Grades.csv": "a,b\n",
    });
    expect(book.layout).toBe("moodle");
    expect(book.students).toMatchObject([
      { name: "Ana B", id: "7", displayName: "Ana B", passed: 2 },
      { name: "Ana B", id: "8", passed: 2 },
      { name: "Cy", id: "9", passed: 2 },
    ]);
    expect(book.students[0].received).toEqual(["hw.zip/out/1.out", "hw.zip/out/3.out", "onlinetext.html"]);
  });

  test("a plain folder with work beside Moodle's is a student, and the teacher's folders are not", async () => {
    const files = {
      ...both("HW/Ana_7_assignsubmission_file/"),
      ...both("HW/by mail/"),
      ...both("HW/cases/"),
      "HW/cases/1.in": INPUT,
      "HW/notes/plan.pdf": "%PDF",
    };
    expect(await marks(files)).toEqual({ Ana: BOTH, "by mail": BOTH });
  });

  test("a download is found inside another zip", async () => {
    const download = await zip({ ...both("Ana_7_assignsubmission_file/"), ...both("Bo_8_assignsubmission_file/") });
    expect(await marks({ "download.zip": download })).toEqual({
      Ana: BOTH,
      Bo: BOTH,
    });
  });
});

describe("Canvas", () => {
  test("a zip, a program and a text entry of one id are one student", async () => {
    const book = await bookOf({
      "hw/de_la_cruzana_LATE_12_901_hw-1.zip": await zip(both("")),
      "hw/de_la_cruzana_LATE_12_902_bingo.py": "print(0)",
      "hw/roe_13_text.html": "<p>sorry",
      "README.txt": "",
    });
    expect(book.layout).toBe("canvas");
    expect(book.students).toMatchObject([
      { id: "12", name: "de_la_cruzana", late: true, passed: 2 },
      { id: "13", name: "roe", late: false, passed: 0, received: ["roe_13_text.html"] },
    ]);
  });

  test("3-1.out is test 3 handed in again, and the student's own prefix does no harm", async () => {
    const files = { ...rightAs("al_12_901_3-1.out", "bo_13_903_hw_1.out", "bo_13_904_hw_3-2.out") };
    expect(await marks(files)).toEqual({ al: "missing accepted", bo: BOTH });
  });

  test("a student's result does not depend on what classmates handed in", async () => {
    const own = rightAs("al_12_901_hw_1.out");
    const [alone] = (await bookOf(own)).students;
    const { students } = await bookOf({ ...own, ...rightAs("bo_13_902_1.out", "bo_13_903_3.out", "al_14_904_1.out") });
    expect(students.find(({ id }) => id === "12")).toEqual(alone);
  });

  test("anonymous codes tell students apart, also when they are all digits", async () => {
    const files = rightAs(
      "anon_aB3xZ_1_1.out",
      "anon_aB3xZ_2_3.out",
      "LATE_anon_12345_3_1.out",
      "LATE_anon_12345_4_3.out",
    );
    expect(await marks(files)).toEqual({ anon_aB3xZ: BOTH, anon_12345: BOTH });
  });

  test("a zip that the teacher has unpacked is still its student's, and a course's folder is nobody's", async () => {
    const files = {
      ...both("cs_101_2025_fall/al_12_901_hw/"),
      ...rightAs("cs_101_2025_fall/al_12_902_a.py", "cs_101_2025_fall/bo_13_903_1.out"),
    };
    expect((await bookOf(files)).students).toMatchObject([
      { id: "12", passed: 2 },
      { id: "13", passed: 1 },
    ]);
    expect(await marks({ ...both("cs_101_2025_fall/al/"), ...both("cs_101_2025_fall/bo/") })).toEqual({
      al: BOTH,
      bo: BOTH,
    });
  });

  test("names that only look like Canvas's are left to their folders and prefixes", async () => {
    const inFolders = { ...both("al/"), ...both("bo/"), "al/IMG_2025_1201_card.jpg": "" };
    expect(await marks(inFolders)).toEqual({ al: BOTH, bo: BOTH });
    expect(await marks({ ...both("al_2025_10_"), ...both("bo_2025_10_") })).toEqual({
      al_2025_10: BOTH,
      bo_2025_10: BOTH,
    });
  });
});

describe("plain folders", () => {
  test("a student is a folder or a zip, also a zip in a folder", async () => {
    const work = await zip(rightAs("hw/outputs/1.out.txt", "hw/outputs/3.OUT", "__MACOSX/hw/._3.out"));
    const book = await bookOf({
      ...rightAs("c/al/3.txt", "c/al/3.in", "c/al/main.cpp"),
      "c/bo.zip": work,
      "c/cy/hw.zip": work,
    });
    expect(book.layout).toBe("folders");
    expect(book.students.map(({ name, passed }) => `${name} ${passed}`)).toEqual(["al 1", "bo 2", "cy 2"]);
    expect(book.unmatched, "a test's own input is not listed").toEqual(["c/al/main.cpp"]);
  });

  test.each([
    ["a README", { "README.md": "" }],
    ["a folder of notes", { "notes/plan.pdf": "" }],
    ["the teacher's set", { "cases/1.in": INPUT, "cases/1.out": RIGHT }],
  ])("%s beside the class's folder, or a student named Sol, changes nothing", async (_, beside) => {
    expect(await marks({ ...both("hw/al/"), ...both("hw/Sol/"), ...beside })).toEqual({ al: BOTH, Sol: BOTH });
  });

  test("one who handed in no output still has a row", async () => {
    expect(await marks({ ...both("hw/al/"), "hw/bo/report.pdf": "" })).toEqual({ al: BOTH, bo: "missing missing" });
  });

  test("one student's own folders are not taken for students", async () => {
    expect(await marks({ ...both("al/outputs/"), "al/src/main.c": "" })).toEqual({ al: BOTH });
    const kattis = entries({ "data/sample/1.in": INPUT, "data/secret/1.in": INPUT });
    expect(await marks(rightAs("al/sample/1.out", "al/secret/1.out", "al/1.out"), kattis)).toEqual({ al: BOTH });
  });

  test("a file under thousands of folders is still its student's", async () => {
    expect(await marks({ ...both(`al/${"a/".repeat(5000)}`) })).toEqual({ al: BOTH });
  });
});

describe("one flat folder", () => {
  test("a student is what comes before the longest name of a test", async () => {
    const set = entries({ "04-row-4.in": INPUT, "4.in": INPUT });
    const book = await bookOf(rightAs("al_04-row-4.out", "al_4.out", "bo-4 (1).out", "stray.out"), set);
    expect(book).toMatchObject({ layout: "flat", unmatched: ["stray.out"] });
    expect(book.students).toMatchObject([
      { name: "al", passed: 2 },
      { name: "bo", passed: 1 },
    ]);
  });

  test("with one input, a file needs no test's name", async () => {
    const files = { ...rightAs("al.out", "cy/result.txt", "di/a.out"), "bo.txt": "0\n", "di/b.out": "0\n" };
    expect(await marks(files, INPUT)).toEqual({ al: "accepted", bo: "wrong-answer", cy: "accepted", di: "ambiguous" });
  });
});

test("identical copies are no doubt, and differing ones are", async () => {
  const files = {
    ...rightAs("al/1.out", "al/old/1.out", "al/3 (1).out", "bo/1.out", "bo/3 - Copy.out"),
    "bo/1 (1).out": "0\n",
  };
  expect(await marks(files)).toEqual({ al: BOTH, bo: "ambiguous accepted" });
});

test("a student's zip may hold a zip, but that one no other", async () => {
  const nested = async (depth) => zip(depth === 1 ? both("") : { "in.zip": await nested(depth - 1) });
  const { students } = await bookOf({ "al.zip": await nested(2), "bo.zip": await nested(3) });
  expect(students[0].passed).toBe(2);
  expect(students[1].results[0]).toMatchObject({ verdict: "unreadable", detail: expect.stringContaining("too deep") });
});

test("a name in a legacy code page brings a warning, unless it is decoded", async () => {
  const download = renamed(await zip(rightAs("xx/1.out")), [0x95, 0x5c, ...Buffer.from("/1.out")]);
  expect((await markClass(INPUT, download)).warnings).toEqual([expect.stringContaining("not UTF-8")]);
  const decodeName = (bytes) => new TextDecoder("shift_jis").decode(bytes);
  expect(await markClass(INPUT, download, { decodeName })).toMatchObject({ warnings: [], students: [{ name: "表" }] });
});
