// Loaded with --import. As the process ends, it writes its peak memory, in MiB, to descriptor 3.
import { readFileSync, writeSync } from "node:fs";

// On Linux, maxRSS starts from the parent's size, so the kernel's own mark is read.
process.on("exit", () => {
  const kibibytes = /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
  writeSync(3, `${Math.round(Number(kibibytes) / 1024)}`);
});
