// What bubblewrap is asked for. tests/real/sandbox.test.ts tries the real one.
import { chmodSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { procFile } from "../../../cli/programs/processes.js";
import { Sandbox, sandboxFailure } from "../../../cli/programs/sandbox.js";
import { folderWith } from "../../support/files.js";

vi.mock("../../../cli/programs/processes.js", { spy: true });
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** The package, the current folder and the set all lie in a toolchain's lib, which the sandbox shows. */
function confined({ help = "--disable-userns", stage = "run" } = {}) {
  const tools = ["bin/bwrap", "bin/prlimit", "bin/setpriv", "bin/python3"];
  const others = ["lib/package/dist/cli/main.cjs", "lib/current/marks.csv", "lib/set/1.out", "scratch/program/a.py"];
  const files = [...tools, ...others].map((name) => [name, `#!/bin/sh\necho ' ${help}'\n`]);
  const root = realpathSync(folderWith(Object.fromEntries(files)));
  for (const tool of tools) chmodSync(join(root, tool), 0o755);
  vi.stubEnv("PATH", join(root, "bin"));
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", join(root, others[0])]);
  vi.spyOn(process, "cwd").mockReturnValue(join(root, "lib/current"));

  const sandbox = new Sandbox([join(root, "lib/set")]);
  const { within } = sandbox.confine({ command: [] }, [join(root, tools[3])], join(root, "scratch/program"), stage);
  // Under root, a first bubblewrap only lays out the files.
  const innermost = within.slice(within.lastIndexOf(join(root, "bin/bwrap")));
  return innermost.join(" ").replaceAll(root, "~");
}

describe.runIf(process.platform === "linux")("bubblewrap", () => {
  test("is told to share nothing, to bar user namespaces and to bound /tmp", () => {
    expect(confined()).toMatch(/--unshare-all .*--disable-userns --size \d+ --tmpfs \/tmp /);
  });

  test.each(["package", "current", "set"])("hides the %s folder after it shows the toolchain around it", (name) => {
    expect(confined()).toMatch(new RegExp(`--ro-bind ~/lib ~/lib .*--tmpfs ~/lib/${name} `));
  });

  test("before 0.8 gets a filter, and lets only a build write to /tmp", () => {
    const running = confined({ help: "--seccomp" });
    expect(running).toMatch(/--seccomp 9 .*--remount-ro \/tmp /);
    expect(running).not.toMatch(/--disable-userns|--size/);
    expect(confined({ help: "--seccomp", stage: "build" })).not.toContain("--remount-ro /tmp ");
  });
});

test.each([
  ["1\n", "bwrap: loopback: Failed RTM_NEWADDR", true],
  ["", "bwrap: No permissions to create new namespace", false],
  ["1\n", "gcc: cannot execute cc1", false],
])("with AppArmor's restriction at %j and the words %j, the cure is offered: %s", (setting, words, isOffered) => {
  vi.mocked(procFile).mockReturnValue(setting);
  const { message } = sandboxFailure("C", words);
  expect(message).toContain(words);
  expect(message.includes("apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict")).toBe(isOffered);
});
