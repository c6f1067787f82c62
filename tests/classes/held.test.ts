// Who gets a grade, who is held, and which slips are the teacher's.
import { describe, expect, test } from "vitest";
import { whyHeld } from "../../lib/classes/held.js";
import { feedbackFor, generate, markClass } from "../../lib/index.js";
import { entries, INPUT, onSuite, RIGHT, rightAs, SET } from "../support/classes.js";
import { example } from "../support/files.js";

/** Al has test 1 right, and these files beside it. */
async function al(files, options) {
  const own = Object.entries({ "1.out": RIGHT, ...files }).map(([name, content]) => ({ name: `al/${name}`, content }));
  return (await markClass(SET, own, options)).students[0];
}

describe("outputs", () => {
  test.each([
    ["a wrong answer", { "3.out": "0\n" }],
    ["an empty output", { "3.out": "" }],
    ["an absent output", {}],
    ["an absent output, beside the inputs and a program", { "3.in": INPUT, "bingo3.py": "print(3)" }],
    ["an absent output, beside a note and a report", { "notes.txt": "Sorry, 3 crashed", "report.pdf": "%PDF-" }],
    ["a wrong answer, beside the last run's output", { "3.out": "0\n", "output.txt": RIGHT }],
    ["full marks, beside an archive", { "3.out": RIGHT, "old.7z": "7z" }],
  ])("%s gets a grade", async (_, files) => {
    expect((await al(files)).held).toBeNull();
  });

  test.each([
    ["a prompt", { "3.out": `Enter the players:\n${RIGHT}` }, "right answers, but other text, as in test 3"],
    ["other white space", { "3.out": RIGHT.trimEnd() }, "right answers, but other white space"],
    ["two outputs for one test", { "3.out": RIGHT, "old/3.out": "0\n" }, "3.out and old/3.out differ"],
    ["an output that is named for no test", { "third.out": "0\n" }, "third.out may be the output for test 3"],
    ["an output in a document", { "3.docx": "PK\x03\x04" }, "3.docx may be"],
    ["an output saved over its input", { "3.in": RIGHT }, "3.in may be"],
    ["an output as online text", { "text.html": `<p>${RIGHT.replaceAll("\n", "<br>")}</p>` }, "text.html may be"],
    ["a later output beside a wrong one", { "3.out": "0\n", "3_fixed.out": RIGHT }, "3_fixed.out may be"],
    ["an archive beside a wrong output", { "3.out": "0\n", "new.rar": "Rar!" }, "new.rar cannot be opened"],
    ["passing no test", { "1.out": "0\n", "3.out": "0\n" }, "no test is passed"],
  ])("%s is held", async (_, files, reason) => {
    expect((await al(files)).held).toContain(reason);
  });

  test("if lenient, other white space passes, but words that are run together do not", async () => {
    const student = await al({ "1.out": RIGHT.trimEnd(), "3.out": RIGHT.replaceAll("\n", "") }, { lenient: true });
    expect(student.results).toMatchObject([{ verdict: "presentation-error", passed: true }, { passed: false }]);
  });

  test("the feedback of one who is held has the reason and what was found, and no score", async () => {
    const feedback = feedbackFor(await al({ "3.out": `Enter the players:\n${RIGHT}` }));
    expect(feedback).toMatch(/Reason: right answers.*Received: 1.out and 3.out.*Enter the players/s);
    expect(feedback).not.toMatch(/\d of \d/);
  });
});

test.each([
  [{ verdict: "runtime-error" }, null],
  [{ verdict: "time-limit" }, null],
  [{ verdict: "memory-limit" }, null],
  [{ verdict: "runtime-error", hasRightAnswers: true }, "right answers, but the program then fails, as in test b"],
  [{ verdict: "cannot-tell" }, "test b is undecided"],
])("a program that passes one test, and has %j on another, is held for %j", (mark, reason) => {
  const results = [
    { test: "a", verdict: "accepted", passed: true },
    { test: "b", passed: false, ...mark },
  ];
  expect(whyHeld({ results })).toBe(reason);
});

describe("the teacher's slips", () => {
  const answersOf = (format, seed) => {
    const outputs = new Map(generate(format, { seed }).map(({ name, output }) => [name, output]));
    return ({ name }) => outputs.get(name) ?? "";
  };

  test("when nothing matches, the error shows a name received and a name wanted", async () => {
    const marking = markClass(SET, entries(rightAs("al/output.txt", "bo/answers.txt")));
    await expect(marking).rejects.toThrow(/"output.txt".*"1.out"/);
  });

  test("another seed is an error, also for one student, and holds one student of a class", async () => {
    const al = answersOf("players", 7);
    await expect(onSuite("players", { al })).rejects.toThrow("another seed");
    const { students } = await onSuite("players", { al, bo: ({ output }) => output });
    expect(students.map(({ held }) => held)).toEqual([expect.stringContaining("another seed"), null]);
  });

  test("a program that passes only the tests that no seed changes is not taken for another seed's", async () => {
    const numbered = ({ name, output }) => (/sample|extreme/.test(name) ? output : output.replace(/#\d/, "#7"));
    expect((await onSuite("patterns", { al: numbered })).students[0].held).toBeNull();
  });

  test.each([
    ["players", "traditional"],
    ["patterns", "players"],
    ["traditional", "patterns"],
  ])("%s outputs on %s tests are said to be so", async (theirs, ours) => {
    const marking = markClass(example(`${ours}.in`), entries({ "al.out": example(`${theirs}.out`) }));
    await expect(marking).rejects.toThrow(`answers ${theirs}, but the tests are for ${ours}`);
  });

  test("a class that agrees on wrong answers was given other tests", async () => {
    const marking = markClass(INPUT, entries({ "al.out": "1\nann\n", "bo.out": "1\nann\n", "cy.out": "1\nann\n" }));
    await expect(marking).rejects.toThrow("the same wrong answers");
  });

  test("programs with the sample's output are no class of outputs", async () => {
    const set = entries({ "1.in": INPUT, "2.in": INPUT, "3.in": INPUT });
    await expect(markClass(set, entries(rightAs("al/1.out", "al/bingo.py")))).rejects.toThrow("handed in programs");
  });

  test("bare numbers are a wrong answer, and a class in which nobody passes is warned of", async () => {
    const book = await markClass(example("traditional.in"), entries({ "al.out": "14\n", "bo.out": "0\n" }));
    expect(book.warnings).toEqual([expect.stringContaining("nobody passes")]);
  });
});
