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

// A step is the scanner's verdict on two bytes. Its low ten bits are laid out as a token's: the number that ends there,
// FIRST if a line ends after it, and where it began. Above them: whether a number ends at all, and how many lines do.
export const STEP_TOKEN = 0x37f;
export const EMIT_SHIFT = 10;
export const LINES_SHIFT = 12;
