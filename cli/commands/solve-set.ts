import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../lib/input/diagnostics.js";
import { escapeControls, plural } from "../../lib/input/text.js";
import { type FileReport, solveInput, withSkipped } from "../../lib/sets/answers.js";
import type { SetInput } from "../../lib/sets/set.js";
import { Solver } from "../../lib/solve/solver.js";
import { EXIT, type RunCommand } from "../command.js";
import { printFailure } from "../diagnostics.js";
import { type Flags, optionsOf } from "../options.js";
import { among, protectRead, protectWork } from "../overwriting.js";
import { setAside, withPendingFile } from "../pending-file.js";
import { printFileReport, printSkipped, setAt } from "../sets.js";
import { print, printJson, tell } from "../terminal.js";

export const run: RunCommand = async ([path], flags) => {
  const folder = flags.output;
  if (folder === undefined || folder === "-")
    throw new Error(`${path} is a folder or a zip; give -o DIR for its answers`);
  const options = optionsOf(flags);
  const set = await setAt(path, { ...options, without: folder });
  printSkipped(path, set.skipped);

  const pathOf = ({ name }: { name: string }): string => join(path, name);
  const targetOf = ({ answerName }: SetInput): string => join(folder, answerName);
  const targets = set.inputs.map(targetOf);
  protectRead(targets, statSync(path).isDirectory() ? set.inputs.map(pathOf) : [path]);
  const own = among(targets, flags.force ? [] : set.skipped.map(pathOf));
  for (const input of set.inputs) if (own.has(targetOf(input))) protectAnswer(targetOf(input), input, flags);

  const reports: FileReport[] = [];
  const isGood = ({ error, warningCount }: FileReport) => !error && !(flags["fail-on-warning"] && warningCount > 0);
  for (const input of set.inputs) {
    const target = targetOf(input);
    await withPendingFile(target, async (file) => {
      const report = solveInput(input, options, (piece) => file.write(piece));
      printFileReport(pathOf(input), report);
      if (isGood(report)) file.commit();
      const stale = isGood(report) || own.has(target) ? undefined : setAside(target);
      if (stale) tell([`${pathOf(input)}: its earlier answer is now ${stale}`]);
      reports.push(report);
    }).catch(printFailure);
  }
  const written = reports.filter(isGood).length;
  if (flags.json) printJson({ files: withSkipped(reports, set) });
  else print(`Wrote answers for ${written} of ${plural(targets.length, "input")} to ${escapeControls(folder)}\n`);
  if (reports.length < targets.length) return EXIT.failed;
  return written < targets.length ? EXIT.wrong : EXIT.done;
};

function protectAnswer(target: string, { content }: SetInput, { format }: Flags): void {
  try {
    protectWork(target, new Solver({ format }).read(content));
  } catch (error) {
    // A rejected input writes nothing, and gets its error in its turn.
    if (!(error instanceof InputError)) throw error;
  }
}
