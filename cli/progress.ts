import { isTerminal, printError, STDERR } from "./terminal.js";

const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on standard error, drawn only on a terminal. Sending the bytes fills half of it, and the results the rest. */
export class Progress {
  private readonly visible = isTerminal(STDERR);
  private filesDone = 0;
  private bytesSent = 0;
  private drawn = "";

  constructor(
    private readonly files: number,
    private readonly bytes: number,
  ) {
    this.draw();
  }

  addBytes(count: number): void {
    this.bytesSent += count;
    this.draw();
  }

  /** Takes the bar away while `report` prints, and for good after the last file. */
  finishFile(report: () => void): void {
    if (this.visible) printError(CLEAR_LINE);
    this.drawn = "";
    report();
    if (++this.filesDone < this.files) this.draw();
  }

  private draw(): void {
    const share = (Math.min(1, this.bytesSent / (this.bytes || 1)) + this.filesDone / this.files) / 2;
    const bar = `[${"#".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, "-")}] ${this.filesDone}/${this.files} files`;
    if (this.visible && bar !== this.drawn) printError(CLEAR_LINE + bar);
    this.drawn = bar;
  }
}
