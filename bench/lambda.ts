// Runs a built function with the heap and the share of a CPU that Lambda gives to its memory size.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { FunctionSpec } from "../infra/local/template.js";
import { inProject, OFFLINE_AWS } from "../infra/root.js";
import { PROBE } from "./measure.js";

const ONE_CPU_MB = 1769;
/** Linux counts CPU time in steps of this length. */
const TICK_MS = 10;

/** Stops a process whenever its threads together are ahead of their share of a CPU. Waiting earns one tick at most. */
function throttle(child: ChildProcess, share: number): void {
  let [credit, ticks, time] = [0, 0, performance.now()];
  const timer = setInterval(() => {
    const stat = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(" ");
    const [used, now] = [Number(stat[13]) + Number(stat[14]), performance.now()];
    credit = Math.min(TICK_MS, credit + share * (now - time) - TICK_MS * (used - ticks));
    [ticks, time] = [used, now];
    child.kill(credit < 0 ? "SIGSTOP" : "SIGCONT");
  }, TICK_MS);
  child.on("exit", () => clearInterval(timer));
}

/** A function that throws or dies has the status 0, and no time. */
export async function invoke(spec: FunctionSpec, s3Url: string, event: unknown) {
  // Lambda gives a tenth of the memory to the young heap's two halves, and the rest to the old.
  const half = Math.floor(spec.memoryMb / 20);
  const child = fork(inProject("build/function-host.js"), {
    env: { ...spec.environment, ...OFFLINE_AWS, AWS_ENDPOINT_URL_S3: s3Url },
    execArgv: [...PROBE, `--max-semi-space-size=${half}`, `--max-old-space-size=${spec.memoryMb - 2 * half}`],
    stdio: ["ignore", "ignore", "ignore", "pipe", "ipc"],
    timeout: 2000 * spec.timeoutSeconds,
    killSignal: "SIGKILL",
  });
  throttle(child, spec.memoryMb / ONE_CPU_MB);
  let answer = { statusCode: 0, seconds: Number.NaN };
  child.on("message", (message: typeof answer) => {
    answer = message;
  });
  child.send({ spec, event });
  const [peak] = await Promise.all([text(child.stdio[3] as Readable), once(child, "close")]);
  return { ...answer, peakMb: Number(peak) };
}
