import { except, range } from "../../engine/numbers.js";
import type { Case } from "../../engine/rules.js";
import { ALL_CELLS, CELLS, CENTRE, COLUMNS, LINES, ROWS } from "../../engine/shapes.js";
import type { Random } from "../common/random.js";
import { BLOCKERS, crossings, FALSE_WINS, fileName, fullestLoss, nearMisses, wins } from "../common/suites.js";
import type { Suite } from "../problem.js";
import { write } from "./input.js";
import { MORE_SAMPLES } from "./samples.js";
import { BALLS, STATEMENT_NAME_LENGTH, STATEMENT_PLAYERS } from "./statement.js";

const NUMBERS = range(1, BALLS);
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** Names that mean something to a language, or to its way of reading numbers. */
const KEYWORDS = ["constructor", "null", "nan", "inf", "infinity", "undefined", "length", "true", "none", "e", "end"];

type Cells = readonly number[];

/**
 * Losing cards among which each line lacks each one of its cells several times. So a program in which a line wins with
 * four cells lists enough of them to show which line, and not so many that any line would fit.
 */
function nearMissCards(random: Random, count: number): number[][] {
  const misses = random.shuffled(nearMisses(LINES)).map((cells) => ({ cells, times: 0 }));
  return range(1, count).map(() => {
    let card: number[] = [];
    for (const { cells } of random.shuffled(misses).sort((a, b) => a.times - b.times)) {
      const more = [...new Set([...card, ...cells])];
      if (!wins(more, LINES)) card = more;
    }
    for (const miss of misses) if (miss.cells.every((cell) => card.includes(cell))) miss.times++;
    return card;
  });
}

