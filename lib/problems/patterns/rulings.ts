// The questions that the statement leaves open. A case that raises any of them is an open case.
import { hasRepeat } from "../../engine/numbers.js";
import { type Case, FREE, firstWin, markCard, type Win } from "../../engine/rules.js";
import { LINES_AND_CORNERS, type Shape } from "../../engine/shapes.js";
import type { Ruling } from "../problem.js";

const hasTwo = (won: readonly Shape[], wanted: Shape["kind"]): boolean =>
  won.filter(({ kind }) => kind === wanted).length > 1;

export const RULINGS: (Ruling & { bearsOn(game: Case, win: Win): boolean })[] = [
  {
    id: "several-patterns",
    text: "Two patterns of one kind that win at once are each printed under their own BINGO #N.",
    bearsOn: (_, { shapes }) => hasRepeat(shapes.map(({ kind }) => kind)),
  },
  {
    id: "pattern-order",
    text: "Tied rows are printed from the top, and tied columns from the left.",
    bearsOn: (_, { shapes }) => hasTwo(shapes, "row") || hasTwo(shapes, "column"),
  },
  {
    id: "diagonal-order",
    text: "When both diagonals win, the main diagonal is printed first.",
    bearsOn: (_, { shapes }) => hasTwo(shapes, "diagonal"),
  },
  {
    id: "win-before-calls",
    text: "FREE cells that make a pattern win before any call, also when there are no calls.",
    bearsOn: (_, { time }) => time === 0,
  },
  {
    id: "repeated-number",
    text: "A number that is in several cells marks them all.",
    bearsOn: ({ card }) => hasRepeat(card.filter((number) => number !== FREE)),
  },
  {
    id: "repeated-call",
    text: "A number's second call does nothing.",
    bearsOn: ({ calls }) => hasRepeat(calls),
  },
];

export const rulings = (game: Case, win: Win): Ruling[] =>
  RULINGS.filter(({ bearsOn }) => bearsOn(game, win)).map(({ id, text }) => ({ id, text }));

export const isOpen = (game: Case): boolean => rulings(game, firstWin(markCard(game), LINES_AND_CORNERS)).length > 0;
