import { type Case, FREE } from "../engine/rules.js";
import { ALL_CELLS } from "../engine/shapes.js";
import type { Problem } from "../problems/problem.js";
import { plainName, renamed, swapped } from "./edits.js";

/** Runs the program on some cases, and tells whether it still fails. Undefined means that no more runs may be made. */
export type StillFails = (cases: Case[]) => Promise<boolean | undefined>;

/** Leaves out ever smaller stretches of a list while the failure stays, until no one item can go. */
async function fewest<Item>(
  all: readonly Item[],
  casesWith: (items: Item[]) => Case[],
  fails: StillFails,
): Promise<Case[]> {
  let items = [...all];
  for (let size = items.length; size >= 1; ) {
    const before = items.length;
    // From the end, as what follows a failure is seldom needed.
    for (let end = items.length; end > 0; end -= size) {
      const rest = [...items.slice(0, Math.max(end - size, 0)), ...items.slice(end)];
      const cases = casesWith(rest);
      const failed = cases.length > 0 && (await fails(cases));
      if (failed === undefined) return casesWith(items);
      if (failed) items = rest;
    }
    if (size > 1) size = Math.ceil(size / 2);
    else if (items.length === before) break;
  }
  return casesWith(items);
}

/** Beyond this many cases, nobody traces an input by hand. */
export const FEW_CASES = 3;

/** Tries ever plainer inputs: fewer cases, easier numbers, fewer calls. `firstWrong` is a case to start from. */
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
  cases = await fewest(cases, (some) => some, fails);
  if (cases.length > FEW_CASES) return;

  const attempt = async (changed: Case[]): Promise<Case[]> => ((await fails(changed)) ? changed : cases);
  cases = await attempt(renamed(cases, (name, index) => plainName(index).padEnd(name.length, "x")));
  cases = await attempt(renamed(cases, (_, index) => plainName(index)));
  cases = await withPlainCard(problem, cases, fails);
  for (const index of cases.keys()) {
    const withCalls = (calls: number[]): Case[] => cases.with(index, { ...cases[index], calls });
    cases = await fewest(cases[index].calls, withCalls, fails);
  }
  cases = await withPlainCard(problem, cases, fails);
  await attempt(cases.map((game) => ({ ...game, calls: game.calls.toSorted((a, b) => a - b) })));
}

/** Renames numbers all through the input, so that the last card has the plain number in as many cells as may be. */
function withPlainCard({ plainCard }: Problem, cases: Case[], fails: StillFails): Promise<Case[]> {
  const { card } = cases[cases.length - 1];
  const cells = ALL_CELLS.filter((cell) => card[cell] !== FREE && card.indexOf(card[cell]) === cell);
  function keeping(kept: number[]): Case[] {
    return cells.reduce((so, cell) => {
      const [number, plain] = [so[so.length - 1].card[cell], plainCard[cell]];
      const isKept = kept.some((other) => other === cell || card[other] === plain);
      return isKept ? so : swapped(so, number, plain);
    }, cases);
  }
  return fewest(cells, keeping, fails);
}
