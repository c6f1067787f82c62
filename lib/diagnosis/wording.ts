// Words each fact, once, for the command, the feedback and the page.
import type { AnswerLine } from "../engine/answers.js";
import { FREE } from "../engine/rules.js";
import { cellName, columnOf, rowOf, titleOf } from "../engine/shapes.js";
import { capital, escapeControls, listed, plural, quote } from "../input/text.js";
import type { OutputFact } from "../verdict/output-facts.js";
import type { Finding } from "./diagnosis.js";
import type {
  Alike,
  Bounds,
  Discrepancy,
  Fact,
  FailingCase,
  Lines,
  OwnLines,
  OwnMarks,
  Part,
  ProgramFact,
  RunFact,
  Slant,
  Substitution,
  Trait,
  Traits,
} from "./facts.js";

type Wordings<Some extends Fact> = {
  [Kind in Some["kind"]]: [code: Finding["code"], say: (fact: Some & { kind: Kind }, noun: string) => string];
};

const moreLines = (count: number): string =>
  count > 1 ? ` ${plural(count - 1, "more line")} ${count === 2 ? "does" : "do"} the same.` : "";
const lineSays = ({ line, text }: { line: number; text: string }): string => `Line ${line} says ${quote(text, 60)}`;
const numbered = (noun: string, numbers: number[]): string =>
  `${capital(noun)}${numbers.length > 1 ? "s" : ""} ${listed(numbers, 8)}`;

const OF_OUTPUTS: Wordings<OutputFact> = {
  "stray-text": ["extra-text", (fact) => `${lineSays(fact)}, which is no part of any answer.${moreLines(fact.count)}`],
  labelled: ["extra-text", (fact) => `${lineSays(fact)}, which has text beside the answer.${moreLines(fact.count)}`],
  misworded: [
    "wrong-text",
    (fact) => `${lineSays(fact)}; such an answer is worded ${quote(fact.right)}.${moreLines(fact.count)}`,
  ],
  spaced: [
    "white-space",
    (fact) => {
      const fault = fact.right.includes("\n")
        ? "each answer needs a line of its own"
        : `the spacing should be ${quote(fact.right)}`;
      return `${lineSays(fact)}; ${fault}.${moreLines(fact.count)}`;
    },
  ],
  "not-a-number": [
    "wrong-text",
    ({ line, text, count }) =>
      `Line ${line} has ${text === "" ? "nothing" : quote(text)} where a number belongs.${moreLines(count)}`,
  ],
  "other-text": ["wrong-text", ({ line }) => `The answers are right, but the text differs from line ${line} on.`],
  "white-space": [
    "white-space",
    ({ line }) => `The answers are right, but the spaces or line breaks differ from line ${line} on.`,
  ],
  "not-text": ["not-text", ({ what }) => `The output is not text but ${what}.`],
  endless: [
    "too-long",
    ({ isRightSoFar }) =>
      isRightSoFar
        ? "Every answer is right, and then the output runs on, as from a loop that misses the end of the input."
        : "The output runs on far past any answer's length, as from an endless loop. Only its start was read.",
  ],
  "no-answer": ["stops-early", () => "The output holds no answer at all."],
  "stops-early": [
    "stops-early",
    ({ answered, cases, isRightSoFar }, noun) =>
      `${isRightSoFar ? "The answers are right" : "Taken in order, the answers go"} up to ${noun} ${answered} of ${cases}, and then stop.`,
  ],
  skipped: [
    "missing-answer",
    ({ numbers }, noun) => `${numbered(noun, numbers)} ${numbers.length > 1 ? "have" : "has"} no answer.`,
  ],
  "extra-answers": [
    "too-long",
    ({ line, answers, cases, isAtLeast }, noun) => {
      const total = `The output has ${isAtLeast ? "at least " : ""}${plural(answers, "answer")} for ${plural(cases, noun)}. `;
      return `${answers > cases ? total : ""}The one on line ${line} is left over.`;
    },
  ],
  "no-count": ["wrong-count", () => "No count comes before the names."],
  "wrong-count": [
    "wrong-count",
    ({ line, says, names }) =>
      `Line ${line} says ${says}, but ${plural(names, "name")} of the input ${names === 1 ? "follows" : "follow"}.`,
  ],
  "listed-twice": [
    "too-long",
    ({ names }) =>
      `Listed more than once: ${listed(
        names.map((name) => quote(name)),
        3,
      )}.`,
  ],
  "names-out-of-order": ["wrong-order", () => "The right players are listed, but not in the input's order."],
  "wrong-cases": [
    "wrong-cases",
    ({ numbers, cases }, noun) =>
      numbers.length === cases && cases > 1
        ? `Every ${noun} is wrong.`
        : `${numbered(noun, numbers)} ${numbers.length > 1 ? "are" : "is"} wrong.`,
  ],
};

