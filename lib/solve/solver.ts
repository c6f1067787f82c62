import { InputError, type Warning } from "../input/diagnostics.js";
import { Transcoder } from "../input/encoding.js";
import { Reader, type ReaderOptions, type Reading } from "../input/reader.js";
import { chunksOf, type Source } from "../input/source.js";
import { Output } from "../problems/common/output.js";
import type { Format } from "../problems/format.js";
import { type FormatName, formatNamed } from "../problems/formats.js";
import { detect } from "./detect.js";
import { cannotTell, trueCause } from "./failure.js";

/** The most bytes that are taken at once. A block this size stays in the processor's cache. */
export const BLOCK = 1 << 18;

export interface ReadOptions {
  /** A format's name or alias. Without one, the format is detected. */
  format?: string;
  /** Give each warning and error the text around its place. */
  excerpts?: boolean;
}

/** What is known of a file once it is answered. */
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
  readonly input: Reader;
  private readonly output = new Output();
  private readonly work: Reading;

  constructor(options: ReadOptions = {}, reading: ReaderOptions = {}) {
    if (options.format !== undefined) this.format = formatNamed(options.format);
    this.input = new Reader({ ...reading, excerpts: options.excerpts });
    this.work = this.solve();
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
    for (const chunk of chunksOf(source)) yield* this.write(chunk);
    yield* this.end();
  }

  *write(chunk: Uint8Array): Generator<Uint8Array, void> {
    for (let from = 0; from < chunk.length; from += BLOCK) {
      this.input.scanner.append(this.transcoder.push(chunk.subarray(from, from + BLOCK)));
      yield* this.readOn();
    }
  }

  end(): Uint8Array[] {
    this.input.scanner.append(this.transcoder.end());
    this.input.scanner.finish();
    return this.readOn();
  }

  /** Reads until more bytes are needed or the file ends, and gives the output that this adds. */
  private readOn(): Uint8Array[] {
    this.input.isUtf16 = this.transcoder.isUtf16;
    this.work.next();
    return this.output.take();
  }

  private *solve(): Reading {
    const { input } = this;
    const detection = yield* detect(input);
    const isNamed = this.format !== undefined;
    const format = this.format ?? detection.detected;
    this.format = format;
    try {
      if (!format) throw cannotTell(input, detection.start);
      yield* format.solve(input, this.output);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const cause = trueCause(input, error, { ...detection, format, isNamed });
      // The slip may have led detection astray.
      if (cause.format) this.format = formatNamed(cause.format);
      throw cause;
    }
    this.result = { format: format.name, cases: input.cases, ...this.warnings };
  }
}
