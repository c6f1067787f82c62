import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { httpEvent } from "../../infra/local/aws-events.js";
import { LocalFunction } from "../../infra/local/local-function.js";
import { getObject, putObject } from "../../infra/local/objects.js";
import { startStack } from "../../infra/local/stack.js";
import { functionNamed } from "../../infra/local/template.js";
import { matchPath, ROUTES } from "../../lib/http/router.js";
import { generate, hardTests } from "../../lib/index.js";
import { example, PAIRS, utf16, withLine } from "../support/files.js";
import { startProxy } from "../support/proxy.js";
import { unzip, zip } from "../support/zips.js";

let stack;
let description;
const ajv = new Ajv2020({ strict: false });

/** The document leaves room for later fields. Here every field must be in it. */
const closed = (_, value) => (value?.properties ? { ...value, additionalProperties: false } : value);

beforeAll(async () => {
  stack = await startStack();
  description = JSON.parse(await (await fetch(`${stack.apiUrl}/openapi.json`)).text(), closed);
});
afterAll(() => stack.close());

/** Makes a request, and holds its answer to what the OpenAPI document says of that route. */
async function call(route, body, headers = {}) {
  const [method, url] = route.split(" ");
  const response = await fetch(stack.apiUrl + url, { method, body, headers });
  const type = response.headers.get("content-type").split(";")[0];
  const content = type.endsWith("json") ? await response.json() : await response.text();

  const known = Object.keys(ROUTES).find(
    (key) => key.startsWith(method) && matchPath(key.split(" ")[1], url.split("?")[0]) !== undefined,
  );
  const operation = known && description.paths[known.split(" ")[1].replace("+", "")][method.toLowerCase()];
  const schema = known
    ? operation.responses[response.status].content[type].schema
    : { $ref: "#/components/schemas/HttpProblem" };
  expect(ajv.validate({ ...schema, components: description.components }, content), ajv.errorsText()).toBe(true);
  return { status: response.status, headers: Object.fromEntries(response.headers), type, content };
}

function form(entries) {
  const data = new FormData();
  for (const [name, value] of Object.entries(entries)) data.append(name, value);
  return data;
}

const BAD = withLine(example("patterns.in"), 13, "11 12 x 14 15");
const REJECTION = {
  status: 422,
  type: "application/problem+json",
  content: { status: 422, code: "not-a-number", case: 2, line: 13, column: 7 },
};

test("the router, the template and the OpenAPI document have the same routes", () => {
  const routes = Object.keys(ROUTES).sort();
  expect(functionNamed("ApiFunction").routes.toSorted()).toEqual(
    ["$default", "HEAD /", "HEAD /health", "OPTIONS /{proxy+}", ...routes].sort(),
  );
  const described = Object.entries(description.paths).flatMap(([path, item]) =>
    Object.keys(item).map((verb) => `${verb.toUpperCase()} ${path}`),
  );
  expect(described.sort()).toEqual(routes.map((route) => route.replace("+", "")).sort());
});

test.each(PAIRS)(
  "$name comes out byte for byte by POST /solve, PUT /files and the bucket",
  async ({ name, path, output }) => {
    const input = readFileSync(path);
    expect((await call("POST /solve", input)).content).toBe(output);
    const { content: report } = await call(`PUT /files/put/${name}`, input);
    expect(await (await fetch(report.downloadUrl)).text()).toBe(output);
    await putObject(stack.s3Url, `input/bucket/${name}`, input);
    await stack.idle();
    expect(await getObject(stack.s3Url, `output/bucket/${name.replace(/in$/, "out")}`)).toBe(output);
  },
);

