// Builds a program from its sources, in a scratch folder, and tests it.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { notBuilt, type Test, type TestOptions, type TestResult, testProgram } from "../../lib/judge/test-program.js";
import type { FormatName } from "../../lib/problems/formats.js";
import type { Runner } from "../../lib/runs/trials.js";
import type { Run } from "../../lib/verdict/verdict.js";
import { type Build, type Language, languageOf } from "./languages.js";
import { type Launch, withRunner } from "./runner.js";
import { type Sandbox, sandboxFailure, withSignalNamed } from "./sandbox.js";
import { withScratchFolder } from "./scratch.js";
import { programAt, type Sources } from "./sources.js";
import { toolsFor } from "./tools.js";

const BUILD = { seconds: 60, outputBytes: 2 ** 20 };
const COMPILER_SHOWN = { characters: 8000 };

export class Builder {
  private readonly tools = new Map<Language, string[]>();

  constructor(
    private readonly seconds: number,
    private readonly sandbox?: Sandbox,
  ) {}

  /** Throws unless a trivial program builds and runs, so that a broken toolchain cannot pass for a student's failure. */
  async prove(language: Language): Promise<void> {
    const [path, content] = language.trivial;
    const trivial = programAt({ path, entry: { name: path, content } });
    const built = await this.withProgram(trivial, BUILD.seconds, (runner) => runner("", BUILD.outputBytes));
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
    seconds: number,
    job: (runner: Runner) => Promise<Result>,
  ): Promise<Result | string> {
    const tools = this.tools.get(language) ?? toolsFor(language);
    this.tools.set(language, tools);
    return withScratchFolder(async (scratch) => {
      const folder = join(scratch, "program");
      const unsaved = save(files, folder);
      if (unsaved) return unsaved;
      this.sandbox?.handOver(folder);
      const includes = new Set(files.filter(({ path }) => !languageOf(path)).map(({ path }) => posix.dirname(path)));
      const build: Build = { tools, folder, main, units: units.map(({ path }) => path), includes: [...includes] };

      const failure = await this.compile(language, build);
      // A draft or a test that the program does not need must not fail it.
      const isNeeded = async (): Promise<boolean> =>
        units.length === 1 || (await this.compile(language, { ...build, units: [main.path] })) !== undefined;
      if (failure !== undefined && (await isNeeded())) return failure;

      const env = language.variables?.(build);
      const running = { command: language.run(build), milliseconds: 1000 * seconds, cwd: scratch, env };
      return withRunner(this.confined(running, build, "run"), (runner) =>
        job(async (input, maxOutputBytes) => {
          const run = await runner(input, maxOutputBytes);
          return { ...(this.sandbox ? withSignalNamed(run) : run), stderr: withoutFolder(run.stderr, folder) };
        }),
      );
    });
  }

  /** Gives the compiler's words if it fails. */
  private async compile(language: Language, build: Build): Promise<string | undefined> {
    const { folder } = build;
    const launch = {
      command: language.build(build),
      milliseconds: 1000 * BUILD.seconds,
      cwd: folder,
      mergesOutput: true,
    };
    const compiled = await withRunner(this.confined(launch, build, "build"), (run) => run("", BUILD.outputBytes));
    return compiled.status === 0 ? undefined : withoutFolder(compilerWords(compiled), folder);
  }

  private confined(launch: Launch, { tools, folder }: Build, stage: "build" | "run"): Launch {
    if (this.sandbox) return this.sandbox.confine(launch, tools, folder, stage);
    return { ...launch, env: { ...process.env, ...launch.env, ONLINE_JUDGE: "true" } };
  }
}

/** Says so if a file's own name is one that this machine cannot have. Any other failure is not the program's. */
function save(files: Sources["files"], folder: string): string | undefined {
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

function compilerWords({ output, stopped, stderr }: Run): string {
  const words = Buffer.from(output).toString().slice(0, COMPILER_SHOWN.characters) + stderr;
  return stopped === "time-limit" ? `The build was stopped after ${BUILD.seconds} s.\n${words}` : words;
}

/** The scratch folder means nothing to the program's author. */
const withoutFolder = (text: string, folder: string): string => text.replaceAll(folder + sep, "");
