const encoder = new TextEncoder();

/** A growing buffer of bytes. */
export class Output {
  private bytes = new Uint8Array(256);
  private length = 0;
  /** Text waits here, as encoding much at once is quicker than a line at a time. */
  private text = "";
  private lastPieces: Uint8Array[] = [];

  print(text: string): void {
    this.text += text;
  }

  write(bytes: ArrayLike<number>): void {
    this.makeRoom(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Ends the output with pieces that are too large to copy. */
  endWith(pieces: Uint8Array[]): void {
    this.lastPieces = pieces;
  }

  /** Empties the buffer. The pieces are valid until the next write. */
  take(): Uint8Array[] {
    this.makeRoom(0);
    const pieces = [this.bytes.subarray(0, this.length), ...this.lastPieces.splice(0)];
    this.length = 0;
    return pieces.filter((piece) => piece.length > 0);
  }

  /** Also encodes the waiting text, which comes first. */
  private makeRoom(more: number): void {
    const needed = this.length + 3 * this.text.length + more;
    if (needed > this.bytes.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(this.bytes.subarray(0, this.length));
      this.bytes = larger;
    }
    if (this.text) this.length += encoder.encodeInto(this.text, this.bytes.subarray(this.length)).written;
    this.text = "";
  }
}