describe("POST /solve", () => {
  const input = withLine(example("players.in"), 2, "a+b%20é");
  const output = example("players.out").replace("babylasagna", "a+b%20é");

  test.each(["text/plain", "application/json", "application/x-www-form-urlencoded", "application/octet-stream"])(
    "takes the body as it is under %s",
    async (type) => {
      for (const body of [input, utf16(input)]) {
        const headers = { "bingo-format": "players", "bingo-warnings": "1" };
        expect(await call("POST /solve", body, { "Content-Type": type })).toMatchObject({
          type: "text/plain",
          content: output,
          headers,
        });
      }
    },
  );

  test("refuses a name that is not UTF-8, and does not guess at it", async () => {
    expect(await call("POST /solve", Buffer.from(input, "latin1"), { "Content-Type": "text/plain" })).toMatchObject({
      status: 422,
      content: { code: "not-text", line: 2 },
    });
  });

  test("takes a form's one file", async () => {
    expect((await call("POST /solve", form({ note: "hi", any: new Blob([utf16(input)]) }))).content).toBe(output);
    expect((await call("POST /solve", form({ a: new Blob([input]), b: new Blob([input]) }))).status).toBe(400);
    expect((await call("POST /solve", "x", { "Content-Type": "multipart/form-data; boundary=b" })).status).toBe(400);
  });

  test("answers in JSON when asked", async () => {
    const { content } = await call("POST /solve", input, { Accept: "application/json" });
    expect(content).toMatchObject({
      format: "players",
      cases: 3,
      warnings: [{ code: "unusual-name" }],
      warningCount: 1,
      output,
    });
  });

  test.each([
    ["*/*", "text/plain"],
    ["text/html,application/xml;q=0.9,*/*;q=0.8", "text/plain"],
    ["image/png", "text/plain"],
    ["text/plain, application/json;q=0.5", "text/plain"],
    ["application/json;q=0, */*", "text/plain"],
    ["application/json-seq", "text/plain"],
    ["Application/JSON; charset=UTF-8", "application/json"],
    ["application/json, text/plain, */*", "application/json"],
    ["text/plain, application/json, application/*+json, */*", "application/json"],
  ])("Accept: %s gets %s", async (Accept, type) => {
    expect((await call("POST /solve", input, { Accept })).type).toBe(type);
  });

  test("reads JSON as UTF-8, with or without a byte-order mark, and a stray byte spoils nothing else", async () => {
    const body = Buffer.concat([
      Buffer.from('\ufeff{"note": "'),
      Buffer.of(0xe9),
      Buffer.from(`", "input": ${JSON.stringify(input)}}`),
    ]);
    expect((await call("POST /solve", body)).content).toBe(output);
  });

  test("refuses a bad input, no input and an unknown format", async () => {
    expect(await call("POST /solve", BAD)).toMatchObject(REJECTION);
    expect((await call("POST /solve")).content.code).toBe("empty-file");
    expect((await call("POST /solve?format=uva370", input)).content.detail).toContain("looks like players");
    expect(await call("POST /solve?format=%0d%0aX", input)).toMatchObject({
      status: 400,
      content: { detail: expect.stringContaining("\\x0d") },
    });
  });

  test("takes 3 MiB, and points a byte more to /uploads", async () => {
    const padded = (size) => example("players.in").padEnd(size);
    expect((await call("POST /solve", padded(3 * 2 ** 20))).status).toBe(200);
    for (const size of [3 * 2 ** 20 + 1, 20e6]) {
      expect(await call("POST /solve", padded(size))).toMatchObject({
        status: 413,
        content: { detail: expect.stringContaining("/uploads") },
      });
    }
  });

  // 8,500 such cards give an output that fits in 6 MiB until its newlines are escaped for Lambda.
  test.each([8500, 50_000])("points the answer to %i all-FREE cards to /uploads", async (cards) => {
    const { status, content } = await call("POST /solve", `${"0 0 0 0 0\n".repeat(5)}0\n`.repeat(cards));
    expect(status).toBe(413);
    expect(content).toMatchObject({ uploads: "/uploads", detail: expect.stringContaining("6 MiB") });
  });
});

