// Gives each case the lines that answer it.

import { type Answer, sameAnswer } from "../engine/answers.js";
import type { ParsedLine } from "../problems/common/parsing.js";
import { alignByName } from "./align-by-name.js";
import { alignInOrder } from "./align-in-order.js";
import type { OutputFact } from "./output-facts.js";
import type { Parsed } from "./parse.js";

export interface Aligned extends Parsed {
  found: readonly (Answer | undefined)[];
  facts: OutputFact[];
  /** The cases, from 0, that count and are answered wrongly or not at all. */
  wrong: number[];
  /** What stands in the output for a case. */
  textFor(index: number): string;
}

export function align(output: Parsed): Aligned {
  const { answers, problem } = output.input;
  const byName = problem.matched === "by-name";
  if (output.verdict !== "wrong-answer") return { ...output, found: answers, facts: [], wrong: [], textFor: () => "" };
  const { found, facts } = byName ? alignByName(output) : alignInOrder(output);
  const isRight = (index: number): boolean => found[index] !== undefined && sameAnswer(found[index], answers[index]);
  const wrong = [...found.keys()].filter((index) => output.counts[index] && !isRight(index));
  function textFor(index: number): string {
    const lines = found[index] ?? [];
    if (lines.length === 0) return "";
    return byName ? problem.word(lines.slice(0, 100)) : textAround(lines, output);
  }
  return { ...output, found, facts, wrong, textFor };
}

/** The lines of text that hold an answer and the blank ones after it, less any part that belongs to another answer. */
function textAround(lines: readonly ParsedLine[], { text, placed }: Parsed): string {
  const first = placed.indexOf(lines[0]);
  const [before, after] = [placed[first - 1], placed[first + lines.length]];
  const lineStart = text.lastIndexOf("\n", lines[0].start) + 1;
  const start = before && before.end > lineStart ? lines[0].start : lineStart;
  const rest = /[^\n]*\s*/y;
  rest.lastIndex = lines[lines.length - 1].end;
  rest.test(text);
  return text.slice(start, Math.min(rest.lastIndex, after?.start ?? text.length));
}
