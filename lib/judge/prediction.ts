import type { Case } from "./cases.js";
import { squeeze } from "./compare.js";
import { piecesOf, type Rules } from "./rules.js";

/** What one mistake prints for the input. It is worked out only as far as some output has agreed with it. */
export class Prediction {
  private readonly exact: string[] = [];
  private readonly squeezed: string[] = [];
  private batch = 4;
  private pieces?: Iterator<string>;

  constructor(
    private readonly rules: Rules,
    private readonly cases: readonly Case[],
  ) {}

  matches(output: string, form: "exact" | "squeezed"): boolean {
    let at = 0;
    for (let i = 0; i < this.exact.length || this.extend(); i++) {
      const part = this[form][i];
      if (output.slice(at, at + part.length) !== part) return false;
      at += part.length;
    }
    return at === output.length;
  }

  private extend(): boolean {
    this.pieces ??= piecesOf(this.rules, this.cases)[Symbol.iterator]();
    const pieces: string[] = [];
    while (pieces.length < this.batch) {
      const { value, done } = this.pieces.next();
      if (done) break;
      pieces.push(value);
    }
    if (pieces.length === 0) return false;
    this.batch = Math.min(2 * this.batch, 512);
    const text = pieces.join("");
    this.exact.push(text);
    this.squeezed.push(squeeze(text));
    return true;
  }
}