describe("a 413", () => {
  const tooLong = Buffer.alloc(3 * 2 ** 20 + 1);

  test.each(["validate", "explain", "check", "mark"])(
    "from /%s names the limit and the command, not /uploads",
    async (name) => {
      const { content } = await call(`POST /${name}`, tooLong);
      expect(content.detail).toMatch(new RegExp(`3 MiB; run the command bingo-judge ${name} `));
      expect(JSON.stringify(content)).not.toContain("uploads");
    },
  );

  test("from /check, for an input whose answer no request could hold, names the command", async () => {
    const body = JSON.stringify({ input: `${"0 0 0 0 0\n".repeat(5)}0\n`.repeat(20_000), output: "BINGO #1\n" });
    expect((await call("POST /check", body)).content.detail).toMatch(/6 MiB.*bingo-judge check/);
  });

  test("from PUT /files points to the bucket, which takes zips too", async () => {
    expect((await call("PUT /files/set.zip", tooLong)).content.detail).toMatch(/3 MiB; put the file in the bucket/);
  });

  test("for too long a report points to its key", async () => {
    const key = "output/long.in.report.json";
    await call("PUT /files/long.in", example("players.in"));
    await stack.idle();
    const report = JSON.parse(await getObject(stack.s3Url, key));
    await putObject(stack.s3Url, key, JSON.stringify({ ...report, files: [{ name: "n".repeat(6 * 2 ** 20) }] }));
    expect((await call("GET /files/long.in")).content.detail).toMatch(/6 MiB.*output\/NAME.report.json/);
  });
});

describe("the ways to send a file", () => {
  const [input, output] = [example("players.in"), example("players.out")];
  const ROUTES_WITH_A_FILE = ["POST /solve", "POST /validate", "POST /explain", "PUT /files/shapes.in"];
  const asJson = { Accept: "application/json" };

  test.each(ROUTES_WITH_A_FILE)("%s takes a JSON object or a form, with a format", async (route) => {
    for (const body of [
      JSON.stringify({ input }),
      JSON.stringify({ input, format: "BOJ31678" }),
      form({ format: "players", input }),
    ])
      expect(await call(route, body, asJson)).toMatchObject({ status: 200, content: { format: "players" } });
    expect((await call(route, JSON.stringify({ input, format: "lotto" }))).status).toBe(400);
  });

  test("a format field counts, and may not contradict the query or the name", async () => {
    const body = () => form({ file: new Blob([input]), format: "patterns" });
    expect((await call("POST /solve", body())).content.detail).toContain("looks like players");
    expect((await call("POST /check", JSON.stringify({ input, output, format: "patterns" }))).status).toBe(422);
    expect((await call("POST /solve?format=players", body())).content.detail).toContain("two formats");
    expect((await call("PUT /files/shapes.in", body())).content.detail).toContain("first folder");
  });

  test("a form as PowerShell and .NET write it", async () => {
    const part = `Content-Type: application/octet-stream\r\nContent-Disposition: form-data; name=file; filename=a.in; filename*=utf-8''a.in`;
    const headers = { "Content-Type": 'multipart/form-data; boundary="b-1"' };
    expect((await call("POST /solve", `--b-1\r\n${part}\r\n\r\n${input}\r\n--b-1--\r\n`, headers)).content).toBe(
      output,
    );
    expect((await call("POST /solve", `--b-1\r\n${part}\r\n\r\n${input}`, headers)).status).toBe(400);
  });

  test.each([
    [new URLSearchParams({ input }), "--data-binary"],
    [JSON.stringify({ file: input }), '"input" in a JSON object'],
    [`{"input": "${input}"}`, "line break"],
  ])("a near miss is told what to send", async (body, advice) => {
    expect(await call("POST /solve", body)).toMatchObject({
      status: 400,
      content: { detail: expect.stringContaining(advice) },
    });
  });

  test("two outputs are refused, not judged by the first", async () => {
    const body = form({ input, output });
    body.append("output", "0\n");
    expect((await call("POST /check", body)).content.detail).toContain('2 parts named "output"');
  });
});

