export type { Files } from "./classes/download.js";
export { feedbackFiles, feedbackFor } from "./classes/feedback.js";
export type { Gradebook, StudentMarks, TestMark } from "./classes/gradebook.js";
export { markClass } from "./classes/outputs.js";
export { gradebookCsv } from "./classes/summary.js";
export type { Cause, Diagnosis, Finding } from "./diagnosis/diagnosis.js";
export {
  type Diagnostic,
  type Diagnostic as Problem,
  type ErrorCode,
  InputError,
  UsageError,
  type Warning,
  type WarningCode,
} from "./input/diagnostics.js";
export type { Source, StreamSource } from "./input/source.js";
export { type Audit, type AuditRow, audit } from "./judge/audit.js";
export { type Advice, type CheckOptions, type CheckResult, check } from "./judge/check.js";
export { type Explained, type ExplainOptions, type Explanation, explain } from "./judge/explain.js";
export { type GenerateOptions, generate, hardTests, type TestFile } from "./judge/generate.js";
export { type MarkRow, type MarkSheet, mark, type NamedSource } from "./judge/mark.js";
export { type Validation, validate } from "./judge/validate.js";
export type { WrongCase } from "./judge/wrong-case.js";
export { knownMistakes } from "./problems/catalogue.js";
export { type FormatName, formats } from "./problems/formats.js";
export { markSheetCsv } from "./report/csv.js";
export { type TestOptions, type TestResult, testProgram } from "./runs/test-program.js";
export type { Runner } from "./runs/trials.js";
export { type Entry, readSet, type SetInput, type TestSet } from "./sets/set.js";
export { readZip } from "./sets/zip.js";
export { type Solution, type SolutionStream, type SolveOptions, solve, solveStream } from "./solve/solve.js";
export type { ReadOptions, Summary } from "./solve/solver.js";
export type { Departure, Run, Verdict } from "./verdict/verdict.js";
