import { collect } from "../../lib/solve/solve.js";
import { Solver } from "../../lib/solve/solver.js";
import { EXIT, type RunCommand } from "../command.js";
import { printWarnings } from "../diagnostics.js";
import { isSet, readFile } from "../files.js";
import { optionsOf } from "../options.js";
import { protectRead } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { isTerminal, printError, printJson, STDIN } from "../terminal.js";

export const run: RunCommand = async (files, flags) => {
  if (files.length === 0 && isTerminal(STDIN))
    throw new Error("no input: name a file, pipe one in, or give - to type one");
  const [file = "-"] = files;
  if (isSet(file)) return (await import("./solve-set.js")).run(files, flags);
  const target = flags.output ?? "-";
  if (target !== "-" && flags.json) throw new Error("--json prints to standard output, so it cannot go with -o");
  protectRead([target], [file]);

  const solver = new Solver(optionsOf(flags));
  const pending = new PendingFile(target);
  try {
    if (flags.json) printJson(collect(solver, readFile(file)));
    else for (const piece of solver.read(readFile(file))) pending.write(piece);
  } finally {
    printWarnings(file, solver.warnings);
  }
  if (flags["fail-on-warning"] && solver.warnings.warningCount > 0) {
    printError("bingo-judge: error: there are warnings, and --fail-on-warning is set\n");
    return EXIT.wrong;
  }
  pending.commit();
  return EXIT.done;
};
