// The languages that can be built and run. To add one, add a row.
import { delimiter, posix } from "node:path";
import { withoutComments } from "./comments.js";
import { javaFile, javaMainClass } from "./java.js";
import { C_REMEDIES, CPP_REMEDIES, CPP_SUPPORT, type Remedy } from "./remedies.js";
import type { Backstop } from "./shell.js";

export interface SourceFile {
  /** Its path in the program's folder, with forward slashes. */
  path: string;
  bytes: Uint8Array;
  text: string;
}

export interface Tool {
  /** The names to look for on the PATH, the likeliest first. */
  names: string[];
  /** Arguments with which it prints its real path, if what is on the PATH may be a version manager's script. */
  locate?: string[];
}

export interface Build {
  /** The path of each of the language's tools. */
  tools: string[];
  /** The folder that holds the sources, and takes what is built. */
  folder: string;
  main: SourceFile;
  /** The main file, and those that are compiled with it. */
  units: string[];
  /** The folders that have headers. */
  includes: string[];
  /** One of the language's standards. */
  standard?: string;
  /** More options for the compiler. */
  options?: string[];
}

export interface Language {
  name: string;
  endings: string[];
  /** The endings of files that are only ever included. */
  headers?: string[];
  tools: Tool[];
  /** How it is built and run, for a class's handout. */
  summary: string;
  /** Whether a file says that it starts a program. */
  hasMain(text: string): boolean;
  /** In a script, any file starts a program too, unless another imports it. */
  isScript?: boolean;
  /** The names of the files and folders that a file may include or import, with or without their endings. */
  imports(text: string): string[];
  /** The file as the compiler needs it. */
  prepare?(file: SourceFile): SourceFile;
  /** They are tried in turn, until the program builds. */
  standards?: string[];
  remedies?: Remedy[];
  /** Files of ours that a build may need, by name. */
  support?: Record<string, string>;
  /** The name of the language that the compiler's words show a source to be in, if it is another. */
  mistakenFor?(words: string): string | undefined;
  /** It is run in the program's folder. */
  build(build: Build): string[];
  run(build: Build): string[];
  /** More variables for its environment. */
  variables?(build: Build): Record<string, string>;
  backstop: Backstop;
  /** The last words of a program that was refused memory. */
  outOfMemory?: RegExp;
  /** A file's name, and a program that prints "ok". */
  trivial: [string, string];
}

const EXECUTABLE = "program.exe";

/** The first heap would grow with the machine's memory, and the second compiler costs a short run more than it saves. */
const JVM = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Xms32m", "-Xmx512m"];
/** The JVM's own warnings would go to standard output. Java 8 has no -Xlog. */
const JVM_WARNINGS = [
  "-XX:+IgnoreUnrecognizedVMOptions",
  "-XX:+DisplayVMOutputToStderr",
  "-Xlog:disable",
  "-Xlog:all=warning:stderr",
];
/** The first is for the main thread. The JVM has many others, whose stacks count as its data. */
const JVM_STACKS = ["-Xss64m", "-XX:ThreadStackSize=16384"];
/** Node's own idea of its stack must stay within the real one, which only Linux lets grow so far. */
const NODE_STACK = process.platform === "linux" ? ["--stack-size=131072"] : [];

/**
 * The start-up hooks of installed packages can take ten times as long as Python itself, so it is started with -S.
 * This does the rest of a usual start, and keeps itself out of the program's globals and tracebacks.
 */
const PYTHON_START = `
def start():
    import os, site, sys
    site.setquit()
    del sys.argv[0], globals()["start"]
    sys.path[:] = [os.path.dirname(sys.argv[0]), *sys.path[1:], *site.getsitepackages()]
    sys.excepthook = lambda kind, error, trace: sys.__excepthook__(kind, error.with_traceback(trace.tb_next), None)
    globals()["__file__"] = sys.argv[0]
    with open(__file__, "rb") as source:
        return compile(source.read(), __file__, "exec")
exec(start())`;
const PYTHON_OPTIONS = ["-S", "-X", "utf8", "-c", PYTHON_START];

/** No compiler may take a file's name for an option. */
const asPath = (path: string): string => `./${path}`;

const importsBy =
  (statement: RegExp, between: RegExp) =>
  (text: string): string[] =>
    [...text.matchAll(statement)].flatMap(([, target]) => target.split(between));

/** The main file's folder and those above it, as an IDE may have had any of them for the project's root. */
function rootsOf({ folder, main }: Build): string {
  const parts = main.path.split("/");
  const roots = parts.map((_, depth) => posix.join(folder, ...parts.slice(0, depth)));
  return roots
    .filter((root) => !root.includes(delimiter, folder.length))
    .reverse()
    .join(delimiter);
}

