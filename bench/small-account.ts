// The worst requests and the largest objects, in functions that are cut down to a new account's 512 MB. Linux only.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { httpEvent, s3Event } from "../infra/local/aws-events.js";
import { getObject } from "../infra/local/objects.js";
import { startS3 } from "../infra/local/s3-server.js";
import { type FunctionSpec, functionNamed } from "../infra/local/template.js";
import { BUCKET, inProject, OFFLINE_AWS } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { MAX_BODY_BYTES } from "../lib/http/limits.js";
import { formats, generate, solve } from "../lib/index.js";
import { Random } from "../lib/problems/common/random.js";
import { zipOf } from "../lib/sets/zip-writer.js";
import { material } from "./inputs.js";
import { putFile } from "./service.js";
import type { Bench } from "./solving.js";

const MEMORY_MB = 512;
const CPU_SHARE = MEMORY_MB / 1769;
/** Lambda gives a tenth of the memory to the young heap's two halves, and the rest to the old. */
const HEAP = ["--max-semi-space-size=25", "--max-old-space-size=461"];
/** Linux counts CPU time in steps of this length. */
const TICK_MS = 10;
const MIB = 2 ** 20;

/** Stops a process whenever its threads together are ahead of their share. Waiting earns it one tick at most. */
function throttle(child: ChildProcess): void {
  let [credit, ticks, time] = [0, 0, performance.now()];
  const timer = setInterval(() => {
    const [user, system] = readFileSync(`/proc/${child.pid}/stat`, "utf8")
      .split(") ")[1]
      .split(" ")
      .slice(11)
      .map(Number);
    const now = performance.now();
    credit = Math.min(TICK_MS, credit + CPU_SHARE * (now - time) - TICK_MS * (user + system - ticks));
    [ticks, time] = [user + system, now];
    child.kill(credit < 0 ? "SIGSTOP" : "SIGCONT");
  }, TICK_MS);
  child.on("exit", () => clearInterval(timer));
}

interface Answered {
  result?: { statusCode: number; body: string };
  seconds: number;
  peakMb: number;
}

/** Undefined if the function throws, dies or is still at work at its timeout. */
async function invoke(spec: FunctionSpec, s3Url: string, event: unknown): Promise<Answered | undefined> {
  const env = { ...spec.environment, ...OFFLINE_AWS, AWS_ENDPOINT_URL_S3: s3Url };
  // Loading comes before Lambda's clock starts, and may take ten seconds.
  const limit = { timeout: 1000 * (spec.timeoutSeconds + 10), killSignal: "SIGKILL" } as const;
  const child = fork(inProject("build/small-function.js"), { env, execArgv: HEAP, stdio: "ignore", ...limit });
  throttle(child);
  child.send({ spec: { ...spec, memoryMb: MEMORY_MB }, event });
  let answered: Answered | undefined;
  child.on("message", (message: Answered) => {
    answered = message;
    child.kill("SIGKILL");
  });
  await once(child, "exit");
  return answered;
}

const filled = (text: string, bytes: number): string => text.repeat(Math.floor(bytes / text.length));
const mebibytes = (text: string, count: number): Buffer[] => Array(count).fill(Buffer.from(filled(text, MIB)));
const packed = (files: [name: string, content: string | Buffer[]][]): Promise<Buffer> =>
  buffer(zipOf(files.map(([name, all]) => ({ name, chunks: Array.isArray(all) ? all : [Buffer.from(all)] }))));

/** The `patterns` case with the longest answer for its size, and the one that is slowest to read. */
const ALL_FREE = `${"0 0 0 0 0\n".repeat(5)}0\n`;
const WARNED = `${"1 2 3 4 5\n".repeat(6)}0\n`;
/** What takes most memory: a million winners with the longest names. */
const WINNER = `${"n".repeat(256)}\n${range(1, 25)
  .join(" ")
  .replace(/((?:\d+ ){4}\d+) /g, "$1\n")}\n`;
const WINNERS = ["1000000\n", ...Array(1000).fill(WINNER.repeat(1000)), "5\n1 2 3 4 5\n"];

/** The work, its route and body, and the statuses that are an answer or a clear refusal. */
type Request = [work: string, route: string, body: string | Buffer | Record<string, string | Buffer>, ...number[]];

