// Every flag, declared once. usage.ts says which commands take it.
import { FORMAT_NAMES, type FormatName, formatNamed, formats } from "../lib/problems/formats.js";

export interface Option {
  /** The name of its value; a switch has none. */
  value?: string;
  short?: string;
  help: string;
  /** Reads its value, if that is more than text. Throws if it cannot. */
  parse?(text: string, flag: string): unknown;
}

export const wholeNumberFrom = (least: number) => (text: string, flag: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${flag} needs a whole number from ${least} up`);
};

function secondsOf(text: string, flag: string): number {
  if (Number(text) > 0 && Number(text) <= 3600) return Number(text);
  throw new Error(`--${flag} needs a number of seconds above 0, up to 3600`);
}

/** 370 stands for uva370, but only here: in the bucket, a folder of that name may already be somebody's own. */
export function formatOf(text: string): FormatName {
  const isNumberOf = (alias: string): boolean => /^[a-z]+(\d+)$/.exec(alias)?.[1] === text;
  return (formats.find(({ aliases }) => aliases.some(isNumberOf)) ?? formatNamed(text)).name;
}

export const OPTIONS = {
  format: { value: "F", parse: formatOf, help: `${FORMAT_NAMES}, an alias or a number; detected by default` },
  json: { help: "print the result as JSON" },
  output: { value: "FILE", short: "o", help: "write the result there, all or nothing; for solve SET, a folder" },
  "fail-on-warning": { help: "exit 1 if there is any warning" },
  case: { value: "N", parse: wholeNumberFrom(1), help: "only this game, case or player; by default the first 100" },
  out: { value: "DIR", help: "where to save the files (for submit, by default ./output)" },
  seed: { value: "N", parse: wholeNumberFrom(0), help: "the same seed gives the same files; by default 1" },
  layout: { value: "L", help: "flat (the default), or kattis for data/sample and data/secret" },
  bucket: { value: "B", help: "the stack's bucket" },
  prefix: { value: "P", help: "upload under input/P/; by default a fresh random folder" },
  timeout: { value: "SECONDS", parse: wholeNumberFrom(1), help: "how long each file may take; by default 300" },
  jobs: { value: "N", parse: wholeNumberFrom(1), help: "how many files at a time; by default 8" },
  "time-limit": {
    value: "SECONDS",
    parse: secondsOf,
    help: "CPU time for each test; by default 2, and more for a large test",
  },
  save: { value: "FILE", help: "keep the smallest input that fails" },
  tests: { value: "SET", help: "a folder or a zip of inputs, in place of the generated suite" },
  feedback: { value: "DIR", help: "write each student a text with what failed, and why" },
  bom: { help: "begin the CSV with a byte-order mark, so that Excel reads accents" },
  run: { help: "build and run each student's program, in a sandbox" },
  "no-sandbox": { help: "with --run: give the students' code all of your own rights" },
  lenient: { help: "pass the right words, whatever white space lies between them" },
  sheet: { value: "FILE", help: "print this Moodle or Canvas grade sheet with the grades filled in" },
  column: { value: "NAME", help: "with --sheet: the column for the grades" },
  "feedback-zip": { value: "FILE", help: "write the feedback as a zip that the course system takes back" },
  "zip-encoding": {
    value: "LABEL",
    parse: async (label: string) => (await import("./commands/zip-encoding.js")).decoderFor(label),
    help: "the encoding of a zip's names that are not UTF-8, such as shift_jis; by default cp437",
  },
  "with-rulings": { help: "count the cases that the statement leaves open, by our rulings" },
  regrade: { help: "with --sheet: replace the grades that are there, but for locked ones" },
  only: { value: "STUDENT", help: "mark this one student, by id or name, and show the full report" },
  force: { help: "replace tests, answers or feedback that differ" },
} satisfies Record<string, Option>;

type ValueOf<Flag> = Flag extends { parse(...args: never[]): infer Value }
  ? Awaited<Value>
  : Flag extends { value: string }
    ? string
    : boolean;

export type Flags = { [Name in keyof typeof OPTIONS]?: ValueOf<(typeof OPTIONS)[Name]> };

const FOR_PROGRAMS = ["run", "time-limit", "no-sandbox"] as const;
/** Of the two forms of `mark`, only that for a class takes these. */
export const CLASS_FLAGS = [...FOR_PROGRAMS, "only", "sheet", "column", "regrade", "feedback", "feedback-zip"] as const;

/** How the flags have the library read and judge. */
export function optionsOf({ format, lenient, "with-rulings": withRulings, "zip-encoding": decodeName }: Flags) {
  return { format, lenient, withRulings, decodeName, excerpts: true };
}
