// What reading one output finds, as data.

/** The first of `count` lines with one flaw. */
interface Flawed {
  line: number;
  text: string;
  count: number;
}

/** About one output. Lines and cases count from 1. */
export type OutputFact =
  | ({ kind: "stray-text" | "labelled" | "not-a-number" } & Flawed)
  | ({ kind: "misworded" | "spaced"; right: string } & Flawed)
  | { kind: "not-text"; what: string }
  | { kind: "endless"; isRightSoFar: boolean }
  | { kind: "white-space" | "other-text"; line: number }
  | { kind: "no-answer" }
  | { kind: "stops-early"; answered: number; cases: number; isRightSoFar: boolean }
  | { kind: "skipped" | "wrong-cases"; numbers: number[]; cases: number }
  | { kind: "extra-answers"; line: number; answers: number; cases: number; isAtLeast: boolean }
  | { kind: "no-count"; line: number }
  | { kind: "wrong-count"; line: number; says: unknown; names: number }
  | { kind: "listed-twice"; names: string[] }
  | { kind: "names-out-of-order" };
