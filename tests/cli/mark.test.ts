// What `mark` prints and writes. tests/classes has the marks themselves.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INPUT, OPEN, RIGHT } from "../support/classes.js";
import { cli, folderWith } from "../support/files.js";

const HEAD = "Identifier,Full name,Status,Grade,Maximum grade\n";
const FILES = {
  "cases/1.in": INPUT,
  "cases/2.in": INPUT,
  "class/Zoë_7_assignsubmission_file/1.out": RIGHT,
  "class/Zoë_7_assignsubmission_file/2.out": RIGHT,
  "class/Zoë_8_assignsubmission_file/1.out": RIGHT,
  "class/Cy_9_assignsubmission_file/1.out": RIGHT,
  "sheet.csv": `${HEAD}Participant 7,Zoë,-,,10\nParticipant 8,Zoë,-,9,10\nParticipant 9,Cy,Draft (not submitted),,10\n`,
};

function mark(args, files = {}) {
  const cwd = folderWith({ ...FILES, ...files });
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  return { cwd, read, ...cli(["mark", ...args.split(" ")], { cwd }) };
}

test("the gradebook is printed, and namesakes' feedback differs by id", () => {
  const { stdout, cwd } = mark("cases class --bom --feedback notes");
  expect(stdout.split("\n")).toEqual([
    "\ufeffstudent,passed,tests,'1,'2,causes,id,held",
    "Cy,1,2,accepted,missing,,9,",
    "Zoë,2,2,accepted,accepted,,7,",
    "Zoë,1,2,accepted,missing,,8,",
    "",
  ]);
  expect(readdirSync(join(cwd, "notes"))).toEqual(["Cy.txt", "Zoë (7).txt", "Zoë (8).txt"]);
});

test("the summary names who is held, the grades that differ, the column and the order of upload", () => {
  const { stdout, stderr, read } = mark("cases class --sheet sheet.csv -o filled.csv --feedback notes");
  expect(stdout).toBe("");
  expect(read("filled.csv")).toBe(FILES["sheet.csv"].replace("Zoë,-,,", "Zoë,-,10.00,"));
  expect(stderr).toMatch(/Cy \(9\): the work is a draft.*"Grade" has 1 new grade.*Zoë \(8\): 9 in the sheet, 5.00/s);
  expect(stderr).toMatch(/before the feedback zip.*Allow updating records/s);
  expect(read("notes/Cy.txt")).toContain("Reason: the work is a draft");
});

test("--only marks one student, shows their report, and regrades nobody else", () => {
  const { stdout, stderr } = mark("cases class --only 8 --sheet sheet.csv --regrade");
  expect(stdout).toBe(FILES["sheet.csv"].replace("-,9,", "-,5.00,"));
  expect(stderr).toMatch(/^Zoë: 1 of 2 tests passed.*Replaced:/s);
});

test.each([
  ["cases class --only Zoë", "Zoë (7) and Zoë (8)"],
  ["cases class --only 8 -o a.out", "add --force"],
  ["open.in class", "add --with-rulings"],
  ["cases/1.in cases/2.in a.out", "mark SET CLASS"],
  ["cases class --sheet sheet.csv --feedback-zip sheet.csv --force", "which this command reads"],
  ["cases class -o class/Cy_9_assignsubmission_file/1.out --force", "which this command reads"],
  ["cases/1.in a.out -o a.out", "which this command reads"],
])("mark %s is refused", (args, reason) => {
  const refusal = { status: 3, stdout: "", stderr: expect.stringContaining(reason) };
  expect(mark(args, { "open.in": OPEN, "a.out": RIGHT })).toMatchObject(refusal);
});

test.each(["notes/Cy.txt", "back.zip", "filled.csv"])("a teacher's work in %s stops all writing", (name) => {
  const args = "cases class --sheet sheet.csv -o filled.csv --feedback notes --feedback-zip back.zip";
  const { stderr, read, cwd } = mark(args, { [name]: "Well done" });
  expect(stderr).toContain("--force");
  expect(read(name)).toBe("Well done");
  expect(existsSync(join(cwd, "notes/Zoë (7).txt"))).toBe(false);
});

test("--force replaces it", () => {
  const { read } = mark("cases class --feedback notes --force", { "notes/Cy.txt": "Well done" });
  expect(read("notes/Cy.txt")).toContain("1 of 2");
});

test("with one input there is a row for each file, and the summary is apart", () => {
  expect(mark("cases/1.in a.out b.out", { "a.out": RIGHT, "b.out": RIGHT })).toMatchObject({
    stdout: expect.stringMatching(/^file,verdict.*\na\.out,accepted.*\nb\.out,accepted.*\n$/),
    stderr: "2 files: 2 accepted\n",
  });
});
