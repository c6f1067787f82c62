import type { Transcoder } from "./encoding.js";
import { chunksOf, type Source } from "./source.js";

export interface Line {
  number: number;
  text: string;
  /** "\n", "\r\n", "\r", or "" at the end of the file or of a line that is too long. */
  ending: string;
}

/** A CR at the end of a chunk waits, as an LF may follow. */
const SURE_ENDING = /(\r\n|\n|\r(?!$))/;
const ENDING = /(\r\n|\n|\r)/;

/** The lines of a file of any size. They end with one that runs past `longest` characters, as far as it was read. */
export function* linesOf(source: Source, transcoder: Transcoder, longest: number): Generator<Line, void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let number = 0;
  let rest = "";
  function* wholeLines(text: string, ending: RegExp): Generator<Line> {
    const parts = (rest + text).split(ending);
    rest = parts.pop() ?? "";
    for (let i = 0; i < parts.length; i += 2) yield { number: ++number, text: parts[i], ending: parts[i + 1] };
  }

  for (const chunk of chunksOf(source)) {
    yield* wholeLines(decoder.decode(transcoder.push(chunk), { stream: true }), SURE_ENDING);
    if (rest.length > longest + "\r".length) break;
  }
  yield* wholeLines(decoder.decode(transcoder.end()), ENDING);
  if (rest) yield { number: ++number, text: rest, ending: "" };
}
