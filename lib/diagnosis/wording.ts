// Words each fact, once, for the command, the feedback and the page.
import type { AnswerLine } from "../engine/answers.js";
import { cellName, columnOf, rowOf, titleOf } from "../engine/shapes.js";
import { capital, escapeControls, listed, plural, quote } from "../input/text.js";
import type { Finding } from "./diagnosis.js";
import type { Fact, OutputFact, OwnLines, ProgramFact, RunFact, Substitution } from "./facts.js";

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
    (fact) => `${lineSays(fact)}; the wording should be ${quote(fact.right)}.${moreLines(fact.count)}`,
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
  if (!slip) return `The answers are those of a program in which ${table}.`;
  if ("neverMarked" in slip)
    return `The answers are those of a program that never marks cell ${cellName(slip.neverMarked)}, so ${table}.`;
  return `The answers are those of a program in which cells ${listed(slip.swapped.map(cellName))} have changed places.`;
}

function substitution({ part, where, becomes, right, times }: Substitution): string {
  const instead = right === undefined || where.endsWith(` ${right}`) ? "" : `, not ${right}`;
  return `${capital([where, `${part} is ${becomes}${instead}`].filter(Boolean).join(", "))} (all ${times} times).`;
}

/** The subject of a sentence about some of the wrong things, in the singular. */
function eachOf(some: number, all: number, thing: string, where = ""): string {
  if (all === 1) return `The ${thing}`;
  return some === all
    ? `Each of the ${all} ${thing}s${where}`
    : `${some} of the ${all} ${thing}s${where} are alike: each`;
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
  "own-numbers": ["own-numbers", ({ rule }) => `The answers are those of a program that ${rule}.`],
  "own-values": [
    "own-values",
    ({ substitutions }) =>
      substitutions.slice(0, 3).map(substitution).join(" ") +
      (substitutions.length > 3 ? ` It does the like in ${plural(substitutions.length - 3, "more place")}.` : ""),
  ],
  trait: [
    "common-trait",
    ({ trait, wrong, wrongWithTrait, right, rightWithTrait, among }, noun) => {
      const which = eachOf(wrongWithTrait, wrong, `wrongly answered ${noun}`, among ? ` among the first ${among}` : "");
      return `${which} ${trait}. That holds for ${rightWithTrait === 0 ? "none" : `only ${rightWithTrait}`} of the ${right} right ones.`;
    },
  ],
  slant: ["common-trait", ({ slant, slanted, wrong }) => `${eachOf(slanted, wrong, "wrong answer")} ${slant}.`],
  "other-names": [
    "common-trait",
    ({ outputs }) =>
      `In each of the ${outputs} wrong outputs the count is right, but other players are listed than the winners.`,
  ],
  "lines-out-of-order": [
    "wrong-order",
    ({ slanted, wrong }) => `${eachOf(slanted, wrong, "wrong answer")} has the right lines, in another order.`,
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
      `On the smallest failing input, which has ${plural(cases, noun)}, it ${hangs ? "runs out of time" : "crashes or is stopped"} with ${answered === 0 ? "no answer" : plural(answered, "answer")} printed.`,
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
