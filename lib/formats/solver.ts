import { Transcoder } from "../input/encoding.js";
import { InputError, type Warning } from "../input/problems.js";
import { Reader } from "../input/reader.js";
import { BLOCK } from "../input/scanner.js";
import { chunksOf, type Source } from "../input/source.js";
import { cannotTell, detect } from "./detect.js";
import type { Format, Listener } from "./format.js";
import { type FormatName, formatNamed } from "./list.js";
import { Output } from "./output.js";

export interface ReadOptions {
  /** A format's name or alias. Without one, the format is detected. */
  format?: string;
  /** Give each warning and error the text around its place. */
  excerpts?: boolean;
}

export interface Summary {
  format: FormatName;
  /** Games, cases or players. */
  cases: number;
  /** The first hundred. */
  warnings: Warning[];
  warningCount: number;
}

/** The format that the start of a file shows, if it shows one. */
export function detectFormat(source: Source): FormatName | undefined {
  const solver = new Solver();
  try {
    for (const _ of solver.read(source)) break;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return solver.format?.name;
}

/** Input bytes in, output bytes out. Every way in runs this. A piece of output is valid until the next. */
export class Solver {
  /** Known once the start of the data has been seen. */
  format?: Format<FormatName>;
  private result?: Summary;
  private readonly transcoder = new Transcoder();
  private readonly input: Reader;
  private readonly output = new Output();
  private readonly work: Generator<void, Summary>;

  constructor(options: ReadOptions = {}, listener?: Listener) {
    if (options.format !== undefined) this.format = formatNamed(options.format);
    this.input = new Reader(options.excerpts);
    this.work = this.solve(listener);
  }

  /** The answer is complete, and the rest of the input need not be read. */
  get done(): boolean {
    return this.result !== undefined;
  }

  get warnings(): Pick<Summary, "warnings" | "warningCount"> {
    return { warnings: this.input.warnings, warningCount: this.input.warningCount };
  }

  get summary(): Summary {
    if (!this.result) throw new Error("the summary is known only when all of the output has been taken");
    return this.result;
  }

  /** Solves a whole source. */
  *read(source: Source): Generator<Uint8Array, void> {
    for (const chunk of chunksOf(source)) {
      yield* this.write(chunk);
      if (this.done) return;
    }
    yield* this.end();
  }

  *write(chunk: Uint8Array): Generator<Uint8Array, void> {
    for (let from = 0; from < chunk.length && !this.done; from += BLOCK) {
      yield* this.scan(this.transcoder.push(chunk.subarray(from, from + BLOCK)));
    }
  }

  *end(): Generator<Uint8Array, void> {
    yield* this.scan(this.transcoder.end());
    if (!this.done) this.input.finish();
    yield* this.drain();
  }

  private *scan(bytes: Uint8Array): Generator<Uint8Array, void> {
    for (let from = 0; from < bytes.length && !this.done; from += BLOCK) {
      this.input.push(bytes.subarray(from, from + BLOCK));
      yield* this.drain();
    }
  }

  private *drain(): Generator<Uint8Array, void> {
    while (!this.done && this.input.ready) {
      const step = this.work.next();
      if (step.done) this.result = step.value;
      if (this.output.length > 0) yield this.output.take();
    }
  }

  private *solve(listener?: Listener): Generator<void, Summary> {
    const detected = yield* detect(this.input);
    const format = this.format ?? detected;
    if (!format) throw cannotTell(this.input);
    this.format = format;
    try {
      const cases = yield* format.solve(this.input, this.output, listener);
      return { format: format.name, cases, ...this.warnings };
    } catch (error) {
      if (error instanceof InputError) {
        error.format = format.name;
        if (detected && detected !== format)
          error.message += `; the file looks like ${detected.name}, not ${format.name}`;
      }
      throw error;
    }
  }
}
