import { type AnswerLine, UNKNOWN_REST } from "../../engine/answers.js";
import { type Mistake, type Program, winOf } from "../../engine/program.js";
import { type Case, FREE, NEVER } from "../../engine/rules.js";
import { ALL_CELLS, ANTI_DIAGONAL, CELLS, CENTRE, CORNERS, MAIN_DIAGONAL, type Shape } from "../../engine/shapes.js";
import { groupBy } from "../../input/group-by.js";
import {
  atFirstCall,
  atFirstHit,
  FORGOTTEN_SHAPES,
  flagKept,
  marksKept,
  mismark,
  mistake,
  misword,
  Numbers,
  onlyFirstCase,
  without,
} from "../common/mistakes.js";
import type { PatternsProgram } from "./output.js";
import { isOpen } from "./rulings.js";
import { KIND_NUMBERS } from "./statement.js";

const misprint = mistake<PatternsProgram>;

/** A program's answers, with a change to each line of one kind. */
const changing =
  (
    { answer }: Program,
    kind: AnswerLine["kind"],
    change: (line: AnswerLine) => Partial<AnswerLine>,
  ): Program["answer"] =>
  (game, win, program) =>
    answer(game, win, program).map((line) => (line.kind === kind ? { ...line, ...change(line) } : line));

/** Swaps the numbers of two kinds in the headers. */
function renumbered(program: Program, one: Shape["kind"], other: Shape["kind"]): Program["answer"] {
  const [a, b] = [KIND_NUMBERS[one], KIND_NUMBERS[other]];
  return changing(program, "header", ({ value }) => (value === a || value === b ? { value: a + b - value } : {}));
}

const miscell = (id: string, advice: string, change: (line: AnswerLine) => Partial<AnswerLine>): Mistake =>
  mistake(id, advice, (program) => ({ answer: changing(program, "cell", change) }), { selfEvident: true });

/** A mistake in the order of one shape's cells. */
const mislist = (id: string, advice: string, shape: Shape, order: readonly number[]): Mistake<PatternsProgram> =>
  misprint(id, advice, ({ cells }) => ({ cells: (one) => (one === shape ? order : cells(one)) }), {
    selfEvident: true,
  });

/** Prints the patterns by another rank. Those of one rank keep their order. */
const rankedBy =
  ({ choose }: PatternsProgram, rank: (shape: Shape) => number): PatternsProgram["choose"] =>
  (shapes) =>
    choose(shapes.toSorted((a, b) => rank(a) - rank(b)));

/** Keeps what each shape lacks as one total, and takes a cell's weight off it at every call of its number. */
function winByTotals(weight: (number: number) => number, isFull: (total: number) => boolean): Program["win"] {
  return (game, marks, { shapes, firstLook }) => {
    const weights = game.card.map((number, cell) => (marks[cell] === 0 ? 0 : weight(number) || 1));
    const totals = shapes.map(({ cells }) => cells.reduce((sum, cell) => sum + weights[cell], 0));
    const from = firstLook(game);
    // The cells that a call can still take off some total. A total that has passed zero never comes back.
    const live = groupBy(
      ALL_CELLS.filter((cell) => marks[cell] !== NEVER),
      (cell) => game.card[cell],
    );
    const isSpent = (cell: number): boolean => shapes.every(({ cells }, i) => totals[i] < 0 || !cells.includes(cell));
    for (let time = 0; time <= game.calls.length; time++) {
      const call = game.calls[time - 1];
      const hit = live.get(call) ?? [];
      if (time !== from && hit.length === 0) continue;
      for (const cell of hit)
        for (let i = 0; i < shapes.length; i++) if (shapes[i].cells.includes(cell)) totals[i] -= weights[cell];
      if (time >= from && totals.some(isFull)) return { time, shapes: shapes.filter((_, i) => isFull(totals[i])) };
      if (hit.every((cell) => weights[cell] === 0 || isSpent(cell))) live.delete(call);
    }
    return { time: NEVER, shapes: [] };
  };
}

/** A program out of step is followed through this many calls of a case, which keeps the time linear. */
const LONGEST_GAME = 2000;

/**
 * Reads the next card straight after the winning call. Such a card is often one that the statement leaves open, and a
 * program that does not share our rulings can be followed no further.
 */
