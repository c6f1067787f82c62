// Tells which of our rulings a program's answers to the open cases go against.
import { type Answer, sameAnswer } from "../engine/answers.js";
import { answerOf, type Program, winOf, withMistake } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { groupBy } from "../input/group-by.js";
import type { Problem } from "../problems/problem.js";
import type { Judgement } from "./judge.js";
import type { Departure } from "./verdict.js";

/** The ruling is looked for in so many open cases, which is several times what the suite has. */
const MOST_LOOKED_AT = 2000;

interface Answered {
  game: Case;
  right: Answer;
  found: Answer;
}

/** Takes all of one program's outputs, as a ruling is named only if they bear it out together. */
export function departuresOf(judgements: readonly Judgement[]): Departure[] {
  const departing = judgements.filter(({ departed }) => departed.length > 0);
  if (departing.length === 0) return [];
  const { problem } = departing[0].output.input;
  const answered = judgements.flatMap(openAnswersOf).slice(0, MOST_LOOKED_AT);
  const rulings = knownReadings(problem, answered);
  // With no real fault to blame, a case that raises only one question names it.
  if (judgements.every(({ output }) => output.wrong.length === 0))
    for (const { game } of answered) {
      const raised = problem.rulings(game, winOf(problem.program, game));
      if (raised.length === 1) rulings.set(game, raised[0].id);
    }

  return departing.flatMap(({ departed, output: { name, input } }) =>
    [...groupBy(departed, (index) => rulings.get(input.cases[index]) ?? null)].map(([ruling, indexes]) => ({
      ...(name !== undefined && { test: name }),
      cases: indexes.map((index) => index + 1),
      ruling,
    })),
  );
}

function openAnswersOf({ output: { input, found } }: Judgement): Answered[] {
  return input.cases.flatMap((game, index) =>
    input.open[index] && found[index] ? [{ game, right: input.answers[index], found: found[index] }] : [],
  );
}

/** The cases on which the program answers as a known other reading of the statement does, with that reading's ruling. */
function knownReadings({ program, mistakes }: Problem, answered: readonly Answered[]): Map<Case, string> {
  const readings = mistakes.flatMap(({ ruling, ...mistake }) =>
    ruling ? withMistake(program, mistake).map((reading) => ({ ruling, games: casesRead(reading, answered) })) : [],
  );
  // Two readings can give one answer, so the one that gives the most is set last.
  readings.sort((a, b) => a.games.length - b.games.length);
  return new Map(readings.flatMap(({ ruling, games }) => games.map((game) => [game, ruling])));
}

function casesRead(reading: Program, answered: readonly Answered[]): Case[] {
  const changed = answered.filter(({ game, right }) => !sameAnswer(answerOf(reading, game), right));
  // Another fault can give a reading's answer by chance, but it will not depart wherever the reading does.
  if (changed.some(({ right, found }) => sameAnswer(right, found))) return [];
  return changed.filter(({ game, found }) => sameAnswer(answerOf(reading, game), found)).map(({ game }) => game);
}
