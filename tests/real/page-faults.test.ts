// What the page must never lose, leave stale or hide.
import { describe, expect, test } from "vitest";
import { generate, hardTests } from "../../lib/index.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example, folderWith, withLine } from "../support/files.js";
import { zip } from "../support/zips.js";
import { open } from "./browser.js";

const [traditional, players] = [example("traditional.in"), example("players.in")];
const thousand = `1000\n${traditional.slice(2).repeat(1000)}`;

describe("what was typed", () => {
  test("a word in a large input can be mended in place, and that undone", async () => {
    const { page, press, shows, paste, saved } = await open();
    await paste("#input", withLine(thousand, 6502, "1O 17 39 49 64"));
    await press("Line 6502, column 1");
    await page.keyboard.type("9");
    await press("Solve");
    await shows("#status", "1,000 cases");
    expect((await saved("Download"))[1]).toBe(example("traditional.out").repeat(1000));
    await page.press("#input", "Control+Z");
    await press("Solve");
    await shows("#status", '"1O"');
  });

  test("selecting all of a large input and pasting replaces all of it, and can be undone", async () => {
    const { page, press, shows, paste } = await open();
    await paste("#input", thousand);
    await page.press("#input", "Control+A");
    await paste("#input", players);
    await shows("#status", "3 cases of players");
    await page.press("#input", "Control+Z");
    await press("Solve");
    await shows("#status", "1,000 cases");
  });

  test("an error moves neither the caret nor the focus", async () => {
    const { page, shows, paste } = await open();
    const cut = traditional.indexOf("1 2 3");
    await paste("#input", traditional.slice(0, cut));
    await shows("#status", "Error");
    await paste("#input", traditional.slice(cut));
    await page.focus("#format");
    await page.keyboard.type("players", { delay: 150 });
    await page.focus("#solve");
    for (const _ of [1, 2]) await page.keyboard.press("Enter").then(() => shows("#status", "Error"));
    expect([await page.inputValue("#input"), await page.evaluate(() => document.activeElement.id)]).toEqual([
      traditional,
      "solve",
    ]);
  });

  test("a sample, the hard file and Clear can each be undone", async () => {
    const { page, press, shows, saved } = await open();
    await page.fill("#input", "mine");
    await page.fill("#yours", "my output");
    await press("players");
    await shows("#status", "Solved");
    await saved("Get the hard test file");
    await shows("#status", "50 cases");
    expect(await page.inputValue("#yours")).toBe("");
    for (const name of ["Clear", "Undo", "Undo", "Undo", "Undo in your output"]) await press(name);
    expect([await page.inputValue("#input"), await page.inputValue("#yours")]).toEqual(["mine", "my output"]);
    await press("Clear your output");
    expect(await page.inputValue("#yours")).toBe("");
  });

  test("a slow hard file does not overwrite what came meanwhile", async () => {
    const { page, press, shows } = await open();
    await page.route("**/tests/*", (route) => page.fill("#input", "newer").then(() => route.continue()));
    await page.selectOption("#format", "patterns");
    await press("Get the hard test file");
    await shows("#verdict", "left as they are");
    expect(await page.inputValue("#input")).toBe("newer");
  });

  test("Back never brings a part of a file for the whole", async () => {
    const { page, shows, pick } = await open();
    await pick("input", "many.in", thousand);
    await shows("#status", "Solved");
    await page.getByRole("link", { name: "API" }).click();
    await page.waitForURL(/openapi/);
    await page.goBack();
    await page.getByRole("button", { name: "players" }).waitFor();
    expect((await page.inputValue("#input")) === "" || (await page.isVisible("#input-large"))).toBe(true);
  });
});

describe("nothing stale or false", () => {
  test.each([
    [{ status: 403, json: { message: "Forbidden" } }, "PublicApi"],
    [{ status: 413, json: { message: "Request Entity Too Large" } }, "bingo-judge command"],
    [{ status: 429, json: { message: "Too Many Requests" } }, "Too many requests"],
    [{ status: 503, json: { message: "Service Unavailable" } }, "unavailable"],
    [{ status: 200, body: "<html>Sign in</html>" }, "Unexpected reply"],
  ])("the reply %j is put in words, which go when a retry works", async (reply, words) => {
    const { page, press, shows, solve } = await open();
    await page.route("**/solve*", (route) => route.fulfill(reply), { times: 1 });
    await solve(players);
    await shows("#status", words);
    await press("Solve");
    await shows("#status", "Solved");
  });

  test("a server that hangs is given up on", async () => {
    const { page, shows, solve } = await open();
    await page.clock.install();
    await page.route("**/solve*", () => {});
    await solve(players);
    await page.clock.fastForward(40_000);
    await shows("#status", "took too long");
  });

  test("No connection goes once the formats, or a card, have loaded after all", async () => {
    const { page, press, shows, solve } = await open();
    await page.route("**/formats", (route) => route.abort(), { times: 1 });
    await page.reload();
    await shows("#status", "No connection");
    await press("Load again");
    await solve(example("patterns.in").repeat(50));
    await shows("#card-heading", "Case 1");
    await page.route("**/explain*", (route) => route.abort(), { times: 1 });
    for (const expected of [1, 0]) {
      await page.fill("#case", "77");
      await page.press("#case", "Enter");
      await expect.poll(() => page.getByText("No connection").count()).toBe(expected);
    }
  });

  test("two files or a folder are refused, and the earlier answer goes", async () => {
    const { page, shows, solve, drop } = await open();
    await solve(players);
    await shows("#status", "Solved");
    await drop("#input", { "a.in": players, "b.in": players });
    await shows("#status", "One file at a time");
    expect([await page.inputValue("#output"), await page.inputValue("#input")]).toEqual(["", players]);

    const { x, y } = await page.locator("#input").boundingBox();
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [folderWith({ "a.in": players })], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: x + 9, y: y + 9, data });
    await shows("#status", "Not a file");
  });

  test("a file's name goes with its text, and a forced format with Clear", async () => {
    const { page, press, shows, solve, pick, saved } = await open();
    await pick("input", "week1.in", players);
    await shows("#status", "Solved");
    await solve(traditional);
    await shows("#status", "traditional");
    expect((await saved("Download"))[0]).toBe("traditional.out");
    await page.selectOption("#format", "players");
    await press("Clear");
    expect(await page.inputValue("#format")).toBe("");
  });

  test("an error under Your output names its box, and a list of warnings says that it is cut", async () => {
    const { page, shows, solve, check } = await open();
    await page.fill("#input", "1 2 x 4 5");
    await check("");
    await shows("#verdict", "Input file, line 1");
    await solve(thousand.replaceAll("\n10 17", "\n16 17"));
    await shows("#status", "the first 100 are listed");
  });

  test("players offers its second hard file", async () => {
    const { page, saved } = await open();
    await page.selectOption("#format", "players");
    await saved("Get the hard test file");
    expect(await saved("Get file 2")).toEqual(["players-hard-2.in", hardTests("players")[1]]);
  });
});

