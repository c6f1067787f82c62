// The page in real Chromium. SCREENSHOTS=DIR saves a picture of each state.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { expect, test } from "vitest";
import { inProject } from "../../infra/root.js";
import { hardTests } from "../../lib/index.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example, utf16, withLine } from "../support/files.js";
import { zip } from "../support/zips.js";
import { open, PATIENT, stack } from "./browser.js";

test("it is under 150 KB compressed", async () => {
  expect(gzipSync(await (await fetch(stack.apiUrl)).text()).length).toBeLessThan(150_000);
});

test("its policy runs no script or style but its own", async () => {
  const policyOf = async () => (await fetch(stack.apiUrl)).headers.get("Content-Security-Policy");
  const policy = await policyOf();
  expect(policy).toMatch(
    /^default-src 'none'; script-src 'sha256-[^ ]+'; style-src 'nonce-[^ ]+'; connect-src 'self';/,
  );
  expect(await policyOf(), "the next nonce").not.toBe(policy);
});

test("a sample is solved and drawn, and the slider replays its calls", async () => {
  const { page, press, shows, numbers } = await open();
  await press("patterns");
  await shows("#calls-label", "Call 4 of 5: number 25 · BINGO!");
  await shows("#format", "patterns (detected)");
  expect(await numbers("#card .won")).toEqual(["21", "22", "FREE", "24", "25"]);
  await page.fill("#calls", "2");
  expect(await numbers("#card .marked")).toEqual(["21", "22", "FREE"]);
  expect(await numbers("#card .won")).toEqual([]);
  await press("Next case");
  await shows("#why", "No pattern is complete");
  await page.selectOption("#format", "players");
  await shows("#status", "looks like patterns");
});

test("a picked file keeps its bytes, and the output is copied and downloaded exactly", async () => {
  const { press, shows, pick, saved, clipboard } = await open();
  const output = example("players.out").replace("lettri", "Zoë");
  await pick("input", "week1.in", utf16(example("players.in").replace("lettri", "Zoë").replaceAll("\n", "\r\n")));
  await shows("#status", "3 cases of players");
  expect(await saved("Download")).toMatchObject({ name: "week1.out", text: output });
  await press("Copy");
  await shows("#copied", "Copied");
  expect(await clipboard()).toBe(output);
});

test("a dropped file and pasted text are solved at once", async () => {
  const { press, shows, drop, paste } = await open();
  await drop("#input", { "a.in": example("traditional.in") });
  await shows("#status", "1 case of traditional");
  await press("Clear");
  await paste("input", example("players.in"));
  await shows("#status", "3 cases of players");
});

test("a wrong output gets its verdict, its mistake, and both cards", async () => {
  const { press, shows, check, numbers, saved, pick } = await open();
  await press("patterns");
  await shows("#status", "Solved");
  await check(example("patterns.out"));
  await shows("#verdict", "Accepted");
  await pick("yours", "mine.out", example("patterns.out").slice(0, -1));
  await shows("#diagnosis", "no-blank-line-after-last-case");

  const [hard] = hardTests("patterns");
  expect(await saved("Get the hard test file")).toMatchObject({ name: "patterns-hard.in", text: hard });
  await shows("#card-heading", "Case 1");
  await check(CONTESTANTS.patterns(hard, "no-corners"));
  await shows("#diagnosis", "no-corners");
  expect(await numbers("#diagnosis .side:first-child .won")).toHaveLength(4);
  expect(await numbers("#diagnosis .side:last-child .won")).toEqual([]);
});

test("too large a file, a 429 and a lost connection each say so, and keep what was typed", async () => {
  const { page, shows, fill, press, pick, textIn } = await open();
  const typed = example("players.in");
  await page.route("**/solve*", (route) => route.fulfill({ status: 429, json: { message: "Too Many Requests" } }), {
    times: 1,
  });
  await fill("input", typed);
  await shows("#status", "Too many requests");
  await page.context().setOffline(true);
  await press("Solve");
  await shows("#status", "No connection");
  await page.context().setOffline(false);
  await pick("input", "huge.in", Buffer.alloc(3 * 2 ** 20 + 1, " "));
  await shows("#status", "3 MiB");
  expect(await textIn("input")).toBe(typed);
  await press("Solve");
  await shows("#status", "Solved");
});

