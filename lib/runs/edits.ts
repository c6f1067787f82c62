// Changes to an input's cases, for shrinking and probing. All players share the first one's calls.

import { except, range } from "../engine/numbers.js";
import { type Case, FREE, HIGHEST } from "../engine/rules.js";

export const renumbered = (cases: readonly Case[], change: (number: number) => number): Case[] =>
  cases.map((game) => ({
    ...game,
    card: game.card.map((number) => (number === FREE ? FREE : change(number))),
    calls: game.calls.map(change),
  }));

export const swapped = (cases: readonly Case[], one: number, other: number): Case[] =>
  renumbered(cases, (number) => (number === one || number === other ? one + other - number : number));

export const renamed = (cases: readonly Case[], name: (old: string, index: number) => string): Case[] =>
  cases.map((game, index) => (game.name === undefined ? game : { ...game, name: name(game.name, index) }));

const NAMES = ["ann", "bob", "cat", "dan", "eve"];

/** Short names, in alphabetical order. */
export const plainName = (index: number): string =>
  NAMES[index] ?? `f${String.fromCharCode(97 + Math.floor(index / 26), 97 + (index % 26))}`;

/** Numbers that are least likely to meet a limit or a quirk come first. */
const PLAINEST_FIRST = [...range(10, HIGHEST), ...range(1, 9)];

export const numbersNotIn = (...lists: (readonly number[])[]): number[] =>
  except(PLAINEST_FIRST, [...new Set(lists.flat())]);