export function suite(random: Random): Suite {
  /** Names differ in their first two letters, and the first player's sorts last. */
  function seat(cards: number[][], calls: number[], nameLength = () => random.between(3, 10)): Case[] {
    const starts = random.shuffled(LETTERS.slice(0, -1).flatMap((letter) => [`${letter}a`, `${letter}o`]));
    return cards.map((card, i) => {
      const tail = range(1, nameLength() - 2).map(() => LETTERS[random.between(0, 25)]);
      return { name: (i === 0 ? "za" : starts[i]) + tail.join(""), card, calls };
    });
  }

  /** A board on which just these cells are drawn. The last of them holds `key`, by default the last ball. */
  function board(
    cells: Cells,
    balls: number[],
    key = balls[balls.length - 1],
    others = except(NUMBERS, balls),
  ): number[] {
    const drawn = [...random.some(except(balls, [key]), cells.length - 1), key];
    const rest = random.shuffled(others);
    return ALL_CELLS.map((cell) => (cells.includes(cell) ? drawn[cells.indexOf(cell)] : rest[cell]));
  }

  function table(shapes: readonly Cells[], balls = random.some(NUMBERS, 45)): Case[] {
    const cards = shapes.map((cells) => board(cells, balls));
    return seat(cards, balls);
  }

  /** Every ball is the one that some player needs. */
  function everyBallMatters(balls: number[]): Case[] {
    const cards = balls.map((ball, i) => board(LINES[i % LINES.length].cells, balls, ball));
    return seat(cards, balls);
  }

  const boards = (count: number): number[][] => range(1, count).map(() => random.some(NUMBERS, CELLS));
  const randomTable = (players: number, balls: number): Case[] => seat(boards(players), random.some(NUMBERS, balls));
  const lines = LINES.map(({ cells }) => cells);
  const misses = nearMisses(LINES);
  const falseWins = FALSE_WINS.filter((cells) => !wins(cells, LINES));
  const ties = crossings(LINES).map(({ others, last }) => [...others, last]);
  const crowd = range(1, STATEMENT_PLAYERS - 1).map(() => fullestLoss(random, LINES));
  // The lowest, highest, first and last ball are four balls, so that a slip with one cannot pass for a slip with another.
  const edgeBalls = random.some(range(2, BALLS - 1), 43).toSpliced(20, 0, 1, BALLS);
  const edges = [1, BALLS, edgeBalls[0], edgeBalls[44]];
  const inner = except(edgeBalls, edges);
  const undrawn = except(NUMBERS, edgeBalls);
  const fiveBalls = random.some(NUMBERS, 5);
  const plainBoard = range(1, CELLS);
  const mostWithoutWin = except(
    NUMBERS,
    BLOCKERS.map((cell) => plainBoard[cell]),
  );

  const tests: Suite["tests"] = {
    ...Object.fromEntries(LINES.map((line) => [fileName(line), table([line.cells])])),
    "earliest-win": table([ROWS[0].cells, COLUMNS[4].cells.slice(1), COLUMNS[4].cells], fiveBalls),
    "latest-win": seat([plainBoard], [...mostWithoutWin, 1]),
    "latest-loss": seat([plainBoard], mostWithoutWin),
    "near-misses-1": table(misses.slice(0, 30)),
    "near-misses-2": table(misses.slice(30)),
    "false-wins": table(falseWins),
    ties: table(ties),
    "nobody-wins": table([...crowd, [CENTRE]]),
    "only-first-wins": table([lines[0], ...crowd]),
    "only-last-wins": table([...crowd, lines[11]]),
    "low-balls-matter": everyBallMatters(random.shuffled(range(1, 45))),
    "high-balls-matter": everyBallMatters(random.shuffled(range(46, BALLS))),
    "one-ball": randomTable(1, 1),
    "all-balls-all-players": randomTable(STATEMENT_PLAYERS, BALLS),
    "long-names": seat(boards(STATEMENT_PLAYERS), NUMBERS, () => STATEMENT_NAME_LENGTH),
    "short-names": randomTable(4, BALLS).map((player, i) => ({ ...player, name: ["z", "ab", "a", "abc"][i] })),
    ...Object.fromEntries(
      [30, 45, 60].map((balls) => [`random-${balls}-balls`, randomTable(STATEMENT_PLAYERS, balls)]),
    ),
    mixed: seat(
      [
        ...lines.flatMap((cells, i) => [cells, except(cells, [cells[i % 5]]), cells]),
        ...falseWins.slice(0, 4),
        ...ties.slice(0, 3),
        ...crowd.slice(0, 2),
        ALL_CELLS,
      ]
        .map((cells, i) => board(cells, inner, inner[i % inner.length], undrawn))
        .toSpliced(20, 0, ...edges.map((ball, i) => board(lines[1 + 3 * i], inner, ball, undrawn))),
      edgeBalls,
    ),
    ...Object.fromEntries(MORE_SAMPLES.map((input, i) => [`sample-${i + 2}`, input])),
  };

  const named = (cases: Case[], names: string[]): Case[] =>
    cases.map((one, i) => ({ ...one, name: names[i] ?? one.name }));
  /** Every other player wins. */
  const halfWinning = (names: string[]): Case[] =>
    named(table(names.map((_, i) => (i % 2 === 0 ? lines[i % 12] : misses[i]))), names);
  const stem = random.some(LETTERS, STATEMENT_NAME_LENGTH - 1).join("");
  const similarNames = [`${stem}b`, `${stem}a`, stem, `a${stem}`, stem.slice(0, 8), `${stem}c`, stem.slice(0, 16)];
  const numbers = random.some(NUMBERS, CELLS);
  Object.assign(tests, {
    "similar-names": halfWinning(similarNames),
    "names-like-keywords": halfWinning([...KEYWORDS, "a"]),
    "same-numbers-in-other-places": seat(
      [numbers, ...range(1, 9).map(() => random.shuffled(numbers))],
      numbers.slice(0, 13),
    ),
    ...Object.fromEntries(
      [48, 52, 56, 3].map((balls) => [`random-${balls}-balls`, randomTable(STATEMENT_PLAYERS, balls)]),
    ),
  });

  // Three players show each known mistake, as fewer could do so by chance.
  const showing = [
    ...[ROWS[2], COLUMNS[2], LINES[10]].map(({ cells }) => except(cells, [CENTRE])),
    ...[...lines, ...lines, ...lines, ...ties.slice(0, 3)],
    ...[0, 0, 1].map((kind) => falseWins[kind]),
    // These tell a free centre from four cells being enough. Slips in a row are left to the second file to prove.
    ...[COLUMNS[0], COLUMNS[4], LINES[11]].map(({ cells }) => cells.slice(1)),
    fullestLoss(
      random,
      misses.map((cells) => ({ ...LINES[0], cells })),
    ),
    ALL_CELLS,
  ].map((cells, i) => board(cells, inner, i >= 3 && i < 15 ? edges[i % 4] : inner[i % inner.length], undrawn));
  const anyLength = (): number => random.between(2, STATEMENT_NAME_LENGTH);
  const hard = [
    named(seat(showing, edgeBalls, anyLength), ["zed", KEYWORDS[0], "a", ...similarNames, "z", "null"]),
    // One file either has winners or has none.
    table([...falseWins.slice(0, 10), ...nearMissCards(random, STATEMENT_PLAYERS - 10)]),
  ];
  return { tests, hard: hard.map(write) };
}
