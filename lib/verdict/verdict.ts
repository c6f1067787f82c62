// The words in which every way in gives its verdict. The page uses these too.

/** Why a runner stopped a program. "starved": the machine was too busy to give it its time, also at a second try. */
export type Stop = "time-limit" | "memory-limit" | "output-limit" | "starved";

/** What an output's text alone can be. */
export type OutputVerdict = "accepted" | "presentation-error" | "wrong-answer";

export type Verdict =
  OutputVerdict | "time-limit" | "memory-limit" | "output-limit" | "runtime-error" | "compile-error" | "cannot-tell";

/** How one test went. */
export interface Outcome {
  verdict: Verdict;
  passed: boolean;
  /** Every answer that counts is there as it should be. Any fault is in the text around them, or in how the run ends. */
  hasRightAnswers: boolean;
  /** For cannot-tell: why, as a sentence. */
  detail?: string;
}

/** One run of a program on one input. */
export interface Run {
  output: Uint8Array;
  stopped?: Stop;
  /** The exit code, or the name of the signal that ended it. */
  status: number | string;
  /** The end of standard error. */
  stderr: string;
  /** True if the runner saw the program read from its input. */
  hasRead?: boolean;
  /** The time that it took and the time that it was allowed, if the runner knows them. */
  seconds?: number;
  limit?: number;
}

/** What a program is held to. */
export interface Rules {
  /** The right words pass, whatever white space lies between them. */
  lenient?: boolean;
  /** The cases that the statement leaves open count too, by our rulings. */
  withRulings?: boolean;
}

/** Open cases that were answered otherwise than we rule, or not at all. */
export interface Departure {
  /** Their test, where there are several. */
  test?: string;
  /** From 1. */
  cases: number[];
  /** The id of the ruling that the answers go against, or null if that is not known. */
  ruling: string | null;
}
