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
  private readonly callTimes = new Uint8Array(100);
  /** Five cells to a pattern; a shorter one repeats a cell. */
  private readonly cells: Uint8Array;
  private clock = 0;

  constructor(patterns: readonly Pattern[]) {
    this.cells = Uint8Array.from(patterns.flatMap(({ cells }) => [...cells, cells[0]].slice(0, 5)));
    this.patternTimes = new Uint8Array(patterns.length);
    this.forgetCalls();
  }

  forgetCalls(): void {
    this.callTimes.fill(NEVER);
    this.callTimes[FREE] = 0;
    this.clock = 0;
  }

  /** Returns false, and changes nothing, for a number that was called before. */
  call(number: number): boolean {
    if (this.callTimes[number] !== NEVER) return false;
    this.callTimes[number] = ++this.clock;
    return true;
  }

  winTime(): number {
    const { card, cells, callTimes, patternTimes } = this;
    for (let cell = 0; cell < CELLS; cell++) marks[cell] = callTimes[card[cell]];
    let win = NEVER;
    for (let pattern = 0, i = 0; i < cells.length; pattern++, i += 5) {
      const left = later(marks[cells[i]], marks[cells[i + 1]]);
      const right = later(marks[cells[i + 2]], marks[cells[i + 3]]);
      const time = later(later(left, right), marks[cells[i + 4]]);
      patternTimes[pattern] = time;
      win = earlier(win, time);
    }
    return win;
  }
}

const marks = new Uint8Array(CELLS);

// Max and min without a branch: on random cards the processor would guess a branch wrong half the time.
const later = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));
const earlier = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));