function sameAnswer(line: AnswerLine | undefined, cases: string): string {
  if (!line) return `Nobody ever wins: none of the ${cases} is listed`;
  if (line.kind === "name") return `Everybody wins: all ${cases} are listed`;
  if (line.kind === "no-bingo") return `No card ever wins: all ${cases} get "No BINGO"`;
  return `All ${cases} get the same answer${line.kind === "count" ? `, ${quote(`${line.value}`)}` : ""}`;
}

const cellNames = (cells: readonly number[]): string => cells.map(cellName).join(" ");

/** One of the program's own lines. If it is a right one with a cell too few or too many, that says more. */
function ownLine(cells: number[], { shapes }: OwnLines): string {
  const shortened = shapes.find(
    (shape) => shape.cells.length === cells.length + 1 && cells.every((cell) => shape.cells.includes(cell)),
  );
  const lengthened = shapes.find((shape) => shape.cells.every((cell) => cells.includes(cell)));
  if (shortened)
    return `${titleOf(shortened)} wins without cell ${cellNames(shortened.cells.filter((cell) => !cells.includes(cell)))}`;
  if (lengthened)
    return `${titleOf(lengthened)} wins only with cell ${cellNames(cells.filter((cell) => !lengthened.cells.includes(cell)))} too`;
  return cells.length === 1 ? `cell ${cellNames(cells)} wins by itself` : `the cells ${cellNames(cells)} win`;
}

const thoseOf = ({ isPartial }: ProgramFact): string =>
  `${isPartial ? "Some of the" : "The"} answers are those of a program`;

function ownLines(fact: OwnLines): string {
  const { extra } = fact;
  const missing = fact.missing.filter(
    (shape) => !extra.some((cells) => shape.cells.every((cell) => cells.includes(cell))),
  );
  const parts = extra.slice(0, 4).map((cells) => ownLine(cells, fact));
  if (missing.length > 0)
    parts.unshift(
      `${listed(missing.map(titleOf))} ${missing.length > 1 || missing[0].kind === "corners" ? "do" : "does"} not win`,
    );
  if (extra.length > 4) parts.push(`${plural(extra.length - 4, "more set")} of cells can win`);
  const table = parts.join("; ");
  const { slip } = fact;
  if (!slip) return `${thoseOf(fact)} in which ${table}.`;
  if ("neverMarked" in slip)
    return `${thoseOf(fact)} that never marks cell ${cellName(slip.neverMarked)}, so ${table}.`;
  return `${thoseOf(fact)} in which cells ${listed(slip.swapped.map(cellName))} have changed places.`;
}

const theNumbers = (numbers: number[]): string => `the number${numbers.length > 1 ? "s" : ""} ${listed(numbers, 12)}`;
const stretch = (numbers: number[]): string => `the numbers ${numbers[0]} to ${numbers.at(-1)}`;
const ONE_LIST = "when the five rows of marks are one list";

/** Each completes "… a program that". */
const OWN_MARKS: Record<OwnMarks["rule"], (numbers: number[], by: number) => string> = {
  never: (numbers) => `never marks ${theNumbers(numbers)}`,
  always: (numbers) => `takes ${theNumbers(numbers)} as marked from the start`,
  "never-stretch": (numbers) => `never marks ${stretch(numbers)}`,
  "always-stretch": (numbers) => `takes ${stretch(numbers)} as marked from the start`,
  "loses-first": () => "never marks the first number that is called",
  "loses-last": () => "never marks the last number that is called",
  "loses-even": () => "never marks the 2nd, 4th, 6th … number that is called",
  "loses-odd": () => "never marks the 1st, 3rd, 5th … number that is called",
  "loses-after": (_, by) => `never marks a number that comes after call ${by}`,
  "count-as-call": () => "takes the count of calls for a call too",
  "count-as-call-loses-last": () => "takes the count of calls for a call, and loses the last one",
  apart: (_, by) => `takes numbers for one another when they are a multiple of ${by} apart, as 1 and ${1 + by} are`,
  "one-above": () => "marks the number one above the one that is called",
  "one-below": () => "marks the number one below the one that is called",
  "part-of-call": () => "lets a call mark any number that is part of its text, as 12 marks 1 and 2",
  "holds-call": () => "lets a call mark any number whose text holds it, as 1 marks 12 and 21",
  "any-mark": () => `wins with any one mark, as when "any" stands for "all", or ${ONE_LIST}`,
  "whole-column": () => `lets a call mark its whole column, as ${ONE_LIST}`,
};

