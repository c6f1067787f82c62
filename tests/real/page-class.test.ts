// Marking a class on the page.
import { describe, expect, test } from "vitest";
import { generate } from "../../lib/index.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example } from "../support/files.js";
import { unzip, zip } from "../support/zips.js";
import { open } from "./browser.js";

const suite = generate("players");

/** A zip with a folder for each student, who makes these slips. */
function classOf(slips, tests = suite) {
  const files = Object.entries(slips).flatMap(([student, slip]) =>
    tests.map(({ name, input }) => [`${student}/${name}.out`, CONTESTANTS.players(input, slip)]),
  );
  return zip(Object.fromEntries(files));
}

async function openWith(work, options = {}) {
  const opened = await open(options);
  await opened.page.selectOption("#class-tests", "players");
  await opened.pick("class", "class.zip", work);
  return opened;
}

test("a class is marked on our suite, sorted, explained and saved", async () => {
  const { page, press, shows, drop, pick, saved } = await open();
  const work = await classOf({ Zoë: "", "<b>al": "no-diagonals", bo: "no-diagonals names-sorted" });
  await drop("#class-panel", { "class.zip": work });
  await shows("#class-status", "Which tests?");
  await page.selectOption("#class-tests", "players");
  await shows("#class-status .good", `3 students on ${suite.length} tests`);
  await shows("#class-marks", "no-diagonals, 2 students");

  const order = () => page.locator(".marks tbody th").allTextContents();
  await press("Passed");
  expect(await order()).toEqual(["bo", "<b>al", "Zoë"]);
  await press("Passed");
  expect(await order()).toEqual(["Zoë", "<b>al", "bo"]);
  await press("bo");
  await shows(".student", "names-sorted");
  const { text } = await saved("Download the gradebook");
  expect(text).toMatch(/^\ufeffstudent,passed,tests,00-sample,/);
  expect(text).toContain(`\nZoë,${suite.length},${suite.length},`);

  await pick("class", "large.zip", Buffer.alloc(4e6));
  await shows("#class-status", "bingo-judge mark SET CLASS");
  expect(await order()).toEqual([]);
});

test("names are in the reader's alphabetical order, and namesakes are told apart", async () => {
  const names = ["Örjan_1", "Zed_2", "ana_30", "Bo_4", "ana_5"].map((name) => `${name}_assignsubmission_file`);
  const work = await classOf(Object.fromEntries(names.map((name) => [name, ""])));
  for (const [locale, order] of [
    ["de", ["ana (5)", "ana (30)", "Bo (4)", "Örjan (1)", "Zed (2)"]],
    ["sv", ["ana (5)", "ana (30)", "Bo (4)", "Zed (2)", "Örjan (1)"]],
  ]) {
    const { page, shows } = await openWith(work, { locale });
    await shows("#class-status", "5 students");
    expect(await page.locator(".marks tbody th").allTextContents()).toEqual(order);
  }
});

test("every held student is named with the reason and no score, and Lenient passes white space", async () => {
  const right = (name) => [`${name}/1.out`, example("players.out")];
  const spaced = Array.from({ length: 25 }, (_, i) => [`s${i}/1.out`, example("players.out").replaceAll("\n", " \n")]);
  const { page, press, shows, pick } = await open();
  await pick("set", "1.in", example("players.in"));
  await pick("class", "class.zip", await zip(Object.fromEntries([right("al"), ...spaced])));
  await shows("#class-status .warn", "25 held");
  const scores = () => page.locator(".marks tbody td:first-of-type").allTextContents();
  expect(await scores()).toEqual(["1/1", ...spaced.map(() => "held")]);
  expect(await page.locator("#class-status li", { hasText: "other white space" }).count()).toBe(25);
  await press("s7");
  await shows(".student h3:first-child", "s7: held (right answers, but other white space");

  await page.getByLabel("Lenient").check();
  await shows("#class-status .good", "Marked.");
  expect(new Set(await scores())).toEqual(new Set(["1/1"]));
  expect(await page.locator(".marks .bad").count()).toBe(0);
});

test("open cases cost a student nothing unless the teacher counts them", async () => {
  const tests = generate("patterns");
  const slip = "repeated-call-subtracted-twice";
  const files = tests.map(({ name, input }) => [`al/${name}.out`, CONTESTANTS.patterns(input, slip)]);
  const { page, press, shows, pick } = await open();
  await page.selectOption("#class-tests", "patterns");
  await pick("class", "class.zip", await zip(Object.fromEntries(files)));
  await shows("#class-status .good", "Not counted: 12 tests with only open cases");
  await press("al");
  await shows(".student", "28 of 28 tests passed");
  await shows(".student", "costs nothing");
  await page.getByLabel("Count the cases").check();
  await shows("#class-status", "1 student on 40 tests");
  await press("al");
  await shows(".student", slip);
  expect(await page.innerText(".student")).not.toContain("costs nothing");
});