const C_FAMILY = {
  hasMain: (text: string) => /\bmain\s*\(/.test(withoutComments(text)),
  imports: importsBy(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm, /\//),
  build: ({ tools: [compiler], units, includes, standard, options = [] }: Build) => [
    compiler,
    ...(standard ? [`-std=${standard}`] : []),
    ...["-O2", "-w", "-DONLINE_JUDGE", "-o", EXECUTABLE],
    ...includes.flatMap((folder) => ["-iquote", asPath(folder), "-idirafter", asPath(folder)]),
    ...units.map(asPath),
    "-lm",
    ...options,
  ],
  run: ({ folder }: Build) => [posix.join(folder, EXECUTABLE)],
  backstop: "address-space" as const,
};

export const LANGUAGES: Language[] = [
  {
    ...C_FAMILY,
    name: "C",
    endings: [".c"],
    headers: [".h", ".inc"],
    tools: [{ names: ["gcc", "cc", "clang"] }],
    summary: "`gcc -O2 -lm`, as C17, or else as C23 or C89",
    // The strict standards leave names such as getline and y1 to the program.
    standards: ["gnu17", "c17", "gnu2x", "gnu89", "c89"],
    // The first two bring back what GCC took by default before versions 10 and 14.
    build: (build) => [...C_FAMILY.build(build), "-fcommon", "-fpermissive"],
    remedies: C_REMEDIES,
    trivial: ["ok.c", '#include <stdio.h>\nint main(void) { puts("ok"); }'],
  },
  {
    ...C_FAMILY,
    name: "C++",
    endings: [".cpp", ".cc", ".cxx", ".c++"],
    headers: [".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp"],
    tools: [{ names: ["g++", "c++", "clang++"] }],
    summary: "`g++ -O2`, as C++17, or else as C++20, 14, 11, 98 or 23",
    standards: ["gnu++17", "gnu++2a", "gnu++14", "gnu++11", "gnu++98", "gnu++2b"],
    support: CPP_SUPPORT,
    remedies: CPP_REMEDIES,
    outOfMemory: /instance of 'std::bad_alloc'\n.*\n$/,
    trivial: ["ok.cpp", '#include <cstdio>\nint main() { delete new int; std::puts("ok"); }'],
  },
  {
    name: "Java",
    endings: [".java"],
    tools: [{ names: ["javac"] }, { names: ["java"] }],
    summary: "`javac`, then `java` with a heap of 512 MiB and a stack of 64 MiB; the class may have any name",
    hasMain: (text: string) => /\bvoid\s+main\s*\(/.test(withoutComments(text)),
    imports: (text) => withoutComments(text).match(/\p{Lu}[\p{L}\p{N}_]*/gu) ?? [],
    prepare: javaFile,
    build: (build) => [
      build.tools[0],
      ...JVM.map((option) => `-J${option}`),
      // To link its first + of strings at run time would take a third of a short run.
      "-XDstringConcat=inline",
      ...["-encoding", "UTF-8", "-proc:none", "-d", ".", "-sourcepath", rootsOf(build)],
      ...build.units.map(asPath),
    ],
    run: ({ tools: [, java], folder, main }) => [
      java,
      ...[...JVM, ...JVM_WARNINGS, ...JVM_STACKS],
      // Only the end of standard error is kept, and it must hold the name of the exception.
      "-XX:MaxJavaStackTraceDepth=16",
      ...["-Dfile.encoding=UTF-8", "-Duser.language=en", "-DONLINE_JUDGE=true", "-cp", folder],
      javaMainClass(main),
    ],
    backstop: "data",
    outOfMemory: /^Exception in thread .*OutOfMemoryError: (Java heap space|Requested array)/m,
    trivial: ["Main.java", 'class Main { public static void main(String[] args) { System.out.println("ok"); } }'],
  },
  {
    name: "Python",
    endings: [".py"],
    tools: [
      { names: ["python3", "python"], locate: ["-S", "-c", "import os, sys; print(os.path.realpath(sys.executable))"] },
    ],
    summary: "`python3`",
    hasMain: (text) => /\b__name__\s*==/.test(text),
    isScript: true,
    imports: importsBy(/^[ \t]*(?:from|import)[ \t](.*)/gm, /[\s,;().]+/),
    mistakenFor: (words) => (words.includes("Missing parentheses in call to 'print'") ? "Python 2" : undefined),
    build: ({ tools: [python], main }) => [python, "-I", "-S", "-m", "py_compile", asPath(main.path)],
    run: ({ tools: [python], folder, main }) => [python, ...PYTHON_OPTIONS, posix.join(folder, main.path)],
    variables: (build) => ({ PYTHONPATH: rootsOf(build) }),
    backstop: "address-space",
    outOfMemory: /^MemoryError\s*$(?!\n)/m,
    trivial: ["ok.py", 'import collections\nprint("ok")'],
  },
  {
    name: "JavaScript",
    endings: [".js", ".mjs", ".cjs"],
    headers: [".json"],
    tools: [{ names: [process.execPath] }],
    summary: "`node`, with a stack of 128 MiB",
    hasMain: (text) => /\brequire\.main\b/.test(text),
    isScript: true,
    imports: importsBy(/\b(?:require|import|from)[ (]*["'](\.[^"'\n]*)/g, /\//),
    build: ({ tools: [node], main }) => [node, "--check", asPath(main.path)],
    run: ({ tools: [node], folder, main }) => [node, ...NODE_STACK, posix.join(folder, main.path)],
    backstop: "data",
    outOfMemory: /JavaScript heap out of memory|^RangeError: Array buffer allocation failed/m,
    trivial: ["ok.js", 'console.log("ok")'],
  },
];

export const endingOf = (path: string): string => posix.extname(path).toLowerCase();

export const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find(({ endings }) => endings.includes(endingOf(path)));

export const ENDINGS = LANGUAGES.map(({ endings }) => endings[0]).join(", ");
