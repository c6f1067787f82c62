// Answers an object whose name ends in .zip. Only such an object loads this file and the zip libraries.
import { fileError, InputError } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import type { FormatName } from "../problems/formats.js";
import { type FileReport, solveInput, withSkipped } from "../sets/answers.js";
import { isHidden } from "../sets/names.js";
import { readSet, type TestSet } from "../sets/set.js";
import { Allowance, openZip } from "../sets/zip.js";
import { type FileToPack, zipOf } from "../sets/zip-writer.js";
import { checkAnswer, checkTime, inTime, type Limits } from "./limits.js";
import type { Report, Result } from "./report.js";
import { ScratchFile } from "./scratch-file.js";

export { isZip } from "../sets/zip.js";

/** So many warnings are listed for a whole set. Each file still has its count. */
const LISTED_WARNINGS = 2000;

/** Packs the answers to a zip's inputs into `packed`. */
export async function solveZip(
  zip: ScratchFile,
  format: FormatName | undefined,
  packed: ScratchFile,
  limits: Limits,
): Promise<Result> {
  const allowance = new Allowance(limits.maxBytes, undefined, () => checkTime(limits));
  // An answer waits here until its input has proved good, as nothing can be taken back out of a zip.
  using answer = new ScratchFile();
  let files: FileReport[] = [];

  async function* answersTo(set: TestSet): AsyncGenerator<FileToPack> {
    const reports: FileReport[] = [];
    let [answerBytes, warningsLeft] = [0, LISTED_WARNINGS];
    for (const test of set.inputs) {
      answer.clear();
      const report = solveInput(test, { format }, (piece) => {
        answerBytes += piece.length;
        checkAnswer(answerBytes, limits);
        answer.append(piece);
      });
      // A limit that was met inside one file holds for the whole zip.
      allowance.check();
      checkAnswer(answerBytes, limits);

      const warnings = report.warnings.slice(0, warningsLeft);
      warningsLeft -= warnings.length;
      reports.push({ ...report, warnings });
      if (report.status === "solved") yield { name: test.answerName, chunks: inTime(answer.blocks(), limits) };
    }
    files = withSkipped(reports, set);
    if (!reports.some(({ status }) => status === "solved")) throw nothingSolved(reports, set);
  }

  try {
    const set = readSet(await openZip(zip, allowance), { check: () => allowance.check() });
    if (set.inputs.reduce((sum, { bytes = 0 }) => sum + bytes, 0) > allowance.bytes) throw allowance.excess;
    for await (const chunk of zipOf(answersTo(set))) packed.append(chunk);
    const status = files.some((file) => file.status === "rejected") ? "partial" : "solved";
    return { status, cases: files.reduce((sum, file) => sum + file.cases, 0), ...summaryOf(files), files };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "rejected", cases: 0, error: error.toJSON(), ...summaryOf(files), files };
  }
}

function summaryOf(files: readonly FileReport[]): Pick<Report, "format" | "warnings" | "warningCount"> {
  const formats = [...new Set(files.flatMap(({ format }) => format ?? []))];
  const warningCount = files.reduce((sum, file) => sum + file.warningCount, 0);
  return { format: formats.length === 1 ? formats[0] : null, warnings: [], warningCount };
}

function nothingSolved([first]: FileReport[], { skipped }: TestSet): InputError {
  if (first?.error) {
    const message = `no input of the zip is solved; ${quote(first.name)}: ${first.error.message}`;
    return new InputError({ ...first.error, message });
  }
  const example = skipped.find(({ name }) => !isHidden(name));
  const detail = example ? `; ${quote(example.name)} is skipped: ${example.reason}` : "";
  return fileError("unknown-format", `the zip holds no input${detail}`);
}
