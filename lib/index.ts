export { type FormatName, formats } from "./formats/list.js";
export { type Solution, type SolutionStream, type SolveOptions, solve, solveStream } from "./formats/solve.js";
export type { ReadOptions, Summary } from "./formats/solver.js";
export {
  type ErrorCode,
  InputError,
  type Problem,
  UsageError,
  type Warning,
  type WarningCode,
} from "./input/problems.js";
export type { Source, StreamSource } from "./input/source.js";
export { type Audit, type AuditRow, audit } from "./judge/audit.js";
export { type Advice, type CheckResult, check, type Verdict } from "./judge/check.js";
export { type Explained, type ExplainOptions, type Explanation, explain } from "./judge/explain.js";
export { type GenerateOptions, generate, hardTest, type TestFile } from "./judge/generate.js";
export { knownMistakes } from "./judge/list.js";
export { type MarkRow, type MarkSheet, mark, markSheetCsv, type NamedSource } from "./judge/mark.js";
export { type Validation, validate } from "./judge/validate.js";
