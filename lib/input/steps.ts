// The two tables of the scanner's tight loop.
import { CR, isAsciiBlank, isDigit, isLineEnd } from "./characters.js";
import { EMIT_SHIFT, FIRST, LINES_SHIFT, OFFSET_SHIFT } from "./tokens.js";

// Byte classes, four bits each. 0 to 9 are the digits.
const BLANK = 10;
const RETURN = 11;
const FEED = 12;
const OTHER = 13;

/** The classes of two blanks: the history at the start of a word. */
export const NO_HISTORY = (BLANK << 4) | BLANK;

function classOf(byte: number): number {
  if (isDigit(byte)) return byte - 0x30;
  if (isLineEnd(byte)) return byte === CR ? RETURN : FEED;
  return isAsciiBlank(byte) ? BLANK : OTHER;
}

/** From two bytes, read as a little-endian 16-bit number, to their two classes. */
export function pairClasses(): Uint8Array {
  const table = new Uint8Array(1 << 16);
  const classes = new Uint8Array(256).map((_, byte) => classOf(byte));
  const rows: Uint8Array[] = [];
  classes.forEach((second, byte) => {
    rows[second] ??= classes.map((first) => (first << 4) | second);
    table.set(rows[second], byte << 8);
  });
  return table;
}

/** Keeps a step that says nothing above 0, which marks one that is not worked out yet. */
const KNOWN = 1 << 11;
const UNUSUAL = -1;

/** What the last two of four bytes mean, given their classes. Negative if the tight loop cannot handle them. */
export function stepFor(history: number): number {
  let step = KNOWN;
  let digits = 0;
  let value = 0;
  for (let i = 0, previous = BLANK; i < 4; i++) {
    const kind = (history >> (12 - 4 * i)) & 15;
    if (kind === OTHER || (kind < BLANK && digits === 2)) return UNUSUAL;
    if (i >= 2 && kind >= BLANK && digits > 0) step |= (1 << EMIT_SHIFT) | ((i - digits) << OFFSET_SHIFT) | value;
    if (i >= 2 && (kind === RETURN || (kind === FEED && previous !== RETURN)))
      step = (step | FIRST) + (1 << LINES_SHIFT);
    value = kind < BLANK ? value * 10 + kind : 0;
    digits = kind < BLANK ? digits + 1 : 0;
    previous = kind;
  }
  return step;
}
