// The course systems' own grade sheets.
import { describe, expect, test } from "vitest";
import { fillSheet, gradesFor, matchSheet } from "../../lib/classes/grades.js";
import { readSheet } from "../../lib/classes/sheet.js";
import { markClass } from "../../lib/index.js";
import { entries, rightAs, SET } from "../support/classes.js";
import { utf16 } from "../support/files.js";

async function fill(file, files, { column, regrade } = {}) {
  const sheet = readSheet(Buffer.from(file), column);
  const book = await markClass(SET, entries(files));
  matchSheet(sheet, book.layout, book.students);
  const grades = gradesFor(sheet, book, regrade);
  const held = book.students.flatMap(({ held }) => held ?? []);
  return { text: fillSheet(sheet, grades), actions: grades.map(({ action }) => action), held };
}

describe("Moodle", () => {
  const CLASS = {
    ...rightAs("Zoë_7_assignsubmission_file/1.out", "Zoë_7_assignsubmission_file/3.out"),
    ...rightAs("Zoë_8_assignsubmission_file/1.out", "by mail/1.out"),
    "Di_10_assignsubmission_file/work.7z": "7z",
  };
  const english = (seven, eight, changeable = "Yes") =>
    [
      '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Feedback comments"',
      `"Participant 8",Zoë,"Submitted, late",${eight},15.00,${changeable}," two\r\nlines, ""quoted"""`,
      `"Participant 7",Zoë,Submitted,${seven},15.00,Yes,=1+1`,
      '"Participant 9",Cy,"No submission",,15.00,Yes,',
      '"Participant 10",Di,Submitted,,15.00,Yes,',
      "",
    ].join("\r\n");
  const oneRow = (name, status = "Submitted", maximum = 10) =>
    `Identifier,Full name,Status,Grade,Maximum grade\nParticipant 7,"${name}",${status},,${maximum}\n`;
  const workOf = (name) => rightAs(`${name}_7_assignsubmission_file/1.out`, `${name}_7_assignsubmission_file/3.out`);

  test("grades go by id on the sheet's scale, one who is held gets none, and no other byte changes", async () => {
    expect((await fill(english("", ""), CLASS)).text).toBe(english("15.00", "7.50"));
  });

  test("a grade that is there stays", async () => {
    const sheet = english("15", "9.00");
    expect(await fill(sheet, CLASS)).toMatchObject({ text: sheet, actions: ["kept", "same"] });
  });

  test("a regrade replaces it, unless it is locked", async () => {
    expect((await fill(english("3.00", "9.00"), CLASS, { regrade: true })).text).toBe(english("15.00", "7.50"));
    expect(await fill(english("3.00", "0.00", "No"), CLASS, { regrade: true })).toMatchObject({
      text: english("15.00", "0.00", "No"),
      actions: ["locked", "replaced"],
    });
  });

  test("a grade is not rounded to above the maximum", async () => {
    expect((await fill(oneRow("Al", "-", 6.667), workOf("Al"))).text).toContain(",6.667,6.667");
  });

  test.each([
    ["UTF-16", utf16(english("", "").slice(1))],
    [
      "a line that names the delimiter",
      `\ufeffsep=;\r\n${english("", "")
        .slice(1)
        .replace(/,(?! )/g, ";")}`,
    ],
    ["tabs", english("", "").replace(/,(?! )/g, "\t")],
  ])("a sheet with %s is written as Moodle's own", async (_, file) => {
    expect((await fill(file, CLASS)).text).toBe(english("15.00", "7.50"));
  });

  test("in another language the grade is the column before the maximum, and has its decimal comma", async () => {
    const german = (grade) =>
      `ID,Name,Status,Bewertung,Bestwertung,Geändert\nTeilnehmer/in8,Zoë,-,${grade},"100,00",-\n`;
    expect((await fill(german(""), CLASS)).text).toBe(german('"50,00"'));
  });

  test.each([
    oneRow("Al", "Draft (not submitted)"),
    "Identifiant,Nom,Statut,Note,Note maximale\nParticipant 7,Al,Brouillon (non remis) -  - ,,10\n",
  ])("a draft is held", async (sheet) => {
    expect(await fill(sheet, workOf("Al"))).toMatchObject({ text: sheet, held: [expect.stringContaining("draft")] });
  });

  test.each([
    ["Ben O Neil", "Ben O_Neil"],
    ["DArcy Diaz", "Díaz, D'Arcy"],
    ["Ana Diaz", "Ana María Diaz"],
    ["Иван Петров", "Иван Петров"],
    ["Participant", "Participant 7 (Ana Diaz)"],
  ])("%s in the download is %s in the sheet", async (name, written) => {
    expect((await fill(oneRow(written), workOf(name))).actions).toEqual(["filled"]);
  });

  test("one student whose id has another name in the sheet is held", async () => {
    const { held } = await fill(english("", "").replace("Zoë,Submitted,", "Al,Submitted,"), CLASS);
    expect(held).toContain("the sheet has another name for this id");
  });

  test.each([
    ["Team A", "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 7,Zoë,Team_A,,10\n"],
    ["Красные", oneRow("Иван Петров")],
    ["Diaz and Lee", oneRow("Ana Diaz")],
  ])("the id of the group %s is not taken for a student's", async (group, sheet) => {
    await expect(fill(sheet, workOf(group))).rejects.toThrow("group work");
  });
});

