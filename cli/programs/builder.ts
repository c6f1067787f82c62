// Builds a program from its sources, in a scratch folder, and tests it.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import type { FormatName } from "../../lib/problems/formats.js";
import { notBuilt, type Test, type TestOptions, type TestResult, testProgram } from "../../lib/runs/test-program.js";
import type { Runner } from "../../lib/runs/trials.js";
import { type Build, type Language, languageOf } from "./languages.js";
import { optionsFor } from "./remedies.js";
import { type Launch, withRunner } from "./runner.js";
import { type Sandbox, sandboxFailure } from "./sandbox.js";
import { withScratchFolder } from "./scratch.js";
import { programAt, type Sources } from "./sources.js";
import { toolsFor } from "./tools.js";

const BUILDING = { seconds: 60, backstop: "data", mergesOutput: true } as const;
const COMPILER_BYTES = 2 ** 20;
const COMPILER_CHARACTERS = 8000;
/** The user's settings for a runtime, which a judge and the sandbox do not have. */
const OWN_SETTING = /^(NODE_|PYTHON(?!HOME))|JAVA_.*OPTIONS$/;

export class Builder {
  private readonly tools = new Map<Language, string[]>();

  /** `seconds` is the CPU time for each test. By default it grows with the test. */
  constructor(
    private readonly seconds?: number,
    private readonly sandbox?: Sandbox,
  ) {}

  /** Throws unless a trivial program builds and runs, so that a broken toolchain cannot pass for a student's failure. */
  async prove(language: Language): Promise<void> {
    const [path, content] = language.trivial;
    const trivial = programAt({ path, entry: { name: path, content } });
    const built = await this.withProgram(trivial, BUILDING.seconds, (runner) => runner("", COMPILER_BYTES));
    if (typeof built !== "string" && Buffer.from(built.output).toString().trim() === "ok") return;
    const words = (typeof built === "string" ? built : built.stderr).trim().slice(0, 500) || "it prints nothing";
    if (this.sandbox) throw sandboxFailure(language.name, words);
    throw new Error(`a trivial ${language.name} program does not work on this machine: ${words}`);
  }

  async test(
    sources: Sources,
    format: FormatName,
    options: TestOptions & { tests: readonly Test[] },
  ): Promise<TestResult> {
    const built = await this.withProgram(sources, this.seconds, (runner) => testProgram(format, runner, options));
    return typeof built === "string" ? notBuilt(format, built, options) : built;
  }

  /** Gives the job's result, or the compiler's words if the build fails. */
  private withProgram<Result extends object>(
    { language, main, units, files }: Sources,
    seconds: number | undefined,
    job: (runner: Runner) => Promise<Result>,
  ): Promise<Result | string> {
    const tools = this.tools.get(language) ?? toolsFor(language);
    this.tools.set(language, tools);
    return withScratchFolder(async (scratch) => {
      const folder = join(scratch, "program");
      const support = Object.entries(language.support ?? {}).map(([path, text]) => ({ path, bytes: text }));
      const unsaved = save([...files, ...support], folder);
      if (unsaved) return unsaved;
      this.sandbox?.handOver(folder);
      const includes = new Set(files.filter(({ path }) => !languageOf(path)).map(({ path }) => posix.dirname(path)));
      const paths = units.map(({ path }) => path);
      const build: Build = { tools, folder, main, units: paths, includes: [...includes] };

      const failure = await this.compile(language, build);
      // A draft or a test that the program does not need must not fail it.
      const isNeeded = async (): Promise<boolean> =>
        units.length === 1 || (await this.compile(language, { ...build, units: [main.path] })) !== undefined;
      if (failure !== undefined && (await isNeeded())) return failure;

      const cwd = join(scratch, "empty");
      const { backstop, outOfMemory } = language;
      const running = { command: language.run(build), seconds, cwd, env: language.variables?.(build), backstop };
      return withRunner(this.confined(running, build, "run"), (runner) =>
        job(async (...request) => {
          // As in the sandbox, no run finds what an earlier one wrote.
          rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
          mkdirSync(cwd);
          const run = await runner(...request);
          if (run.status !== 0 && outOfMemory?.test(run.stderr)) run.stopped ??= "memory-limit";
          return { ...run, stderr: withoutFolder(run.stderr, folder) };
        }),
      );
    });
  }

  /** If no standard builds it, gives the compiler's words under the one that fits it best. */
  private async compile(language: Language, build: Build): Promise<string | undefined> {
    const failures: string[] = [];
    const remedies = (): string[] => optionsFor(language.remedies ?? [], failures.map(shortened).join(""));
    const standards = [...(language.standards ?? [undefined])];
    while (standards.length > 0) {
      const options = remedies();
      const command = language.build({ ...build, standard: standards[0], options });
      const launch: Launch = { command, ...BUILDING, cwd: build.folder };
      const run = await withRunner(this.confined(launch, build, "build"), (runner) => runner("", COMPILER_BYTES));
      if (run.status === 0) return undefined;
      const words = withoutFolder(Buffer.from(run.output).toString(), build.folder);
      if (run.stopped) return `The build was stopped (${run.stopped}).\n${shortened(words)}`;
      failures.push(words);
      // A standard is tried again if its complaints call for more options.
      if (remedies().length === options.length) standards.shift();
    }
    const [fittest] = failures.toSorted((a, b) => errorsIn(a) - errorsIn(b));
    const other = language.mistakenFor?.(fittest);
    return (other ? `It is in ${other}, a language that is not run here.\n` : "") + shortened(fittest);
  }

  private confined(launch: Launch, { tools, folder }: Build, stage: "build" | "run"): Launch {
    // The compiler's words are read, so they must be in English.
    const env = { ...launch.env, ONLINE_JUDGE: "true", LANGUAGE: "en" };
    if (this.sandbox) return this.sandbox.confine({ ...launch, env }, tools, folder, stage);
    const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTING.test(name));
    return { ...launch, env: { ...Object.fromEntries(inherited), ...env } };
  }
}

/** Says so if a file's own name is one that this machine cannot have. Any other failure is not the program's. */
function save(files: { path: string; bytes: string | Uint8Array }[], folder: string): string | undefined {
  for (const { path, bytes } of files) {
    try {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes, { flag: "wx" });
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (!["EEXIST", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "EINVAL"].includes(code)) throw error;
      return `${path} cannot be saved under that name, or another file has it (${code}).\n`;
    }
  }
  return undefined;
}

/** A compiler that does not know a standard says nothing of the program. */
const errorsIn = (words: string): number =>
  /error: (unrecognized|invalid value).*-std=/.test(words) ? Infinity : words.split("error: ").length;

const shortened = (words: string): string => words.slice(0, COMPILER_CHARACTERS);

/** The scratch folder means nothing to the program's author. */
const withoutFolder = (text: string, folder: string): string => text.replaceAll(folder + sep, "");
