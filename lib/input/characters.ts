import type { Excerpt } from "./diagnostics.js";
import { decode } from "./text.js";

export const MAX_WORD_BYTES = 256;
const EXCERPT_BYTES = 240;

export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
/** The no-break space of the Windows code pages, and the last byte of UTF-8's. */
export const NO_BREAK = 0xa0;
const BAR = 0x7c;

/** Besides white space: a spreadsheet's separators and quotes, a table's bars, and the Ctrl-Z that ends a DOS file. */
const BLANKS = new Uint8Array(256);
for (const blank of ' \t\n\r\v\f,;"|\x1a') BLANKS[blank.charCodeAt(0)] = 1;

export const isAsciiBlank = (byte: number): boolean => BLANKS[byte] === 1;
export const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;
const isLineEnd = (byte: number): boolean => byte === LF || byte === CR;
const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** False within a UTF-8 sequence; true for a stray byte that stands alone. */
export const startsCharacter = (bytes: Uint8Array, at: number): boolean =>
  !isContinuation(bytes[at]) || at === 0 || bytes[at - 1] < 0x80;

/** The length in bytes of the blank at `at`, or 0 if there is none. */
export function blankLength(bytes: Uint8Array, at: number): number {
  const byte = bytes[at];
  if (byte < 0x80) return BLANKS[byte];
  if (byte === NO_BREAK) return 1;
  if (byte === 0xc2 && bytes[at + 1] === NO_BREAK) return 2;
  const three = (byte << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  // The spaces U+2000 to U+200B, U+202F and U+3000, and the byte-order mark of a file that was appended.
  const isSpace = (three >= 0xe28080 && three <= 0xe2808b) || three === 0xe280af || three === 0xe38080;
  return isSpace || three === 0xefbbbf ? 3 : 0;
}

function characterLength(bytes: Uint8Array, at: number): number {
  const byte = bytes[at];
  if (byte < 0xc2) return 1;
  const length = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
  for (let i = 1; i < length; i++) if (!isContinuation(bytes[at + i])) return 1;
  return length;
}

/** Where the word at `start` ends. Gives up just past the longest word allowed. */
export function wordEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  while (at - start <= MAX_WORD_BYTES && blankLength(bytes, at) === 0) at += characterLength(bytes, at);
  // The statement's FREE SPACE is one word.
  const mayBeFree = at - start === 4 && (bytes[start] | 0x20) === 0x66 && bytes[at] === SPACE;
  return mayBeFree && /^free space$/i.test(wordText(bytes, start, start + 10)) && blankLength(bytes, start + 10) > 0
    ? start + 10
    : at;
}

/** For one ASCII word, such as B10, a loop is several times quicker than a call to the decoder. */
export function wordText(bytes: Uint8Array, start: number, end: number): string {
  let text = "";
  for (let at = start; at < end; at++) {
    if (bytes[at] >= 0x80) return decode(bytes, start, end);
    text += String.fromCharCode(bytes[at]);
  }
  return text;
}

/** Whether a word is a piece of the line of dashes under a Markdown table's first row. */
export function isTableRule(bytes: Uint8Array, start: number, end: number): boolean {
  const nearBar = [start - 2, start - 1, end, end + 1].some((at) => bytes[at] === BAR);
  return nearBar && /^(:?-{2,}:?|:-:?|-:|-)$/.test(wordText(bytes, start, end));
}

/** The text on either side of a byte, within its line. */
export function excerptAt(bytes: Uint8Array, offset: number): Excerpt {
  const inLine = (at: number): boolean => at >= 0 && at < bytes.length && !isLineEnd(bytes[at]);
  let from = offset;
  while (offset - from < EXCERPT_BYTES && inLine(from - 1)) from--;
  while (from < offset && !startsCharacter(bytes, from)) from++;
  let to = offset;
  while (to - offset < EXCERPT_BYTES && inLine(to)) to++;
  while (to > offset && inLine(to) && !startsCharacter(bytes, to)) to--;
  return { before: decode(bytes, from, offset), after: decode(bytes, offset, to) };
}
