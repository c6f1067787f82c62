// A solution as separate steps, so that a wrong one is the right one with some steps replaced.
import { type Case, firstWin, markCard, type Win } from "./rules.js";
import type { Shape } from "./shapes.js";

export interface Program {
  shapes: readonly Shape[];
  /** For each cell, the call that marks it. */
  mark(game: Case): number[];
  /** After how many calls the card is first looked at. */
  firstLook(game: Case): number;
  win(game: Case, marks: number[], program: this): Win;
  print(game: Case, win: Win, program: this): string;
  /** Goes through the file, and gives each case's answer in turn. */
  play(cases: readonly Case[], program: this): Iterable<string>;
  /** Makes the output file from the answers, a piece at a time. */
  assemble(answers: Iterable<string>): Iterable<string>;
}

/** Among the answers: the program has run off the rails. Programs differ there, so what follows is only a guess. */
export const OFF_THE_RAILS = "\0";

/** Off the rails: one line that is no right answer, though what it says cannot be told. */
export const SOME_ANSWER = "?\n";

/** The steps that every right solution shares. */
export const USUAL_STEPS: Omit<Program, "shapes" | "print"> = {
  mark: markCard,
  firstLook: () => 0,
  win: (game, marks, { shapes, firstLook }) => firstWin(marks, shapes, firstLook(game)),
  *play(cases, program) {
    for (const game of cases) yield answerOf(program, game);
  },
  assemble: (answers) => answers,
};

export const winOf = (program: Program, game: Case): Win => program.win(game, program.mark(game), program);

export const answerOf = (program: Program, game: Case): string => program.print(game, winOf(program, game), program);

export const piecesOf = (program: Program, cases: readonly Case[]): Iterable<string> =>
  program.assemble(program.play(cases, program));

export const outputOf = (program: Program, cases: readonly Case[]): string =>
  [...piecesOf(program, cases)].filter((piece) => piece !== OFF_THE_RAILS).join("");

/** What a program does wrong. */
export interface Mistake<Steps extends Program = Program> {
  id: string;
  advice: string;
  /** The ruling that it goes against, if the statement does not settle the point. */
  ruling?: string;
  /** It changes only the wording or layout of answers, not what they say. */
  inWording?: boolean;
  /** For a mistake in wording: text that shows it, whatever else is wrong. */
  sign?: RegExp;
  /** The steps that it replaces: one set for each way in which people make it. It builds on other mistakes' steps. */
  ways(program: Steps): Partial<Steps>[];
}

/** The programs that have this mistake too. */
export const withMistake = (program: Program, mistake: Mistake): Program[] =>
  mistake.ways(program).map((steps) => ({ ...program, ...steps }));
