// Bytes to tokens, sixteen bytes a turn. A token is one byte: a number, or a letter plus LETTER_SHIFT, with FIRST set
// if it begins its line. Scanning stops before the first sixteen bytes that hold anything unusual.

/** The most bytes that one call takes. */
export const STRETCH: i32 = 1 << 17;
export const FIRST: u8 = 0x80;
/** Moves the letters clear of the numbers: a is 100. */
export const LETTER_SHIFT: u8 = 3;
/** What follows the last token. No case accepts it, so none needs a bounds check. */
const NO_TOKEN: u8 = 0x7f;
export const SLACK: i32 = 320;

/** Two zero bytes lie before the input, for the scan to look back at. */
export const INPUT: usize = memory.data(16 + STRETCH + SLACK, 16) + 16;
export const TOKENS: usize = memory.data(STRETCH + SLACK, 16);

/** For each set of eight lanes, the lanes that are in it, first to last. */
const PACKING: usize = memory.data(256 * 8, 8);
for (let set = 0; set < 256; set++) {
  let at = PACKING + set * 8;
  for (let lane = 0; lane < 8; lane++) if (set & (1 << lane)) store<u8>(at++, lane);
}

export let bytesTaken: i32 = 0;
export let linesTaken: i32 = 0;
let scanned: usize = 0;
let tokensEnd: usize = 0;

/** All ones in each lane whose value is from `low` to `low + span`. */
export function within(values: v128, low: v128, span: u8): v128 {
  return i8x16.le_u(i8x16.sub(values, low), i8x16.splat(span));
}

function digitsIn(bytes: v128): v128 {
  return within(bytes, i8x16.splat(0x30), 9);
}

function lettersIn(bytes: v128): v128 {
  return within(bytes, i8x16.splat(0x61), 25);
}

/** Space, quote, tab, LF, semicolon, comma and CR all differ in their low four bits. */
function blanksIn(bytes: v128): v128 {
  const blanks = i8x16(0x20, -1, 0x22, -1, -1, -1, -1, -1, -1, 0x09, 0x0a, 0x3b, 0x2c, 0x0d, -1, -1);
  const ascii = i8x16.ge_s(bytes, i8x16.splat(0));
  return v128.and(ascii, i8x16.eq(bytes, i8x16.swizzle(blanks, v128.and(bytes, i8x16.splat(15)))));
}

/** FIRST in each lane whose bit is set. */
function firstFlags(bits: i32): v128 {
  const both = i16x8.splat(<i16>bits);
  const spread = i8x16.shuffle(both, both, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  const own = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  return v128.and(i8x16.eq(v128.and(spread, own), own), i8x16.splat(FIRST));
}

/** Stores those of the low eight lanes whose bit is set, and returns the address after them. */
function pack(to: usize, lanes: v128, bits: i32): usize {
  v128.store64_lane(to, i8x16.swizzle(lanes, v128.load64_zero(PACKING + bits * 8)), 0);
  return to + popcnt(bits);
}

/** The input must begin with a line's first word. Letters are unusual unless `withNames`. */
export function scan(length: i32, withNames: bool): void {
  const last = INPUT + length - 17;
  let at = INPUT;
  let to = TOKENS;
  let lines = 0;
  let onNewLine = 1;
  for (; at <= last; at += 16) {
    const bytes = v128.load(at);
    const before = v128.load(at - 1);
    const after = v128.load(at + 1);
    const digits = digitsIn(bytes);
    const secondDigits = v128.and(digits, digitsIn(before));
    const digitFollows = digitsIn(after);
    const tens = i8x16(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);

    // A number ends at a digit with no digit after it, and is that digit plus ten times any digit before.
    let ends = v128.andnot(digits, digitFollows);
    let values = i8x16.add(
      i8x16.sub(bytes, i8x16.splat(0x30)),
      i8x16.swizzle(tens, i8x16.sub(before, i8x16.splat(0x30))),
    );
    let usual = v128.or(v128.andnot(digits, v128.and(secondDigits, digitFollows)), blanksIn(bytes));
    let nameStarts = 0;
    if (withNames) {
      const letters = lettersIn(bytes);
      ends = v128.or(ends, letters);
      usual = v128.or(usual, letters);
      values = v128.bitselect(i8x16.add(bytes, i8x16.splat(LETTER_SHIFT)), values, letters);
      nameStarts = i8x16.bitmask(v128.andnot(letters, lettersIn(before)));
    }

    const feed = i8x16.splat(0x0a);
    const loneReturns = v128.andnot(i8x16.eq(bytes, i8x16.splat(0x0d)), i8x16.eq(after, feed));
    const breaks = i8x16.bitmask(v128.or(i8x16.eq(bytes, feed), loneReturns));
    const endBits = i8x16.bitmask(ends);
    // The addition carries each line break up through the blanks, to the next token or out to the next turn.
    const carried = (endBits ^ 0xffff) + breaks + onNewLine;
    const firsts = carried & endBits;
    if ((i8x16.bitmask(usual) ^ 0xffff) | (nameStarts & ~firsts)) break;

    onNewLine = carried >> 16;
    lines += popcnt(breaks);
    const tokens = v128.or(values, firstFlags(firsts));
    to = pack(to, tokens, endBits & 0xff);
    to = pack(to, i64x2.shuffle(tokens, tokens, 1, 1), endBits >> 8);
  }
  memory.fill(to, NO_TOKEN, SLACK);
  scanned = at;
  tokensEnd = to;
  linesTaken = lines;
}

function isDigit(byte: u8): bool {
  return <u32>(byte - 0x30) < 10;
}

/** Sets `bytesTaken` and `linesTaken` to the start of the line that a token begins, by walking back from the end. */
export function stopAt(token: usize): void {
  let left = tokensEnd - token;
  for (let at = scanned - 1; ; at--) {
    const byte = load<u8>(at);
    const next = load<u8>(at + 1);
    if (byte === 0x0a || (byte === 0x0d && next !== 0x0a)) {
      bytesTaken = <i32>(at + 1 - INPUT);
      if (left === 0) return;
      linesTaken--;
    } else if (byte >= 0x61 || (isDigit(byte) && !isDigit(next))) {
      left--;
    }
  }
}
