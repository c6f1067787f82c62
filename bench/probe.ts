// Runs code in this fresh process, and reports its time and peak memory on descriptor 3.
//   probe.js command SCRIPT ARGS...     probe.js bundle FILE [EVENT]
import { existsSync, readFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [, , kind, file, event] = process.argv;
let milliseconds = 0;

process.on("exit", () => {
  // On Linux, maxRSS starts from the parent's size, so the kernel's own mark is read where there is one.
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
  writeSync(3, JSON.stringify({ milliseconds, peakMb: (kilobytes * 1024) / 1e6 }));
});

if (kind === "command") process.argv.splice(1, 2);
const start = performance.now();
const loaded = await import(pathToFileURL(file).href);
if (kind === "bundle" && event) {
  const result = await loaded.handler(JSON.parse(event), { getRemainingTimeInMillis: () => 300_000 });
  if (result && result.statusCode !== 200) throw new Error(`the function answered ${result.statusCode}`);
}
milliseconds = performance.now() - start;