const PARTS: Record<Part, string> = {
  count: "the count",
  header: "the header's number",
  row: "a cell's row",
  column: "a cell's column",
  value: "a cell's value",
};

const aKind = (kind: string): string => (kind === "corners" ? "the four corners" : `a ${kind}`);

function whichLines({ shape, kind, cell, isCentre, isFree, value }: Lines): string[] {
  return [
    shape && `for ${titleOf(shape)}`,
    kind && `for ${aKind(kind)}`,
    cell !== undefined && cell >= 0 && `at ${cellName(cell)}`,
    isCentre !== undefined && (isCentre ? "in the centre" : "outside the centre"),
    isFree !== undefined && (isFree ? "where it is FREE" : "where it is a number"),
    value !== undefined && `where it should be ${value}`,
  ].flatMap((words) => words || []);
}

function replacement(becomes: Substitution["becomes"]): string {
  if ("offset" in becomes) return `${Math.abs(becomes.offset)} too ${becomes.offset > 0 ? "high" : "low"}`;
  return typeof becomes.value === "string" ? quote(becomes.value) : `${becomes.value}`;
}

function substitution({ part, where, becomes, right, times, lines }: Substitution): string {
  const instead = right === undefined || where.isFree || where.value !== undefined ? "" : `, not ${right}`;
  const often = times === lines ? `each of ${times}` : `${times} of ${lines}`;
  const clauses = [...whichLines(where), `${PARTS[part]} is ${replacement(becomes)}${instead}`];
  return `${capital(clauses.join(", "))} (seen in ${often} such lines).`;
}

const bound = ({ atLeast, atMost }: Bounds): string =>
  atLeast === undefined ? `${atMost} or less` : `${atLeast} or more`;

/** Each completes "Each of the wrong cases …". */
const TRAITS: { [Family in keyof Traits]: (value: Traits[Family]) => string } = {
  "several-lines": () => "should win with more than one line",
  shape: (shape) => `should win with ${titleOf(shape)}`,
  "shape-alone": (shape) => `should win with ${titleOf(shape)} alone`,
  kind: (kind) => `should win with ${aKind(kind)}`,
  "kind-alone": (kind) => `should win with ${aKind(kind)} alone`,
  "kind-and-another": (kind) => `should win with ${aKind(kind)} and a line of another kind`,
  "last-call": () => "should win on its last call",
  "before-any-call": () => "should win before any call",
  "through-free": () => "should win through a FREE cell",
  "through-free-with-no-miss": () => "should win through a FREE cell before any call has missed the card",
  "several-free": () => "has more than one FREE cell",
  "repeated-number": () => "has a number twice on its card",
  "repeated-call": () => "has a number that is called twice",
  "last-cell": (cell) => `should win when cell ${cellName(cell)} is marked`,
  "through-cell": (cell) => `should win through cell ${cellName(cell)}`,
  "winning-number": (number) => `needs the number ${number} for its win`,
  "number-on-card": (number) => `has ${number === FREE ? "a FREE cell" : `the number ${number}`} on its card`,
  "lacks-cell": (cell) => `has a line that lacks only cell ${cellName(cell)}`,
  "wins-later": () => "completes its first line at a later ball than another player does",
  "after-a-win": () => "comes right after one that should win",
  "after-a-loss": () => "comes right after one that should not win",
  "after-any-win": () => "comes later in its file than one that should win",
  first: () => "is the first in its file",
  last: () => "is the last in its file",
  place: (bounds) => `is number ${bound(bounds)} in its file`,
  time: (bounds) => `should win at call ${bound(bounds)}`,
  calls: (bounds) => `has a count of calls of ${bound(bounds)}`,
  name: (bounds) => `has a name whose length is ${bound(bounds)}`,
};

