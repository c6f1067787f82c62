// Confines a stranger's code with bubblewrap. docs/running.md says how each bound is kept.
import { spawnSync } from "node:child_process";
import {
  chownSync,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { MIB } from "./limits.js";
import { procFile } from "./processes.js";
import type { Launch } from "./runner.js";
import { userNamespaceFilter } from "./seccomp.js";
import { onPath } from "./tools.js";

const BOUNDS = { scratch: 64 * MIB, processes: 128, openFiles: 1024 };
const NOBODY = 65534;
const FILTER_FD = "9";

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
  /** Before 0.8, bubblewrap cannot bar user namespaces itself, and may be unable to bound a tmpfs. */
  private readonly isOld = !spawnSync(this.bwrap, ["--help"], { encoding: "utf8" }).stdout.includes("--disable-userns");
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
      ...(this.isOld ? withFilterOpen(join(dirname(folder), "filter")) : []),
      ...this.asNobody(files),
      ...[this.bwrap, "--unshare-all", "--unshare-user", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"],
      ...(this.isOld ? ["--seccomp", FILTER_FD] : ["--disable-userns", "--size", `${BOUNDS.scratch}`]),
      ...["--tmpfs", "/tmp", ...files],
      ...(this.isOld && stage === "run" ? ["--remount-ro", "/tmp"] : []),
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

/** The start of a command that gives bubblewrap the filter, which it takes only from a descriptor. */
function withFilterOpen(path: string): string[] {
  const filter = userNamespaceFilter();
  if (!filter) throw new Error(`on this processor, --run needs bubblewrap 0.8 or later; ${NO_SANDBOX}`);
  writeFileSync(path, filter);
  return ["/bin/sh", "-c", `exec "$@" ${FILTER_FD}<"$0"`, path];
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

const APPARMOR_STEPS = [
  "sudo apt install apparmor-profiles",
  "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/",
  "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict",
].join(" && ");
const APPARMOR_CURE = `AppArmor denies it user namespaces. Run "${APPARMOR_STEPS}", and mark as a user other than root`;

/** `words` are those of a trivial program that failed. Only bubblewrap's own put the blame on the system. */
export function sandboxFailure(language: string, words: string): Error {
  if (!/^bwrap: /m.test(words))
    return new Error(`a trivial ${language} program does not work in the sandbox: ${words}; ${NO_SANDBOX}`);
  const isRestricted = procFile("sys/kernel/apparmor_restrict_unprivileged_userns").trim() === "1";
  const cure = isRestricted ? APPARMOR_CURE : "It needs user namespaces, which a container often withholds";
  return new Error(`the sandbox cannot start (${words}). ${cure}; ${NO_SANDBOX}`);
}
