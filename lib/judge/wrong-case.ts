// The first wrong case of an output, as it is shown to its author.

import type { Answer } from "../engine/answers.js";
import { range } from "../engine/numbers.js";
import { answersOf, isWrongOn, outputOf, type Program } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { cellAt } from "../engine/shapes.js";
import type { Aligned } from "../verdict/align.js";
import { clip } from "../verdict/compare.js";
import { type Claimed, explainCase, whyClaimFails } from "./explain.js";

export interface WrongCase {
  case: number;
  expected: string;
  found: string;
  /** What `found` says of the card, if that can be drawn and is not what `expected` says. */
  claimed: Claimed | null;
  /** Why `expected` is right, and how the card stands at the moment that `found` claims. */
  why: string;
  /** An input with this case on which the program is sure to fail. Empty if that is too long to give. */
  input: string;
  /** How many cases that input has. */
  inputCases: number;
  /** No smaller input follows from what is known, so `input` is the one that was checked. */
  isWholeInput: boolean;
}

/** `proven` are the programs of which one is the contestant's, if that is known. */
export function firstWrongCase(output: Aligned, proven: readonly Program[]): WrongCase | null {
  const { problem, cases, answers, text } = output.input;
  const [index] = output.wrong;
  // An output that lists no names at all blames no one player.
  const blamesNobody = problem.matched === "by-name" && output.found[index] === undefined;
  if (index === undefined || (blamesNobody && proven.length === 0)) return null;

  const needed = proven.length > 0 ? casesNeeded(output, index, proven) : undefined;
  const claimed = claimOf(cases[index], output.found[index], answers[index]);
  const explanation = explainCase(problem, cases[index], index + 1);
  return {
    case: index + 1,
    expected: blamesNobody ? outputOf(problem.program, needed ?? cases) : explanation.answer,
    found: clip(output.textFor(index)),
    claimed,
    why: [explanation.why, whyClaimFails(explanation, claimed)].join(" ").trim(),
    input: needed ? problem.write(needed) : text,
    inputCases: (needed ?? cases).length,
    isWholeInput: !needed,
  };
}

function claimOf({ card, calls }: Case, found: Answer = [], right: Answer): Claimed | null {
  const [first] = found;
  if (first?.kind === "no-bingo") return { cells: [] };
  if (first?.kind === "count") {
    const call = first.value;
    return typeof call === "number" && call >= 0 && call <= calls.length ? { call } : null;
  }
  const listed = found.filter(({ kind }) => kind === "cell");
  const isOnCard = listed.every((line) => card[cellAt(line)] === (Number(line.value) || 0));
  if (listed.length === 0 || !isOnCard) return null;
  const cellsIn = (lines: Answer): number[] =>
    [...new Set(lines.filter(({ kind }) => kind === "cell").map(cellAt))].sort((a, b) => a - b);
  return `${cellsIn(found)}` === `${cellsIn(right)}` ? null : { cells: cellsIn(found) };
}

const PARTNERS = 50;

/** This case, alone or with one other, if all these programs fail on that. */
function casesNeeded({ input }: Aligned, index: number, programs: readonly Program[]): Case[] | undefined {
  const { cases, problem } = input;
  const earlier = range(Math.max(index - PARTNERS, 0), index - 1).reverse();
  const later = range(index + 1, Math.min(index + PARTNERS, cases.length - 1));
  const choices = [[index], ...earlier.map((other) => [other, index]), ...later.map((other) => [index, other])];
  return choices
    .map((choice) => choice.map((i) => cases[i]))
    .find((some) => {
      const right = [...answersOf(problem.program, some)];
      return programs.every((program) => isWrongOn(program, some, right));
    });
}
