import { collect } from "../../lib/solve/solve.js";
import { Solver } from "../../lib/solve/solver.js";
import { EXIT, type Run } from "../command.js";
import { orRejection, printWarnings } from "../diagnostics.js";
import { isSet, readFile } from "../files.js";
import { protectRead } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { isBrokenPipe, isTerminal, printError, printJson, STDIN, STDOUT, writerTo } from "../terminal.js";

export const run: Run = async (files, flags) => {
  if (files.length === 0 && isTerminal(STDIN))
    throw new Error("no input: name a file, pipe one in, or give - to type one");
  const [file = "-"] = files;
  if (isSet(file)) return (await import("./solve-set.js")).run(files, flags);
  const target = flags.output === "-" ? undefined : flags.output;
  if (target !== undefined && flags.json) throw new Error("--json prints to standard output, so it cannot go with -o");
  if (target !== undefined) protectRead(target, [file]);

  const solver = new Solver({ format: flags.format, excerpts: true });
  const pending = target === undefined ? undefined : new PendingFile(target);
  return orRejection(file, flags, EXIT.wrong, async () => {
    try {
      if (flags.json) printJson(collect(solver, readFile(file)));
      else stream(solver.read(readFile(file)), pending);
    } finally {
      printWarnings(file, solver.warnings);
    }
    if (flags["fail-on-warning"] && solver.warnings.warningCount > 0) {
      printError("bingo-judge: error: there are warnings, and --fail-on-warning is set\n");
      return EXIT.wrong;
    }
    await pending?.commit();
    return EXIT.done;
  });
};

function stream(pieces: Iterable<Uint8Array>, pending?: PendingFile): void {
  const write = pending ? (piece: Uint8Array) => pending.write(piece) : writerTo(STDOUT, isTerminal(STDOUT));
  try {
    for (const piece of pieces) write(piece);
  } catch (error) {
    if (!isBrokenPipe(error)) throw error;
  }
}
