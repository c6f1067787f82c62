// A token is one 32-bit integer: its byte offset in the window (23 bits), FIRST (1 bit) and a value (7 bits).
// The value is the number itself from 0 to 99, or one of the marks below.

export const VALUE = 0x7f;
/** Set if the token is the first on its line. */
export const FIRST = 0x80;
export const OFFSET_SHIFT = 8;

/** Digits alone, worth 100 or more. */
export const LARGE = 100;
/** Anything else between blanks. */
export const WORD = 101;
/** A word over the limit. Scanning stops there. */
export const TOO_LONG = 102;
export const END = 103;

export const MAX_WORD_BYTES = 256;
