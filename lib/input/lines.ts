import { Transcoder } from "./encoding.js";
import { chunksOf, type Source } from "./source.js";

export interface Line {
  number: number;
  text: string;
  /** "\n", "\r\n", "\r", or "" at the end of the file or of a line that is too long. */
  ending: string;
}

/** The lines of a file of any size. One that runs past `longest` characters is given as far as it has been read. */
export class Lines {
  private readonly chunks: Iterator<Uint8Array, void>;
  private readonly transcoder = new Transcoder();
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private text = "";
  private at = 0;
  private number = 0;
  private hasReturns = false;
  private ended = false;

  constructor(
    source: Source,
    private readonly longest: number,
  ) {
    this.chunks = chunksOf(source);
  }

  /** The encoding that a byte-order mark names, if the file has one. */
  get mark(): string | undefined {
    return this.transcoder.mark ?? undefined;
  }

  next(): Line | undefined {
    let end = this.lineEnd();
    // A CR at the end waits, as an LF may follow.
    for (; end >= this.text.length - 1 && !this.ended && end - this.at <= this.longest; end = this.lineEnd())
      this.readMore();
    const { text, at } = this;
    if (at === text.length) return undefined;
    const ending = text[end] === "\r" && text[end + 1] === "\n" ? "\r\n" : text.charAt(end);
    this.at = end + ending.length;
    return { number: ++this.number, text: text.slice(at, end), ending };
  }

  /** Moves past the whole lines that a sticky pattern matches among those at hand, and gives the last of them. */
  skip(pattern: RegExp): Line | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    const { text } = this;
    for (let at = this.at; at < pattern.lastIndex - 1; at++) {
      if (text.charCodeAt(at) !== 0x0a) continue;
      this.number++;
      this.at = at + 1;
    }
    return this.next();
  }

  private lineEnd(): number {
    const { text, at } = this;
    if (!this.hasReturns) {
      const feed = text.indexOf("\n", at);
      return feed < 0 ? text.length : feed;
    }
    let end = at;
    while (end < text.length && text[end] !== "\n" && text[end] !== "\r") end++;
    return end;
  }

  private readMore(): void {
    const { value, done = false } = this.chunks.next();
    const bytes = value ? this.transcoder.push(value) : this.transcoder.end();
    this.text = this.text.slice(this.at) + this.decoder.decode(bytes, { stream: !done });
    this.at = 0;
    this.hasReturns = this.text.includes("\r");
    this.ended = done;
  }
}
