// POST /mark, through the route table.
import { expect, onTestFinished, test, vi } from "vitest";
import { ClassBudget } from "../../lib/classes/limits.js";
import { route } from "../../lib/http/router.js";
import { generate, gradebookCsv, markClass } from "../../lib/index.js";
import { OPEN } from "../support/classes.js";
import { example } from "../support/files.js";
import { zip } from "../support/zips.js";

const [INPUT, RIGHT] = [example("patterns.in"), example("patterns.out")];
const CLASS = await zip({ "ann/a.out": RIGHT, "=bo/a.out": RIGHT.replace("FREE", "0"), "cy/a.out": RIGHT.trim() });

async function post(body, { query = "", headers = {}, endsAt = Infinity } = {}) {
  const request = { method: "POST", path: "/mark", query: new URLSearchParams(query), headers, body };
  const response = await route(request, { endsAt });
  return { ...response, content: headers.accept ? response.body : JSON.parse(response.body) };
}

const asJson = (tests, group = CLASS) =>
  Buffer.from(JSON.stringify({ tests: tests.toString("base64"), class: group.toString("base64") }));

test("it gives the library's gradebook, as JSON or as CSV", async () => {
  const tests = await zip({ "a.in": INPUT });
  const book = await markClass(tests, CLASS);
  expect((await post(asJson(tests))).content).toEqual(book);
  expect((await post(asJson(tests), { headers: { accept: "text/csv" } })).content).toBe(gradebookCsv(book));
});

test("lenient=true passes other white space", async () => {
  const { content } = await post(asJson(INPUT), { query: "lenient=true" });
  expect(content.students[2]).toMatchObject({ name: "cy", passed: 1, held: null });
});

test("a format's own suite is marked on all the tests that count, whatever was handed in", async () => {
  const [{ name, output }] = generate("patterns", { seed: 7 });
  const { content } = await post(await zip({ [`ann/${name}.out`]: output }), { query: "suite=patterns&seed=7" });
  expect(content.tests).toHaveLength(28);
  expect(content.students).toMatchObject([{ name: "ann", passed: 1 }]);
});

test("a format that is not the suite's is refused", async () => {
  const { content } = await post(CLASS, { query: "suite=patterns&format=players" });
  expect(content).toMatchObject({ status: 400, detail: expect.stringContaining("different problems") });
});

test("a zip of too many files is refused with the true limit", async () => {
  const crowd = await zip({ "a/a.out": RIGHT });
  // The count of entries, in the record that ends the zip.
  crowd.writeUInt16LE(50_001, crowd.length - 12);
  const { content } = await post(asJson(INPUT, crowd));
  expect(content).toMatchObject({ status: 413, limit: "files", detail: expect.stringContaining("50000 files") });
});

test("tests with only open cases need rulings=true", async () => {
  expect((await post(asJson(OPEN))).content).toMatchObject({
    status: 400,
    detail: expect.stringContaining("rulings=true"),
  });
  expect((await post(asJson(OPEN), { query: "rulings=true" })).content.tests).toEqual(["test"]);
});

test("when the time is up after the marks, they are given without causes", async () => {
  const { content: unhurried } = await post(asJson(INPUT));
  const { whileTimeLasts } = ClassBudget.prototype;
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(ClassBudget.prototype, "whileTimeLasts").mockImplementation(function (work) {
    vi.spyOn(Date, "now").mockReturnValue(this.endsAt + 1);
    return whileTimeLasts.call(this, work);
  });
  const { content } = await post(asJson(INPUT));
  const marksOf = ({ students }) => students.map(({ results, held }) => ({ results, held }));
  expect(marksOf(content)).toEqual(marksOf(unhurried));
  expect(unhurried.students[0].causes).toMatchObject([{ id: "zero-for-free" }]);
  expect(content.students[0]).toMatchObject({ causes: [], findings: [{ code: "out-of-time" }] });
  expect(content.students[1].findings).toEqual([]);
});

test("if the marks themselves take too long, the refusal names the limit", async () => {
  const { content } = await post(asJson(INPUT), { endsAt: Date.now() });
  expect(content).toMatchObject({ status: 413, limit: "milliseconds", detail: expect.stringContaining("command") });
});

test.each([
  ["a class that is no zip", INPUT, async () => RIGHT, { status: 400 }],
  ["a zip that is cut short", INPUT, async () => CLASS.subarray(0, 99), { status: 422, file: "class" }],
  ["a class of programs", INPUT, () => zip({ "al/bingo.py": "" }), { status: 400 }],
])("%s is refused, and no flag is offered", async (_, tests, group, problem) => {
  const { content } = await post(asJson(tests, await group()));
  expect(content).toMatchObject(problem);
  expect(content.detail).not.toContain("--");
});

test("tests that unpack to too much are refused", async () => {
  const { content } = await post(asJson(await zip({ "a.in": INPUT.repeat(30_000) })));
  expect(content).toMatchObject({ status: 413, limit: "testBytes" });
});
