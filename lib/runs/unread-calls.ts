// A program that leaves calls unread meets the end of its input in the middle of a card. In C it then often hangs, and
// its answers are lost with its buffer, so no output shows the mistake. Two runs do.
import { type Cause, causeOf } from "../diagnosis/diagnosis.js";
import { winOf } from "../engine/program.js";
import { NEVER } from "../engine/rules.js";
import { runProbe, type Subject, type Trial } from "./trials.js";

/** The mistake, if the program fails a case that ends at its win, and passes it once the closing 0 is gone too. */
export async function unreadCalls(subject: Subject, { task }: Trial, patience: number): Promise<Cause[]> {
  const { program, mistakes, write } = task.solved.problem;
  const winner = task.solved.cases.find((game) => winOf(program, game).time !== NEVER);
  if (!winner) return [];
  const closed = write([{ ...winner, calls: winner.calls.slice(0, winOf(program, winner).time) }]);
  if (!closed.endsWith("\n0\n")) return [];
  if (!(await runProbe(subject, closed.slice(0, -2), patience))?.passed) return [];
  if ((await runProbe(subject, closed, patience))?.passed !== false) return [];
  return mistakes.filter(({ id }) => id === "calls-left-unread").map(causeOf);
}
