// What must hold of the built UploadFunction and BatchFunction on any S3 server. Events are sent by hand, in any order.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { s3Event } from "../../infra/local/aws-events.js";
import { LocalFunction } from "../../infra/local/local-function.js";
import { functionNamed } from "../../infra/local/template.js";
import { BUCKET, inProject } from "../../infra/root.js";
import { answerObject } from "../../lib/bucket/answer.js";
import { s3Bucket, s3Client } from "../../lib/bucket/s3.js";
import { upTo } from "./arbitraries.js";
import { userOf } from "./bucket.js";
import { example, withLine } from "./files.js";
import { startProxy } from "./proxy.js";
import { patched, unzip, zip } from "./zips.js";

const inputFor = (name) => example("players.in").replace("lettri", name);
const outputFor = (name) => example("players.out").replace("lettri", name);
const BAD = withLine(example("players.in"), 3, "10 11 secret 13 14");
const WARNED = withLine(example("traditional.in"), 2, "16 17 39 49 64");

export function bucketScenarios(urlOfServer, credentials = {}) {
  let proxy;
  let user;
  let upload;
  let batch;
  const logs = [];
  const started = [];

  function start(name, environment = {}, spec = {}) {
    const settings = { AWS_ENDPOINT_URL_S3: proxy.url, ...credentials, ...environment };
    started.push(new LocalFunction({ ...functionNamed(name), ...spec }, settings, (line) => logs.push(line)));
    return started.at(-1);
  }
  const eventFor = (...keys) => ({ Records: keys.flatMap((key) => s3Event({ bucket: BUCKET, key }).Records) });
  const deliver = (name, target = upload) => target.invoke(eventFor(`input/${name}`));
  const send = async (name, content, target) => {
    await user.put(`input/${name}`, content);
    await deliver(name, target);
  };

  /** The output and the report are those of the input that is there now; `output` is undefined for a rejection. */
  async function expectCurrent(stem, output) {
    const report = await user.report(`${stem}.in`);
    expect(await user.get(`output/${stem}.out`)).toBe(output);
    expect(report.status).toBe(output === undefined ? "rejected" : "solved");
    expect(report.input.etag).toBe(await user.etagOf(`input/${stem}.in`));
    expect(report.output?.etag).toBe(await user.etagOf(`output/${stem}.out`));
  }

  beforeAll(async () => {
    proxy = await startProxy(urlOfServer());
    user = userOf(urlOfServer(), BUCKET);
    upload = start("UploadFunction");
    batch = start("BatchFunction");
  });
  beforeEach(() => proxy.reset());
  afterAll(async () => {
    user.client.destroy();
    await Promise.all([proxy, ...started].map((part) => part.close()));
  });

  describe("results", () => {
    test("a small file gets its output and then its report, in four requests, and is left as it was", async () => {
      const input = WARNED;
      const { etag } = await user.put("input/week1/a.in", input);
      await deliver("week1/a.in");
      const steps = [
        "GET input/week1/a.in",
        "PUT output/week1/a.out",
        "PUT output/week1/a.in.report.json",
        "HEAD input/week1/a.in",
      ];
      expect(proxy.seen).toEqual(steps.map((step) => step.replace(" ", ` /${BUCKET}/`)));
      expect(await user.get("input/week1/a.in")).toBe(input);
      expect(await user.report("week1/a.in")).toEqual({
        version: 1,
        status: "solved",
        format: "traditional",
        cases: 1,
        warnings: [
          { code: "outside-column", case: 1, line: 2, column: 1, message: expect.stringContaining("column B") },
        ],
        warningCount: 1,
        input: { key: "input/week1/a.in", etag, bytes: input.length },
        output: { key: "output/week1/a.out", etag: await user.etagOf("output/week1/a.out"), bytes: 33 },
      });
    });

    test.each([
      ["clean.in", () => example("traditional.in"), "output/clean.out", 0],
      ["warned.in", () => WARNED, "output/warned.out", 1],
      ["warned.zip", () => zip({ "a.in": WARNED, "b.in": WARNED }), "output/warned.zip", 2],
    ])("the output of %s has its count of warnings as metadata", async (name, make, key, count) => {
      await send(name, await make());
      expect(await user.metadataOf(key)).toEqual({ warnings: `${count}` });
    });

    test("only an object that is answered with a warning counts as Warned, and only under its stack", async () => {
      const counted = start("UploadFunction", { STACK_NAME: "counted" });
      for (const content of [WARNED, example("traditional.in"), WARNED.slice(0, 100)])
        await send("counted.in", content, counted);
      const lines = () => logs.filter((line) => line.includes('"stack":"counted"')).map((line) => JSON.parse(line));
      await vi.waitFor(() => expect(lines()).toHaveLength(3), 10_000);
      expect(lines().map(({ Warned }) => Warned)).toEqual([1, undefined, undefined]);
      expect(lines()[0]._aws.CloudWatchMetrics[0].Dimensions).toEqual([["service", "stack"]]);
    });

    test("the manual's rule for EventBridge matches the reports, and no other key", async () => {
      const page = readFileSync(inProject("docs/bucket.md"), "utf8");
      const [rule] = Object.values(parse(/(?<=```yaml\n)[^`]+/.exec(page)[0], { logLevel: "error" }));
      const [{ wildcard }] = rule.Properties.EventPattern.detail.object.key;
      const pattern = new RegExp(`^${wildcard.replaceAll(".", "\\.").replaceAll("*", ".*")}$`);
      const inputs = { "a.in": inputFor("a"), "bad.in": BAD, "d/e f": inputFor("e"), "g.report.json": inputFor("g") };
      inputs["set.zip"] = await zip({ "a.in": inputFor("a") });
      for (const [name, content] of Object.entries(inputs)) await send(`rule/${name}`, content);
      const keys = [...(await user.keys("input/rule/")), ...(await user.keys("output/rule/"))];
      const reports = Object.keys(inputs).map((name) => `output/rule/${name}.report.json`);
      expect(keys.filter((key) => pattern.test(key)).sort()).toEqual(reports);
    });

    test("a rejected input gets a report, no output and no retry, and its text stays out of the logs", async () => {
      await send("bad.in", BAD);
      await expectCurrent("bad", undefined);
      expect(await user.report("bad.in")).toMatchObject({
        format: "players",
        error: { code: "not-a-number", line: 3, column: 7 },
      });
      await vi.waitFor(() => expect(logs.join()).toContain('"Rejected":1'), 10_000);
      expect(logs.map((line) => JSON.parse(line))).toContainEqual(
        expect.objectContaining({ message: "rejected", key: "input/bad.in", line: 3 }),
      );
      expect(logs.join()).not.toContain("secret");
    });

    test("awkward names each get their own output", async () => {
      const stems = ["a b", "a+b", "a%2Bb", "a%20b", "100%", "résumé 李", "q?&=#'"].map((stem) => `names/${stem}`);
      for (const [i, stem] of stems.entries()) await user.put(`input/${stem}.in`, inputFor(`n${i}`));
      await upload.invoke(eventFor(...stems.map((stem) => `input/${stem}.in`)));
      for (const [i, stem] of stems.entries()) await expectCurrent(stem, outputFor(`n${i}`));
    });

    test("a name that does not end in .in gains .ans", async () => {
      for (const name of ["x", "x.in", "x.out"]) await send(`suffix/${name}`, inputFor("x"));
      const outputs = (await user.keys("output/suffix/")).filter((key) => !key.endsWith(".json"));
      expect(outputs.sort()).toEqual(["x.ans", "x.out", "x.out.ans"].map((name) => `output/suffix/${name}`));
    });

    test("a first folder that names a format fixes it", async () => {
      await send("UVa370/a.in", example("players.in"));
      expect(await user.report("UVa370/a.in")).toMatchObject({ status: "rejected", format: "patterns" });
      await send("other/uva370/a.in", example("players.in"));
      await expectCurrent("other/uva370/a", example("players.out"));
    });

    test("a folder marker, a test event, our own output and a key with no room for a report make no request", async () => {
      await upload.invoke({ Service: "Amazon S3", Event: "s3:TestEvent" });
      await upload.invoke(eventFor("input/folder/", "output/week1/a.out", `input/${"k".repeat(1006)}`));
      expect(proxy.seen).toEqual([]);
      await vi.waitFor(() => expect(logs.join()).toContain("key-too-long"), 10_000);
    });

    test("an input that is gone writes nothing", async () => {
      await deliver("gone.in");
      expect(proxy.seen).toEqual([`GET /${BUCKET}/input/gone.in`]);
    });

    test("an object at the size limit is solved, and one byte more is rejected", async () => {
      const limited = start("UploadFunction", { MAX_OBJECT_BYTES: `${inputFor("abc").length}` });
      await send("limit.in", inputFor("abc"), limited);
      await expectCurrent("limit", outputFor("abc"));
      await send("limit.in", inputFor("abcd"), limited);
      expect((await user.report("limit.in")).error.code).toBe("too-large");
    });

    test("a 50 MB multipart upload is solved; with a fault at its end, none of its output appears", async () => {
      const copies = 280_000;
      await send("large.in", example("patterns.in").repeat(copies));
      expect((await user.get("output/large.out")) === example("patterns.out").repeat(copies)).toBe(true);
      expect(await user.metadataOf("output/large.out")).toEqual({ warnings: "0" });
      await send("late.in", `${example("patterns.in").repeat(copies)}1 2 3\n`);
      await expectCurrent("late", undefined);
    });

    test("sixty large files that are bad on line 1 do not use up the client's sockets", async () => {
      await user.put("input/large-bad.in", `1 2 x 4 5\n${example("patterns.in").repeat(30_000)}`);
      await user.put("input/after.in", inputFor("after"));
      await upload.invoke(eventFor(...upTo(60).map(() => "input/large-bad.in"), "input/after.in"));
      await expectCurrent("after", outputFor("after"));
    });
  });

  describe("zips", () => {
    const answersAt = async (key) => {
      const object = await user.open(key);
      return object && unzip(await buffer(object.body));
    };

    test("a zip gets a zip of answers and one report, and the same bytes when it is answered again", async () => {
      const long = example("patterns.in").repeat(5000);
      await send(
        "w/set.ZIP",
        await zip({
          "t/1.in": inputFor("a"),
          "t/1.ans": "",
          "t/2.in": BAD,
          "t/long.in": long,
          "__MACOSX/t/._1.in": "\0",
        }),
      );
      const report = await user.report("w/set.ZIP");
      expect(report).toMatchObject({
        version: 1,
        status: "partial",
        format: null,
        output: { key: "output/w/set.ZIP" },
      });
      expect(report.files.map(({ name, status, error }) => [name, status, error?.line])).toEqual([
        ["__MACOSX/t/._1.in", "skipped", undefined],
        ["t/1.ans", "skipped", undefined],
        ["t/1.in", "solved", undefined],
        ["t/2.in", "rejected", 3],
        ["t/long.in", "solved", undefined],
      ]);
      const answers = await answersAt("output/w/set.ZIP");
      expect(Object.keys(answers)).toEqual(["t/1.out", "t/long.out"]);
      expect(answers["t/1.out"]).toBe(outputFor("a"));
      expect(answers["t/long.out"] === example("patterns.out").repeat(5000)).toBe(true);
      await deliver("w/set.ZIP");
      expect(await user.report("w/set.ZIP")).toEqual(report);
    });

    test("only the newest upload's output stands, whether it is a zip, plain text or bad", async () => {
      const outputs = async () => (await user.keys("output/turns/")).filter((key) => !key.endsWith(".json"));
      const good = await zip({ "a.in": inputFor("a") });
      for (const [content, expected] of [
        [good, ["output/turns/a.zip"]],
        [inputFor("a"), ["output/turns/a.zip.ans"]],
        [good, ["output/turns/a.zip"]],
        [await zip({ "a.in": BAD }), []],
        [good.subarray(0, 100), []],
      ]) {
        await send("turns/a.zip", content);
        expect(await outputs()).toEqual(expected);
      }
      expect((await user.report("turns/a.zip")).error.code).toBe("bad-zip");
    });

    test("the report says which name is too long, and which answer is renamed", async () => {
      const long = `${"a".repeat(65_532)}.in`;
      await send("names.zip", await zip({ [long]: inputFor("a"), "b.in": inputFor("b"), "B.in": inputFor("c") }));
      expect((await user.report("names.zip")).files).toMatchObject([
        { status: "skipped", reason: expect.stringContaining("1024 bytes") },
        { status: "solved", output: "B.out" },
        { status: "solved", output: "b.out.ans", renamedFrom: "b.out" },
      ]);
      expect(await answersAt("output/names.zip")).toEqual({ "B.out": outputFor("c"), "b.out.ans": outputFor("b") });
    });

    test("what is really unpacked counts against the limit, whatever the zip claims", async () => {
      const limited = start("UploadFunction", { MAX_OBJECT_BYTES: "100000" });
      const honest = await zip({ "a.in": inputFor("a"), "b.in": inputFor("b").padEnd(1e6) });
      for (const content of [honest, patched(honest, (header) => header.writeUInt32LE(300, 24))]) {
        await send("bomb.zip", content, limited);
        expect(await user.report("bomb.zip")).toMatchObject({ status: "rejected", error: { code: "too-large" } });
        expect(await answersAt("output/bomb.zip")).toBeUndefined();
      }
    });
  });

  describe("faults", () => {
    test("a body that the server cuts short is thrown, and nothing is published", async () => {
      await user.put("input/cut.in", example("patterns.in").repeat(2000));
      proxy.inject(/^GET/, "cut");
      await expect(deliver("cut.in")).rejects.toThrow(/aborted/);
      expect(await user.keys("output/cut")).toEqual([]);
    });

    test("a body with no length that ends between two cases is thrown, and nothing is published", async () => {
      await user.put("input/ended.in", example("patterns.in").repeat(2));
      proxy.inject(/^GET/, "end");
      await expect(deliver("ended.in")).rejects.toThrow("no Content-Length");
      expect(await user.keys("output/ended")).toEqual([]);
    });

    test.each(["", "<html><body>Not Found</body></html>"])("a proxy's 404 with the body %j is thrown", async (page) => {
      await user.put("input/hidden.in", inputFor("hidden"));
      proxy.inject(/^(GET|HEAD)/, 404, 9, page);
      await expect(deliver("hidden.in")).rejects.toThrow();
      await expect(userOf(proxy.url, BUCKET).etagOf("input/hidden.in")).rejects.toThrow();
    });

    test("a failure's trace is logged with its places in the source", async () => {
      await user.put("input/traced.in", inputFor("traced"));
      proxy.inject(/^GET/, "end");
      await expect(deliver("traced.in")).rejects.toThrow();
      const logged = () => JSON.parse(logs.find((line) => line.includes("input/traced.in")));
      const [, file, line] = /\((.+):(\d+):\d+\)/.exec((await vi.waitFor(logged, 10_000)).error.stack);
      expect(readFileSync(inProject(file), "utf8").split("\n")[line - 1]).toContain("no Content-Length");
    });

    test("a body that stalls is thrown, and nothing is published", async () => {
      await user.put("input/stall.in", example("patterns.in").repeat(2000));
      proxy.inject(/^GET/, "stall");
      // From six seconds up, as in production, the SDK's own timeout does not cover the body. Only ours is shortened.
      const client = Object.assign(s3Client({ endpoint: proxy.url, timeout: 6000 }), { timeout: 200 });
      const bucket = s3Bucket(client, BUCKET, new AbortController().signal);
      await expect(answerObject(bucket, "input/stall.in", { maxBytes: 2 ** 30 })).rejects.toThrow(/sent nothing/);
      expect(await user.keys("output/stall")).toEqual([]);
    });

    test("a server that never answers is given up on", async () => {
      await user.put("input/mute.in", inputFor("mute"));
      proxy.inject(/^GET/, () => new Promise(() => {}), 3);
      await expect(deliver("mute.in", start("UploadFunction", { S3_TIMEOUT_MS: "200" }))).rejects.toMatchObject({
        name: "TimeoutError",
      });
    });

    test.each([/^GET/, /^PUT/])("the deadline ends a %s that hangs", async (request) => {
      await user.put("input/slow.in", inputFor("slow"));
      proxy.inject(request, () => new Promise(() => {}), 3);
      const hurried = start("UploadFunction", { S3_TIMEOUT_MS: "600000" }, { timeoutSeconds: 1 });
      await expect(deliver("slow.in", hurried)).rejects.toMatchObject({ name: "AbortError" });
    });

    test.each([/^GET/, /^HEAD/])("a 403 to %s is not taken for a missing input", async (request) => {
      await user.put("input/denied.in", inputFor("denied"));
      proxy.inject(request, 403);
      await expect(deliver("denied.in")).rejects.toThrow();
    });

    test("when the first of several records fails, the rest are answered and then it throws", async () => {
      for (const name of ["one", "two", "three"]) await user.put(`input/${name}.in`, inputFor(name));
      proxy.inject(/GET .*one.in/, 403);
      await expect(upload.invoke(eventFor("input/one.in", "input/two.in", "input/three.in"))).rejects.toThrow();
      for (const name of ["two", "three"]) await expectCurrent(name, outputFor(name));
    });
  });

  describe("the newest upload wins", () => {
    test.each([
      [0, 1],
      [1, 0],
    ])("an empty object, then the real one, with events in the order %i, %i", async (...order) => {
      const key = `input/empty${order[0]}.in`;
      const events = [];
      for (const content of ["", inputFor("real")]) {
        const { etag, bytes } = await user.put(key, content);
        events.push(s3Event({ bucket: BUCKET, key, eTag: etag, size: bytes }));
      }
      for (const index of order) await upload.invoke(events[index]);
      await expectCurrent(`empty${order[0]}`, outputFor("real"));
    });

    const [A, B] = [inputFor("a"), inputFor("b")];
    describe.each([
      ["its output", /^(PUT|DELETE) .*\.out$/],
      ["its report", /^PUT .*\.json$/],
    ])("a worker pauses before %s", (step, pause) => {
      test.each([
        ["good over good", [], A, B, outputFor("b")],
        ["A, B, A", [A], B, A, outputFor("a")],
        ["bad over good", [], A, BAD, undefined],
        ["good over bad", [], BAD, A, outputFor("a")],
      ])("%s", async (title, earlier, slow, newest, output) => {
        const stem = `race/${step} ${title}`;
        for (const content of earlier) await send(`${stem}.in`, content);
        const held = proxy.hold(pause);
        const slowWorker = send(`${stem}.in`, slow);
        const release = await held;
        await send(`${stem}.in`, newest);
        release();
        await slowWorker;
        await expectCurrent(stem, output);
      });
    });

    test("a crash between the two writes shows in the ETags, and the retry mends it", async () => {
      await send("crash.in", A);
      proxy.inject(/^PUT .*\.json$/, 500, 3);
      await expect(send("crash.in", B)).rejects.toThrow();
      expect((await user.report("crash.in")).input.etag).not.toBe(await user.etagOf("input/crash.in"));
      await deliver("crash.in");
      await expectCurrent("crash", outputFor("b"));
    });

    test.each([
      ["a rejection", "stale.in", BAD, "stale.out"],
      ["plain text in place of a zip", "stale.zip", A, "stale.zip"],
    ])("the report of %s comes only once the earlier output is gone", async (_, name, content, output) => {
      await send(name, name.endsWith(".zip") ? await zip({ "a.in": A }) : A);
      const earlier = await user.report(name);
      const held = proxy.hold(new RegExp(`^DELETE .*/${output}$`));
      const worker = send(name, content);
      const release = await held;
      const meanwhile = await user.report(name);
      release();
      await worker;
      expect(meanwhile).toEqual(earlier);
      expect(await user.get(`output/${output}`)).toBeUndefined();
    });

    test("an input that never stops changing is thrown back for a retry", async () => {
      let version = 0;
      proxy.inject(/^HEAD/, () => user.put("input/restless.in", inputFor(`v${version++}`)), 100);
      await expect(send("restless.in", A)).rejects.toThrow("changed 5 times");
    });
  });

  test.each([
    ["1.0", { s3BucketArn: `arn:aws:s3:::${BUCKET}` }],
    ["2.0", { s3Bucket: BUCKET }],
  ])("Batch Operations schema %s gets a result for each task", async (version, where) => {
    const folder = `batch${version}`;
    await user.put(`input/${folder}/a b.in`, inputFor("again"));
    await user.put(`input/${folder}/bad.in`, BAD);
    proxy.inject(/busy/, 503, 3);
    proxy.inject(/denied/, 403);
    const names = ["busy", "a+b.in", "bad.in", "gone", "denied", "k".repeat(1010)];
    const tasks = names.map((name, i) => ({
      taskId: `t${i}`,
      s3Key: `input/${folder}/${name}`,
      s3VersionId: "stale",
      ...where,
    }));
    const codes = ["TemporaryFailure", "Succeeded", "Succeeded", "Succeeded", "PermanentFailure", "PermanentFailure"];
    expect(
      await batch.invoke({ invocationSchemaVersion: version, invocationId: "id", job: { id: "job" }, tasks }),
    ).toEqual({
      invocationSchemaVersion: version,
      invocationId: "id",
      treatMissingKeysAs: "PermanentFailure",
      results: codes.map((resultCode, i) => ({ taskId: `t${i}`, resultCode, resultString: expect.any(String) })),
    });
    await expectCurrent(`${folder}/a b`, outputFor("again"));
  });

  test("a Batch Operations task is answered before Lambda's timeout", async () => {
    proxy.inject(/^GET/, () => new Promise(() => {}), 3);
    const hurried = start("BatchFunction", { S3_TIMEOUT_MS: "600000" }, { timeoutSeconds: 1 });
    const tasks = [{ taskId: "t", s3Key: "input/slow.in", s3Bucket: BUCKET }];
    const { results } = await hurried.invoke({ invocationSchemaVersion: "2.0", invocationId: "id", tasks });
    expect(results).toMatchObject([{ resultCode: "TemporaryFailure" }]);
  });
}
