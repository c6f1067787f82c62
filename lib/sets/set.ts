// Decides what a folder or a zip holds, for every way in.
import { fileError, InputError } from "../input/diagnostics.js";
import { Transcoder } from "../input/encoding.js";
import { groupBy } from "../input/group-by.js";
import { firstBytes, type Source } from "../input/source.js";
import { decode } from "../input/text.js";
import { isNumberLike } from "../input/words.js";
import { folded, freeNames, isHidden, readName } from "./names.js";
import { type AnswersByTest, type NamedFile, pairAnswers, stemsOf } from "./pairs.js";

export const MAX_FILES = 10_000;

/** A file of a folder or a zip. */
export interface Entry {
  /** Its path there, with forward slashes. */
  name: string;
  /** It can be read more than once. */
  content: Source;
  /** The size that it claims, if that is known. */
  bytes?: number;
  /** Why it is not to be read, such as that it is a link. */
  barred?: string;
  /** Its name in the zip is not UTF-8, and was read as CP437 for want of a decoder that could read it. */
  garbled?: true;
  /** It has a password, so reading it throws. */
  encrypted?: true;
  /** Reads whatever was not read, and throws if the file is damaged. */
  verify?(): void;
}

export interface SetInput extends Entry {
  /** The test's name: its path, less the words that mark it as an input and the folders that all tests share. */
  test: string;
  /** The path for its answer. */
  answerName: string;
  /** The path that its answer would have had, if another input's answer had not taken it. */
  renamedFrom?: string;
  /** The answer that the set holds, and any more, as a.out is beside a.ans. */
  answer?: Entry;
  otherAnswers?: Entry[];
}

export interface Skipped {
  name: string;
  reason: string;
}

export interface TestSet {
  inputs: SetInput[];
  /** Every other file, answers included. */
  skipped: Skipped[];
}

export const tooManyFiles = (most: number): InputError =>
  fileError("too-large", `there are more than ${most} files, the limit`);

const HEAD = 8192;
const CARD_LIKE = /(?:^| )(?:n ){20}/;

/** Whether the start of a file is mostly numbers, with a card's worth in a row. No answer has as many. */
export function holdsInput(content: Source): boolean {
  let words: string[];
  try {
    words = decode(new Transcoder().push(firstBytes(content, HEAD), true)).match(/[^\s,;"|]+/g) ?? [];
  } catch (error) {
    // A file that cannot be read may be an input, so its error must be seen.
    return !(error instanceof InputError && error.code === "not-text");
  }
  const kinds = words.map((word) => (isNumberLike(word) || /^(fs|\*)$/i.test(word) ? "n" : "w"));
  return CARD_LIKE.test(`${kinds.join(" ")} `) && kinds.filter((kind) => kind === "n").length > words.length / 2;
}

/** A number is written with its length first. */
const sortKey = (name: string): string =>
  folded(name).replace(/0*(\d+)/g, (_, digits) => `0${String.fromCharCode(digits.length)}${digits}`);

/** In the order of their names, with 2 before 10. `check` is called for each name, and may throw to stop the work. */
export const byName = <Item extends { name: string }>(items: readonly Item[], check?: () => void): Item[] =>
  items
    .map((item) => {
      check?.();
      return { item, key: `${sortKey(item.name)}\0${item.name}` };
    })
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);

/** Why an answer is among the skipped files. */
export const [ANSWER, LONE_ANSWER] = ["an answer", "an answer with no input"];

/**
 * Tells a set's inputs from its other files. `check` is called before each file is looked at, and may throw to stop the work.
 * @example
 * const { inputs, skipped } = readSet([{ name: "1.in", content: readFileSync("1.in") }]);
 */
export function readSet(entries: readonly Entry[], { check }: { check?(): void } = {}): TestSet {
  if (entries.filter(({ name }) => !isHidden(name)).length > MAX_FILES) throw tooManyFiles(MAX_FILES);
  const files = byName(entries, check).map((entry) => {
    check?.();
    return withRole(entry);
  });
  const answersByTest = pairAnswers(files);
  const lone = new Set(answersByTest.get(undefined));

  // A test that is cut short or empty holds no card, but its answer shows it up. A note beside an input is no test.
  const inputStems = new Set(stemsOf(files, "input"));
  const isTest = ({ role, stem }: NamedFile): boolean =>
    role === "input" || (role === undefined && answersByTest.has(stem) && !inputStems.has(stem));
  const inputs = inputsOf(files.filter(isTest), answersByTest);
  nameTests(inputs);
  const skipped = files
    .filter((file) => !isTest(file))
    .map((file) => ({ name: file.entry.name, reason: whySkipped(file, lone.has(file)) }));
  return { inputs, skipped };
}

/** A file has no role if its name says nothing and it holds no card. */
function withRole(entry: Entry): NamedFile {
  const file = { ...readName(entry.name), entry };
  if (entry.barred) return { ...file, role: "other" };
  if (file.role) return file;
  return holdsInput(entry.content) ? { ...file, role: "input" } : file;
}

function whySkipped({ entry, role }: NamedFile, isLone: boolean): string {
  if (entry.barred) return entry.barred;
  if (isHidden(entry.name)) return "a hidden or system file";
  if (role === "other") return "not a test, by its name";
  if (role === "answer") return isLone ? LONE_ANSWER : ANSWER;
  return "not an input, by its content";
}

function inputsOf(files: readonly NamedFile[], answersByTest: AnswersByTest): SetInput[] {
  // Answers that clash are a.out, then a.out.ans, then a.out.3.ans and so on.
  const freeName = freeNames((wanted, copy) => (copy === 2 ? `${wanted}.ans` : `${wanted}.${copy}.ans`));
  const seen = new Set<string>();
  return files.map(({ entry, stem, answer: wanted }) => {
    const answers = answersByTest.get(stem) ?? [];
    const input: SetInput = { ...entry, test: stem, answerName: freeName(wanted), answer: answers[0]?.entry };
    if (input.answerName !== wanted) input.renamedFrom = wanted;
    // Only the first input of a name gets them all, or many inputs with many answers would multiply the work.
    if (answers.length > 1 && !seen.has(stem)) input.otherAnswers = answers.slice(1).map((other) => other.entry);
    seen.add(stem);
    return input;
  });
}

/** Drops the folders that all tests share. Tests that would then have one name, or none, keep their files' names. */
function nameTests(inputs: SetInput[]): void {
  let shared = inputs[0]?.test.replace(/[^/]*$/, "") ?? "";
  while (!inputs.every(({ test }) => test.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  const namesakes = groupBy(inputs, ({ test }) => folded(test));
  for (const input of inputs)
    input.test = (namesakes.get(folded(input.test))?.length === 1 && input.test.slice(shared.length)) || input.name;
}

/** Runs a job that reads an entry. Damage in a zip can pass for a fault in the file, or lie past what the job needs. */
export function verified<Result>(entry: Entry, job: () => Result): Result {
  try {
    return job();
  } finally {
    entry.verify?.();
  }
}
