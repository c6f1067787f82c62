import type { Case } from "../engine/rules.js";
import type { Problem } from "../problems/problem.js";

/** Runs the program on some cases, and tells whether it still fails. Undefined means that no more runs may be made. */
export type StillFails = (cases: Case[]) => Promise<boolean | undefined>;

/** Leaves out ever smaller stretches of a list while the failure stays, until no one item can go. */
async function fewest<Item>(
  all: readonly Item[],
  least: number,
  fails: (items: Item[]) => Promise<boolean | undefined>,
): Promise<Item[]> {
  let items = [...all];
  for (let size = Math.ceil(items.length / 2); size >= 1; ) {
    const before = items.length;
    // From the end, as what follows a failure is seldom needed.
    for (let end = items.length; end > 0; end -= size) {
      const rest = [...items.slice(0, Math.max(end - size, 0)), ...items.slice(end)];
      const failed = rest.length >= least && (await fails(rest));
      if (failed === undefined) return items;
      if (failed) items = rest;
    }
    if (size > 1 || items.length === before) size = size === 1 ? 0 : Math.ceil(size / 2);
  }
  return items;
}

/** Tries ever smaller inputs: first fewer cases, then fewer calls. `firstWrong` is a case to start from. */
export async function shrink(
  problem: Problem,
  all: readonly Case[],
  firstWrong: number | undefined,
  fails: StillFails,
): Promise<void> {
  let cases = [...all];
  const at = firstWrong ?? 0;
  for (const from of new Set([at, Math.max(at - 1, 0), 0])) {
    const guess = all.slice(from, at + 1);
    if (guess.length === all.length || !(await fails(guess))) continue;
    cases = guess;
    break;
  }
  cases = await fewest(cases, 1, fails);

  const { fewestCalls, sharesCalls } = problem;
  for (let index = 0; fewestCalls !== undefined && index < (sharesCalls ? 1 : cases.length); index++) {
    const withCalls = (calls: number[]): Case[] =>
      cases.map((game, i) => (sharesCalls || i === index ? { ...game, calls } : game));
    cases = withCalls(await fewest(cases[index].calls, fewestCalls, (calls) => fails(withCalls(calls))));
  }
}
