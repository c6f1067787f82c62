// Clears up after a job, also when the command is interrupted.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const pending = new Set<() => void>();
let isListening = false;

function listen(): void {
  isListening = true;
  for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
  // The latest comes first, so a program is stopped before its folder goes.
  process.on("exit", () => {
    for (const cleanUp of [...pending].reverse()) cleanUp();
  });
}

/** Calls `cleanUp` when the job ends, or when the command does, if that is sooner. */
export async function withCleanUp<Result>(cleanUp: () => void, job: () => Promise<Result>): Promise<Result> {
  if (!isListening) listen();
  pending.add(cleanUp);
  try {
    return await job();
  } finally {
    pending.delete(cleanUp);
    cleanUp();
  }
}

/** Gives a job an empty folder that only this user can open. */
export function withScratchFolder<Result>(job: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "bingo-judge-")));
  return withCleanUp(
    () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }),
    () => job(folder),
  );
}
