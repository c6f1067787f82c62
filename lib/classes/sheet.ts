// Reads a course system's own grade sheet, and the form in which its importer takes it back.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "csv-parse/sync";
import { UsageError } from "../input/diagnostics.js";
import { listed, quote } from "../input/text.js";

interface Cell {
  value: string;
  quoted: boolean;
}

export interface SheetRow {
  id: string;
  name: string;
  /** Moodle's word and number for the student, which under blind marking are all that the download has. */
  identifier?: string;
  /** What Moodle has between the name and the grade, such as the student's group. */
  details?: string[];
  grade: Cell;
  /** Full marks, as the sheet writes them. */
  maximum: string;
  isDraft?: boolean;
  /** Locked on Moodle, or excused on Canvas. */
  isLocked: boolean;
}

export interface Sheet {
  system: "moodle" | "canvas";
  /** The heading of the grades. */
  column: string;
  rows: SheetRow[];
  /** What is written back, and how. */
  table: Cell[][];
  form: { delimiter: string; record_delimiter: string; bom: boolean };
}

const NUMBER = /^\d+([.,]\d+)*$/;
/** A zip, as .xlsx and .ods are, or an .xls file. */
const WORKBOOK = ["PK\x03\x04", "\xd0\xcf\x11\xe0"];
/** Moodle's languages add "(not submitted)" to the word for a draft, and brackets to no other status. */
const DRAFT = /^(Reopened|[^-]*[(（])/;
/** Under "Grade can be changed". In another language a lock is missed, but Moodle's importer keeps it too. */
const NO = /^(no|non|nein|nee|nei|nej|ne|nie|não|nem|nu|ei|hayır|нет|ні|не|όχι|لا|לא|否|いいえ|아니오)$/i;

/** `column` is the heading of the grades, or for Canvas the assignment's title or id. */
export function readSheet(file: Uint8Array, column?: string): Sheet {
  const text = textOf(file);
  // Excel may name the delimiter on a line of its own.
  const [named = "", declared] = /^"?sep=(.)"?[,;\t]*\r?\n/i.exec(text) ?? [];
  const delimiter = declared ?? /[,;\t]/.exec(text)?.[0] ?? ",";
  const table = cellsOf(text.slice(named.length), delimiter);
  const form = { delimiter: ",", record_delimiter: /\r\n?|\n/.exec(text)?.[0] ?? "\n", bom: file[0] >= 0xef };

  const headings = (table[0] ?? []).map(textIn);
  if (!headings.includes("Section") || !headings.includes("ID")) return { ...moodleSheet(table, column), form };
  // Canvas has semicolons in a language with decimal commas, and finds the delimiter itself.
  return { ...canvasSheet(table, column), form: { ...form, delimiter: delimiter === ";" ? ";" : "," } };
}

function textOf(file: Uint8Array): string {
  if (WORKBOOK.includes(Buffer.from(file.subarray(0, 4)).toString("latin1")))
    throw new UsageError('the sheet is a workbook; give the file as it was downloaded, or save it as "CSV UTF-8"');
  const text = legacyHookDecode(file, "utf-8");
  // The importer would drop the letters that it cannot read, also from the teacher's comments.
  const line = text.split("\n").findIndex((one) => /[\ufffd\0]/.test(one)) + 1;
  if (line === 0) return text;
  throw new UsageError(
    `line ${line} of the sheet is not UTF-8; give the file as it was downloaded, or save it as "CSV UTF-8"`,
  );
}

const textIn = (cell?: Cell): string => cell?.value.trim() ?? "";
const isFilled = (row: Cell[]): boolean => row.some((cell) => textIn(cell) !== "");

function cellsOf(text: string, delimiter: string): Cell[][] {
  try {
    const rows = parse(text, {
      delimiter,
      relax_column_count: true,
      cast: (value, { quoting }): Cell => ({ value, quoted: quoting }),
    }) as unknown as Cell[][];
    return rows.filter(isFilled);
  } catch (error) {
    throw new UsageError(`the sheet is not a CSV file: ${(error as Error).message}`);
  }
}

/** Moodle's headings are in the teacher's language, but the identifier comes first, and the maximum follows the grade. */
function moodleSheet(table: Cell[][], column?: string): Omit<Sheet, "form"> {
  const [headings = [], ...texts] = table.map((row) => row.map(textIn));
  const idOf = ([identifier]: string[]): string | undefined => /^\D+(\d+)$/.exec(identifier)?.[1];
  if (texts.length === 0 || !texts.every(idOf)) {
    throw new UsageError(
      'the sheet is neither Moodle\'s grading worksheet, whose rows begin like "Participant 12", nor Canvas\'s gradebook, which has the columns "ID" and "Section"',
    );
  }
  const isMaximum = (index: number): boolean =>
    texts.every((row) => NUMBER.test(row[index]) && row[index] === texts[0][index]);
  const beforeMaximum = headings.filter((_, index) => index > 0 && isMaximum(index + 1));
  const named = column ?? headings.find((heading) => heading === "Grade");
  const candidates = named === undefined ? beforeMaximum : headings.filter((heading) => heading === named);
  const grade = headings.indexOf(onlyColumn(candidates, headings.slice(1), column));
  if (grade === 0 || !isMaximum(grade + 1))
    throw new UsageError(
      `the sheet has no maximum grade after ${quote(headings[grade])}; it must be graded in points, not on a scale`,
    );

  // A status has dashes between its parts, in any language.
  const status = headings.findIndex(
    (heading, index) => heading === "Status" || texts.every((row) => / - +-/.test(row[index])),
  );
  const rows = texts.map((row, index) => ({
    id: `${idOf(row)}`,
    name: grade > 1 && status !== 1 ? row[1] : row[0],
    identifier: row[0],
    details: row.slice(2, grade),
    grade: table[index + 1][grade],
    maximum: row[grade + 1],
    isDraft: DRAFT.test(row[status] ?? ""),
    // A marking workflow's state may stand between the maximum and the lock.
    isLocked: row.slice(grade + 2, grade + 4).some((cell) => NO.test(cell)),
  }));
  return { system: "moodle", column: headings[grade], rows, table };
}

/** Canvas has a column "TITLE (ID)" for each assignment, and a row "Points Possible". */
function canvasSheet(whole: Cell[][], column?: string): Omit<Sheet, "form"> {
  const headings = whole[0].map(textIn);
  const [id, studentColumns] = [headings.indexOf("ID"), headings.indexOf("Section") + 1];
  const assignments = headings.slice(studentColumns).filter((heading) => /\(\d+\)$/.test(heading));
  const namesOf = (heading: string): string[] => [...(/^(.*?)\s*\((\d+)\)$/s.exec(heading) ?? [])];
  // Even a lone assignment may be another homework's.
  const candidates = assignments.filter((heading) => column !== undefined && namesOf(heading).includes(column));
  const grade = headings.indexOf(onlyColumn(candidates, assignments, column));
  const maximum = textIn(whole.find((row) => textIn(row[0]) === "Points Possible")?.[grade]);
  if (!(numberOf(maximum) > 0))
    throw new UsageError(`the sheet's row "Points Possible" gives no points for ${quote(headings[grade])}`);

  const students = whole.filter((row) => /^\d+$/.test(textIn(row[id])));
  const rows = students.map((row) => {
    const name = row.slice(0, id).map(textIn).join(", ");
    if (row.length <= grade) throw new UsageError(`the sheet's row for ${quote(name)} is cut short`);
    return { id: textIn(row[id]), name, grade: row[grade], maximum, isLocked: /^EX$/i.test(textIn(row[grade])) };
  });
  // Another assignment's column would take back whatever was graded since the export.
  const table = whole.map((row) => row.filter((_, index) => index < studentColumns || index === grade));
  return { system: "canvas", column: headings[grade], rows, table: table.filter(isFilled) };
}

function onlyColumn(candidates: string[], choices: string[], column?: string): string {
  if (candidates.length === 1) return candidates[0];
  if (choices.length === 0) throw new UsageError("the sheet has no column for an assignment");
  const quoted = choices.map((choice) => quote(choice, 60));
  const problem = column === undefined ? "" : `the sheet has no single column ${quote(column)}; `;
  throw new UsageError(`${problem}name the column for these grades with --column; the sheet has ${listed(quoted, 30)}`);
}

/** As Canvas reads a number: the last point or comma is the decimal one. */
export const numberOf = (text: string): number => Number(text.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
