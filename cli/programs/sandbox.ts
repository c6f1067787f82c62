// Confines a stranger's code with bubblewrap. docs/running.md says how each bound is kept.
import { chownSync, existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { MIB } from "./limits.js";
import type { Launch } from "./runner.js";
import { onPath } from "./tools.js";

const BOUNDS = { scratch: 64 * MIB, processes: 128, openFiles: 1024 };
const NOBODY = 65534;

const SYSTEM = ["/usr", "/bin", "/lib", "/lib32", "/lib64", "/nix/store", "/home/linuxbrew/.linuxbrew"];
/** Of /etc, only what the loader and the tools read. */
const SETTINGS = /^(alternatives|ld\.so\.cache|java.*|crypto-policies)$/;
/** The parts of a toolchain's folder. The rest stays unseen, as that folder may be ~/.local, or the home folder itself. */
const TOOLCHAIN = /^(bin|lib|lib64|libexec|include|conf|.*-linux-gnu)$/;

const NO_SANDBOX =
  "--no-sandbox runs the students' code with all of your own rights: it can read, change and send your files";

const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
const childrenOf = (folder: string, names: RegExp): string[] =>
  readdirSync(folder).flatMap((name) => (names.test(name) ? join(folder, name) : []));

function required(name: string, from: string): string {
  const path = process.platform === "linux" ? onPath(name) : undefined;
  if (!path) throw new Error(`--run needs Linux with ${from}, and ${name} was not found; ${NO_SANDBOX}`);
  return path;
}

export class Sandbox {
  private readonly bwrap = required("bwrap", "bubblewrap");
  private readonly prlimit = required("prlimit", "util-linux");
  /** The kernel does not hold root to a number of processes, so root hands the program to another user. */
  private readonly setpriv = process.getuid?.() === 0 ? required("setpriv", "util-linux") : undefined;
  private readonly secrets: string[];

  /** `secrets` are the teacher's files and folders. They are hidden even if they lie in /usr or in a toolchain. */
  constructor(secrets: string[]) {
    // This package can make the answers.
    const ownPackage = join(realpathSync(process.argv[1]), "../../..");
    const paths = [...secrets, ownPackage, process.cwd(), homedir()];
    this.secrets = paths.filter(existsSync).map((path) => realpathSync(path));
  }

  /** Lets the user who runs the program have its folder. */
  handOver(folder: string): void {
    if (!this.setpriv) return;
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    for (const name of ["", ...names]) chownSync(join(folder, name), NOBODY, NOBODY);
  }

  /** The command sees its tools and the program's folder, which only a build may change, and has an empty /tmp. */
  confine(launch: Launch, tools: string[], folder: string, stage: "build" | "run"): Launch {
    const files = [
      ...this.mounts(tools),
      "--dir",
      dirname(folder),
      stage === "build" ? "--bind" : "--ro-bind",
      folder,
      folder,
    ];
    const within = [
      ...this.asNobody(files),
      ...[this.bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"],
      ...["--proc", "/proc", "--dev", "/dev", "--size", `${BOUNDS.scratch}`, "--tmpfs", "/tmp", ...files],
      ...["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", stage === "build" ? folder : "/tmp"],
      ...[this.prlimit, `--nproc=${BOUNDS.processes}`, `--fsize=${BOUNDS.scratch}`],
      ...[`--nofile=${BOUNDS.openFiles}`, "--"],
    ];
    const PATH = [...tools.map(dirname), "/usr/bin", "/bin"].join(":");
    const env = { ...launch.env, PATH, HOME: "/tmp", LANG: "C.UTF-8" };
    return { ...launch, within, env };
  }

  /** That user cannot reach a toolchain in root's home, so a first bubblewrap lays out the files for the second. */
  private asNobody(files: string[]): string[] {
    if (!this.setpriv) return [];
    return [
      ...[this.bwrap, "--die-with-parent", "--dev", "/dev", "--bind", "/proc", "/proc", "--dir", "/tmp", ...files],
      ...[this.setpriv, `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"],
    ];
  }

  private mounts(tools: string[]): string[] {
    const programs = [...tools, this.bwrap, this.prlimit, this.setpriv ?? []].flat();
    const paths = programs.flatMap((path) => [path, realpathSync(path)]);
    const system = [...SYSTEM, ...childrenOf("/etc", SETTINGS)].filter(existsSync);
    const elsewhere = paths.filter((path) => !system.some((folder) => isWithin(path, folder)));
    const toolchains = new Set(elsewhere.flatMap(toolchainOf));
    const visible = [...system, ...toolchains];
    const isExposed = (secret: string): boolean => visible.some((folder) => isWithin(secret, folder));
    const holdsTool = (secret: string): boolean => paths.some((path) => isWithin(path, secret));
    const exposed = [...new Set(this.secrets)].filter((secret) => isExposed(secret) && !holdsTool(secret));
    const outermost = exposed.filter((secret) => !exposed.some((other) => other !== secret && isWithin(secret, other)));
    return [...system.flatMap(shownAsItIs), ...[...toolchains].flatMap(shown), ...outermost.flatMap(hidden)];
  }
}

/** A tool in PREFIX/bin needs its neighbours, such as PREFIX/lib. */
function toolchainOf(tool: string): string[] {
  const folder = dirname(tool);
  return folder.endsWith("/bin") ? childrenOf(dirname(folder), TOOLCHAIN).filter(existsSync) : [tool];
}

/** bubblewrap would make the folders above a mount such that only their owner can enter. */
const shown = (path: string): string[] => ["--dir", dirname(path), "--ro-bind", path, path];

const shownAsItIs = (path: string): string[] =>
  lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : shown(path);

const hidden = (path: string): string[] =>
  statSync(path).isDirectory() ? ["--tmpfs", path, "--remount-ro", path] : ["--ro-bind", "/dev/null", path];

export const sandboxFailure = (language: string, words: string): Error =>
  new Error(
    `a trivial ${language} program does not work in the sandbox, which needs bubblewrap 0.8 and user namespaces: ${words}; ${NO_SANDBOX}`,
  );
