// JSON Schemas for the API's answers. A test checks real answers against them.

import { FINDING_CODES } from "../problems/common/interpretation.js";
import { formats } from "../problems/formats.js";

type Properties = Record<string, object>;

export const string = { type: "string" };
export const integer = { type: "integer" };
export const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
export const object = (required: Properties, optional: Properties = {}): object => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const boolean = { type: "boolean" };
const list = (items: object): object => ({ type: "array", items });
const orNull = (schema: object): object => ({ anyOf: [schema, { type: "null" }] });

const format = { enum: formats.map(({ name }) => name) };
const place = { case: integer, line: integer, column: integer };
const summary = { format, cases: integer, warnings: list(ref("Problem")), warningCount: integer };
const pattern = { kind: { enum: ["row", "column", "corners", "diagonal"] }, name: string, cells: list(integer) };
const cause = object({ id: string, advice: string }, { ruling: string });
const diagnosis = {
  causes: list(cause),
  alternatives: list(list(cause)),
  findings: list(object({ code: { enum: FINDING_CODES }, message: string }, { line: integer })),
};
const wrongCase = {
  case: integer,
  expected: string,
  found: string,
  claimed: orNull(object({}, { call: integer, cells: list(integer) })),
  input: string,
  inputCases: integer,
};
const skipped = list(object({ name: string, reason: string }));
const stored = object({ key: string, etag: string, bytes: integer });

export const SCHEMAS = {
  Problem: object({ code: string, ...place, message: string }),
  HttpProblem: object(
    { type: string, title: string, status: integer, detail: string, code: string },
    { ...place, message: string, format, file: string, report: ref("Report"), uploads: string, requestId: string },
  ),
  Formats: object({ formats: list(object({ name: format, aliases: list(string), title: string, sample: string })) }),
  Solution: object({ ...summary, output: string }),
  Validation: object({ valid: boolean, format: orNull(format), faults: list(ref("Problem")), truncated: boolean }),
  Explained: object({ ...summary, explanations: list(ref("Explanation")) }),
  Explanation: object(
    {
      case: integer,
      title: string,
      card: list(integer),
      calls: list(integer),
      markedAt: list(orNull(integer)),
      completed: list(object({ ...pattern, call: integer })),
      win: orNull(object({ call: integer, number: orNull(integer), patterns: list(object(pattern)) })),
      judgedAt: integer,
      answer: string,
      why: string,
      rulings: list(object({ id: string, text: string })),
    },
    { name: string },
  ),
  Check: object({
    verdict: { enum: ["accepted", "presentation-error", "wrong-answer"] },
    ...summary,
    casesRight: integer,
    difference: orNull(object({ line: integer, expected: orNull(string), found: orNull(string) })),
    firstWrong: orNull(object(wrongCase)),
    mistakes: list(object({ id: string, advice: string })),
    ...diagnosis,
  }),
  Gradebook: object({
    format,
    tests: list(string),
    students: list(ref("Student")),
    unmatched: list(string),
    skipped,
    rejected: skipped,
  }),
  Student: object({
    name: string,
    passed: integer,
    results: list(object({ test: string, verdict: string }, { detail: string })),
    ...diagnosis,
    firstWrong: orNull(object({ ...wrongCase, test: string })),
  }),
  FileReport: object(
    { name: string, status: { enum: ["solved", "rejected", "skipped"] }, ...summary, format: orNull(format) },
    { output: string, error: ref("Problem"), reason: string },
  ),
  Upload: object({ id: string, url: string, fields: { type: "object", additionalProperties: string } }),
  Report: object(
    { version: integer, status: string, ...summary, format: orNull(format), input: stored },
    { output: stored, error: ref("Problem"), downloadUrl: string, files: list(ref("FileReport")) },
  ),
};
