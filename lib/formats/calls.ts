import type { Game } from "../engine/game.js";
import { CELLS } from "../engine/patterns.js";
import { LOOKAHEAD, type Reader } from "../input/reader.js";
import { END, FIRST, LARGE, VALUE } from "../input/tokens.js";
import { afterHeading, ballValue, settleBall } from "../input/words.js";

export const isCall = (input: Reader, index: number): boolean =>
  input.value(index) > 0 && ballValue(input, index) < LARGE;

/** Reads calls up to their 0, and watches for a card among them, which means that the 0 was forgotten. */
export class CallReader {
  private anyCalls = false;
  /** The length of the last line that held several calls, or 0. */
  private width = 0;

  constructor(
    private readonly input: Reader,
    private readonly game: Game,
    private readonly max: number,
  ) {}

  begin(): void {
    this.game.forgetCalls();
    this.anyCalls = false;
    this.width = 0;
  }

  /** Takes at least one call, or closes the case and returns true. A list of calls can be any length. */
  readSome(): boolean {
    const { input, game } = this;
    const { tokens, at } = input;
    // A run is of calls that all begin a line, or of calls that all do not. So it stops at a line of several.
    const first = tokens[at] & FIRST;
    const stop = game.callRun(tokens, at, input.end - LOOKAHEAD, FIRST | VALUE, first);
    // It has then taken that line's first call, which is harmless to take again.
    input.at = first && stop > at && !input.startsLine(stop) ? stop - 1 : stop;
    this.anyCalls ||= input.at > at;
    return this.readOne();
  }

  private readOne(): boolean {
    const { input } = this;
    if (input.startsLine(input.at) && !input.startsLine(input.at + 1)) this.watchForCard();
    const value = input.value(input.at);
    if (value === END) {
      input.warn("no-closing-zero", input.at, () => `case ${input.case} ends without its closing 0`);
      return true;
    }
    if (value > this.max) settleBall(input, input.at, `case ${input.case}, calls`, this.max);
    this.game.call(input.value(input.at++));
    this.anyCalls = true;
    return value === 0;
  }

  private watchForCard(): void {
    const { input, width, anyCalls } = this;
    const card = afterHeading(input, input.at);
    const length = input.lineLength(card);
    this.width = length;
    const inRows = [0, 5, 10, 15, 20].every((row) => input.lineLength(card + row) === 5);
    if (inRows && (card > input.at || (anyCalls && width === 0))) {
      const message = `a card begins here, but case ${input.case} has no closing 0 above it`;
      throw input.error("missing-zero", input.at, message);
    }

    // Calls may be written five or 25 to a line, so all that follows is only a suspicion.
    const next = card + CELLS;
    const onOneLine = length === CELLS && input.value(next - 1) !== 0 && isCall(input, next);
    const callsFollow = isCall(input, next) && (input.lineLength(next) > 5 || this.loneCalls(next + 1, 1));
    if (anyCalls ? (inRows || onOneLine) && width !== length : inRows && callsFollow) {
      this.suspect(`a card; check that case ${input.case} has its closing 0`);
    } else if (!anyCalls && length === 5 && input.value(card + 4) !== 0 && this.loneCalls(card + 5, 4)) {
      this.suspect(`a sixth row of case ${input.case}`);
    }
  }

  /** Whether `count` calls from `index` on each have a line to themselves. */
  private loneCalls(index: number, count: number): boolean {
    const { input } = this;
    return (
      count === 0 ||
      (input.startsLine(index) &&
        input.lineLength(index) === 1 &&
        isCall(input, index) &&
        this.loneCalls(index + 1, count - 1))
    );
  }

  private suspect(what: string): void {
    this.input.warn("card-among-calls", this.input.at, () => `these numbers are read as calls but look like ${what}`);
  }
}