async function* requests(): AsyncGenerator<Request> {
  for (const path of ["/", "/health", "/formats", "/openapi.json"]) yield ["", `GET ${path}`, "", 200];
  const random = new Random(1);
  // No mistake or rule explains this, so a diagnosis tries them all.
  const noisy = (output: string): string =>
    output.replace(/.*\n/g, (line) => (random.between(0, 3) ? line : line.replace(/\d+|[a-z]\n/, (old) => `1${old}`)));
  for (const { name } of formats) {
    const { cases, body, tail } = material(name, 1.5);
    const input = (name === "patterns" ? "" : `${cases}\n`) + body.join("") + tail;
    const room = 2.99 * MIB - input.length;
    const output = noisy(solve(input).output).slice(0, room);
    yield ["", `GET /tests/${name}?file=suite`, "", 200];
    yield ["", `GET /tests/${name}`, "", 200];
    yield [`${name}, a slip at its end`, "POST /solve", `${input.slice(0, -200)}x${input.slice(-200)}`, 422];
    yield [`${name}, a fault on each line`, "POST /validate", input.replaceAll(" ", "\t"), 200];
    yield [name, `POST /explain?case=${cases - 99}&count=100`, input, 200];
    yield [`${name}, noise`, "POST /check", { input, output }, 200, 413];
    yield [`${name}, short lines`, "POST /check", { input, output: filled("1\n", room) }, 200, 413];
    const suite = generate(name);
    const files = range(1, 50).flatMap((n) =>
      suite.map((test): [string, string] => [`${n}/${test.name}.out`, noisy(test.output)]),
    );
    yield ["50 students' noise", `POST /mark?suite=${name}`, await packed(files), 200, 413];
  }
  const [allFree, warned] = [filled(ALL_FREE, 3 * MIB), filled(WARNED, 3 * MIB)];
  for (const route of ["POST /solve", "POST /validate", "PUT /files/a.in"]) {
    yield ["all-FREE cards", route, allFree, 200, 413];
    yield ["a warning for each card", route, warned, 200, 413];
  }
  const small = ALL_FREE.repeat(10);
  yield ["all-FREE cards", "POST /check", { input: allFree.slice(ALL_FREE.length * 100), output: "1\n" }, 200, 413];
  yield ["3 MiB of short lines", "POST /check", { input: small, output: filled("1\n", 2.9 * MIB) }, 200, 413];
  const tests = await packed([["a.in", filled(WARNED, 3.9 * MIB)]]);
  for (const [work, text] of [
    ["short lines", "1\n"],
    ["one line", "1 "],
  ]) {
    const outputs = await packed([["ana/a.out", mebibytes(text, 250)]]);
    yield [`250 MiB of ${work}`, "POST /mark", { tests, class: outputs }, 200, 413];
  }
  const crowd = await packed(range(1, 20_000).map((n) => [`${n}/a.out`, "1\n"]));
  yield ["20,000 students", "POST /mark", { tests: await packed([["a.in", small]]), class: crowd }, 200, 413];
  yield ["a zip of 1 GiB", "PUT /files/a.zip", await packed([["a.in", mebibytes(ALL_FREE, 1024)]]), 202, 422];
  yield [
    "a million long names",
    "PUT /files/a.zip",
    await packed([["a.in", WINNERS.map((text) => Buffer.from(text))]]),
    200,
    202,
  ];
  yield ["10,000 files", "PUT /files/a.zip", await packed(range(1, 10_000).map((n) => [`${n}.in`, WARNED])), 200, 202];
  yield ["their report", "GET /files/a.zip", "", 200, 202];
  yield ["", "POST /uploads", "", 201];
  yield ["", `GET /uploads/${crypto.randomUUID()}`, "", 202];
}

async function eventOf([, route, content]: Request, routes: string[]): Promise<unknown> {
  const [method, url] = route.split(" ");
  const isBare = typeof content === "string" || content instanceof Buffer;
  const form = new FormData();
  for (const [name, file] of Object.entries(isBare ? {} : content)) form.append(name, new Blob([file]));
  const sent = new Response(isBare ? new Blob([content as string]) : form);
  const body = Buffer.from(await sent.arrayBuffer());
  if (body.length > MAX_BODY_BYTES) throw new Error(`${route} would be refused for its size alone`);
  return httpEvent({ method, url, headers: Object.fromEntries(sent.headers), body }, routes);
}

export async function smallAccount({ table, folder, megabytes }: Bench): Promise<void> {
  const [api, upload] = ["ApiFunction", "UploadFunction"].map(functionNamed);
  const s3 = await startS3({ port: 0 });
  function row(
    work: string,
    { timeoutSeconds }: FunctionSpec,
    outcome: string,
    isClear: boolean,
    answered?: Answered,
  ): void {
    const { seconds = Number.NaN, peakMb = Number.NaN } = answered ?? {};
    const met = isClear && seconds < timeoutSeconds && peakMb < MEMORY_MB;
    const target = `< ${timeoutSeconds} s, < ${MEMORY_MB} MiB`;
    table.row(work, answered ? outcome : "no answer", `${seconds.toFixed(1)} s, ${peakMb.toFixed(0)} MiB`, target, met);
  }

  try {
    for await (const request of requests()) {
      const [work, route, , ...statuses] = request;
      const answered = await invoke(api, s3.url, await eventOf(request, api.routes));
      const { statusCode = 0, body = "" } = answered?.result ?? {};
      const outcome = statusCode < 400 ? `${statusCode}` : `${statusCode} ${JSON.parse(body).detail.slice(0, 70)}`;
      row(work ? `${route}, ${work}` : route, api, outcome, statuses.includes(statusCode), answered);
    }

    // At the default of 100 MB, these are as large as the default MaxObjectBytes allows.
    const size = Math.ceil((1024 * megabytes) / 100);
    const objects = {
      [`${size} MiB of all-FREE cards`]: mebibytes(ALL_FREE, size),
      [`${size} MiB with a warning for each card`]: mebibytes(WARNED, size),
      "a million long names": WINNERS.map((text) => Buffer.from(text)),
    };
    for (const [work, chunks] of Object.entries(objects)) {
      for (const name of ["large.in", "large.zip"]) {
        const path = join(folder, name);
        await pipeline(name === "large.in" ? chunks : zipOf([{ name: "a.in", chunks }]), createWriteStream(path));
        await putFile(s3.url, name, path);
        // The second record finds the heap as the first has left it, as on a warm function.
        const { Records } = s3Event({ bucket: BUCKET, key: `input/${name}` });
        const twice = work.endsWith("names");
        const answered = await invoke(upload, s3.url, { Records: twice ? [...Records, ...Records] : Records });
        const { status, error } = JSON.parse((await getObject(s3.url, `output/${name}.report.json`)) ?? "{}");
        const outcome = error?.code ?? status;
        row(
          `${name}, ${work}${twice ? ", twice" : ""}`,
          upload,
          outcome,
          ["solved", "too-large"].includes(outcome),
          answered,
        );
      }
    }
  } finally {
    await s3.close();
  }
}
