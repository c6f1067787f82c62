/** Numbered ASCII texts in one table, ready to be written four bytes at a time. Each is made when first needed. */
export class Phrases {
  /** For each text, its length in bytes and then its bytes. */
  readonly words: Int32Array;
  readonly stride: number;

  constructor(
    count: number,
    maxBytes: number,
    private readonly textFor: (key: number) => string,
  ) {
    this.stride = 1 + Math.ceil(maxBytes / 4);
    this.words = new Int32Array(count * this.stride);
  }

  learn(key: number): void {
    const text = this.textFor(key);
    const at = key * this.stride;
    this.words[at] = text.length;
    for (let i = 0; i < text.length; i++) this.words[at + 1 + (i >> 2)] |= text.charCodeAt(i) << (8 * (i & 3));
  }
}

/** A growing byte buffer. Answers are written as bytes, since joining strings would take longer than solving. */
export class Output {
  bytes = new Uint8Array(256);
  length = 0;
  private view = new DataView(this.bytes.buffer);

  write(source: Uint8Array, from = 0, to = source.length): void {
    if (this.length + to - from > this.bytes.length) this.grow(to - from);
    const { bytes } = this;
    let { length } = this;
    // Pieces are a few bytes long, where a loop beats a call to set().
    for (let i = from; i < to; i++) bytes[length++] = source[i];
    this.length = length;
  }

  say(phrases: Phrases, key: number): void {
    const { words, stride } = phrases;
    const { length } = this;
    const at = key * stride;
    if (words[at] === 0) phrases.learn(key);
    if (length + 4 * stride > this.bytes.length) this.grow(4 * stride);
    const { view } = this;
    this.length = length + words[at];
    for (let i = 1; i < stride; i++) view.setInt32(length + 4 * (i - 1), words[at + i], true);
  }

  /** Empties the buffer. The result is valid until the next write. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.length);
    this.length = 0;
    return written;
  }

  private grow(more: number): void {
    const larger = new Uint8Array(2 * (this.length + more));
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
