// Finds the one program among somebody's files. If that is in doubt, it says so, and does not guess.
import { posix } from "node:path";
import { withoutCopyMark } from "../../lib/classes/test-names.js";
import { decodeFile } from "../../lib/input/encoding.js";
import { groupBy } from "../../lib/input/group-by.js";
import { firstBytes } from "../../lib/input/source.js";
import { listed, squeeze } from "../../lib/input/text.js";
import type { Entry } from "../../lib/sets/set.js";
import { READS_INPUT, statementsIn } from "./code.js";
import { endingOf, LANGUAGES, type Language, languageOf, type SourceFile } from "./languages.js";

export interface Sources {
  language: Language;
  main: SourceFile;
  /** The main file, and those that are compiled with it. */
  units: SourceFile[];
  /** Those, and every other file of the language. */
  files: SourceFile[];
}

export interface NoProgram {
  verdict: "missing" | "ambiguous" | "unreadable";
  /** Why no program is run, in a few words. */
  detail: string;
}

export interface Candidate {
  entry: Entry;
  path: string;
  /** The same, before a course system numbered it. */
  firstPath?: string;
}

/** A file or a folder beside a program's main file. */
export interface Neighbour {
  name: string;
  files(): Candidate[];
}

const MOST = { files: 500, bytes: 8 * 2 ** 20 };
/** So much of a file shows whether it is code. */
const SAMPLE_BYTES = 2 ** 16;
/** What an editor, a build tool or a package manager leaves in a project. */
const NOT_OWN =
  /(^|\/)(node_modules|venv|site-packages|CMakeFiles|cmake-build-[^/]*)\/|(^|\/)module-info\.java$|(~|\.ctxt)$/;
/** A tool's settings, and the pages of Javadoc or Doxygen. */
const TOOL_SCRIPT =
  /(^|\/)((setup|conftest|activate_this)\.py|[^/]*\.config\.[cm]?js|(docs?|javadoc|html)\/.*\.(js|html))$/;