test("a file of 10,000 cases puts only a little into the page, and any case or error can be reached", async () => {
  const { page, shows, pick, saved, selection } = await open();
  const input = `10000\n${example("traditional.in").slice(2).repeat(10_000)}`;
  await pick("input", "many.in", input);
  await shows("#case-count", "of 10,000");
  await page.fill("#case", "9999");
  await page.press("#case", "Enter");
  await shows("#card-heading", "Game 9999");
  expect(await page.locator("*").count()).toBeLessThan(1000);
  expect((await saved("Download")).text === example("traditional.out").repeat(10_000)).toBe(true);
  await pick("input", "many.in", withLine(input, 100_011, "10 17 oops 49 64"));
  await shows("#status", "Line 100011");
  await page.locator("#status button").click();
  await expect.poll(selection, PATIENT).toBe("oops");
});

test("names and file contents stay text", async () => {
  const { page, shows, solve, check } = await open();
  const name = "<img src=x onerror=alert(1)><b>x</b>";
  await solve(withLine(example("players.in"), 2, name));
  await shows("#card-heading", name);
  await check("0\n");
  await shows("#diagnosis", name);
  expect(await page.locator("main img, main b").count()).toBe(0);
});

test("it works by keyboard alone", async () => {
  const { page, shows } = await open();
  async function tabTo(id) {
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press("Tab");
      if ((await page.evaluate(() => document.activeElement.closest("[id]").id)) === id) return;
    }
    throw new Error(`Tab never reaches #${id}`);
  }
  await tabTo("format");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows("#card-heading", "Game 1");
  await tabTo("input-file");
  await tabTo("calls");
  await page.keyboard.press("ArrowLeft");
  await shows("#calls-label", "Call 13 of 75");
  await tabTo("yours");
  await page.keyboard.type("BINGO after 13 numbers announced\n");
  await page.keyboard.press("Control+Enter");
  await shows("#diagnosis", "count-one-too-low");
});

test.each([
  ["light", 1200],
  ["dark", 1200],
  ["light", 320],
  ["dark", 360],
])("in %s at %i pixels, no state has an accessibility fault or scrolls sideways", async (colorScheme, width) => {
  const { page, press, shows, solve, check, pick } = await open({ colorScheme, viewport: { width, height: 900 } });
  async function inspect(state) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => `${state}: ${id} ${nodes.map(({ target }) => target)}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    const folder = process.env.SCREENSHOTS;
    if (folder)
      await page.screenshot({
        path: join(folder, `${state}-${colorScheme}-${width}.png`),
        fullPage: true,
        caret: "initial",
      });
  }

  await inspect("empty");
  await press("traditional");
  await shows("#why", "column 1");
  await inspect("solved");
  await page.selectOption("#format", "players");
  await press("Get the hard test file");
  await shows("#hard-status", "It is now the input");
  await check(CONTESTANTS.players(hardTests("players")[0]));
  await shows("#verdict", "No verdict yet");
  await inspect("hard");
  await press("Clear");
  await solve(withLine(example("players.in"), 2, "Zoë Example"));
  await shows("#warnings", "lowercase");
  await check(example("players.out").replace("babylasagna", "Zoë  Example"));
  await shows("#verdict", "Presentation error");
  await inspect("warning");
  const ties = readFileSync(inProject("tests/solve/inputs/patterns-both-diagonals.in"), "utf8");
  await solve(ties);
  await shows("#rulings", "main diagonal");
  await check(CONTESTANTS.patterns(ties, "no-anti-diagonal"));
  await shows("#verdict", "Cannot tell");
  await inspect("undecided");
  await press("Count them");
  await shows("#diagnosis", "no-anti-diagonal");
  await inspect("wrong");
  await solve(withLine(example("traditional.in"), 4, "14 25 52"));
  await shows("#status", "row 3 has 3 numbers");
  await inspect("error");
  await pick("set", "set.zip", await zip({ "ties.in": ties, "sample.in": example("patterns.in") }));
  const work = {
    "Zoë/ties.out": CONTESTANTS.patterns(ties, "no-anti-diagonal"),
    "al/sample.out": example("patterns.out"),
    "al/a.c": "",
  };
  await page.getByLabel("Count the cases").check();
  await pick("class", "class.zip", await zip(work));
  await press("Zoë");
  await shows(".student", "no-anti-diagonal");
  await inspect("class");
});
