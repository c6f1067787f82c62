// The mistakes that more than one problem invites.
import type { Answer } from "../../engine/answers.js";
import { type Mistake, type Program, winOf } from "../../engine/program.js";
import { type Case, NEVER } from "../../engine/rules.js";
import { ANTI_DIAGONAL, COLUMNS, CORNERS, MAIN_DIAGONAL, ROWS, type Shape } from "../../engine/shapes.js";

/** A mistake that is made in one way. */
export const mistake = <Steps extends Program = Program>(
  id: string,
  advice: string,
  change: (program: Steps) => Partial<Steps>,
  more: Omit<Mistake, "id" | "advice" | "ways"> = {},
): Mistake<Steps> => ({ id, advice, ...more, ways: (program) => [change(program)] });

/** A mistake in wording or layout, as a change to the text that the program would print without it. */
export const misword = (id: string, advice: string, ...changes: ((text: string) => string)[]): Mistake => ({
  id,
  advice,
  inWording: true,
  ways: ({ print }) => changes.map((change) => ({ print: (answers) => change(print(answers)) })),
});

/** A mistake in when cells are marked. */
export const mismark = (
  id: string,
  advice: string,
  time: (time: number, cell: number, game: Case) => number,
  ruling?: string,
): Mistake =>
  mistake(id, advice, ({ mark }) => ({ mark: (game) => mark(game).map((at, cell) => time(at, cell, game)) }), {
    ruling,
  });

/** A mistake that leaves some shapes out. */
export const without = (id: string, advice: string, forgotten: (shape: Shape) => boolean): Mistake =>
  mistake(id, advice, ({ shapes }) => ({ shapes: shapes.filter((shape) => !forgotten(shape)) }));

export const FORGOTTEN_SHAPES: readonly Mistake[] = [
  without(
    "no-anti-diagonal",
    "Also check the diagonal from top right to bottom left.",
    (shape) => shape === ANTI_DIAGONAL,
  ),
  without(
    "no-main-diagonal",
    "Also check the diagonal from top left to bottom right.",
    (shape) => shape === MAIN_DIAGONAL,
  ),
  without("no-diagonals", "Both diagonals win too, not only rows and columns.", ({ kind }) => kind === "diagonal"),
  without(
    "no-columns",
    "A full column wins too; check that your test for it is not the one for rows again.",
    ({ kind }) => kind === "column",
  ),
  without(
    "no-rows",
    "A full row wins too; check that your test for it is not the one for columns again.",
    ({ kind }) => kind === "row",
  ),
  without("no-last-row-or-column", "Row 5 and column 5 win too; check whether your loop stops one short.", ({ name }) =>
    name.endsWith("5"),
  ),
  without(
    "no-first-row-or-column",
    "Row 1 and column 1 win too; check whether your loop starts one late.",
    ({ name }) => name.endsWith("1"),
  ),
  ...[...ROWS, ...COLUMNS].map((line) =>
    without(
      `no-${line.name.replace(" ", "-")}`,
      `A full ${line.name} does not win in your program; check its cells and your loop's bounds.`,
      (shape) => shape === line,
    ),
  ),
];

/** For the problems in which only lines win. */
export const CORNERS_COUNTED = mistake(
  "corners-counted",
  "The four corners do not win in this problem.",
  ({ shapes }) => ({
    shapes: [...shapes, CORNERS],
  }),
);

export const onlyFirstCase = (advice: string): Mistake =>
  mistake("only-first-case", advice, () => ({ assemble: ([first = []]) => [first] }));

/** A program that looks at the card only when a call hits it. */
export const atFirstHit = ({ card, calls }: Case): number =>
  calls.findIndex((call) => card.includes(call)) + 1 || NEVER;
export const atFirstCall = ({ calls }: Case): number => (calls.length > 0 ? 1 : NEVER);

/**
 * Ways to begin a case with the marks of those before. They are kept by cell or by number; marking stops at a win or
 * goes on; and a card that starts out won is noticed at one of `looks`.
 */
export function marksKept(looks: readonly Program["firstLook"][]): Partial<Program>[] {
  const way = (byNumber: boolean, stopsAtWin: boolean, look: Program["firstLook"]): Partial<Program> => ({
    *play(cases, program) {
      const kept = new Set<number>();
      for (const game of cases) {
        const marks = program.mark(game).map((time, cell) => (kept.has(byNumber ? game.card[cell] : cell) ? 0 : time));
        const firstLook = Math.max(look(game), program.firstLook(game));
        const win = program.win(game, marks, { ...program, firstLook: () => firstLook });
        yield program.answer(game, win, program);
        const played = Math.min(stopsAtWin ? win.time : NEVER, game.calls.length);
        if (byNumber) for (let i = 0; i < played; i++) kept.add(game.calls[i]);
        else for (const [cell, time] of marks.entries()) if (time <= played) kept.add(cell);
      }
    },
  });
  return [false, true].flatMap((byNumber) =>
    [true, false].flatMap((stops) => looks.map((look) => way(byNumber, stops, look))),
  );
}

/** A way in which a "won" flag, once set, makes each later case get `later` instead of its own answer. */
export const flagKept = (later: (game: Case, program: Program, earlier: Answer) => Answer): Partial<Program> => ({
  *play(cases, program) {
    let winning: Answer | undefined;
    for (const game of cases) {
      const win = winOf(program, game);
      const answer = winning === undefined ? program.answer(game, win, program) : later(game, program, winning);
      if (win.time !== NEVER) winning ??= answer;
      yield answer;
    }
  },
});

/** The numbers of a file, for a program that loses its place in them. They are laid out only as far as it looks. */
export class Numbers {
  private readonly laidOut: number[] = [];
  private casesLaidOut = 0;
  private at = 0;

  constructor(
    private readonly cases: readonly Case[],
    private readonly numbersOf: (game: Case) => number[],
  ) {}

  /** The number that lies `distance` ahead, if the file has one. */
  peek(distance = 0): number | undefined {
    const { laidOut, cases } = this;
    while (this.at + distance >= laidOut.length && this.casesLaidOut < cases.length) {
      for (const number of this.numbersOf(cases[this.casesLaidOut++])) laidOut.push(number);
    }
    return laidOut[this.at + distance];
  }

  /** The next `count` numbers, or as many as there are. */
  ahead(count: number): number[] {
    this.peek(count);
    return this.laidOut.slice(this.at, this.at + count);
  }

  skip(count: number): void {
    this.at += count;
  }
}