const stopAtWin = (canFollow: (game: Case) => boolean): Partial<Program> => ({
  *play(cases, program) {
    const numbers = new Numbers(cases, ({ card, calls }) => [...card, ...calls, 0]);
    while (numbers.peek() !== undefined) {
      let length = CELLS;
      while (numbers.peek(length) && length < CELLS + LONGEST_GAME) length++;
      const words = numbers.ahead(length);
      const game = { card: words.slice(0, CELLS), calls: words.slice(CELLS) };
      const win = words.length >= CELLS && canFollow(game) ? winOf(program, game) : undefined;
      if (!win || (win.time === NEVER && numbers.peek(length) !== 0)) return yield [UNKNOWN_REST];
      yield program.answer(game, win, program);
      numbers.skip(CELLS + Math.min(win.time, game.calls.length + 1));
    }
  },
});

/** A program that looks at a card with no calls all the same. */
const atFirstCallIfAny = ({ calls }: Case): number => Math.min(calls.length, 1);

export const mistakes: (Mistake | Mistake<PatternsProgram>)[] = [
  ...FORGOTTEN_SHAPES,
  without("no-corners", "The four corners win too, as BINGO #3.", (shape) => shape === CORNERS),
  misprint("only-first-pattern", "One call can complete several patterns; print them all.", ({ choose }) => ({
    choose: (shapes) => choose(shapes).slice(0, 1),
  })),
  {
    id: "one-pattern-per-kind",
    advice: "Two rows, two columns or both diagonals can win at once; print each.",
    ruling: "several-patterns",
    // The first of each kind is kept, or the last.
    ways: ({ choose }) =>
      [-1, 1].map((side) => ({
        choose: (shapes) => choose(shapes).filter(({ kind }, i, all) => kind !== all[i + side]?.kind),
      })),
  } satisfies Mistake<PatternsProgram>,
  misprint(
    "one-header-per-kind",
    "Print BINGO #N above every pattern, also above a second one of the same kind.",
    ({ answer }) => ({
      answer: (game, win, program) =>
        answer(game, win, program).filter(
          ({ kind, shape }, i, lines) => kind !== "header" || shape?.kind !== lines[i - 1]?.shape?.kind,
        ),
    }),
    { ruling: "several-patterns" },
  ),
  misprint("kinds-1-and-2-swapped", "A row is BINGO #1 and a column is BINGO #2.", (program) => ({
    answer: renumbered(program, "row", "column"),
  })),
  misprint("kinds-3-and-4-swapped", "The corners are BINGO #3 and a diagonal is BINGO #4.", (program) => ({
    answer: renumbered(program, "corners", "diagonal"),
  })),
  misprint("diagonals-before-corners", "Number and print the corners (#3) before the diagonals (#4).", (program) => ({
    choose: rankedBy(program, (shape) => Number(shape === CORNERS)),
    answer: renumbered(program, "corners", "diagonal"),
  })),
  misprint(
    "rows-and-columns-interleaved",
    "Print all the winning rows before any column, not row 1, column 1, row 2.",
    (program) => ({ choose: rankedBy(program, ({ name }) => Number(name.at(-1)) || 6) }),
  ),
  misprint(
    "anti-diagonal-first",
    "When both diagonals win, print the one from 1,1 first.",
    (program) => ({ choose: rankedBy(program, ({ name }) => Number(name === MAIN_DIAGONAL.name)) }),
    { ruling: "diagonal-order" },
  ),
  misprint("card-number-in-header", "N in BINGO #N is the kind of pattern, not the number of the card.", () => ({
    *assemble(answers) {
      let card = 0;
      for (const answer of answers) {
        card++;
        yield answer.map((line) => (line.kind === "header" ? { ...line, value: card } : line));
      }
    },
  })),
  mislist(
    "anti-diagonal-upward",
    "Print cells by row: the anti-diagonal runs from 1,5 down to 5,1.",
    ANTI_DIAGONAL,
    ANTI_DIAGONAL.cells.toReversed(),
  ),
  mislist("corners-by-column", "Print the corners by row: 1,1 then 1,5 then 5,1 then 5,5.", CORNERS, [0, 20, 4, 24]),
  miscell("subscripts-from-zero", "Rows and columns are numbered from 1.", ({ row = 0, column = 0 }) => ({
    row: row - 1,
    column: column - 1,
  })),
  miscell("subscripts-swapped", "Print the row first, then the column.", ({ row, column }) => ({
    row: column,
    column: row,
  })),
  miscell("zero-for-free", "Print the word FREE for a cell that holds 0.", ({ value }) => ({
    value: value === "FREE" ? FREE : value,
  })),
  misword("no-full-stop", 'The line "No BINGO on this card." ends with a full stop.', (text) =>
    text.replaceAll(".", ""),
  ),
  mismark("only-centre-free", "Every cell that holds 0 is FREE, wherever it is.", (time, cell, { card }) =>
    card[cell] === FREE && cell !== CENTRE ? NEVER : time,
  ),
  mismark(
    "free-cells-unmarked",
    "A cell that holds 0 is FREE, and counts as marked from the start.",
    (time, cell, { card }) => (card[cell] === FREE ? NEVER : time),
  ),
  mismark("centre-always-free", "The centre is FREE only if it holds 0.", (time, cell) => (cell === CENTRE ? 0 : time)),
  {
    id: "no-check-before-first-call",
    advice: "FREE cells alone can make a pattern, so check the card before the first call.",
    ruling: "win-before-calls",
    ways: () => [atFirstCall, atFirstHit, atFirstCallIfAny].map((firstLook) => ({ firstLook })),
  },
  mismark(
    "repeated-number-marked-once",
    "A number can be in several cells; mark all of them, not only the first.",
    (time, cell, { card }) => (time > 0 && card.indexOf(card[cell]) < cell ? NEVER : time),
    "repeated-number",
  ),
  mismark(
    "repeated-number-marked-last",
    "A number can be in several cells; a table from number to cell keeps only the last.",
    (time, cell, { card }) => (time > 0 && card.includes(card[cell], cell + 1) ? NEVER : time),
    "repeated-number",
  ),
  {
    id: "repeated-call-counted-twice",
    advice: "A number can be called again; do not count a cell that is already marked.",
    ruling: "repeated-call",
    ways: () =>
      [(cells: number) => cells <= 0, (cells: number) => cells === 0].map((isFull) => ({
        win: winByTotals(() => 1, isFull),
      })),
  },
  mistake(
    "repeated-call-subtracted-twice",
    "A number can be called again; take it off a line's sum only the first time.",
    () => ({ win: winByTotals(Number, (sum) => sum === 0) }),
    { ruling: "repeated-call" },
  ),
  mistake(
    "judged-after-all-calls",
    "Stop marking at the first BINGO; the calls after it are read but ignored.",
    () => ({
      firstLook: ({ calls }) => calls.length,
    }),
  ),
  onlyFirstCase("There are several cases; read until the end of the file."),
  {
    id: "state-not-reset",
    advice: 'Something is kept from the case before. Clear the marks and any "won" flag for each case.',
    ways: () => [
      ...marksKept([() => 0]),
      flagKept(() => []),
      flagKept((_game, _program, earlier) => earlier),
      // The flag only keeps "No BINGO" from being printed.
      flagKept((game, program) => {
        const win = winOf(program, game);
        return win.time === NEVER ? [] : program.answer(game, win, program);
      }),
    ],
  },
  {
    id: "calls-left-unread",
    advice: "After a win, read the rest of the calls and their 0, or they are taken for the next card.",
    ways: () => [stopAtWin(() => true), stopAtWin((game) => !isOpen(game))],
  },
  misword("no-blank-line-after-last-case", "Print a blank line after every case, the last one too.", (text) =>
    text.replace(/\n$/, ""),
  ),
  misword("no-blank-lines", "Print a blank line after every case.", (text) => text.replace(/\n+/g, "\n")),
  misword("blank-line-between-patterns", "Patterns of one case follow each other with no blank line.", (text) =>
    text.replace(/(?<=.\n)BINGO/g, "\nBINGO"),
  ),
  misword("spaces-in-triples", "Print R,C,V with no spaces.", (text) => text.replaceAll(",", ", ")),
];