test("a zip that cannot be read is one line, however many tests it stood for", async () => {
  const right = suite.map(({ name, output }) => [`al/${name}.out`, output]);
  const { page, press, shows } = await openWith(
    await zip({ ...Object.fromEntries(right), "bo/work.zip": "PK\x03\x04" }),
  );
  await shows("#class-status li", "bo: ");
  await press("bo");
  await shows(".student", "Not marked: every test");
  expect((await page.innerText(".student")).split(/\n+/).length).toBeLessThan(5);
});

test.each([
  ["programs", { "al/bingo.py": "print(0)" }, "bingo.py"],
  ["another archive", { "al/work.rar": "Rar!" }, "work.rar"],
])("the refusal of %s offers no flag or folder", async (_, files, words) => {
  const { page, shows } = await openWith(await zip(files));
  await shows("#class-status .bad", words);
  expect(await page.innerText("#class-status")).not.toMatch(/--\w|as a folder/);
});

test("the tests come without their answers, or with them", async () => {
  const { page, saved } = await open();
  await page.selectOption("#class-tests", "players");
  const inputs = await saved("Download the tests");
  expect(inputs.name).toBe("players-inputs.zip");
  expect(await unzip(inputs.bytes)).toEqual(Object.fromEntries(suite.map(({ name, input }) => [`${name}.in`, input])));
  const whole = await saved("Download with answers");
  expect((await unzip(whole.bytes))["00-sample.out"]).toBe(example("players.out"));
});

test("Moodle's students have plain names, and their feedback has Moodle's", async () => {
  const folder = "Zoë Example_4711_assignsubmission_file";
  const { press, shows, saved } = await openWith(await classOf({ [folder]: "no-diagonals" }));
  await shows("#class-status", "a Moodle download");
  await press("Zoë Example (4711)");
  await shows(".student", "no-diagonals");
  const feedback = await unzip((await saved("Download the feedback")).bytes);
  expect(feedback[`${folder}/feedback.txt`]).toContain("no-diagonals");
});

test("running out of time is shown in the server's words, and not called too large", async () => {
  const { page, shows, pick } = await open();
  const json = { code: "too-large", detail: "marking ran out of time" };
  await page.route("**/mark*", (route) => route.fulfill({ status: 413, json }));
  await page.selectOption("#class-tests", "players");
  await pick("class", "class.zip", await zip({ "al/00-sample.out": "" }));
  await shows("#class-status", "Marking ran out of time");
  expect(await page.innerText("#class-status")).not.toMatch(/large/i);
});

describe.each([390, 1280])("a large class at %i pixels", (width) => {
  const names = [..."abcdefghijklmnopqrstuvwxyz"].flatMap((letter) => [`${letter} one`, `${letter} with a long name`]);
  const options = { viewport: { width, height: 700 } };
  const work = () => classOf(Object.fromEntries(names.map((name) => [name, "names-sorted"])), suite.slice(0, 1));

  test("keeps the names and the header in view while the table scrolls", async () => {
    const { page, shows, isInView } = await openWith(await work(), options);
    await shows("#class-status", "52 students");
    await page.locator(".scroller").evaluate((node) => {
      node.scrollIntoView();
      node.scrollTo(node.scrollWidth, node.scrollHeight);
    });
    for (const part of [
      "thead .name",
      "thead th:last-child",
      "tbody tr:last-child .name",
      "tbody tr:last-child td:last-child",
    ])
      expect(await isInView(`.marks ${part}`), `${part} is in view`).toBe(true);
  });

  test("lets a few keys reach a student, their diagnosis, and the name again", async () => {
    const { page, shows, isInView } = await openWith(await work(), options);
    await shows("#class-status", "52 students");
    await page.focus("#class-feedback");
    for (const key of ["Tab", "Tab", "w", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows(".student:focus", "w with a long name: ");
    expect(await isInView(".student h3"), "the diagnosis is in view").toBe(true);
    for (const key of ["Shift+Tab", "b", "ArrowUp"]) await page.keyboard.press(key);
    expect(await page.innerText(":focus")).toBe("a with a long name");
    expect(await isInView(":focus"), "the header does not cover the name").toBe(true);
  });
});
