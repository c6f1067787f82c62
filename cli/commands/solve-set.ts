import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../lib/input/diagnostics.js";
import { escapeControls, plural } from "../../lib/input/text.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { type FileReport, solveInput, withSkipped } from "../../lib/sets/answers.js";
import { readSet, type TestSet } from "../../lib/sets/set.js";
import { Solver } from "../../lib/solve/solver.js";
import { EXIT, type Run } from "../command.js";
import { orRejection, printDiagnostic, printWarnings } from "../diagnostics.js";
import { fileFailure } from "../files.js";
import type { Flags } from "../options.js";
import { protectRead, protectWork } from "../overwriting.js";
import { PendingFile, setAside } from "../pending-file.js";
import { entriesAt, printRenamed, printSkipped } from "../sets.js";
import { print, printError, printJson } from "../terminal.js";

export const run: Run = ([path], flags) =>
  orRejection(path, flags, EXIT.wrong, async () => {
    const { output: folder, format } = flags;
    if (folder === undefined || folder === "-")
      throw new Error(`${path} is a folder or a zip; give -o DIR for its answers`);
    if (format !== undefined) formatNamed(format);
    const set = readSet(await entriesAt(path, { without: folder, zipEncoding: flags["zip-encoding"] }));
    printSkipped(path, set.skipped);
    if (set.inputs.length === 0) throw new Error(`${path} holds no input`);
    const ownFiles = protectSet(path, set, folder, flags);

    const reports: FileReport[] = [];
    let [written, failures] = [0, 0];
    for (const input of set.inputs) {
      const [shown, target] = [join(path, input.name), join(folder, input.answerName)];
      let file: PendingFile | undefined;
      try {
        const pending = pendingAt(target);
        file = pending;
        const report = solveInput(input, { format, excerpts: true }, (piece) => pending.write(piece));
        reports.push(report);
        printWarnings(shown, report);
        if (report.error) printDiagnostic(shown, "error", report.error);
        if (report.error || (flags["fail-on-warning"] && report.warningCount > 0)) {
          const aside = ownFiles.has(target) && !flags.force ? undefined : setAside(target);
          if (aside) printError(`${escapeControls(`${shown}: its earlier answer is now ${aside}`)}\n`);
          continue;
        }
        await pending.commit();
        printRenamed(shown, report);
        written++;
      } catch (error) {
        printError(`bingo-judge: error: ${escapeControls((error as Error).message)}\n`);
        failures++;
      } finally {
        file?.close();
      }
    }
    if (flags.json) printJson({ files: withSkipped(reports, set) });
    else print(`Wrote answers for ${written} of ${plural(set.inputs.length, "input")} to ${escapeControls(folder)}\n`);
    return failures > 0 ? EXIT.failed : written < set.inputs.length ? EXIT.wrong : EXIT.done;
  });

/** Throws unless every answer may be written. Gives those of their paths that are files of the set itself. */
function protectSet(path: string, { inputs, skipped }: TestSet, folder: string, { format, force }: Flags): Set<string> {
  const realPathsOf = (files: readonly { name: string }[]): Set<string> =>
    new Set(files.map(({ name }) => join(path, name)).flatMap((file) => (existsSync(file) ? realpathSync(file) : [])));
  const [read, others] = [realPathsOf(inputs), realPathsOf(skipped)];
  const own = new Set<string>();
  for (const { answerName, content } of inputs) {
    const target = join(folder, answerName);
    if (!existsSync(target)) continue;
    const real = realpathSync(target);
    if (read.has(real) || real === realpathSync(path)) protectRead(target, [real]);
    if (!others.has(real)) continue;
    own.add(target);
    try {
      protectWork(target, new Solver({ format }).read(content), force);
    } catch (error) {
      // A rejected input writes nothing, and gets its error in its turn.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return own;
}

function pendingAt(path: string): PendingFile {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw fileFailure("write", path, error);
  }
  return new PendingFile(path);
}