const NAMED_AS_TEST = /(^|[/_.])(tests?|spec)[/_.]|Test[^/]*$/;
const TEST_FRAMEWORK = /unittest|pytest|junit|gtest|expect\(/i;
const OTHER_LANGUAGE =
  /\.(rs|go|cs|vb|fs|kt|rb|ts|pas|php|pl|lua|r|m|jl|hs|ml|rkt|scm|lisp|clj|exs?|erl|swift|scala|dart|f90|nim|zig|ipynb)$/i;

const isHeader = (path: string): boolean => LANGUAGES.some(({ headers }) => headers?.includes(endingOf(path)));

/** The name is not enough, as some courses call the class with main BingoTest. */
function isUnitTest({ path, text }: SourceFile): boolean {
  if (!NAMED_AS_TEST.test(path)) return false;
  return TEST_FRAMEWORK.test(text) || (/assert/i.test(text) && !READS_INPUT.test(text));
}

/** A compiler knows a language by its ending in lower case, without the .txt that Notepad adds. */
const savedAs = (path: string): string =>
  path.replace(/(\.[^./]*)(\.txt)?$/i, (whole, ending) => (languageOf(`a${ending}`) ? ending.toLowerCase() : whole));

export const isSource = (path: string): boolean =>
  (languageOf(savedAs(path)) !== undefined || isHeader(path)) && !NOT_OWN.test(path);

export const isOtherLanguage = (path: string): boolean => OTHER_LANGUAGE.test(path) && !NOT_OWN.test(path);

export const inOtherLanguage = (path: string): string =>
  `${path} is ${endingOf(path) === ".ipynb" ? "a notebook, which" : "in a language that"} is not run here`;

/** In any language, also one that cannot be built here. */
export const isProgram = (path: string): boolean => (isSource(path) && !isHeader(path)) || isOtherLanguage(path);

/** Gives a program only if no other file could be the one that was meant. */
export function findProgram(candidates: readonly Candidate[]): Sources | NoProgram {
  try {
    return onlyProgramAmong(candidates);
  } catch (error) {
    return { verdict: "unreadable", detail: (error as Error).message };
  }
}

function onlyProgramAmong(candidates: readonly Candidate[]): Sources | NoProgram {
  const sources = candidates.filter(({ path }) => isSource(path));
  const files = namedAsImported(readSources(sources), sources);
  const rival = rivalAmong(candidates, files);
  if (rival) return { verdict: "unreadable", detail: rival };
  const mains = withoutCopies(mainFilesOf(files));
  if (mains.length === 0) return { verdict: "missing", detail: "no source file was found" };
  if (mains.length > 1) {
    const paths = mains.map(({ path }) => path);
    return { verdict: "ambiguous", detail: `any of ${listed(paths, 5)} may be the program` };
  }
  const program = programFrom(mains[0], files);
  const twice = [...groupBy(program.files, ({ path }) => path)].find(([, own]) => own.length > 1);
  return twice ? { verdict: "ambiguous", detail: `there are two versions of ${twice[0]}` } : program;
}

/** Tells of a file that has code which is not in the sources, by its ending or else by its text. */
function rivalAmong(candidates: readonly Candidate[], sources: SourceFile[]): string | undefined {
  const known = new Set(sources.flatMap(({ text }) => text.split(/[\r\n]/).map(squeeze)));
  for (const { path, entry } of candidates) {
    if (isSource(path) || NOT_OWN.test(path) || TOOL_SCRIPT.test(path)) continue;
    if (isOtherLanguage(path)) return inOtherLanguage(path);
    if (entry.barred) continue;
    const statements = statementsIn(path, decodeFile(firstBytes(entry.content, SAMPLE_BYTES)));
    if (statements.some((line) => !known.has(squeeze(line))))
      return `${path} has code, under a name that shows no language that is run here`;
  }
  return undefined;
}

/** The program that starts in one file, with the neighbours that it names. To name card.h is to name card.c too. */
export function programAt(start: Candidate, neighbours: readonly Neighbour[] = []): Sources {
  const language = languageOf(start.path) as Language;
  const files = readSources([start]);
  const unread = new Set(neighbours.filter(({ name }) => name !== start.path));
  for (const file of files) {
    const imports = language.imports(file.text);
    const stems = new Set([...imports, ...imports.map(stemOf)]);
    const named = [...unread].filter(({ name }) => stems.has(stemOf(name)));
    for (const one of named) unread.delete(one);
    const found = named.flatMap((one) => one.files());
    files.push(...readSources(found.filter(({ path }) => isSource(path) && belongsTo(language, path))));
  }
  return programFrom(files[0], files);
}

function readSources(candidates: readonly Candidate[]): SourceFile[] {
  if (candidates.length > MOST.files) throw new Error(`there are more than ${MOST.files} source files`);
  let room = MOST.bytes;
  return candidates.map(({ entry, path }) => {
    if (entry.barred) throw new Error(`${entry.name}: ${entry.barred}`);
    const bytes = firstBytes(entry.content, room + 1);
    room -= bytes.length;
    if (room < 0) throw new Error(`the source files have more than ${MOST.bytes} bytes`);
    const text = decodeFile(bytes);
    // Visual Studio and PowerShell may save UTF-16, which no tool here reads.
    return { path: savedAs(path), bytes: bytes.includes(0) ? Buffer.from(text) : bytes, text };
  });
}

/** A file takes the name that the others import, where a course system, a browser or Windows let the two differ. */
function namedAsImported(files: SourceFile[], candidates: readonly Candidate[]): SourceFile[] {
  const imports = new Set(
    files.flatMap(({ path, text }) => LANGUAGES.find((one) => belongsTo(one, path))?.imports(text) ?? []),
  );
  const spellings = new Map([...imports].map((name) => [name.toLowerCase(), name]));
  const isImported = (name: string): boolean => imports.has(name) || imports.has(stemOf(name));
  const taken = new Set(files.map(({ path }) => path));
  return files.map((file, index) => {
    const { dir, base } = posix.parse(file.path);
    const first = withoutCopyMark(posix.basename(savedAs(candidates[index].firstPath ?? file.path)));
    const path = posix.join(dir, [base, first].find(isImported) ?? spellings.get(first.toLowerCase()) ?? base);
    if (taken.has(path)) return file;
    taken.add(path);
    return { ...file, path };
  });
}

/** Of files that say the same the deepest stays, since a copy in a zip or a folder has its helpers beside it. */
function withoutCopies(files: SourceFile[], keyOf = ({ path }: SourceFile): string => endingOf(path)): SourceFile[] {
  const depthOf = ({ path }: SourceFile): number => path.split("/").length;
  const deepestFirst = files.toSorted((a, b) => depthOf(b) - depthOf(a) || a.path.length - b.path.length);
  const copies = groupBy(deepestFirst, (file) => `${keyOf(file)} ${file.text.replaceAll("\r", "").trim()}`);
  return [...copies.values()].map(([first]) => first);
}

const belongsTo = ({ endings, headers = [] }: Language, path: string): boolean =>
  [...endings, ...headers].includes(endingOf(path));

const stemOf = (path: string): string => posix.parse(path).name;

/** The scripts that no other imports, by their own name or, as with lib/index.js, by their folder's. */
function loneScripts(files: SourceFile[], language: Language): SourceFile[] {
  const imports = files.map((file) => ({ file, names: new Set(language.imports(file.text)) }));
  return files.filter((one) => {
    const { dir, base, name } = posix.parse(one.path);
    if (name === "__init__" || one.text.trim() === "") return false;
    const own = name === "index" ? [base, name, posix.basename(dir)] : [base, name];
    return !imports.some(({ file, names }) => file !== one && own.some((name) => names.has(name)));
  });
}

function mainFilesOf(all: SourceFile[]): SourceFile[] {
  const sources = all.filter(({ path }) => languageOf(path));
  const proper = sources.filter((file) => !isUnitTest(file) && !TOOL_SCRIPT.test(file.path));
  const files = proper.length > 0 ? proper : sources;
  const mains = LANGUAGES.flatMap((language) => {
    const own = files.filter(({ path }) => languageOf(path) === language);
    const lone = language.isScript ? loneScripts(own, language) : [];
    return own.filter((file) => language.hasMain(file.text) || lone.includes(file));
  });
  // With nothing to start it, a lone file is still built, so that the compiler says what is wrong.
  return mains.length > 0 ? mains.filter((file) => !mains.some((other) => isHelperOf(other, file))) : files;
}

/** A helper may have a main that tries it out. It is used by the file that reads the input, and reads none itself. */
function isHelperOf(user: SourceFile, helper: SourceFile): boolean {
  const language = languageOf(user.path) as Language;
  if (languageOf(helper.path) !== language || READS_INPUT.test(helper.text) || !READS_INPUT.test(user.text))
    return false;
  return language.imports(user.text).some((name) => stemOf(name) === stemOf(helper.path));
}

function programFrom(start: SourceFile, all: SourceFile[]): Sources {
  const language = languageOf(start.path) as Language;
  const prepared = (file: SourceFile): SourceFile => language.prepare?.(file) ?? file;
  const main = prepared(start);
  const others = all.filter((file) => file !== start && belongsTo(language, file.path)).map(prepared);
  const files = withoutCopies([main, ...others], ({ path }) => path);
  const included = new Set(files.flatMap(({ text }) => language.imports(text)));
  const isUnit = (file: SourceFile): boolean =>
    file !== main && !isHeader(file.path) && !included.has(posix.basename(file.path)) && !isUnitTest(file);
  const units = withoutCopies(files).filter(isUnit);
  return { language, main, units: language.isScript ? [main] : [main, ...units], files };
}
