// A diagnosis as plain text, for the command and for a student's feedback.

import type { Cause, Diagnosis, Finding } from "../diagnosis/diagnosis.js";
import { escapeControls, unicodeEscape } from "../input/text.js";
import type { WrongCase } from "../judge/wrong-case.js";
import type { Difference } from "../verdict/compare.js";
import type { Departure, Verdict } from "../verdict/verdict.js";
import { drawOwnLines, type Paint, PLAIN, sideBySide } from "./drawing.js";
import {
  alternativesHeading,
  causesHeading,
  inputHeading,
  MOST_ALTERNATIVES,
  moreAlternatives,
  NO_SMALLER_INPUT,
  NOT_PROVEN,
  rulingNote,
} from "./phrases.js";
import { departureSentences, TITLES } from "./verdicts.js";

export function titleOf(verdict: Verdict, paint: Paint): string {
  if (verdict === "accepted") return paint("green", TITLES[verdict]);
  return paint(verdict === "presentation-error" || verdict === "cannot-tell" ? "yellow" : "red", TITLES[verdict]);
}

/** The paragraph for departures that cost nothing, if there are any. It belongs after any real fault. */
export function describeDepartures(departures: readonly Departure[]): string[] {
  const sentences = departureSentences(departures);
  return sentences.length > 0 ? [`Departures:\n${sentences.map((sentence) => `  ${sentence}\n`).join("")}`] : [];
}

const MOST_LINES = { answer: 14, input: 30 };

const linesOf = (text: string): string[] => (text.trim() === "" ? "(nothing)" : text.replace(/\n+$/, "")).split("\n");
const shortened = (line: string, most: number): string =>
  escapeControls(line.length > most ? `${line.slice(0, most)}…` : line);

/** A user's text, escaped and indented, and cut if it is long. */
export function indented(text: string, most = Number.POSITIVE_INFINITY): string {
  const lines = linesOf(text);
  const shown = lines.length > most + 1 ? [...lines.slice(0, most), `… and ${lines.length - most} more lines`] : lines;
  return shown.map((line) => `    ${shortened(line, 1000)}\n`).join("");
}

function describeCause(cause: Cause, paint: Paint): string {
  const note = rulingNote(cause);
  return `${paint("bold", cause.id)}: ${cause.advice}\n${note ? `    ${note}\n` : ""}`;
}

const describeFinding = (finding: Finding, paint: Paint): string =>
  `  ${paint("bold", finding.code)}: ${finding.message}\n${finding.code === "own-lines" ? drawOwnLines(finding) : ""}`;

/** The paragraphs for causes and findings. */
export function describeDiagnosis(diagnosis: Diagnosis, paint = PLAIN): string[] {
  const { causes, alternatives, certain, findings } = diagnosis;
  const describe = (set: Cause[]): string[] => set.map((cause) => describeCause(cause, paint));
  let text = "";
  if (causes.length > 0) text += `${causesHeading(diagnosis)}:\n  ${describe(causes).join("  ")}`;
  if (alternatives.length > 0) {
    const sets = alternatives.slice(0, MOST_ALTERNATIVES).map((set) => describe(set).join("  and "));
    text += `${alternativesHeading(diagnosis)}:\n  ${sets.join("  or ")}`;
  }
  if (alternatives.length > MOST_ALTERNATIVES)
    text += `  ${moreAlternatives(alternatives.length - MOST_ALTERNATIVES)}\n`;
  if (!certain) text += `${NOT_PROVEN} The page offers it, and "bingo-judge test" runs all of its cases.\n`;
  const found = findings.map((finding) => describeFinding(finding, paint)).join("");
  return [text, found && `Findings:\n${found}`].filter(Boolean);
}

/** Two answers side by side. Long ones are shown from a little before their first difference. */
export function describeAnswers(expected: string, found: string): string {
  const sides = [expected, found].map(linesOf);
  const differsAt = sides[0].findIndex((line, i) => line !== sides[1][i]);
  const isLong = sides.some((lines) => lines.length > MOST_LINES.answer);
  const from = isLong ? Math.max((differsAt < 0 ? sides[0].length : differsAt) - 6, 0) : 0;
  const columns = sides.map((lines, side) => [
    side === 0 ? "expected:" : "found:",
    ...(from > 0 ? ["  …"] : []),
    ...lines.slice(from, from + MOST_LINES.answer).map((line) => `  ${shortened(line, 70)}`),
    ...(lines.length > from + MOST_LINES.answer ? ["  …"] : []),
  ]);
  return sideBySide(columns, "  ");
}

/** `file` names the input. */
export function describeWrongCase(wrong: WrongCase, file: string): string {
  const { case: number, expected, found, why, input, inputCases, isWholeInput } = wrong;
  const head = `First wrong case: ${number} of ${escapeControls(file)}\n${describeAnswers(expected, found)}  ${why}\n`;
  const isTooLong = input === "" || (isWholeInput && linesOf(input).length > MOST_LINES.input);
  if (!isTooLong) return `${head}\n${inputHeading(wrong)}:\n${indented(input)}`;
  return isWholeInput && inputCases > 1 ? `${head}  ${NO_SMALLER_INPUT}\n` : head;
}

export const describeDifference = ({ line, expected, found }: Difference): string =>
  `First difference, on line ${line} (· is a space, → a tab, ↵ a newline):\n` +
  `  expected: ${visible(expected)}\n  found:    ${visible(found)}\n`;

export function visible(line: string | null): string {
  if (line === null) return "(the end of the file)";
  const marked = line.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\n", "↵");
  return shortened(marked, 200).replace(/\s/g, unicodeEscape);
}
