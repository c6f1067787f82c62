import { isAscii } from "node:buffer";
import { breaksLine, CR, isLineEnd, LF, startsCharacter } from "./characters.js";
import type { Excerpt, Place } from "./problems.js";
import { decode } from "./text.js";
import { OFFSET_SHIFT } from "./tokens.js";

interface Anchor extends Place {
  offset: number;
}

/** Bytes kept on each side of a token: enough for the longest word or name, and for an excerpt. */
const CONTEXT = 400;
const ANCHOR_SPACING = 4096;
/** Tokens that span fewer bytes than this are not searched for gaps. */
const DENSE = 1 << 15;
const EXCERPT_BYTES = 240;

/**
 * The bytes that unread tokens point into. Lines and columns are needed rarely, so only a few anchors
 * record them, and a place is counted from the nearest anchor when asked for.
 */
export class Window {
  bytes = new Uint8Array(0);
  length = 0;
  private anchors: Anchor[] = [{ offset: 0, line: 1, column: 1 }];

  append(chunk: Uint8Array): void {
    if (this.length + chunk.length > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + chunk.length));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.set(chunk, this.length);
    this.length += chunk.length;
  }

  /** Notes the line that the scanner has counted up to `offset`. */
  anchor(offset: number, line: number): void {
    const last = this.anchors[this.anchors.length - 1];
    if (offset - last.offset >= ANCHOR_SPACING) this.anchors.push({ offset, line, column: this.column(last, offset) });
  }

  place(offset: number): Place {
    const anchor = this.anchorBefore(offset);
    let { line } = anchor;
    for (let at = anchor.offset; at < offset; at++) if (breaksLine(this.bytes, at)) line++;
    return { line, column: this.column(anchor, offset) };
  }

  excerpt(offset: number): Excerpt {
    const { bytes } = this;
    const inLine = (at: number): boolean => at >= 0 && at < this.length && !isLineEnd(bytes[at]);
    let from = offset;
    while (offset - from < EXCERPT_BYTES && inLine(from - 1)) from--;
    while (from < offset && !startsCharacter(bytes, from)) from++;
    let to = offset;
    while (to - offset < EXCERPT_BYTES && inLine(to)) to++;
    while (to > offset && inLine(to) && !startsCharacter(bytes, to)) to--;
    return { before: decode(bytes.subarray(from, offset)), after: decode(bytes.subarray(offset, to)) };
  }

  /**
   * Drops the bytes that `tokens` do not need: those before the first, and the middle of any long run of blanks.
   * Moves the tokens' offsets to match, and returns the new offset of `scanned`.
   */
  compact(tokens: Int32Array, scanned: number): number {
    const startOf = (i: number): number => (i < tokens.length ? tokens[i] >> OFFSET_SHIFT : scanned);
    const runs: { from: number; to: number; shift: number }[] = [];
    const anchors: Anchor[] = [];
    let opening = this.anchorBefore(Math.max(this.anchors[0].offset, startOf(0) - CONTEXT));
    let length = 0;
    for (let i = scanned - startOf(0) < DENSE ? tokens.length : 0, first = 0; i <= tokens.length; i++) {
      if (i < tokens.length && startOf(i + 1) - startOf(i) <= 3 * CONTEXT) continue;
      const from = Math.max(0, opening.offset - CONTEXT);
      const to = i < tokens.length ? startOf(i) + CONTEXT : this.length;
      const shift = from - length;
      const inside = this.anchors.filter(({ offset }) => offset > opening.offset && offset <= startOf(i));
      for (const anchor of [opening, ...inside]) anchors.push({ ...anchor, offset: anchor.offset - shift });
      runs.push({ from, to, shift });
      length += to - from;
      if (i < tokens.length) opening = { offset: startOf(i + 1), ...this.place(startOf(i + 1)) };
      moveBack(tokens.subarray(first, i + 1), shift);
      first = i + 1;
    }
    for (const { from, to, shift } of runs) this.bytes.copyWithin(from - shift, from, to);
    const moved = scanned - (this.length - length);
    this.anchors = anchors;
    this.length = length;
    return moved;
  }

  private anchorBefore(offset: number): Anchor {
    return this.anchors.findLast((anchor) => anchor.offset <= offset) ?? this.anchors[0];
  }

  private column(anchor: Anchor, offset: number): number {
    // The native searches keep this cheap for a file that is all one line.
    const bytes = Buffer.from(this.bytes.buffer, anchor.offset, offset - anchor.offset);
    const feed = bytes.lastIndexOf(LF);
    const lineStart = feed + 1 + bytes.subarray(feed + 1).lastIndexOf(CR) + 1;
    let column = (lineStart === 0 ? anchor.column : 1) + bytes.length - lineStart;
    if (isAscii(bytes.subarray(lineStart))) return column;
    for (let at = anchor.offset + lineStart; at < offset; at++) if (!startsCharacter(this.bytes, at)) column--;
    return column;
  }
}

function moveBack(tokens: Int32Array, bytes: number): void {
  for (let i = 0; i < tokens.length; i++) tokens[i] -= bytes << OFFSET_SHIFT;
}
