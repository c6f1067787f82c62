import { CELLS } from "../../engine/shapes.js";
import { MAX_WORD_BYTES, NO_BREAK, QUOTE } from "../../input/characters.js";
import type { Reader } from "../../input/reader.js";
import { END } from "../../input/scanner.js";
import { decode, quote } from "../../input/text.js";
import { isWholeNumber } from "../../input/words.js";
import { NAME, NAME_RULE, STATEMENT_PLAYERS } from "./statement.js";

const HOW_TO_SAVE = 'save the file with the encoding UTF-8, which Excel calls "CSV UTF-8"';

/** Takes a name: the whole line, or one word if the board shares the line. `firstNames` gathers the first fifty. */
export function readName(input: Reader, firstNames: Set<string>): string {
  const { at } = input;
  if (input.value(at) === END) throw input.error("ends-early", at, `the file ends early, at ${input.label()}`);
  const words = input.startsLine(at) ? input.lineLength(at, MAX_WORD_BYTES) : 1;
  input.at += words > CELLS && isWholeNumber(input, at + 1) ? 1 : words;

  const [from, to] = [input.startOf(at), input.endOf(input.at - 1)];
  if (to - from > MAX_WORD_BYTES) {
    throw input.error(
      "word-too-long",
      at,
      `${input.label()}: the name is longer than the limit of ${MAX_WORD_BYTES} bytes`,
    );
  }
  const { bytes } = input.scanner;
  let name = decode(bytes, from, to);
  if (name.includes("\ufffd") || touchesStrayByte(bytes, from, to)) {
    throw input.error("not-text", at, `${input.label()}: the name is not UTF-8; ${HOW_TO_SAVE}`);
  }
  if (!NAME.test(name)) {
    name = unquote(bytes, from, to);
    input.warn("unusual-name", at, () => `${input.label()}: the name ${quote(name)} ${NAME_RULE}`);
  }
  if (input.case > STATEMENT_PLAYERS) return name;
  if (firstNames.has(name))
    input.warn("repeated-name", at, () => `${input.label()}: the name ${quote(name)} was used before`);
  firstNames.add(name);
  return name;
}

/** The byte that parts numbers as a no-break space is a letter in some code pages, so it may belong to the name. */
const touchesStrayByte = (bytes: Uint8Array, from: number, to: number): boolean =>
  bytes[to] === NO_BREAK || (bytes[from - 1] === NO_BREAK && bytes[from - 2] !== 0xc2);

/** Quotes count as blanks, so those at a name's ends are fetched back; then a spreadsheet's quoting is undone. */
function unquote(bytes: Uint8Array, start: number, end: number): string {
  let from = start;
  let to = end;
  while (start - from < 3 && bytes[from - 1] === QUOTE) from--;
  while (to - end < 3 && bytes[to] === QUOTE) to++;
  const text = decode(bytes, from, to);
  return /^"([^"]|"")*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
