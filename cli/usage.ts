import type { RunCommand } from "./command.js";
import * as solve from "./commands/solve.js";
import { CLASS_FLAGS, type Flags, OPTIONS, type Option } from "./options.js";

export interface Command {
  operands: string;
  /** The fewest and the most. */
  count: [number, number];
  flags: (keyof Flags)[];
  summary: string;
  /** To reject an input is its verdict. Any other command has then failed at its job. */
  judgesInput?: true;
  /** Each command loads only its own code, so that solve starts quickly. */
  load(): Promise<{ run: RunCommand }>;
}

const ANY = Number.POSITIVE_INFINITY;

export const COMMANDS: Record<string, Command> = {
  solve: {
    operands: "[FILE | SET -o DIR]",
    count: [0, 1],
    flags: ["format", "output", "fail-on-warning", "force", "zip-encoding", "json"],
    summary: "Print the output file. Reads standard input for - or no file.",
    judgesInput: true,
    load: async () => solve,
  },
  check: {
    operands: "INPUT OUTPUT [ANSWER [REPORT]]",
    count: [2, 4],
    flags: ["with-rulings", "format", "json"],
    summary: "Judge an output, and say why it is wrong.",
    load: () => import("./commands/check.js"),
  },
  test: {
    operands: "FORMAT SOURCE | FORMAT -- COMMAND [ARG...]",
    count: [2, ANY],
    flags: ["tests", "seed", "time-limit", "lenient", "with-rulings", "save", "zip-encoding", "json"],
    summary: "Build and run your program on a test suite, and say why it fails.",
    load: () => import("./commands/test.js"),
  },
  explain: {
    operands: "INPUT",
    count: [1, 1],
    flags: ["case", "format", "json"],
    summary: "Draw the cards, and say why they win.",
    judgesInput: true,
    load: () => import("./commands/explain.js"),
  },
  mark: {
    operands: "SET CLASS | INPUT OUTPUT...",
    count: [2, ANY],
    flags: [...CLASS_FLAGS, "lenient", "with-rulings", "output", "force", "bom", "format", "zip-encoding", "json"],
    summary: "Mark a class: a CSV row for each student, or for each file.",
    load: () => import("./commands/mark.js"),
  },
  validate: {
    operands: "FILE...",
    count: [1, ANY],
    flags: ["format", "zip-encoding", "json"],
    summary: "Check inputs strictly against the statement.",
    judgesInput: true,
    load: () => import("./commands/validate.js"),
  },
  generate: {
    operands: "FORMAT --out DIR",
    count: [1, 1],
    flags: ["out", "seed", "layout", "with-rulings", "force", "json"],
    summary: "Write a test suite that catches every known mistake.",
    load: () => import("./commands/generate.js"),
  },
  audit: {
    operands: "FILE...",
    count: [1, ANY],
    flags: ["with-rulings", "format", "zip-encoding", "json"],
    summary: "List the known mistakes that these inputs let through.",
    judgesInput: true,
    load: () => import("./commands/audit.js"),
  },
  submit: {
    operands: "FILE... --bucket B",
    count: [1, ANY],
    flags: ["bucket", "out", "prefix", "format", "timeout", "jobs", "force", "json"],
    summary: "Upload files or folders to the bucket, and save their outputs.",
    load: () => import("./commands/submit.js"),
  },
};

function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join("");
}

export function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { operands, summary }]) => [`${name} ${operands}`, summary]);
  return `Usage: bingo-judge COMMAND [OPTIONS]

${table(rows)}
A SET or a CLASS is a folder or a zip; validate, audit and submit take sets too.
COMMAND --help lists its options, and --version prints the version.
Exit codes: 0 done, 1 rejected or wrong, 2 right but for white space, 3 could not be done, or cannot tell.
`;
}

export function commandHelp(name: string): string {
  const { operands, summary, flags } = COMMANDS[name];
  const rows = flags.map((flag) => {
    const { short, value, help }: Option = OPTIONS[flag];
    return [`${short ? `-${short}, ` : ""}--${flag}${value ? ` ${value}` : ""}`, help];
  });
  return `Usage: bingo-judge ${name} [OPTIONS] ${operands}\n\n${summary}\n\n${table(rows)}`;
}
