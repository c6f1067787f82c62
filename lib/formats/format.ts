import type { Reader } from "../input/reader.js";
import type { Output } from "./output.js";

/** Hears the cases as they are read. Plain solving has no listener and pays nothing for this. */
export interface Listener {
  /** The array is reused. */
  card(cells: Uint8Array, name?: string): void;
  /** More calls for the last card; in `players`, for every card. */
  calls(numbers: Uint8Array): void;
}

export interface Format<Name extends string = string> {
  readonly name: Name;
  readonly aliases: readonly string[];
  readonly title: string;
  /** The statement's sample input. */
  readonly sample: string;
  /** Whether the data begins as this format does. Takes no tokens. */
  recognises(input: Reader): boolean;
  /** Answers the file, and returns the number of cases. It yields to wait for input or to hand over output. */
  solve(input: Reader, output: Output, listener?: Listener): Generator<void, number>;
}
