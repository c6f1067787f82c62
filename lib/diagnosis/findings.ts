// Picks the facts about single outputs that are worth telling.
import type { Mistake } from "../engine/program.js";
import { groupBy } from "../input/group-by.js";
import type { Aligned } from "../verdict/align.js";
import { firstDifference } from "../verdict/compare.js";
import type { OutputFact } from "../verdict/output-facts.js";
import { textFacts } from "../verdict/parse.js";
import type { Finding } from "./diagnosis.js";
import { findingOf } from "./wording.js";

function factsOf(output: Aligned): OutputFact[] {
  const { verdict, notText, endless, cut, facts, wrong } = output;
  if (verdict !== "wrong-answer") return [];
  if (notText) return [{ kind: "not-text", what: notText }];
  if (!cut) return [...textFacts(output), ...facts];
  // Only the start of such an output is known, so neither its end nor a count of its lines means anything.
  const ofText = textFacts(output).map((fact) => ({ ...fact, count: 1 }));
  return endless ? [{ kind: "endless", isRightSoFar: wrong.length === 0 }, ...ofText] : ofText;
}

const testsAmong = (outputs: readonly Aligned[]): number => outputs.filter(({ role }) => role === "test").length;

/** Each kind of fact once, from the first output that has it. A known mistake in wording says all about spacing. */
export function outputFindings(outputs: readonly Aligned[], named: readonly Mistake[]): Finding[] {
  const isWorded = named.some(({ inWording }) => inWording);
  const all = outputs
    .flatMap((output) => factsOf(output).map((fact) => ({ fact, output })))
    .filter(({ fact }) => !(isWorded && fact.kind === "spaced"));
  return [...groupBy(all, ({ fact }) => fact.kind).values()].map((ofOneKind) => {
    const [{ fact, output }, ...others] = ofOneKind;
    return findingOf(fact, output.input.problem.noun, output.name, testsAmong(others.map(({ output }) => output)));
  });
}

/** What can always be said, where no cause and no other finding has said it. */
export function lastResort(outputs: readonly Aligned[], findings: readonly Finding[], hasCause: boolean): Finding[] {
  const failed = outputs.filter(({ verdict, cut }) => verdict !== "accepted" && !cut);
  if (failed.length === 0 || findings.some(({ code }) => code === "wrong-order" || code === "unexplained")) return [];
  const [{ input, name, text, expected, verdict, wrong, found }] = failed;
  const numbers = wrong.filter((index) => found[index]).map((index) => index + 1);
  // Of many outputs, a list of one's wrong cases would be an arbitrary pick. Of one case, it would say nothing.
  if (numbers.length > 1 && failed.length === 1)
    return [findingOf({ kind: "wrong-cases", numbers, cases: input.cases.length }, input.problem.noun, name)];
  if (hasCause || findings.length > 0) return [];
  const kind = verdict === "presentation-error" ? "white-space" : "other-text";
  const others = testsAmong(failed.slice(1).filter((other) => other.verdict === verdict));
  return [findingOf({ kind, line: firstDifference(expected, text).line }, input.problem.noun, name, others)];
}