const traitOf = ({ family, value }: Trait): string => (TRAITS[family] as (value: Trait["value"]) => string)(value);

/** Each completes "Each of the wrong answers …". */
const SLANTS: Record<Slant, string> = {
  "out-of-order": "has the right lines, in another order",
  "too-high": "is too high",
  "too-low": "is too low",
  "missed-win": "misses a win",
  "false-win": "claims a win where there is none",
  "more-lines": "has all the right lines, and others too",
  "fewer-lines": "has only some of the right lines",
  "other-values": "lists the right cells, but with a wrong value",
};

/** The subject of a sentence about some of the wrong things, in the singular. */
function eachOf({ alike, wrong, isSample, isOfRest }: Alike, thing: string): string {
  const which = `${isOfRest ? "remaining " : ""}${thing}`;
  if (wrong === 1) return `The ${which}`;
  const all = `the ${wrong} ${which}s${isSample ? " that were looked at" : ""}`;
  return alike === wrong ? `Each of ${all}` : `${alike} of ${all} are alike: each`;
}

/** Of a card with many marks, or many lines that lack a cell, none is a clue. */
const MOST_CLUES = { nearMisses: 3, marks: 7 };

function standing({ marked, nearMisses }: Discrepancy & { is: "early" }): string {
  const isFew = marked.length <= MOST_CLUES.marks;
  const isJustThat = nearMisses.length === 1 && marked.length === nearMisses[0].shape.cells.length - 1;
  if (marked.length === 0) return "nothing is marked";
  if (isFew && !isJustThat) return `only ${cellNames(marked)} ${marked.length > 1 ? "are" : "is"} marked`;
  if (nearMisses.length === 0 || nearMisses.length > MOST_CLUES.nearMisses) return "no line is complete";
  const lacking = nearMisses.map(({ shape, cell }) => `all of ${titleOf(shape)} but cell ${cellName(cell)}`);
  return `it has ${listed(lacking)}`;
}

function whatItSays(discrepancy: Discrepancy): string {
  if (discrepancy.is === "late") return `the answer is ${discrepancy.call}`;
  if (discrepancy.is === "listed")
    return discrepancy.times === 0 ? "it is not listed" : `it is listed ${discrepancy.times} times`;
  if (discrepancy.is === "early") {
    const { call } = discrepancy;
    return `${call === undefined ? "it is listed" : `the answer is ${call}`}, when ${standing(discrepancy)}`;
  }
  const { found, right = "" } = discrepancy;
  if (found === undefined) return `the answer ends where ${quote(right)} belongs`;
  return `the answer ${right ? `has ${quote(found)} where ${quote(right)} belongs` : `goes on with ${quote(found)}`}`;
}

function failingCase({ origin, number, won, free, last, discrepancy }: FailingCase, noun: string): string {
  const test = origin.name === undefined ? "" : ` of ${escapeControls(origin.name)}`;
  const subject = `${capital(noun)} ${number}${origin.role === "probe" ? " of the smallest failing input" : test}`;
  if (won.length === 0) return `${subject} should not win, but ${whatItSays(discrepancy)}.`;
  const through = free.length > 0 ? `, through the FREE cell${free.length > 1 ? "s" : ""} ${cellNames(free)}` : "";
  const call = last && (last.call === last.calls ? "the last call" : `call ${last.call}`);
  const moment = last ? `, at ${call}, when ${last.number} marks cell ${cellName(last.cell)}` : "";
  return `${subject} should win with ${listed(won.map(titleOf), 4)}${through}${moment}; but ${whatItSays(discrepancy)}.`;
}

