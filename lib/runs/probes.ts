// What more runs can tell of a failure. Everything that this finds was seen in a run.
import type { Workings } from "../diagnosis/diagnose.js";
import type { RunFact } from "../diagnosis/facts.js";
import type { Run } from "../verdict/verdict.js";
import { FEW_CASES } from "./shrink.js";
import { hangSecondsOf, patienceFor, wrongCasesOf } from "./smallest-failure.js";
import { endsWell, runProbe, type Subject, type Trial } from "./trials.js";
import { variationsOf } from "./variations.js";

const LIMITS = { runs: 50, hangSeconds: 2.5 };
/** Beside these findings, an input that passes would only mislead. */
const SAY_ENOUGH = ["same-answer", "wrong-order"];

export async function probe(
  subject: Subject,
  trials: readonly Trial[],
  smallest: Trial,
  workings: Workings,
): Promise<RunFact[]> {
  if (await ignoresInput(subject, trials)) return [{ kind: "ignores-input" }];
  const { diagnosis } = workings;
  const facts = failureAtEnd(trials);
  const isExplained = workings.isExplained || diagnosis.findings.some(({ code }) => SAY_ENOUGH.includes(code));
  const { wrong, facts: flaws } = smallest.judgement.output;
  const isOnlyText = wrong.length + flaws.length === 0 && diagnosis.findings.length > 0;
  if (endsWell(smallest) && (isExplained || isOnlyText)) return facts;
  // Where only a large input runs out of time, any change that let it pass would be chance.
  const needsLargeInput = smallest.verdict === "time-limit" && smallest.task.solved.cases.length > FEW_CASES;
  facts.push(...(needsLargeInput ? slowness(trials) : await nearestPass(subject, smallest, patienceFor(trials))));
  return facts.length > 0 || endsWell(smallest) ? facts : [failureMidway(smallest)];
}

function slowness(trials: readonly Trial[]): RunFact[] {
  const sizesOf = (isLate: boolean): number[] =>
    trials.flatMap(({ verdict, task }) => ((verdict === "time-limit") === isLate ? task.solved.cases.length : []));
  const failsFrom = Math.min(...sizesOf(true));
  const endsUpTo = Math.max(0, ...sizesOf(false));
  return endsUpTo > 0 && endsUpTo < failsFrom ? [{ kind: "too-slow", endsUpTo, failsFrom }] : [];
}

/** What can always be said of a crash or a hang. */
const failureMidway = ({ verdict, judgement: { output } }: Trial): RunFact => ({
  kind: "fails-midway",
  hangs: verdict === "time-limit",
  answered: output.found.filter((answer) => answer?.length).length,
  cases: output.input.cases.length,
});

const sameRun = (a: Run, b: Run): boolean =>
  a.status === b.status && a.stopped === b.stopped && a.stderr === b.stderr && Buffer.compare(a.output, b.output) === 0;

async function ignoresInput({ runner }: Subject, [{ run }, ...others]: readonly Trial[]): Promise<boolean> {
  if (run.hasRead || run.stopped === "time-limit" || !others.every((other) => sameRun(run, other.run))) return false;
  return runner("", run.output.length + 1).then(
    (bare) => sameRun(run, bare),
    () => false,
  );
}

/** Whether a program has answered every case each time that it crashes or hangs. */
function failureAtEnd(trials: readonly Trial[]): RunFact[] {
  const isWhole = ({ judgement: { output } }: Trial): boolean =>
    output.found.every(Boolean) && output.facts.length === 0;
  return (["runtime-error", "time-limit"] as const).flatMap((how): RunFact[] => {
    const ended = trials.filter(({ verdict }) => verdict === how);
    if (ended.length === 0 || !ended.every(isWhole)) return [];
    return [
      { kind: "fails-at-end", how, isRight: trials.every(({ judgement }) => judgement.output.wrong.length === 0) },
    ];
  });
}

/** The first item of each list, then the second of each, and so on. */
const inTurn = <Item>(lists: Item[][]): Item[] =>
  lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

/** The first change to the failing input with which the program passes. */
async function nearestPass(subject: Subject, smallest: Trial, patience: number): Promise<RunFact[]> {
  const input = smallest.task.solved;
  const families = variationsOf(input, wrongCasesOf(smallest)[0]).map((family) =>
    family.filter(({ text }) => text !== input.text),
  );
  // A program that hangs gets few runs, so they are spread over the families.
  const variations = smallest.verdict === "time-limit" ? inTurn(families) : families.flat();
  const tried = new Set<string>();
  let hangSeconds = 0;
  for (const { change, text } of variations) {
    if (tried.size === LIMITS.runs || hangSeconds >= LIMITS.hangSeconds) break;
    if (tried.has(text)) continue;
    tried.add(text);
    const trial = await runProbe(subject, text, patience);
    if (trial?.passed) return [{ kind: "passes-if", change, input: text }];
    hangSeconds += hangSecondsOf(trial);
  }
  return [];
}
