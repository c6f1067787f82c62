import type { Failure, Opening } from "../input/damage.js";
import type { InputError } from "../input/diagnostics.js";
import type { Reader, Reading } from "../input/reader.js";
import type { Output } from "./common/output.js";

/** As much of a problem as solving needs: how its files are told, read and answered. */
export interface Format<Name extends string = string> {
  readonly name: Name;
  readonly aliases: readonly string[];
  readonly title: string;
  /** The statement's sample input. */
  readonly sample: string;
  /** Whether the data begins as this format does. Takes no words. */
  recognises(input: Reader): boolean;
  solve(input: Reader, output: Output): Reading;
  /** A better error than the one with which `solve` failed, if there is one. */
  diagnose?(input: Reader, failure: Failure): InputError | undefined;
  /** The error, if a file that failed is this format with its start damaged. `isTold`: it was read as some format. */
  nearMiss?(input: Reader, opening: Opening, isTold: boolean): InputError | undefined;
}
