import { except, range } from "../../engine/numbers.js";
import { type Case, FREE } from "../../engine/rules.js";
import { ALL_CELLS, CENTRE, COLUMNS, columnOf, LINES, ROWS, rowOf } from "../../engine/shapes.js";
import type { Random } from "../common/random.js";
import {
  allButTheLargest,
  BLOCKERS,
  crossings,
  FALSE_WINS,
  fileName,
  fullestLoss,
  nearMisses,
  wins,
} from "../common/suites.js";
import type { Suite } from "../problem.js";
import { ALL_BALLS, SAMPLE_WIDTH, write } from "./input.js";
import { BALLS, homeColumn } from "./statement.js";

/** The card whose columns count up from the `first` number of each. */
export const cardFrom = (first: number): number[] =>
  ALL_CELLS.map((cell) => (cell === CENTRE ? FREE : columnOf(cell) * 15 + first + rowOf(cell)));

export function randomCard(random: Random): number[] {
  const columns = range(0, 4).map((column) => random.some(range(column * 15 + 1, column * 15 + 15), 5));
  return ALL_CELLS.map((cell) => (cell === CENTRE ? FREE : columns[columnOf(cell)][rowOf(cell)]));
}

export function suite(random: Random): Suite {
  /** Calls the cells in order, after `misses` balls that are not on the card; then all other balls. */
  function game(cells: readonly number[], misses = random.between(1, 9), card = randomCard(random)): Case {
    const hits = except(cells, [CENTRE]).map((cell) => card[cell]);
    const opening = [...random.some(except(ALL_BALLS, card), misses), ...hits];
    return { card, calls: [...opening, ...random.shuffled(except(ALL_BALLS, opening))] };
  }
  const losing = (cells: readonly number[]): boolean => !wins([...cells, CENTRE], LINES);

  /** The ball completes its own column. */
  function wonBy(ball: number): Case {
    const { cells } = COLUMNS[homeColumn(ball)];
    const card = randomCard(random);
    if (!card.includes(ball)) card[cells[0]] = ball;
    const last = card.indexOf(ball);
    return game([...except(cells, [last]), last], undefined, card);
  }

  const latest = (): Case => game(random.shuffled(except(ALL_CELLS, BLOCKERS)), BALLS - 24);
  const earliest = (): Case => game(ROWS[2].cells, 0);
  const sameCard = randomCard(random);

  const tests = {
    // Each cell takes a turn at being the last.
    ...Object.fromEntries(
      LINES.map((line) => [fileName(line), line.cells.map((last) => game([...except(line.cells, [last]), last]))]),
    ),
    "earliest-wins": LINES.map(({ cells }) => game(cells, 0)),
    "latest-wins": range(1, 5).map(latest),
    "every-count": range(0, BALLS - 24).flatMap((misses) => [
      game(ROWS[2].cells, misses),
      game([...except(ALL_CELLS, BLOCKERS), BLOCKERS[misses % 5]], misses),
    ]),
    "near-misses": nearMisses(LINES)
      .filter(losing)
      .map((cells) => game(cells)),
    "false-wins": FALSE_WINS.filter(losing).map((cells) => game(cells)),
    "full-cards": range(1, 30).map(() => game(fullestLoss(random, LINES, [CENTRE]))),
    ties: crossings(LINES).map(({ others, last }) => game([...others, last])),
    "every-ball-wins": ALL_BALLS.map(wonBy),
    "extreme-values": [cardFrom(1), cardFrom(11)].flatMap((card) => [
      { card, calls: ALL_BALLS },
      { card, calls: ALL_BALLS.toReversed() },
    ]),
    "state-between-games": [latest(), earliest(), latest(), ...LINES.map(({ cells }) => game(cells, 3, sameCard))],
    "one-game": [game([])],
    "random-100": range(1, 100).map(() => game([], 0)),
    "random-2000": range(1, 2000).map(() => game([], 0)),
  };

  const anyWidth = (): number => random.between(1, 25);
  const games = (count: number): Case[] => range(1, count).map(() => game([], 0));
  const laidOut = {
    "balls-on-one-line": write(games(2), () => BALLS),
    "one-ball-to-a-line": write(games(2), () => 1),
    "five-balls-to-a-line": write(games(2), () => 5),
    "lines-of-any-length": write(games(20), anyWidth),
  };

  // The other layouts come last, so that a program which they throw off has answered the rest.
  const widths = new Map([BALLS, 1, 5, undefined, undefined].map((width) => [game([], 0), width]));
  const widthOf = (game: Case): number => (widths.has(game) ? (widths.get(game) ?? anyWidth()) : SAMPLE_WIDTH);
  return { tests: { ...tests, ...laidOut }, hard: [write([...allButTheLargest(tests), ...widths.keys()], widthOf)] };
}
