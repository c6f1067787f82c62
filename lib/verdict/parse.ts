// Tells the answers in an output from the text around them.

import type { AnswerLine } from "../engine/answers.js";
import { squeeze } from "../input/text.js";
import { mostLines, type ParsedLine, textLinesOf } from "../problems/common/parsing.js";
import type { Problem } from "../problems/problem.js";
import type { OutputFact } from "./output-facts.js";
import type { Submission } from "./submission.js";

export interface Parsed extends Submission {
  /** What the output says. With only its white space wrong, it says what the right output does. */
  lines: readonly AnswerLine[];
  /** The same lines with their places in `text`. Empty unless the verdict is a wrong answer. */
  placed: readonly ParsedLine[];
}

export interface Alignment {
  /** For each case, the lines that answer it; undefined if it has no answer. */
  found: (readonly ParsedLine[] | undefined)[];
  /** What is lost, left over or out of place. */
  facts: OutputFact[];
}

export function parse(submission: Submission): Parsed {
  const { problem, cases, answers } = submission.input;
  if (submission.verdict !== "wrong-answer")
    return { ...submission, lines: submission.input.fileAnswers.flat(), placed: [] };
  const text = submission.text.replaceAll("\r", "\n");
  const placed = submission.notText ? [] : problem.parse(text, cases, answers);
  // A program may print a zero byte among its answers, so that alone does not tell.
  const isBinary = placed.length === 0 && text.includes("\0");
  return {
    ...submission,
    text,
    lines: placed,
    placed,
    notText: submission.notText ?? (isBinary ? "binary data" : undefined),
  };
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Each line of text that is not blank, with the answer lines that it holds. */
function* linesOfText({
  text,
  placed,
  input,
}: Parsed): Generator<{ text: string; start: number; holds: ParsedLine[] }> {
  const inOrder = placed.toSorted((a, b) => a.start - b.start);
  let next = 0;
  for (const [line, start] of textLinesOf(text)) {
    const first = next;
    while (next < inOrder.length && inOrder[next].start < start + line.length) next++;
    // The parser stopped here, so nothing is known of the rest.
    if (next >= mostLines(input.cases.length)) return;
    if (line.trim() !== "") yield { text: line, start, holds: inOrder.slice(first, next) };
  }
}

/** The output less the lines that hold no answer, such as a prompt. */
export function withoutStrayText(output: Parsed): string {
  if (output.verdict !== "wrong-answer") return output.text;
  let [kept, from] = ["", 0];
  for (const { text, start, holds } of linesOfText(output)) {
    if (holds.length > 0) continue;
    kept += output.text.slice(from, start);
    from = start + text.length + 1;
  }
  return kept + output.text.slice(from);
}

export const strayLinesAfter = (output: Parsed, offset: number): number =>
  [...linesOfText(output)].filter(({ start, holds }) => start > offset && holds.length === 0).length;

type Flaw = "stray-text" | "labelled" | "misworded" | "not-a-number" | "spaced";

const hasWordForNumber = ({ kind, value }: AnswerLine): boolean =>
  kind !== "name" && typeof value === "string" && value !== "FREE";

const CASE_LABEL = /^\W{0,3}(case|game|test|card)\W{0,3}\d/i;

/** What is wrong with the text of a line, white space aside. */
function flawsOf(text: string, holds: readonly ParsedLine[], { word }: Problem): Flaw[] {
  if (holds.length === 0) return ["stray-text"];
  if (holds.some(hasWordForNumber)) return ["not-a-number"];
  if (word(holds) === `${text}\n`) return [];
  const written = squeeze(text);
  let [rest, at] = ["", 0];
  for (const line of holds) {
    const right = squeeze(word([line]));
    const found = written.indexOf(right, at);
    if (found < 0) return CASE_LABEL.test(text) ? ["labelled", "misworded"] : ["misworded"];
    rest += written.slice(at, found);
    at = found + right.length;
  }
  rest += written.slice(at);
  if (rest === "") return ["spaced"];
  return /[\p{L}\p{N}]/u.test(rest) ? ["labelled"] : ["misworded"];
}

/** The first line with each kind of flaw, and how many have it. */
export function textFacts(output: Parsed): OutputFact[] {
  const { problem } = output.input;
  const facts = new Map<Flaw, OutputFact & { count: number }>();
  for (const { text, start, holds } of linesOfText(output)) {
    for (const kind of flawsOf(text, holds, problem)) {
      const fact = facts.get(kind) ?? {
        kind,
        line: lineAt(output.text, start),
        text: kind === "not-a-number" ? `${holds.find(hasWordForNumber)?.value}` : text,
        right: problem.word(holds.slice(0, kind === "spaced" ? 2 : 1)).trim(),
        count: 0,
      };
      fact.count++;
      facts.set(kind, fact);
    }
  }
  return [...facts.values()];
}
