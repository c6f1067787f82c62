import { MAX_EXPLAINED } from "../judge/explain.js";
import { MAX_SEED } from "../judge/generate.js";
import { formats } from "../problems/formats.js";
import type { Bodies } from "./bodies.js";
import { SCHEMAS } from "./schemas.generated.js";

type Properties = Record<string, object>;

const string = { type: "string" };
const integer = { type: "integer" };
const ref = (name: keyof Bodies): object => ({ $ref: `#/components/schemas/${name}` });
const object = (required: Properties, optional: Properties = {}): object => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const content = (type: string, schema: object): object => ({ content: { [type]: { schema } } });
const answer = (description: string, schema: object): object => ({
  description,
  ...content("application/json", schema),
});
const problem = (description: string): object => ({
  description,
  ...content("application/problem+json", ref("HttpProblem")),
});
const inQuery = (name: string, description: string, schema: object): object => ({
  name,
  in: "query",
  description,
  schema,
});
const inPath = (name: string, description: string): object => ({
  name,
  in: "path",
  required: true,
  description,
  schema: string,
});

/** The API's description. */
export function openApi(): object {
  const names = formats.flatMap(({ name, aliases }) => [name, ...aliases]).join(", ");
  const format = inQuery("format", `One of ${names}, in any letter case. Detected by default.`, string);
  const rulings = inQuery("rulings", "Count the cases that the statement leaves open", { type: "boolean" });
  const binary = { type: "string", contentMediaType: "application/octet-stream" };
  const file = {
    description: "The input file, at most 3 MiB: the body, whatever its content type, a form's one file, or JSON.",
    required: true,
    content: {
      "application/octet-stream": { schema: binary },
      "multipart/form-data": { schema: object({ file: binary }, { format: string }) },
      "application/json": { schema: object({ input: string }, { format: string }) },
    },
  };
  const usage = { 400: problem("A bad parameter or form") };
  const tooLarge = { 413: problem("A limit was passed; the detail names it, and another way to do the job") };
  const bodies = { ...usage, ...tooLarge };
  const inputs = { ...bodies, 422: problem("The input is rejected") };
  const fileName = inPath("name", "The key below input/. It may hold slashes; a first folder may name the format.");
  const pending = (description: string, members: Properties): object =>
    answer(description, object({ ...members, status: { const: "pending" } }));
  const iam = [{ sigv4: [] }];

  const paths = {
    "/": { get: { summary: "The page", responses: { 200: { description: "HTML", ...content("text/html", string) } } } },
    "/health": {
      get: { summary: "Liveness", responses: { 200: answer("Alive", object({ status: { const: "ok" } })) } },
    },
    "/formats": {
      get: { summary: "The formats, with samples", responses: { 200: answer("The formats", ref("Formats")) } },
    },
    "/openapi.json": {
      get: { summary: "This document", responses: { 200: answer("OpenAPI 3.1", { type: "object" }) } },
    },
    "/solve": {
      post: {
        summary: "Answer an input file, storing nothing",
        parameters: [format],
        requestBody: file,
        responses: {
          200: {
            description: "The output file; JSON with Accept: application/json",
            headers: { "Bingo-Format": { schema: string }, "Bingo-Warnings": { schema: integer } },
            content: { "text/plain": { schema: string }, "application/json": { schema: ref("Solution") } },
          },
          ...inputs,
        },
      },
    },
    "/validate": {
      post: {
        summary: "Check an input strictly against its statement",
        parameters: [format],
        requestBody: file,
        responses: { 200: answer("Valid or not", ref("Validation")), ...bodies },
      },
    },
    "/explain": {
      post: {
        summary: "Say why cards win",
        parameters: [
          format,
          inQuery("case", "The first case to explain", { ...integer, minimum: 1 }),
          inQuery("count", "By default 1 with case, else the most", { ...integer, minimum: 1, maximum: MAX_EXPLAINED }),
        ],
        requestBody: file,
        responses: { 200: answer("The explanations", ref("Explained")), ...inputs },
      },
    },
    "/check": {
      post: {
        summary: "Judge an output, and say why it is wrong",
        parameters: [format, rulings],
        requestBody: {
          required: true,
          content: {
            "application/json": { schema: object({ input: string, output: string }, { format: string }) },
            "multipart/form-data": { schema: object({ input: binary, output: binary }, { format: string }) },
          },
        },
        responses: { 200: answer("The verdict", ref("Check")), ...inputs },
      },
    },
    "/mark": {
      post: {
        summary: "Mark a class on a set of tests, storing nothing",
        parameters: [
          format,
          rulings,
          inQuery("lenient", "Pass the right words, whatever white space lies between them", { type: "boolean" }),
          inQuery("suite", "A format, to mark on its own suite; then send no tests", string),
          inQuery("seed", "The suite's seed; by default 1", { ...integer, maximum: MAX_SEED }),
        ],
        requestBody: {
          description: "tests is a zip or one input, and class a zip. In JSON a zip is written in base64.",
          required: true,
          content: {
            "multipart/form-data": { schema: object({ class: binary }, { tests: binary, format: string }) },
            "application/json": { schema: object({ class: string }, { tests: string, format: string }) },
            "application/octet-stream": { schema: { ...binary, description: "The class's zip, with suite" } },
          },
        },
        responses: {
          200: {
            description: "The gradebook; CSV with Accept: text/csv",
            content: { "application/json": { schema: ref("Gradebook") }, "text/csv": { schema: string } },
          },
          ...inputs,
        },
      },
    },
    "/tests/{format}": {
      get: {
        summary: "A hard input file, or the whole suite",
        parameters: [
          inPath("format", "A name or alias"),
          inQuery("seed", "By default 1", { ...integer, maximum: MAX_SEED }),
          inQuery(
            "file",
            'Which hard file, by default 1; "suite" for a zip of every test and its answer; "inputs" for that zip without answers',
            string,
          ),
        ],
        responses: {
          200: {
            description: "The file",
            headers: { "Bingo-Files": { description: "How many hard files there are", schema: integer } },
            content: { "text/plain": { schema: string }, "application/zip": { schema: binary } },
          },
          ...usage,
          404: problem("No such format or file"),
        },
      },
    },
    "/files/{name}": {
      put: {
        summary: "Store an input, and write its output file and report to the bucket",
        security: iam,
        parameters: [fileName],
        requestBody: file,
        responses: {
          200: answer("Solved, or a zip solved in part", ref("Report")),
          202: pending("Stored, but not answered in time; GET the Location", { name: string }),
          ...inputs,
          409: problem("A newer upload replaced it"),
        },
      },
      get: {
        summary: "The result of an input, however it reached the bucket",
        security: iam,
        parameters: [fileName],
        responses: {
          200: answer("Solved or rejected", ref("Report")),
          202: pending("No report yet for the newest upload", { name: string }),
          404: problem("No such input"),
          ...bodies,
        },
      },
    },
    "/uploads": {
      post: {
        summary: "Get a presigned POST for a large file",
        security: iam,
        parameters: [format],
        responses: { 201: answer("Post the fields, then the file, to the URL", ref("Upload")), ...bodies },
      },
    },
    "/uploads/{id}": {
      get: {
        summary: "The result of an upload",
        security: iam,
        parameters: [inPath("id", "From POST /uploads")],
        responses: {
          200: answer("Solved or rejected", ref("Report")),
          202: pending("No report yet", { id: string }),
          404: problem("Not an upload's id"),
          ...tooLarge,
        },
      },
    },
  };

  const sigv4 = {
    type: "apiKey",
    in: "header",
    name: "Authorization",
    description: "AWS Signature 4, service execute-api",
  };
  return {
    openapi: "3.1.0",
    info: { title: "bingo-judge", version: "1", description: "Every route needs IAM unless the stack sets PublicApi." },
    security: [{}, ...iam],
    paths,
    components: { schemas: SCHEMAS, securitySchemes: { sigv4 } },
  };
}