describe("PUT /files", () => {
  test.each(["why?.in", "100%.in", "a%3Fb.in", "a\\b.in", "k".repeat(221)])(
    "stores %.20s under its own key",
    async (name) => {
      const { content } = await call(`PUT /files/own/${encodeURIComponent(name)}`, example("players.in"));
      expect(content.input.key).toBe(`input/own/${name}`);
    },
  );

  test.each([
    ["why?.in", '"?"'],
    ["%FF.in", "UTF-8"],
    ["a%00.in", "zero byte"],
    ["a%5C..%5Cb.in", "backslash"],
    ["k".repeat(228), "221 bytes"],
  ])("says why it cannot store %.20s", async (name, cause) => {
    const { status, content } = await call(`PUT /files/${name}`, example("players.in"));
    expect([status, content.detail]).toEqual([400, expect.stringContaining(cause)]);
  });

  test("stores the input under its decoded name, and writes the results at once", async () => {
    const { content } = await call("PUT /files/week%201/a+b%2541.in", example("patterns.in"));
    expect(content).toMatchObject({ status: "solved", input: { key: "input/week 1/a+b%41.in" } });
    expect(await getObject(stack.s3Url, "input/week 1/a+b%41.in")).toBe(example("patterns.in"));
    expect(await getObject(stack.s3Url, "output/week 1/a+b%41.out")).toBe(example("patterns.out"));
  });

  test("a rejection replaces an older output with a report", async () => {
    await call("PUT /files/twice.in", example("patterns.in"));
    expect(await call("PUT /files/twice.in", BAD)).toMatchObject(REJECTION);
    await stack.idle();
    expect(await getObject(stack.s3Url, "output/twice.out")).toBeUndefined();
    expect(JSON.parse(await getObject(stack.s3Url, "output/twice.in.report.json")).status).toBe("rejected");
  });

  test.each(["..%2Foutput%2Fa.out", "folder/", "a//b", "k".repeat(1006), "a.in?format=players"])(
    "refuses the name %.30s",
    async (name) => {
      expect((await call(`PUT /files/${name}`, example("players.in"))).status).toBe(400);
    },
  );
});

describe("GET /files", () => {
  test("is 404 with no input, also when an old result is still there", async () => {
    for (const name of ["never.in", "k".repeat(300)]) expect((await call(`GET /files/${name}`)).status).toBe(404);
    await call("PUT /files/deleted.in", example("players.in"));
    await stack.idle();
    await fetch(`${stack.s3Url}/bingo-judge/input/deleted.in`, { method: "DELETE" });
    expect((await call("GET /files/deleted.in")).status).toBe(404);
  });

  test("gives the report and a link for a file that was put in the bucket", async () => {
    await putObject(stack.s3Url, "input/week 2/a+é.in", example("players.in"));
    await stack.idle();
    const { content } = await call("GET /files/week%202/a+%C3%A9.in");
    expect(await (await fetch(content.downloadUrl)).text()).toBe(example("players.out"));
  });

  test("gives a rejection as its report, with no link", async () => {
    await call("PUT /files/rejected.in", BAD);
    const { status, content } = await call("GET /files/rejected.in");
    expect(status).toBe(200);
    expect(content).toMatchObject({ status: "rejected", error: { line: 13 } });
    expect(content).not.toHaveProperty("downloadUrl");
  });

  test("is pending while the report is missing, or is for an earlier upload", async () => {
    const key = "output/stale.in.report.json";
    await call("PUT /files/stale.in", example("players.in"));
    const earlier = await getObject(stack.s3Url, key);
    await call("PUT /files/stale.in", example("patterns.in"));
    await stack.idle();
    await putObject(stack.s3Url, key, earlier);
    expect(await call("GET /files/stale.in")).toMatchObject({ status: 202, headers: { "retry-after": "1" } });
    await fetch(`${stack.s3Url}/bingo-judge/${key}`, { method: "DELETE" });
    expect((await call("GET /files/stale.in")).status).toBe(202);
  });

  test.each(["..%2Foutput%2Fa.out", "folder/", "why?.in", "a%00.in"])("refuses the name %.20s", async (name) => {
    expect((await call(`GET /files/${name}`)).status).toBe(400);
  });
});

