import { CELLS } from "../engine/patterns.js";
import { blankLength, LF, QUOTE } from "../input/characters.js";
import type { Reader } from "../input/reader.js";
import { decode, encode, quote } from "../input/text.js";
import { END, MAX_WORD_BYTES } from "../input/tokens.js";
import { isWholeNumber } from "../input/words.js";
import { Output } from "./output.js";

export const STATEMENT_PLAYERS = 50;
export const STATEMENT_NAME_LENGTH = 20;

const NEWLINE = Uint8Array.of(LF);

/** Reads the players' names and keeps them, as UTF-8 lines in one buffer. */
export class Roster {
  private readonly lines = new Output();
  private readonly starts: Uint32Array;
  private readonly firstNames = new Set<string>();
  private size = 0;

  constructor(
    private readonly input: Reader,
    count: number,
    private readonly label: () => string,
  ) {
    this.starts = new Uint32Array(count + 1);
  }

  /** Takes the next name, and tells whether it had a line to itself. */
  read(): boolean {
    const { input } = this;
    const { at } = input;
    if (input.value(at) === END) throw input.error("ends-early", at, `the file ends early, at ${this.label()}`);
    const words = input.startsLine(at) ? input.lineLength(at, MAX_WORD_BYTES) : 0;
    const ownLine = words > 0 && !(words > CELLS && isWholeNumber(input, at + 1));
    input.at += ownLine ? words : 1;

    const plain = input.at === at + 1 && this.keepIfPlain(at);
    if (!plain) this.keep(at, input.at - 1);
    this.lines.write(NEWLINE);
    this.starts[++this.size] = this.lines.length;
    if (!plain || this.size <= STATEMENT_PLAYERS) this.warnOfName(at, plain);
    return ownLine;
  }

  name(player: number): string {
    return decode(this.lines.bytes.subarray(this.starts[player], this.starts[player + 1] - 1));
  }

  print(player: number, output: Output): void {
    output.write(this.lines.bytes, this.starts[player], this.starts[player + 1]);
  }

  /** Keeps a word if the statement allows it as a name. */
  private keepIfPlain(index: number): boolean {
    const { bytes } = this.input.window;
    const from = this.input.startOf(index);
    let to = from;
    while (bytes[to] >= 0x61 && bytes[to] <= 0x7a && to - from < STATEMENT_NAME_LENGTH) to++;
    const plain = blankLength(bytes, to) > 0;
    if (plain) this.lines.write(bytes, from, to);
    return plain;
  }

  /** Keeps the text from one token to another. */
  private keep(first: number, last: number): void {
    const { input, lines } = this;
    const { bytes } = input.window;
    const from = input.startOf(first);
    const to = input.endOf(last);
    if (to - from > MAX_WORD_BYTES) {
      const message = `${this.label()}: the name is longer than the limit of ${MAX_WORD_BYTES} bytes`;
      throw input.error("word-too-long", first, message);
    }
    let verbatim = true;
    for (let i = from; i < to; i++) if (bytes[i] >= 0x80 || bytes[i] === QUOTE) verbatim = false;
    if (verbatim) lines.write(bytes, from, to);
    else lines.write(encode(unquote(bytes, from, to)));
  }

  private warnOfName(index: number, plain: boolean): void {
    const { input } = this;
    const name = (): string => this.name(this.size - 1);
    if (!plain) {
      const rule = `is not 1 to ${STATEMENT_NAME_LENGTH} lowercase letters`;
      input.warn("unusual-name", index, () => `${this.label()}: the name ${quote(name())} ${rule}`);
    }
    if (this.size > STATEMENT_PLAYERS) return;
    if (this.firstNames.has(name())) {
      input.warn("repeated-name", index, () => `${this.label()}: the name ${quote(name())} was used before`);
    }
    this.firstNames.add(name());
  }
}

/** Quotes count as blanks, so those at a name's ends are fetched back; then a spreadsheet's quoting is undone. */
function unquote(bytes: Uint8Array, start: number, end: number): string {
  let from = start;
  let to = end;
  while (start - from < 3 && bytes[from - 1] === QUOTE) from--;
  while (to - end < 3 && bytes[to] === QUOTE) to++;
  const text = decode(bytes.subarray(from, to));
  return /^"([^"]|"")*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
