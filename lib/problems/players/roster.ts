import { callTimes, NEVER } from "../../engine/rules.js";
import { CELLS, LINES } from "../../engine/shapes.js";
import { fastWinners, type Winners } from "../../fast/fast.js";
import { LF, MAX_WORD_BYTES } from "../../input/characters.js";

const BLOCK = 1 << 16;
/** A name may have three quotes on each side, and ends in a line feed. */
const LONGEST_RECORD = CELLS + MAX_WORD_BYTES + 7;

/** The players, in blocks of records: a board's 25 numbers as bytes, then the name as a line of UTF-8. */
export class Roster {
  private readonly blocks: Uint8Array[] = [];
  private readonly open = Buffer.allocUnsafe(BLOCK);
  private length = 0;

  add(name: string, board: readonly number[]): void {
    if (this.length + LONGEST_RECORD > BLOCK) this.closeBlock();
    for (let cell = 0; cell < CELLS; cell++) this.open[this.length + cell] = board[cell];
    this.length += CELLS;
    this.length += this.open.write(name, this.length);
    this.open[this.length++] = LF;
  }

  /** Adds records that the fast stage has made. */
  write(records: Uint8Array): void {
    this.closeBlock();
    this.blocks.push(new Uint8Array(records));
  }

  /** The lines of the players who have a full row, column or diagonal. They overwrite the records, to save memory. */
  winners(balls: readonly number[], fast: boolean): { count: number; names: Uint8Array[] } {
    this.closeBlock();
    const found = this.blocks.map((block) => (fast ? fastWinners : winnersIn)(block, balls));
    return { count: found.reduce((sum, { count }) => sum + count, 0), names: found.map(({ names }) => names) };
  }

  private closeBlock(): void {
    if (this.length > 0) this.blocks.push(new Uint8Array(this.open.subarray(0, this.length)));
    this.length = 0;
  }
}

function winnersIn(records: Uint8Array, balls: readonly number[]): Winners {
  const times = callTimes(balls);
  const hasLine = (board: number): boolean =>
    LINES.some(({ cells }) => cells.every((cell) => times[records[board + cell]] !== NEVER));
  let [count, length] = [0, 0];
  for (let board = 0, next = 0; board < records.length; board = next) {
    next = records.indexOf(LF, board + CELLS) + 1;
    if (!hasLine(board)) continue;
    count++;
    for (let at = board + CELLS; at < next; at++) records[length++] = records[at];
  }
  return { count, names: records.subarray(0, length) };
}
