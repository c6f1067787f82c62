import type { Span } from "./in-turn.js";

// A right answer gains 1. Skipping answers on the side that has too many costs about as much; skipping on the other
// side costs far more, or chance runs of equal answers would pass for right ones.
const GAP = { likely: 0.9, unlikely: 6, each: 0.15 };
/** How far the two lists may drift apart beyond their difference in length. */
const DRIFT = 4;
/** The size of the table, which keeps the time linear. Where the lists differ by more, the rest is taken as their end. */
const CELLS = 4_000_000;
const NARROWEST = 16;

/** Pairs one-line answers with their cases, allowing for lost and extra ones. */
export function alignLines(right: readonly string[], found: readonly string[]): Span[] {
  const shorter = Math.min(right.length, found.length);
  let head = 0;
  while (head < shorter && right[head] === found[head]) head++;
  let tail = 0;
  while (head + tail < shorter && right.at(-1 - tail) === found.at(-1 - tail)) tail++;
  // One equal line at the very end is as likely chance, unless it is all that is left.
  if (tail < 3 && head + tail < shorter) tail = 0;

  const middles = [right, found].map((lines) => lines.slice(head, lines.length - tail));
  const lost = right.length >= found.length;
  const pairs = lost ? bestPairs(middles[1], middles[0]) : bestPairs(middles[0], middles[1]);
  const partner = right.map((_, index) =>
    index < head ? index : index >= right.length - tail ? index + found.length - right.length : -1,
  );
  for (const [short, long] of pairs) partner[head + (lost ? long : short)] = head + (lost ? short : long);

  // With a line for each case, a person reads them off in turn, unless a shift sets nearly all of them right.
  const rightIn = partner.filter((line, index) => found[line] === right[index]).length;
  const inTurn = right.length === found.length && rightIn < 0.9 * (right.length - 1);
  return partner.map((line, index) => (inTurn ? [index, index + 1] : line < 0 ? [0, 0] : [line, line + 1]));
}

/** The pairs of indexes with the highest score. Item i of `short` is paired with item i + offset of `long`. */
function bestPairs(short: readonly string[], long: readonly string[]): [number, number][] {
  const spare = long.length - short.length;
  const width = Math.min(spare, Math.max(NARROWEST, Math.floor(CELLS / (short.length + 1)))) + 2 * DRIFT + 1;
  const opening = spare > 0 ? GAP.likely : GAP.unlikely;
  // The best score so far at each offset, and for each item the offset that it came from.
  const cameFrom = new Int32Array(short.length * width);
  let scores = new Float64Array(width).fill(-Infinity).with(DRIFT, 0);
  let next = new Float64Array(width);

  short.forEach((item, i) => {
    let [gapScore, gapFrom] = [-Infinity, 0];
    for (let slot = 0; slot < width; slot++) {
      const at = i + slot - DRIFT;
      const skipped = gapScore > scores[slot];
      const paired =
        at < 0 || at >= long.length ? -Infinity : (skipped ? gapScore : scores[slot]) + Number(long[at] === item);
      // Or this item is itself left out, which lowers the offset by one.
      const leftOut = slot + 1 < width ? scores[slot + 1] - GAP.unlikely : -Infinity;
      next[slot] = Math.max(paired, leftOut);
      cameFrom[i * width + slot] = leftOut > paired ? slot + 1 : skipped ? gapFrom : slot;
      if (scores[slot] - opening > gapScore) [gapScore, gapFrom] = [scores[slot] - opening, slot];
      gapScore -= GAP.each;
    }
    [scores, next] = [next, scores];
  });

  const total = (slot: number): number => scores[slot] - (slot - DRIFT === spare ? 0 : GAP.likely);
  let slot = scores.reduce((best, _, other) => (total(other) > total(best) ? other : best), 0);
  const pairs: [number, number][] = [];
  for (let i = short.length - 1; i >= 0; i--) {
    const from = cameFrom[i * width + slot];
    if (from <= slot) pairs.push([i, i + slot - DRIFT]);
    slot = from;
  }
  return pairs;
}