describe.each([320, 1280])("at %i pixels", (width) => {
  const options = { viewport: { width, height: 640 } };

  test("replies are in view, and no button moves", async () => {
    const { page, press, shows, isInView } = await open(options);
    const placeOf = (id) => page.locator(id).evaluate((node) => [node.offsetLeft, node.offsetTop]);
    await press("Get the hard test file");
    await shows("#verdict", "Which problem?");
    expect(await isInView("#verdict")).toBe(true);
    const before = await placeOf("#solve");
    await press("traditional");
    await shows("#why", "column 1");
    expect(await placeOf("#solve")).toEqual(before);
    expect((await placeOf("#output"))[1] - before[1]).toBeLessThan(350);
  });

  test("the verdict and its cause are in view, with both answers whole and the difference marked", async () => {
    const { page, press, shows, check, isInView } = await open(options);
    await press("traditional");
    await shows("#status", "Solved");
    await check("BINGO after 13 numbers announced\n");
    await shows("#diagnosis", "Cause: count-one-too-low");
    expect([await isInView("#verdict"), await isInView("#diagnosis .message")]).toEqual([true, true]);
    expect(await page.locator(".side mark").allTextContents()).toEqual(["4", "3"]);
    expect(
      await page.locator(".side pre").evaluateAll((all) => all.map((pre) => pre.scrollWidth <= pre.clientWidth)),
    ).toEqual([true, true]);
  });
});

test("a card is drawn only for what an output claims, and a ruling is named", async () => {
  const { page, press, shows, solve, check } = await open();
  const cards = () => page.locator("#diagnosis .card").count();
  await press("traditional");
  await check(`Case 1: ${example("traditional.out")}`);
  await shows("#diagnosis", "extra-text");
  expect(await cards()).toBe(0);
  await check("Case 1: BINGO after 20 numbers announced\n");
  await expect.poll(cards).toBe(2);
  // Call 20 completes no line, so the card has its marks and no win.
  expect(await page.locator(".side:last-child .marked").count()).toBe(8);
  expect(await page.locator(".side:last-child .won").count()).toBe(0);
  await press("players");
  await check("babylasagna\nnataliebalmix\nlettri\n");
  await shows("#diagnosis", "count-not-printed");
  expect(await cards()).toBe(0);

  await solve(players.replace(/6\n10.*\n$/, "10\n10 11 12 13 14 15 16 17 18 19\n"));
  await shows("#why", "also complete row 2");
  const [hard] = hardTests("patterns");
  await solve(hard);
  await check(CONTESTANTS.patterns(hard, "repeated-call-subtracted-twice"));
  await shows("#diagnosis", "our ruling repeated-call");
});

test("a class is marked on a downloaded suite, sorted, explained and saved", async () => {
  const { page, press, shows, drop, pick, saved } = await open();
  const slips = { Zoë: "", "<b>al": "no-diagonals", bo: "no-diagonals names-sorted" };
  const files = Object.entries(slips).flatMap(([student, slip]) =>
    generate("players").map(({ name, input }) => [`${student}/${name}.out`, CONTESTANTS.players(input, slip)]),
  );
  await drop("#class-panel", { "class.zip": await zip(Object.fromEntries(files)) });
  await shows("#class-status", "Which tests?");
  await page.selectOption("#class-tests", "players");
  await shows("#class-marks", "no-diagonals, 2 students");
  expect((await saved("Download these tests"))[0]).toBe("players-tests.zip");

  const order = () => page.locator(".marks tbody th").allTextContents();
  await press("Passed");
  expect(await order()).toEqual(["bo", "<b>al", "Zoë"]);
  await press("Passed");
  expect(await order()).toEqual(["Zoë", "<b>al", "bo"]);
  await press("bo");
  await shows("#student", "Cause: names-sorted");
  expect((await saved("Download the gradebook"))[1]).toMatch(/^\ufeffstudent,passed,tests,00-sample,.*\nZoë,35,35,/s);

  await pick("class", "large.zip", Buffer.alloc(4e6));
  await shows("#class-status", "bingo-judge mark SET CLASS");
  expect(await order()).toEqual([]);
});