describe("/uploads", () => {
  async function upload({ url, fields }, content) {
    expect((await fetch(url, { method: "POST", body: form({ ...fields, file: new Blob([content]) }) })).status).toBe(
      204,
    );
    await stack.idle();
  }

  test("is pending until the file is posted, and then has the report and a link", async () => {
    const { status, content: ticket } = await call("POST /uploads");
    expect([status, ticket.fields.key]).toEqual([201, `input/uploads/${ticket.id}.in`]);
    expect(JSON.parse(atob(ticket.fields.Policy)).conditions).toContainEqual(["content-length-range", 0, 2 ** 30]);
    expect((await call(`GET /uploads/${ticket.id}`)).status).toBe(202);
    await upload(ticket, example("players.in"));
    const { content: report } = await call(`GET /uploads/${ticket.id}`);
    expect(await (await fetch(report.downloadUrl)).text()).toBe(example("players.out"));
  });

  test("keeps the format, and gives no link for a rejection", async () => {
    const { content: ticket } = await call("POST /uploads?format=UVA370");
    await upload(ticket, example("players.in"));
    const { status, content } = await call(`GET /uploads/${ticket.id}`);
    expect([status, content.status, content.format, content.downloadUrl]).toEqual([
      200,
      "rejected",
      "patterns",
      undefined,
    ]);
  });

  test("is pending again, not stale, once the form is posted a second time", async () => {
    const { content: ticket } = await call("POST /uploads");
    await upload(ticket, example("players.in"));
    const key = `output/uploads/${ticket.id}.in.report.json`;
    const earlier = await getObject(stack.s3Url, key);
    await upload(ticket, example("patterns.in"));
    await putObject(stack.s3Url, key, earlier);
    expect((await call(`GET /uploads/${ticket.id}`)).status).toBe(202);
  });

  test("reads no key but its own", async () => {
    expect((await call("GET /uploads/..%2Ftwice")).status).toBe(404);
    expect((await call("POST /uploads?format=../x")).status).toBe(400);
  });
});

test("POST /check takes JSON or a form", async () => {
  const [input, output] = [example("traditional.in"), example("traditional.out").replace("14", "13")];
  const wrong = { verdict: "wrong-answer", causes: [{ id: "count-one-too-low" }] };
  expect((await call("POST /check", JSON.stringify({ input, output }))).content).toMatchObject(wrong);
  expect(
    (await call("POST /check", form({ input: new Blob([input]), output: new Blob([utf16(output)]) }))).content,
  ).toMatchObject(wrong);
  expect((await call("POST /check", JSON.stringify({ input, output: "" }))).content.verdict).toBe("wrong-answer");
  expect(await call("POST /check", JSON.stringify({ input: BAD, output }))).toMatchObject(REJECTION);
  for (const body of ["{", "null", JSON.stringify({ input }), form({ input })])
    expect((await call("POST /check", body)).status).toBe(400);
});

test("PUT /files takes a zip, and links to a zip of the answers", async () => {
  const { status, content } = await call(
    "PUT /files/week1/set.zip",
    await zip({ "a.in": example("players.in"), "b.in": BAD, "notes.md": "" }),
  );
  expect([status, content.status, content.files.length]).toEqual([200, "partial", 3]);
  expect(await unzip(Buffer.from(await (await fetch(content.downloadUrl)).arrayBuffer()))).toEqual({
    "a.out": example("players.out"),
  });
  expect((await call("PUT /files/week1/set.zip", await zip({ "b.in": BAD }))).status).toBe(422);
});

describe("POST /mark", () => {
  const right = example("patterns.out");
  const group = () => zip({ "ann/a.out": right, "=bo/a.out": right.replace("FREE", "0"), "cy/notes.md": "" });
  const tests = () => zip({ "a.in": example("patterns.in") });
  const post = async (files, headers) =>
    call(
      "POST /mark",
      form(Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes])]))),
      headers,
    );

  test("gives JSON, or CSV when asked, from a form or from base64", async () => {
    const files = { tests: await tests(), class: await group() };
    const { content } = await post(files);
    expect(content.students.map(({ name, passed }) => [name, passed])).toEqual([
      ["=bo", 0],
      ["ann", 1],
      ["cy", 0],
    ]);
    const json = JSON.stringify({ tests: files.tests.toString("base64"), class: files.class.toString("base64") });
    expect((await call("POST /mark", json)).content).toEqual(content);
    expect((await post(files, { Accept: "text/csv" })).content).toMatch(
      /^student,passed,tests,a,causes,id,held\n'=bo,/,
    );
  });

  test("says what is wrong with either file, and bounds what it unpacks", async () => {
    expect((await post({ tests: await tests(), class: right })).content.detail).toContain("must be a zip");
    expect((await post({ tests: await tests(), class: (await group()).subarray(0, 99) })).content).toMatchObject({
      status: 422,
      code: "bad-zip",
      file: "class",
    });
    expect((await post({ tests: BAD, class: await group() })).status).toBe(422);
    const bomb = await zip({ "a.in": example("patterns.in").repeat(30_000) });
    expect((await post({ tests: bomb, class: await group() })).content).toMatchObject({
      status: 413,
      detail: expect.stringContaining("command"),
    });
  });
});

