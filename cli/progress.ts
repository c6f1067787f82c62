import pMap from "p-map";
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

  /** Does a job for each item, so many at a time, and counts them. The first failure ends it. */
  map<Item, Result>(items: Item[], concurrency: number, job: (item: Item) => Promise<Result>): Promise<Result[]> {
    let done = 0;
    this.show(done, items.length);
    const counted = (item: Item): Promise<Result> => job(item).finally(() => this.show(++done, items.length));
    return pMap(items, counted, { concurrency }).finally(() => this.clear());
  }

  /** Takes the bar away, until it is next shown. */
  clear(): void {
    if (this.visible && this.drawn) printError(CLEAR_LINE);
    this.drawn = "";
  }
}
