// A solution as separate steps, so that a wrong one is the right one with some steps replaced.
import { type Answer, sameAnswer, UNKNOWN_REST } from "./answers.js";
import { type Case, firstWin, markCard, type Win } from "./rules.js";
import type { Shape } from "./shapes.js";

export interface Program {
  shapes: readonly Shape[];
  /** For each cell, the call that marks it. */
  mark(game: Case): number[];
  /** After how many calls the card is first looked at. */
  firstLook(game: Case): number;
  win(game: Case, marks: number[], program: this): Win;
  answer(game: Case, win: Win, program: this): Answer;
  /** Goes through the file, and gives each case's answer in turn. */
  play(cases: readonly Case[], program: this): Iterable<Answer>;
  /** Makes the file's answers from those of its cases. */
  assemble(answers: Iterable<Answer>, program: this): Iterable<Answer>;
  /** Words the file's answers. */
  print(answers: readonly Answer[]): string;
}

/** The steps that every right solution shares. */
export const USUAL_STEPS: Omit<Program, "shapes" | "answer" | "print"> = {
  mark: markCard,
  firstLook: () => 0,
  win: (game, marks, { shapes, firstLook }) => firstWin(marks, shapes, firstLook(game)),
  *play(cases, program) {
    for (const game of cases) yield answerOf(program, game);
  },
  assemble: (answers) => answers,
};

export const winOf = (program: Program, game: Case): Win => program.win(game, program.mark(game), program);

export const answerOf = (program: Program, game: Case): Answer => program.answer(game, winOf(program, game), program);

export const answersOf = (program: Program, cases: readonly Case[]): Iterable<Answer> =>
  program.assemble(program.play(cases, program), program);

export const outputOf = (program: Program, cases: readonly Case[]): string =>
  program.print([...answersOf(program, cases)]);

/** Whether a program is known to give other answers than the right ones, wording aside. */
export function isWrongOn(program: Program, cases: readonly Case[], right: readonly Answer[]): boolean {
  let index = 0;
  for (const answer of answersOf(program, cases)) {
    if (answer[0] === UNKNOWN_REST) return false;
    if (!sameAnswer(answer, right[index] ?? [])) return true;
    index++;
  }
  return index < right.length;
}

/** What a program does wrong. */
export interface Mistake<Steps extends Program = Program> {
  id: string;
  advice: string;
  /** The ruling that it goes against, if it shows only on cases that the statement leaves open. */
  ruling?: string;
  /** It changes only the wording or layout of answers, not what they say. */
  inWording?: boolean;
  /** It changes only how the answers are listed: their order, or their count. */
  inListing?: boolean;
  /** It can be read off the output, so one case proves it. So can any mistake in wording. */
  selfEvident?: boolean;
  /** Text that some output must hold before the mistake is named. */
  sign?: RegExp;
  /** The steps that it replaces: one set for each way in which people make it. It builds on other mistakes' steps. */
  ways(program: Steps): Partial<Steps>[];
}

/** The programs that have this mistake too. */
export const withMistake = (program: Program, mistake: Mistake): Program[] =>
  mistake.ways(program).map((steps) => ({ ...program, ...steps }));