test("POST /check counts the open cases only when asked", async () => {
  const body = JSON.stringify({ input: `${"0 0 0 0 0\n".repeat(5)}0\n`, output: "No BINGO on this card.\n\n" });
  expect((await call("POST /check", body)).content.verdict).toBe("cannot-tell");
  expect((await call("POST /check?rulings=true", body)).content.verdict).toBe("wrong-answer");
  expect((await call("POST /check?rulings=yes", body)).status).toBe(400);
});

test("GET /tests gives each hard file, and the suite as a zip", async () => {
  expect(await call("GET /tests/players?file=2")).toMatchObject({
    content: hardTests("players")[1],
    headers: { "bingo-files": "2" },
  });
  expect((await call("GET /tests/patterns?file=2")).status).toBe(404);
  const suite = await unzip(Buffer.from(await (await fetch(`${stack.apiUrl}/tests/players?file=suite`)).arrayBuffer()));
  expect(Object.keys(suite)).toEqual(generate("players").flatMap(({ name }) => [`${name}.in`, `${name}.out`]));
  expect(suite["00-sample.out"]).toBe(example("players.out"));
});

test("POST /validate and POST /explain", async () => {
  expect((await call("POST /validate", BAD)).content).toMatchObject({ valid: false, faults: [{ line: 13 }] });
  expect((await call("POST /explain?case=2", example("players.in"))).content.explanations).toMatchObject([
    { name: "nataliebalmix" },
  ]);
  expect(await call("POST /explain", BAD)).toMatchObject(REJECTION);
  for (const query of ["case=9", "case=x", "count=0"])
    expect((await call(`POST /explain?${query}`, example("players.in"))).status).toBe(400);
});

