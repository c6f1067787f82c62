import { except, range } from "../../engine/numbers.js";
import { type Case, FREE } from "../../engine/rules.js";
import { ALL_CELLS, CELLS, CENTRE, COLUMNS, ROWS, LINES_AND_CORNERS as SHAPES } from "../../engine/shapes.js";
import type { Random } from "../common/random.js";
import {
  allButTheLargest,
  BLOCKERS,
  crossings,
  FALSE_WINS,
  fileName,
  fullestLoss,
  nearMisses,
  pairsOf,
  wins,
} from "../common/suites.js";
import type { Suite } from "../problem.js";
import { write, writePadded } from "./input.js";
import { isOpen } from "./rulings.js";
import { MAX_NUMBER } from "./statement.js";

const NUMBERS = range(1, MAX_NUMBER);

export function suite(random: Random): Suite {
  const freshCard = (): number[] => random.some(NUMBERS, CELLS);
  const filled = (cells: readonly number[], value: number, card = freshCard()): number[] =>
    card.map((number, cell) => (cells.includes(cell) ? value : number));

  /** Calls the cells in order, after `misses` numbers that are not on the card. */
  function game(cells: readonly number[], card = freshCard(), misses = random.between(0, 3)): Case {
    const hits = cells.map((cell) => card[cell]).filter((number) => number !== FREE);
    return { card, calls: [...random.some(except(NUMBERS, card), misses), ...hits] };
  }

  /** The `last` cells share a number, so one call marks them all. */
  function tie(others: readonly number[], last: readonly number[]): Case {
    const card = freshCard();
    return game([...except([...new Set(others)], last), last[0]], filled(last, card[last[0]], card));
  }

  function wonBy(number: number): Case {
    const { cells } = SHAPES[number % SHAPES.length];
    return game(cells, random.some(except(NUMBERS, [number]), CELLS).with(cells[cells.length - 1], number));
  }

  function randomCase(max: number, freeCells: number): Case {
    const card = ALL_CELLS.map(() => random.between(1, max));
    const calls = range(1, random.between(1, max)).map(() => random.between(1, max));
    return { card: filled(random.some(ALL_CELLS, freeCells), FREE, card), calls };
  }

  const pairs = pairsOf(SHAPES);
  const tieOf = ([one, other]: (typeof pairs)[number]): Case =>
    tie([...one.cells, ...other.cells], [except(one.cells, other.cells)[0], except(other.cells, one.cells)[0]]);
  const usualCase = (): Case => ({
    card: freshCard().with(CENTRE, FREE),
    calls: random.some(NUMBERS, random.between(20, MAX_NUMBER)),
  });
  const lateCard = freshCard();
  const sameCard = freshCard();
  const longCase = game(COLUMNS[4].cells);
  const miss = except(NUMBERS, longCase.card)[0];

  const tests = {
    // Each cell takes a turn at being the last.
    ...Object.fromEntries(
      SHAPES.map((p) => [fileName(p), p.cells.map((last) => game([...except(p.cells, [last]), last]))]),
    ),
    "earliest-wins": SHAPES.map(({ cells }) => game(cells, filled(cells.slice(1), FREE), 0)),
    "latest-wins": BLOCKERS.map((last) => game([...except(ALL_CELLS, BLOCKERS), last], lateCard, MAX_NUMBER - CELLS)),
    "near-misses": nearMisses(SHAPES).map((cells) => game(cells)),
    "false-wins": FALSE_WINS.filter((cells) => !wins(cells, SHAPES)).map((cells) => game(cells)),
    "full-cards": range(1, 30).map(() => game(fullestLoss(random, SHAPES))),
    "ties-on-one-cell": crossings(SHAPES).map(({ others, last }) => tie(others, [last])),
    "ties-of-one-kind": pairs.filter(([one, other]) => one.kind === other.kind).map(tieOf),
    "ties-of-two-kinds": pairs.filter(([one, other]) => one.kind !== other.kind).map(tieOf),
    "all-patterns-at-once": [tie([], ALL_CELLS), tie(ALL_CELLS, BLOCKERS)],
    "free-cell-anywhere": ALL_CELLS.map((cell) => game(COLUMNS[cell % 5].cells, filled([cell], FREE))),
    "free-cells-win-with-no-calls": [...SHAPES.map(({ cells }) => cells), ALL_CELLS].map((cells) =>
      game([], filled(cells, FREE), 0),
    ),
    // The first call would complete row 2 as well.
    "free-cells-win-before-first-call": [
      game([9], filled(range(0, 8), FREE), 0),
      game([], filled(ROWS[4].cells, FREE), 3),
    ],
    "no-calls": [game([], freshCard(), 0), game(ROWS[0].cells), game([], freshCard().with(CENTRE, FREE), 0)],
    "repeated-number": SHAPES.flatMap(({ cells }) => [tie(cells, cells.slice(0, 2)), tie([], cells)]),
    "repeated-call": SHAPES.flatMap(({ cells }) => [
      game([...cells.slice(1), cells[1]]),
      game([cells[0], cells[0], ...cells]),
      game([...cells, ...ALL_CELLS, cells[0]]),
    ]),
    "calls-after-the-win": SHAPES.map(({ cells }) => game([...cells, ...except(ALL_CELLS, cells)])),
    "every-number-wins": NUMBERS.map(wonBy),
    "extreme-values": [1, MAX_NUMBER].flatMap((number) => [
      { card: filled(ALL_CELLS, number), calls: [number] },
      { card: filled(ALL_CELLS, number), calls: except(NUMBERS, [number]) },
    ]),
    "very-many-calls": [{ card: longCase.card, calls: [...range(1, 1100).map(() => miss), ...longCase.calls] }],
    "state-between-cases": [
      game(ROWS[0].cells.slice(0, 3), sameCard),
      game(ROWS[0].cells.slice(3), sameCard),
      game(ALL_CELLS, sameCard),
      game([], sameCard),
    ],
    "one-case": [game(ROWS[2].cells)],
    "random-dense": range(1, 100).map(() => randomCase(random.between(3, 30), random.between(0, 8))),
    "random-2000": range(1, 2000).map(usualCase),
  };

  const repeated = (number: number, times: number): number[] => range(1, times).map(() => number);
  const nearMiss = game(ROWS[1].cells.slice(1));
  const padded = range(1, 20).map(() => randomCase(20, 2));
  const manyCalls = {
    "many-calls-after-the-win": [{ ...longCase, calls: [...longCase.calls, ...repeated(miss, 1100)] }, usualCase()],
    // A tally of one byte comes round to 0.
    "one-number-called-256-times": [{ ...nearMiss, calls: [...repeated(nearMiss.card[5], 256), ...nearMiss.calls] }],
  };

  // The open cases come last, so that a program which they throw off has answered the rest.
  const all = allButTheLargest({ ...tests, ...manyCalls });
  const settledPadded = SHAPES.map(({ cells }) => game(cells, random.shuffled(range(1, CELLS))));
  const settled = write(all.filter((one) => !isOpen(one))) + writePadded(settledPadded);
  return {
    tests: { ...tests, "padded-columns": writePadded(padded), ...manyCalls },
    hard: [settled + write(all.filter(isOpen))],
  };
}
