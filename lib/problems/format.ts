import type { Edit, Site } from "../input/edits.js";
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
  /** The edits that would undo this format's own slips, in a file that could not be read. */
  edits(input: Reader, site: Site): Iterable<Edit>;
}