test("the GET routes", async () => {
  expect((await call("GET /health")).content).toEqual({ status: "ok" });
  expect((await call("GET /formats")).content.formats[1]).toMatchObject({
    name: "patterns",
    sample: example("patterns.in"),
  });
  expect((await call("GET /tests/boj31678?seed=5")).content).toBe(hardTests("players", { seed: 5 })[0]);
  expect((await call("GET /tests/lotto")).status).toBe(404);
  expect((await call("GET /tests/players?seed=99999999999")).status).toBe(400);
  expect((await call("GET /")).headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'sha256-/);
});

test("an unknown route or method is a problem too", async () => {
  expect(await call("GET /nowhere")).toMatchObject({ status: 404, type: "application/problem+json" });
  expect(await call("GET /solve")).toMatchObject({ status: 405, headers: { allow: "POST" } });
});

describe("the function alone", () => {
  const spec = functionNamed("ApiFunction");
  const eventFor = (method, url, body, headers = {}) =>
    httpEvent({ method, url, headers, body: Buffer.from(body) }, spec.routes);
  async function isolated(environment = {}, settings = {}) {
    const proxy = await startProxy(stack.s3Url);
    const logs = [];
    const api = new LocalFunction(
      { ...spec, ...settings },
      { AWS_ENDPOINT_URL_S3: proxy.url, ...environment },
      (line) => logs.push(line),
    );
    onTestFinished(() => Promise.all([api.close(), proxy.close()]));
    return { api, proxy, logs };
  }

  test("a failure of S3 is logged, and the caller gets only a request id", async () => {
    const { api, proxy, logs } = await isolated();
    proxy.inject(/^PUT/, 403);
    const event = eventFor("PUT", "/files/a.in", example("players.in"));
    const { statusCode, body } = await api.invoke(event);
    expect([statusCode, JSON.parse(body).requestId]).toEqual([500, event.requestContext.requestId]);
    expect(body.replace(event.requestContext.requestId, "")).not.toMatch(/\.mjs|403/);
    await vi.waitFor(() => expect(logs.join()).toContain('"Failed":1'), 10_000);
    const { key, error } = await vi.waitFor(() => JSON.parse(logs.find((line) => line.includes('"failed"'))), 10_000);
    expect(key).toBe("input/a.in");
    expect(error.stack, "the trace names the source, in every chunk").toMatch(/lib\/bucket\/s3\.ts:\d+/);
    expect(error.stack).not.toContain(".mjs");
  });

  test("PUT /files that runs out of time says where the trigger's report will be, and is no failure", async () => {
    const { api, proxy, logs } = await isolated({}, { timeoutSeconds: 4 });
    proxy.inject(/^GET/, "stall");
    const { statusCode, headers } = await api.invoke(
      eventFor("PUT", "/files/late/%C3%A9%20a.in", example("players.in")),
    );
    expect(statusCode).toBe(202);
    await stack.idle();
    expect((await call(`GET ${headers.Location}`)).content.status).toBe("solved");
    await vi.waitFor(() => expect(logs.join()).toContain('"status":202'), 10_000);
    expect(logs.join()).not.toMatch(/failed/i);
  });

  test.each([
    [{ "a.in": example("players.in"), "notes.md": "" }, { Solved: 1 }],
    [
      { "a.in": example("players.in"), "b.in": BAD, "c.in": BAD },
      { Solved: 1, Rejected: 2 },
    ],
    [{ "b.in": BAD, "c.in": BAD }, { Rejected: 2 }],
    [{ "notes.md": "" }, { Rejected: 1 }],
  ])("zip %# is counted for its stack", async (files, counts) => {
    const { api, logs } = await isolated({ STACK_NAME: "staging" });
    const body = await zip(files);
    await api.invoke(eventFor("PUT", "/files/counted.zip", body));
    const { _aws, ...values } = await vi.waitFor(() => JSON.parse(logs.find((line) => line.includes("_aws"))), 10_000);
    expect(values).toEqual({ service: "bingo-judge", stack: "staging", InputBytes: body.length, ...counts });
    expect(_aws.CloudWatchMetrics).toMatchObject([{ Namespace: "BingoJudge", Dimensions: [["service", "stack"]] }]);
  });

  test("a file that is replaced under PUT /files is a conflict, not someone else's report", async () => {
    const { api, proxy } = await isolated();
    proxy.inject(/^GET/, () => putObject(stack.s3Url, "input/contested.in", example("patterns.in")));
    expect((await api.invoke(eventFor("PUT", "/files/contested.in", example("players.in")))).statusCode).toBe(409);
  });

  test("under sam local it refuses storage unless an endpoint is named, and minds no header's case", async () => {
    // If the guard failed, the SDK would fall back to this loopback address.
    const { api, logs } = await isolated({
      AWS_SAM_LOCAL: "true",
      AWS_ENDPOINT_URL_S3: "",
      AWS_ENDPOINT_URL: stack.s3Url,
    });
    expect((await api.invoke(eventFor("PUT", "/files/a.in", example("players.in")))).statusCode).toBe(500);
    await vi.waitFor(() => expect(logs.join()).toContain("--env-vars"), 10_000);
    const { body } = await api.invoke(
      eventFor("POST", "/solve", example("players.in"), { Accept: "application/json" }),
    );
    expect(JSON.parse(body).cases).toBe(3);
  });

  test("under sam local it says what to start when no bucket answers", async () => {
    const { api } = await isolated({ AWS_SAM_LOCAL: "true", AWS_ENDPOINT_URL_S3: "http://127.0.0.1:1" });
    const { statusCode, body } = await api.invoke(eventFor("PUT", "/files/a.in", example("players.in")));
    expect([statusCode, body]).toEqual([503, expect.stringContaining("npm start")]);
  });

  test("a name that a gateway may have decoded twice is refused", async () => {
    const { api } = await isolated();
    const event = eventFor("PUT", "/files/a%2541.in", example("players.in"));
    expect(event.rawPath).toBe("/files/a%41.in");
    for (const pathParameters of [{ name: "aA.in" }, undefined])
      expect((await api.invoke({ ...event, pathParameters })).statusCode).toBe(400);
  });

  test("a preflight succeeds and touches no storage", async () => {
    const { api, proxy } = await isolated();
    expect((await api.invoke(eventFor("OPTIONS", "/files/a.in", ""))).statusCode).toBe(204);
    expect(proxy.seen).toEqual([]);
  });

  test("UTF-16 that a gateway took for text is still read", async () => {
    const { api } = await isolated();
    const event = { ...eventFor("POST", "/solve", ""), body: utf16(example("players.in")).toString() };
    expect((await api.invoke(event)).body).toBe(example("players.out"));
  });
});
