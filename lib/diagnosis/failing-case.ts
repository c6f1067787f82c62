// One wrong answer, set beside the card as it stands.
import { type AnswerLine, sameLine } from "../engine/answers.js";
import { winOf } from "../engine/program.js";
import { type Case, completion, NEVER } from "../engine/rules.js";
import { ALL_CELLS, type Shape } from "../engine/shapes.js";
import type { Problem } from "../problems/problem.js";
import type { Discrepancy, FailingCase, NearMiss } from "./facts.js";
import type { Observation } from "./observations.js";

/** A case as the right program plays it. */
export interface Played {
  marks: number[];
  time: number;
  /** The call at which it is judged, the shapes that are complete by then, and those that lack one cell. */
  judgedAt: number;
  won: Shape[];
  nearMisses: NearMiss[];
}

const nearMissesAt = (time: number, marks: readonly number[], shapes: readonly Shape[]): NearMiss[] =>
  shapes.flatMap((shape) => {
    const unmarked = shape.cells.filter((cell) => marks[cell] > time);
    return unmarked.length === 1 ? { shape, cell: unmarked[0] } : [];
  });

export function play({ program, judgedAt: lastCall }: Problem, game: Case): Played {
  const [marks, win] = [program.mark(game), winOf(program, game)];
  const judgedAt = lastCall(game, win);
  const won = program.shapes.filter((shape) => completion(shape, marks) <= judgedAt);
  return { marks, time: win.time, judgedAt, won, nearMisses: nearMissesAt(judgedAt, marks, program.shapes) };
}

export function failingCase(problem: Problem, observation: Observation): FailingCase {
  const { output, index, game } = observation;
  const played = play(problem, game);
  const { marks, time, won } = played;
  const cells = [...new Set(won.flatMap((shape) => shape.cells))];
  const free = cells.filter((cell) => marks[cell] === 0);
  const isTimed = problem.matched === "in-order" && time > 0 && time !== NEVER;
  const last = { call: time, cell: marks.indexOf(time), number: game.calls[time - 1], calls: game.calls.length };
  return {
    kind: "failing-case",
    origin: { name: output.name, role: output.role },
    number: index + 1,
    won,
    free,
    last: isTimed ? last : undefined,
    discrepancy: discrepancyOf(problem, observation, played),
  };
}

function discrepancyOf(
  { program: { shapes }, word, matched }: Problem,
  { found, right }: Observation,
  played: Played,
): Discrepancy {
  const { marks, time, judgedAt } = played;
  const cardAt = (call: number) => ({
    marked: ALL_CELLS.filter((cell) => marks[cell] <= call),
    nearMisses: nearMissesAt(call, marks, shapes),
  });
  if (matched === "by-name")
    return right[0] ? { is: "listed", times: found.length } : { is: "early", ...cardAt(judgedAt) };
  const [{ kind, value }] = found;
  if (kind === "count" && typeof value === "number" && found.length === 1)
    return value < time ? { is: "early", call: value, ...cardAt(value) } : { is: "late", call: value };
  const differsAt = found.findIndex((line, i) => !right[i] || !sameLine(line, right[i]));
  const at = differsAt < 0 ? found.length : differsAt;
  const quoted = (line?: AnswerLine): string | undefined =>
    line && (line.kind === "count" ? `${line.value}` : word([line]).trim());
  return { is: "line", found: quoted(found[at]), right: quoted(right[at]) };
}
