// Changes to an input that should make no difference to a program. The narrower a change, the more it tells when it
// does, so the narrow ones come first.

import { winOf } from "../engine/program.js";
import { type Case, FREE, NEVER } from "../engine/rules.js";
import { ALL_CELLS, cellName, columnOf, rowOf } from "../engine/shapes.js";
import { plural } from "../input/text.js";
import { validate } from "../judge/validate.js";
import type { Problem } from "../problems/problem.js";
import type { SolvedInput } from "../verdict/solved-input.js";
import { numbersNotIn, plainName, renamed, renumbered, swapped } from "./edits.js";
import { FEW_CASES } from "./shrink.js";

export interface Variation {
  /** Completes "It passes when …". */
  change: string;
  text: string;
}

type Change = [words: string, cases: Case[]];

/** The cases of a failing input, and the one that is most likely at fault. */
interface Failure {
  problem: Problem;
  cases: Case[];
  index: number;
  isAnsweredWrongly: boolean;
  game: Case;
  /** Its calls up to the moment at which it is judged. */
  played: number[];
  /** The cases with that one changed. */
  editing(change: Partial<Case>): Case[];
  isFair(change: Change): boolean;
}

const MOST_RENAMED = 12;

/** A changed input may break only those rules of the statement that its original breaks. */
export function fairTo(original: SolvedInput): (changed: string) => boolean {
  const { format } = original.summary;
  const rulesBrokenBy = (text: string): string[] => validate(text, { format }).faults.map(({ code }) => code);
  const broken = rulesBrokenBy(original.text);
  return (changed) => rulesBrokenBy(changed).every((code) => broken.includes(code));
}

/** The variations in families, such as those of the layout or of the calls. */
export function variationsOf(input: SolvedInput, firstWrong?: number): Variation[][] {
  const { problem, cases } = input;
  if (cases.length === 0) return [];
  const layouts = problem.layouts.map(({ description, write }) => ({ change: description, text: write(cases) }));
  // Any further change would change the layout too.
  if (problem.write(cases) !== input.text) return [layouts];

  const wrong = firstWrong ?? cases.length - 1;
  const game = cases[wrong];
  const isFair = fairTo(input);
  const failure: Failure = {
    problem,
    cases,
    index: wrong,
    isAnsweredWrongly: firstWrong !== undefined,
    game,
    played: game.calls.slice(0, problem.judgedAt(game, winOf(problem.program, game))),
    editing: (change) =>
      cases.map((other, i) => {
        if (i === wrong) return { ...other, ...change };
        return problem.matched === "by-name" ? { ...other, calls: change.calls ?? other.calls } : other;
      }),
    isFair: ([, changed]) => isFair(problem.write(changed)),
  };
  const families =
    cases.length > FEW_CASES ? [names, fewerCases] : [names, numbers, fewerCases, cells, calls, wins, moreCases];
  const written = ([change, changed]: Change): Variation => ({ change, text: problem.write(changed) });
  return [layouts, ...families.map((family) => family(failure).filter(failure.isFair).map(written))];
}

function names({ problem, cases, game }: Failure): Change[] {
  if (problem.matched !== "by-name") return [];
  const longest = Math.max(...cases.map(({ name = "" }) => name.length));
  const shorter = (most: number): Change => [
    `the names are shorter, with ${plural(most, "letter")} at most`,
    renamed(cases, (name) => name.slice(0, most)),
  ];
  const plain = renamed(cases, (_, index) => plainName(index));
  const words =
    cases.length === 1
      ? `the name ${game.name} is changed to ${plain[0].name}`
      : "the names are short, unlike and in alphabetical order";
  return [...[longest - 1, 8].filter((most) => most >= 8 && most < longest).map(shorter), [words, plain]];
}

/** Numbers that shrinking could not make plain come first. */
function numbers({ problem, cases, game, played, isFair }: Failure): Change[] {
  const unusual = game.card.filter((number) => !problem.plainCard.includes(number));
  const suspects = [...new Set([...unusual, ...played.toReversed()])].filter((number) => number !== FREE);
  const cards = cases.flatMap(({ card }) => card);
  const called = cases.flatMap(({ calls }) => calls);
  const renaming = (number: number, other: number): Change => [
    `${number} is renamed ${other}${called.includes(other) ? `, and ${other} is renamed ${number}` : ""}`,
    swapped(cases, number, other),
  ];
  const renamings = suspects.slice(0, MOST_RENAMED).flatMap((number) => {
    const other = numbersNotIn(cards, played).find((unused) => isFair(renaming(number, unused)));
    return other ? [renaming(number, other)] : [];
  });
  const raisings = [10, 40].map((by): Change => [`every number is raised by ${by}`, renumbered(cases, (n) => n + by)]);
  return [...renamings, ...raisings];
}