const OF_PROGRAMS: Wordings<ProgramFact> = {
  "same-answer": [
    "same-answer",
    ({ line, cases, wrong }, noun) => `${sameAnswer(line, plural(cases, noun))}, which is wrong for ${wrong} of them.`,
  ],
  "own-lines": ["own-lines", ownLines],
  "own-print": [
    "own-values",
    ({ shape, cells }) =>
      `For ${titleOf(shape)} it prints the cells ${cellNames(cells)}, not ${cellNames(shape.cells)}.`,
  ],
  "own-numbers": [
    "own-numbers",
    (fact) => `${thoseOf(fact)} that ${OWN_MARKS[fact.rule](fact.numbers, fact.by ?? 0)}.`,
  ],
  "own-values": [
    "own-values",
    ({ substitutions }) =>
      substitutions.slice(0, 3).map(substitution).join(" ") +
      (substitutions.length > 3 ? ` It does the like in ${plural(substitutions.length - 3, "more place")}.` : ""),
  ],
  trait: [
    "common-trait",
    (fact, noun) => {
      const { trait, right, rightAlike, isOfRest, leavesExampleOut } = fact;
      const others = `${rightAlike === 0 ? "none" : `only ${rightAlike}`} of the ${right} ${isOfRest ? "others" : "right ones"}`;
      const example = leavesExampleOut ? " The one that is shown is of another kind." : "";
      return `${eachOf(fact, `wrongly answered ${noun}`)} ${traitOf(trait)}. That holds for ${others}.${example}`;
    },
  ],
  slant: ["common-trait", (fact) => `${eachOf(fact, "wrong answer")} ${SLANTS[fact.slant]}.`],
  "failing-case": ["failing-case", failingCase],
  unexplained: [
    "unexplained",
    ({ wrong, left }) =>
      `That accounts for ${wrong - left} of the ${wrong} wrong answers, but not for ${left === 0 ? "one in a further run" : `the other ${left}`}.`,
  ],
  "out-of-time": [
    "out-of-time",
    ({ isPartial }) =>
      `${isPartial ? "For the rest, no" : "The verdict stands, but no"} cause was found in time. A smaller input may show one.`,
  ],
};

const OF_RUNS: Wordings<RunFact> = {
  "passes-if": ["passes-if", ({ change }) => `The smallest failing input passes when ${change}.`],
  "ignores-input": [
    "ignores-input",
    () =>
      "It does the same with no input at all. Check that it gets as far as reading, and that it reads standard input and not a file.",
  ],
  "too-slow": [
    "too-slow",
    ({ endsUpTo, failsFrom }, noun) =>
      `It ends in time on every test of up to ${plural(endsUpTo, noun)}, and runs out of time only on those of ${failsFrom} or more.`,
  ],
  "fails-midway": [
    "stops-early",
    ({ hangs, answered, cases }, noun) =>
      `On the smallest failing input, which has ${plural(cases, noun)}, it ${hangs ? "runs out of time" : "crashes or is stopped"} ${answered === 0 ? "with no answer printed" : `after it has begun to print answer ${answered}`}.`,
  ],
  "fails-at-end": [
    "crash-at-end",
    ({ how, isRight }) =>
      `${isRight ? "Every answer is right" : "It answers every case"}, and then ` +
      (how === "time-limit"
        ? "it does not stop. Check how it notices the end of the input."
        : "it crashes, or exits with a status other than 0. Check how it ends."),
  ],
  "not-repeatable": [
    "not-repeatable",
    ({ test, first, second }) =>
      `Two runs on ${escapeControls(test)} differ: the first ${first}, and the second ${second}.`,
  ],
};

const WORDINGS = { ...OF_OUTPUTS, ...OF_PROGRAMS, ...OF_RUNS };

function fieldsOf(fact: Fact): Partial<Finding> {
  if (fact.kind === "own-numbers") return { numbers: [...fact.numbers] };
  if (fact.kind === "slant" && fact.slant === "out-of-order") return { code: "wrong-order" };
  if (fact.kind === "passes-if") return { input: fact.input };
  if (fact.kind !== "own-lines") return "line" in fact && typeof fact.line === "number" ? { line: fact.line } : {};
  return {
    missing: fact.missing.map(({ name }) => name),
    extra: fact.extra.map((cells) => cells.map((cell) => [rowOf(cell) + 1, columnOf(cell) + 1])),
  };
}

/** `noun` is what a case is called. A fact about one of several outputs names its `test`, and counts those like it. */
export function findingOf(fact: Fact, noun: string, test?: string, others = 0): Finding {
  const [code, say] = WORDINGS[fact.kind] as [Finding["code"], (fact: Fact, noun: string) => string];
  const where =
    test === undefined ? "" : `${escapeControls(test)}${others > 0 ? ` (like ${plural(others, "more test")})` : ""}: `;
  return { code, message: where + say(fact, noun), ...fieldsOf(fact) };
}
