import type { StrictLines } from "../../input/strict-lines.js";
import { missingZero } from "./calls.js";
import { MAX_NUMBER } from "./statement.js";

const ROW_WIDTHS = [5, 5, 5, 5, 5];
const CALL_LINES = /(?:[1-9]\d?\n)+/y;

export function validate(lines: StrictLines): void {
  lines.skipTitles();
  for (let number = 1; number === 1 || startsCase(lines); number++) {
    lines.case = number;
    for (let row = 1; row <= 5; row++) lines.numbers(`case ${number}, row ${row}`, 0, MAX_NUMBER, 5);
    readCalls(lines, number);
  }
}

/** Anything else after a closed case is left to be listed once, as trailing text. */
const startsCase = (lines: StrictLines): boolean =>
  /\d\W+\d/.test(lines.peek()?.text ?? "") || lines.peek(5) !== undefined;

function readCalls(lines: StrictLines, number: number): void {
  for (;;) {
    lines.skip(CALL_LINES);
    const line = lines.peek();
    if (line && lines.shapeIs(ROW_WIDTHS)) {
      lines.fault("missing-zero", { line, at: 0 }, missingZero(number));
      return;
    }
    const what = line ? `case ${number}, a line of calls` : `the closing 0 of case ${number}`;
    if (lines.numbers(what, 0, MAX_NUMBER, 1).at(-1)?.value === 0) return;
  }
}