function fewerCases({ problem: { noun }, cases, index, game }: Failure): Change[] {
  if (cases.length === 1) return [];
  const alone: Change = [`${noun} ${index + 1} comes alone`, [game]];
  const fewer: Change = [`it has ${plural(cases.length - 1, noun)}, not ${cases.length}`, cases.slice(0, -1)];
  return cases.length > FEW_CASES ? [fewer, alone] : [alone, fewer];
}

/** A FREE cell or a repeated number gets a number of its own, which is called when the cell was marked. */
function cells({ problem, game: { card, calls }, editing }: Failure): Change[] {
  const [fresh] = numbersNotIn(card, calls);
  if (fresh === undefined) return [];
  return ALL_CELLS.flatMap((cell): Change[] => {
    const number = card[cell];
    if (problem.plainCard[cell] === FREE || (number !== FREE && card.indexOf(number) === cell)) return [];
    const at = number === FREE ? 0 : calls.indexOf(number);
    const changed = editing({ card: card.with(cell, fresh), calls: at < 0 ? calls : calls.toSpliced(at, 0, fresh) });
    const words =
      number === FREE ? "is not FREE, but has a number that is called" : `does not repeat the number ${number}`;
    return [[`cell ${cellName(cell)} ${words}`, changed]];
  }).slice(0, MOST_RENAMED);
}

function calls({ problem, cases, game: { card, calls }, played, editing }: Failure): Change[] {
  const [idle = FREE] = numbersNotIn(card, played);
  const others = calls.filter((call) => call !== idle);
  const [hits, misses] = [true, false].map((isHit) => calls.filter((call) => card.includes(call) === isHit));
  const change = (words: string, changed: number[]): Change => [words, editing({ calls: changed })];
  // Where every ball must be called, those that are left out would only move to the end.
  const isShorter = ([, changed]: Change): boolean => problem.write(changed).length < problem.write(cases).length;
  const [last = idle] = played.slice(-1);
  const lastCell = card.includes(last) ? `, the number in cell ${cellName(card.indexOf(last))},` : "";
  // Only where all the calls are made before anything is judged does their order not matter.
  const ascending = problem.matched === "in-order" ? calls : calls.toSorted((a, b) => a - b);
  return [
    change("the numbers are called in ascending order", ascending),
    ...[
      change("the calls after the win are left out", played),
      change("no number is called twice", [...new Set(calls)]),
      change("the numbers that are not on the card are not called", hits),
    ].filter(isShorter),
    change("the numbers that are not on the card are called last", [...hits, ...misses]),
    change(`${idle}, which is not on the card, is called after all the others`, [...others, idle]),
    change(`${idle}, which is not on the card, is called before all the others`, [idle, ...others]),
    change(`${last}${lastCell} is called first`, [last, ...played.slice(0, -1), ...calls.slice(played.length)]),
  ];
}

const upsideDown = (card: number[]): number[] => card.map((_, cell) => card[5 * (4 - rowOf(cell)) + columnOf(cell)]);
const transposed = (card: number[]): number[] => card.map((_, cell) => card[5 * columnOf(cell) + rowOf(cell)]);

/** The card is turned, so that another line wins. For a crash on a card that does not win, it is made to win. */
function wins({ problem, game, editing, isAnsweredWrongly }: Failure): Change[] {
  const { card } = game;
  if (winOf(problem.program, game).time !== NEVER)
    return [
      ["the card's rows are in reverse order", editing({ card: upsideDown(card) })],
      ["the card's rows and columns are swapped", editing({ card: transposed(card) })],
    ];
  if (isAnsweredWrongly) return [];
  const calls = [...new Set([...game.calls, ...card.slice(0, 5)])].filter((number) => number !== FREE);
  return [[`the ${problem.noun} wins, as the numbers of row 1 are called too`, editing({ calls })]];
}

function moreCases({ problem: { noun }, cases, game }: Failure): Change[] {
  const [other] = renamed([{ ...game, card: upsideDown(game.card) }], () => "zoe");
  return [
    [`another ${noun} follows`, [...cases, other]],
    [`another ${noun} comes first`, [other, ...cases]],
  ];
}
