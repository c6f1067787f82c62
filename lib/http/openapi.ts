import { MAX_EXPLAINED } from "../judge/explain.js";
import { MAX_SEED } from "../judge/generate.js";
import { formats } from "../problems/formats.js";
import type { Bodies } from "./bodies.js";
import { SCHEMAS } from "./schemas.generated.js";

type Schemas = Record<string, object>;

const [string, integer, boolean] = ["string", "integer", "boolean"].map((type) => ({ type }));
const binary = { ...string, contentMediaType: "application/octet-stream" };
const ref = (name: keyof Bodies) => ({ $ref: `#/components/schemas/${name}` });
const object = (required: Schemas, optional: Schemas = {}) => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

/** A body, with a schema for each of its media types. */
const body = (description: string, schemas: Schemas) => ({
  description,
  content: Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema }])),
});
const sent = (description: string, schemas: Schemas) => ({ ...body(description, schemas), required: true });
const answer = (description: string, schema: object) => body(description, { "application/json": schema });
const problem = (description: string) => body(description, { "application/problem+json": ref("HttpProblem") });
const pending = (description: string, members: Schemas) =>
  answer(description, object({ ...members, status: { const: "pending" } }));
const inQuery = (name: string, description: string, schema: object) => ({ name, in: "query", description, schema });
const inPath = (name: string, description: string) => ({
  name,
  in: "path",
  required: true,
  description,
  schema: string,
});

const names = formats.flatMap(({ name, aliases }) => [name, ...aliases]).join(", ");
const format = inQuery("format", `One of ${names}, in any letter case. Detected by default.`, string);
const rulings = inQuery("rulings", "Count the cases that the statement leaves open", boolean);
const seed = inQuery("seed", "The suite's seed; by default 1", { ...integer, maximum: MAX_SEED });
const fileName = inPath("name", "The key below input/. It may hold slashes; a first folder may name the format.");
const file = sent("The input file, at most 3 MiB: the body, whatever its content type, a form's one file, or JSON.", {
  "application/octet-stream": binary,
  "multipart/form-data": object({ file: binary }, { format: string }),
  "application/json": object({ input: string }, { format: string }),
});
const usage = { 400: problem("A bad parameter or form") };
const tooLarge = { 413: problem("A limit was passed; the detail names it, and another way to do the job") };
const badBody = { ...usage, ...tooLarge };
const badInput = { ...badBody, 422: problem("The input is rejected") };
const report = { 200: answer("Solved or rejected", ref("Report")) };
const iam = [{ sigv4: [] }];

const OPERATIONS = {
  "get /": { summary: "The page", responses: { 200: body("HTML", { "text/html": string }) } },
  "get /health": { summary: "Liveness", responses: { 200: answer("Alive", object({ status: { const: "ok" } })) } },
  "get /formats": { summary: "The formats, with samples", responses: { 200: answer("The formats", ref("Formats")) } },
  "get /openapi.json": { summary: "This document", responses: { 200: answer("OpenAPI 3.1", { type: "object" }) } },
  "post /solve": {
    summary: "Answer an input file, storing nothing",
    parameters: [format],
    requestBody: file,
    responses: {
      200: {
        ...body("The output file; JSON if it is asked for", {
          "text/plain": string,
          "application/json": ref("Solution"),
        }),
        headers: { "Bingo-Format": { schema: string }, "Bingo-Warnings": { schema: integer } },
      },
      ...badInput,
    },
  },
  "post /validate": {
    summary: "Check an input strictly against its statement",
    parameters: [format],
    requestBody: file,
    responses: { 200: answer("Valid or not", ref("Validation")), ...badBody },
  },
  "post /explain": {
    summary: "Say why cards win",
    parameters: [
      format,
      inQuery("case", "The first case to explain", { ...integer, minimum: 1 }),
      inQuery("count", "By default 1 with case, else the most", { ...integer, minimum: 1, maximum: MAX_EXPLAINED }),
    ],
    requestBody: file,
    responses: { 200: answer("The explanations", ref("Explained")), ...badInput },
  },
  "post /check": {
    summary: "Judge an output, and say why it is wrong",
    parameters: [format, rulings],
    requestBody: sent("An input, and a program's output for it", {
      "application/json": object({ input: string, output: string }, { format: string }),
      "multipart/form-data": object({ input: binary, output: binary }, { format: string }),
    }),
    responses: { 200: answer("The verdict", ref("Check")), ...badInput },
  },
  "post /mark": {
    summary: "Mark a class on a set of tests, storing nothing",
    parameters: [
      format,
      rulings,
      inQuery("lenient", "Pass the right words, whatever white space lies between them", boolean),
      inQuery("suite", "A format, to mark on its own suite; then send no tests", string),
      seed,
    ],
    requestBody: sent("tests is a zip or one input, and class a zip. In JSON a zip is written in base64.", {
      "multipart/form-data": object({ class: binary }, { tests: binary, format: string }),
      "application/json": object({ class: string }, { tests: string, format: string }),
      "application/octet-stream": { ...binary, description: "The class's zip, with suite" },
    }),
    responses: {
      200: body("The gradebook; CSV if it is asked for", { "application/json": ref("Gradebook"), "text/csv": string }),
      ...badInput,
    },
  },
  "get /tests/{format}": {
    summary: "A hard input file, or the whole suite",
    parameters: [
      inPath("format", "A name or alias"),
      seed,
      inQuery(
        "file",
        'Which hard file, by default 1; "suite" for a zip of all tests; "inputs" without answers',
        string,
      ),
    ],
    responses: {
      200: {
        ...body("The file", { "text/plain": string, "application/zip": binary }),
        headers: { "Bingo-Files": { description: "How many hard files there are", schema: integer } },
      },
      ...usage,
      404: problem("No such format or file"),
    },
  },
  "put /files/{name}": {
    summary: "Store an input, and write its output file and report to the bucket",
    security: iam,
    parameters: [fileName],
    requestBody: file,
    responses: {
      200: answer("Solved, or a zip solved in part", ref("Report")),
      202: pending("Stored, but not answered in time; GET the Location", { name: string }),
      ...badInput,
      409: problem("A newer upload replaced it"),
    },
  },
  "get /files/{name}": {
    summary: "The result of an input, however it reached the bucket",
    security: iam,
    parameters: [fileName],
    responses: {
      ...report,
      202: pending("No report yet for the newest upload", { name: string }),
      404: problem("No such input"),
      ...badBody,
    },
  },
  "post /uploads": {
    summary: "Get a presigned POST for a large file",
    security: iam,
    parameters: [format],
    responses: { 201: answer("Post the fields, then the file, to the URL", ref("Upload")), ...badBody },
  },
  "get /uploads/{id}": {
    summary: "The result of an upload",
    security: iam,
    parameters: [inPath("id", "From POST /uploads")],
    responses: { ...report, 202: pending("No report yet", { id: string }), 404: problem("No such id"), ...tooLarge },
  },
};

/** The API's description. */
export function openApi(): object {
  const paths: Schemas = {};
  for (const [route, operation] of Object.entries(OPERATIONS)) {
    const [method, path] = route.split(" ");
    paths[path] = { ...paths[path], [method]: operation };
  }
  const sigv4 = {
    type: "apiKey",
    in: "header",
    name: "Authorization",
    description: "AWS Signature 4, for execute-api",
  };
  return {
    openapi: "3.1.0",
    info: { title: "bingo-judge", version: "1", description: "Every route needs IAM unless the stack sets PublicApi." },
    security: [{}, ...iam],
    paths,
    components: { schemas: SCHEMAS, securitySchemes: { sigv4 } },
  };
}
