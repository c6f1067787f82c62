import { isTerminal, printError, STDERR } from "./terminal.js";

const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on standard error, drawn only on a terminal. */
export class Progress {
  private readonly visible = isTerminal(STDERR);
  private drawn = "";

  /** `things` are what it counts, such as "files". */
  constructor(private readonly things: string) {}

  show(done: number, total: number): void {
    const bar = `[${"#".repeat(Math.floor((WIDTH * done) / total)).padEnd(WIDTH, "-")}] ${done}/${total} ${this.things}`;
    if (this.visible && bar !== this.drawn) printError(CLEAR_LINE + bar);
    this.drawn = bar;
  }

  /** Takes the bar away, until it is next shown. */
  clear(): void {
    if (this.visible && this.drawn) printError(CLEAR_LINE);
    this.drawn = "";
  }
}
