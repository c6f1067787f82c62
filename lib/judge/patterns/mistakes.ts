import { ANTI_DIAGONAL, CENTRE, LINES, LINES_AND_CORNERS, type Pattern } from "../../engine/patterns.js";
import { KIND_NUMBERS } from "../../formats/patterns.js";
import {
  firstWin,
  forgottenPatterns,
  type Mistake,
  markCard,
  NEVER,
  onlyFirstCase,
  type Rules,
  type Win,
} from "../rules.js";
import { printer, rules, STYLE, type Style } from "./rules.js";

const misprint = (id: string, advice: string, change: Partial<Style>): Mistake => ({
  id,
  advice,
  change: { print: printer(change) },
});

const swappedHeader: Style["header"] = ({ kind }) => `BINGO #${{ ...KIND_NUMBERS, corners: 4, diagonal: 3 }[kind]}\n`;

/** Judges the card as it stands after `time` calls. */
function winAt(time: number, marks: number[], patterns: readonly Pattern[]): Win {
  const raised = marks.map((mark) => Math.max(mark, time));
  return firstWin(raised, patterns);
}

/** Keeps what each pattern lacks as one total, and takes a cell's weight off it at every call of its number. */
function winByTotals(weight: (number: number) => number, isFull: (total: number) => boolean): Rules["win"] {
  return (_, patterns, { card, calls }) => {
    const totals = patterns.map(({ cells }) => cells.reduce((sum, cell) => sum + weight(card[cell]), 0));
    let time = 0;
    for (let won = totals.some(isFull); !won; time++) {
      if (time === calls.length) return { time: NEVER, patterns: [] };
      if (!card.includes(calls[time])) continue;
      patterns.forEach(({ cells }, i) => {
        for (const cell of cells) if (card[cell] === calls[time]) totals[i] -= weight(card[cell]);
      });
      won = totals.some(isFull);
    }
    return { time, patterns: patterns.filter((_, i) => isFull(totals[i])) };
  };
}

export const mistakes: Mistake[] = [
  ...forgottenPatterns(LINES_AND_CORNERS),
  { id: "no-corners", advice: "The four corners win too, as BINGO #3.", change: { patterns: LINES } },
  misprint("only-first-pattern", "One call can complete several patterns; print them all.", {
    choose: (patterns) => patterns.slice(0, 1),
  }),
  misprint("one-pattern-per-kind", "Two rows, two columns or both diagonals can win at once; print each.", {
    choose: (patterns) => patterns.filter(({ kind }, i) => kind !== patterns[i - 1]?.kind),
  }),
  misprint("one-header-per-kind", "Print BINGO #N above every pattern, also above a second one of the same kind.", {
    header: (pattern, previous) => (pattern.kind === previous?.kind ? "" : STYLE.header(pattern)),
  }),
  misprint("kinds-3-and-4-swapped", "The corners are BINGO #3 and a diagonal is BINGO #4.", {
    header: swappedHeader,
  }),
  misprint("diagonals-before-corners", "Number and print the corners (#3) before the diagonals (#4).", {
    choose: (patterns) => patterns.toSorted((a, b) => Number(a.kind === "corners") - Number(b.kind === "corners")),
    header: swappedHeader,
  }),
  misprint("anti-diagonal-first", "When both diagonals win, print the one from 1,1 first.", {
    choose: (patterns) =>
      patterns.toSorted((a, b) => (a.kind === "diagonal" && b.kind === "diagonal" ? b.cells[0] - a.cells[0] : 0)),
  }),
  {
    id: "card-number-in-header",
    advice: "N in BINGO #N is the kind of pattern, not the number of the card.",
    change: {
      *assemble(answers) {
        let card = 0;
        for (const answer of answers) yield answer.replace(/#\d/g, `#${++card}`);
      },
    },
  },
  misprint("anti-diagonal-upward", "Print cells by row: the anti-diagonal runs from 1,5 down to 5,1.", {
    cells: (pattern) => (pattern === ANTI_DIAGONAL ? pattern.cells.toReversed() : pattern.cells),
  }),
  misprint("corners-by-column", "Print the corners by row: 1,1 then 1,5 then 5,1 then 5,5.", {
    cells: ({ kind, cells }) => (kind === "corners" ? [0, 20, 4, 24] : cells),
  }),
  misprint("subscripts-from-zero", "Rows and columns are numbered from 1.", {
    cell: (row, column, content) => STYLE.cell(row - 1, column - 1, content),
  }),
  misprint("subscripts-swapped", "Print the row first, then the column.", {
    cell: (row, column, content) => STYLE.cell(column, row, content),
  }),
  misprint("zero-for-free", "Print the word FREE for a cell that holds 0.", { free: "0" }),
  misprint("no-full-stop", 'The line "No BINGO on this card." ends with a full stop.', {
    noBingo: STYLE.noBingo.replace(".", ""),
  }),
  {
    id: "only-centre-free",
    advice: "Every cell that holds 0 is FREE, wherever it is.",
    change: { mark: (game) => markCard(game).map((time, cell) => (time === 0 && cell !== CENTRE ? NEVER : time)) },
  },
  {
    id: "centre-always-free",
    advice: "The centre is FREE only if it holds 0.",
    change: { mark: (game) => markCard(game).with(CENTRE, 0) },
  },
  {
    id: "no-check-before-first-call",
    advice: "FREE cells alone can make a pattern, so check the card before the first call.",
    change: { win: (marks, patterns, { calls }) => winAt(calls.length > 0 ? 1 : NEVER, marks, patterns) },
  },
  {
    id: "repeated-number-marked-once",
    advice: "A number can be in several cells; mark all of them, not only the first.",
    change: {
      mark: (game) =>
        markCard(game).map((time, cell) => (time > 0 && game.card.indexOf(game.card[cell]) < cell ? NEVER : time)),
    },
  },
  {
    id: "repeated-number-marked-last",
    advice: "A number can be in several cells; a table from number to cell keeps only the last.",
    change: {
      mark: (game) =>
        markCard(game).map((time, cell) => (time > 0 && game.card.includes(game.card[cell], cell + 1) ? NEVER : time)),
    },
  },
  {
    id: "repeated-call-counted-twice",
    advice: "A number can be called again; do not count a cell that is already marked.",
    change: { win: winByTotals(Math.sign, (cells) => cells <= 0) },
  },
  {
    id: "repeated-call-subtracted-twice",
    advice: "A number can be called again; take it off a line's sum only the first time.",
    change: { win: winByTotals(Number, (sum) => sum === 0) },
  },
  {
    id: "judged-after-all-calls",
    advice: "Stop marking at the first BINGO; the calls after it are read but ignored.",
    change: { win: (marks, patterns, { calls }) => winAt(calls.length, marks, patterns) },
  },
  onlyFirstCase("There are several cases; read until the end of the file."),
  {
    id: "no-blank-line-after-last-case",
    advice: "Print a blank line after every case, the last one too.",
    change: {
      *assemble(answers) {
        let gap = "";
        for (const answer of answers) {
          yield gap + answer.slice(0, -1);
          gap = "\n";
        }
      },
    },
  },
  {
    id: "no-blank-lines",
    advice: "Print a blank line after every case.",
    change: { print: (game, win) => rules.print(game, win).slice(0, -1) },
  },
  misprint("blank-line-between-patterns", "Patterns of one case follow each other with no blank line.", {
    header: (pattern, previous) => (previous ? "\n" : "") + STYLE.header(pattern),
  }),
  misprint("spaces-in-triples", "Print R,C,V with no spaces.", {
    cell: (row, column, content) => `${row}, ${column}, ${content}\n`,
  }),
];