describe("Canvas", () => {
  const CLASS = rightAs("doejane_12_901_1.out", "roerich_13_902_1.out", "roerich_13_903_3.out");
  const sheet = (doe, roe) =>
    [
      "Student;ID;SIS Login ID;Section;Quiz (40);Bingo (41);Current Score",
      ";;;;;Manual Posting;",
      "    Points Possible;;;;5,00;25,00;(read only)",
      `Doe, Jane;12;jd;A;4,5;${doe};90`,
      "Poe, Ed;14;ep;A;EX;;",
      `Rich Roe;13;rr;A;;${roe};`,
    ].join("\n");

  test.each(["Bingo", "Bingo (41)", "41"])("only the students' columns and %s go back", async (column) => {
    expect((await fill(sheet("", ""), CLASS, { column })).text.split("\n")).toEqual([
      "Student;ID;SIS Login ID;Section;Bingo (41)",
      ";;;;Manual Posting",
      "    Points Possible;;;;25,00",
      "Doe, Jane;12;jd;A;12,50",
      "Poe, Ed;14;ep;A;",
      "Rich Roe;13;rr;A;25,00",
      "",
    ]);
  });

  test("an excused student stays excused, also in a regrade", async () => {
    expect((await fill(sheet("EX", ""), CLASS, { column: "Bingo", regrade: true })).text).toContain("jd;A;EX\n");
  });

  test("a lone assignment is not chosen for being the only one", async () => {
    const lone = 'Student,ID,Section,HW2 Loops (41)\nPoints Possible,,,10\n"Doe, Jane",12,A,\n';
    await expect(fill(lone, CLASS)).rejects.toThrow(/--column.*"HW2 Loops \(41\)"/);
  });

  test.each([
    ["an unknown column", CLASS, "Lotto", 'no single column "Lotto"'],
    ["another course's class", rightAs("al_99_901_1.out"), "Bingo", "no student of the class"],
    ["group work", rightAs("redteam_12_901_1.out", "blueteam_13_902_1.out"), "Bingo", "group work"],
    ["Moodle's ids", rightAs("Al_12_assignsubmission_file/1.out"), "Bingo", "Canvas's names"],
    ["anonymous codes", rightAs("anon_00012_901_1.out"), "Bingo", "anonymous"],
  ])("%s is refused", async (_, files, column, reason) => {
    await expect(fill(sheet("", ""), files, { column })).rejects.toThrow(reason);
  });
});

test.each([
  ["", "neither Moodle's"],
  ["name,mark\nal,3\n", "neither Moodle's"],
  ['a,"b\n', "not a CSV"],
  ["PK\x03\x04", "a workbook"],
  ["Identifier,Full name\nParticipant 7,Zo\xeb\n", "line 2 of the sheet is not UTF-8"],
  ['Identifier,Full name,Grade,Scale\nParticipant 7,Al,,"Fail\nPass"\n', "in points"],
])("the sheet %j is refused", (text, reason) => {
  expect(() => readSheet(Buffer.from(text, "latin1"))).toThrow(reason);
});
