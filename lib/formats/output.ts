/** A growing byte buffer. Answers are written as bytes, since joining strings would take longer than solving. */
export class Output {
  bytes = new Uint8Array(256);
  length = 0;

  write(source: Uint8Array, from = 0, to = source.length): void {
    if (this.length + to - from > this.bytes.length) this.grow(to - from);
    const { bytes } = this;
    let { length } = this;
    // Pieces are a few bytes long, where a loop beats a call to set().
    for (let i = from; i < to; i++) bytes[length++] = source[i];
    this.length = length;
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
  }
}

/** Encodes the text for each small number once, when it is first needed. */
export function phrases(textFor: (number: number) => string): (number: number) => Uint8Array {
  const known: (Uint8Array | undefined)[] = new Array(100).fill(undefined);
  return (number) => {
    known[number] ??= new Uint8Array(Buffer.from(textFor(number)));
    return known[number];
  };
}
