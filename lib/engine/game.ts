import { CELLS, type Pattern } from "./patterns.js";

/** The number in a cell that needs no call. */
export const FREE = 0;
/** The time of a number that is not called. Time counts distinct calls, so real times stay below 100. */
export const NEVER = 255;

/**
 * Each number gets the time of its first call. A pattern completes at the latest time among its cells,
 * and a card wins at the earliest of its patterns. One object serves every case of a file.
 */
export class Game {
  readonly card = new Uint8Array(CELLS);
  /** When each pattern completes, as of the last `winTime()`. */
  readonly patternTimes: Uint8Array;
  /** How many different numbers have been called. */
  clock = 0;
  private readonly callTimes = new Uint8Array(256);
  /** Each pattern as five cells of five bits; a shorter one repeats a cell. */
  private readonly cells: Int32Array;
  /** The call times of a new game. FREE has 0, and so has each number above the highest, so that none can be called. */
  private readonly uncalled: Uint8Array;

  constructor(patterns: readonly Pattern[], highest: number) {
    this.uncalled = new Uint8Array(256).fill(NEVER, 1, highest + 1);
    this.cells = Int32Array.from(patterns, ({ cells }) =>
      [...cells, cells[0]].slice(0, 5).reduce((all, cell) => (all << 5) | cell),
    );
    this.patternTimes = new Uint8Array(patterns.length);
    this.forgetCalls();
  }

  forgetCalls(): void {
    this.callTimes.set(this.uncalled);
    this.clock = 0;
  }

  /** Returns false, and changes nothing, for a number that was called before or is out of range. */
  call(number: number): boolean {
    if (this.callTimes[number] !== NEVER) return false;
    this.callTimes[number] = ++this.clock;
    return true;
  }

  /**
   * The tight loop: calls a run of numbers that are packed with other bits, each as `(packed & mask) ^ flip`.
   * Returns the index of the first that is 0 or out of range.
   */
  callRun(packed: Int32Array, from: number, to: number, mask: number, flip: number): number {
    const { callTimes } = this;
    let { clock } = this;
    let index = from;
    // Reading two ahead matters: on some processors a load waits until every earlier store knows its address.
    for (let next = packed[index], afterNext = packed[index + 1]; index < to; index++) {
      const number = (next & mask) ^ flip;
      next = afterNext;
      afterNext = packed[index + 2];
      const time = callTimes[number];
      if (time === 0) break;
      const isNew = time >> 7;
      clock = (clock + isNew) | 0;
      callTimes[number] = time ^ ((time ^ clock) & -isNew);
    }
    this.clock = clock;
    return index;
  }

  /** When the card wins; or another card, which starts at `from` in `cards`. */
  winTime(cards: Uint8Array = this.card, from = 0): number {
    return earliestPattern(cards, from, this.callTimes, this.cells, this.patternTimes);
  }
}

// In a function, so that `marks` is still a constant to V8 after bundling. It then needs no bounds checks.
const earliestPattern = (() => {
  const marks = new Uint8Array(32);
  // Max and min without a branch: on random cards the processor would guess a branch wrong half the time.
  const later = (a: number, b: number): number => (a - ((a - b) & ((a - b) >> 31))) | 0;
  const earlier = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0;

  return (
    cards: Uint8Array,
    from: number,
    callTimes: Uint8Array,
    patterns: Int32Array,
    patternTimes: Uint8Array,
  ): number => {
    // A row a turn, since the loop costs as much as its body.
    for (let cell = 0; cell < CELLS; cell += 5) {
      const at = from + cell;
      marks[cell] = callTimes[cards[at]];
      marks[cell + 1] = callTimes[cards[at + 1]];
      marks[cell + 2] = callTimes[cards[at + 2]];
      marks[cell + 3] = callTimes[cards[at + 3]];
      marks[cell + 4] = callTimes[cards[at + 4]];
    }
    let win = NEVER | 0;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const cells = patterns[pattern];
      const left = later(marks[cells & 31], marks[(cells >> 5) & 31]);
      const right = later(marks[(cells >> 10) & 31], marks[(cells >> 15) & 31]);
      const time = later(later(left, right), marks[(cells >> 20) & 31]);
      patternTimes[pattern] = time;
      win = earlier(win, time);
    }
    return win;
  };
})();
