// What the page must never leave stale, misstate or hide.
import { describe, expect, test } from "vitest";
import { example, folderWith } from "../support/files.js";
import { zip } from "../support/zips.js";
import { open, PATIENT } from "./browser.js";

const [traditional, players] = [example("traditional.in"), example("players.in")];
const thousand = `1000\n${traditional.slice(2).repeat(1000)}`;

describe("nothing stale or false", () => {
  test.each([
    [{ status: 403, json: { message: "Forbidden" } }, "PublicApi"],
    [{ status: 413, json: { message: "Request Entity Too Large" } }, "bingo-judge solve INPUT"],
    [{ status: 413, json: { detail: "the answer is larger than 6 MiB" } }, "The answer is larger than 6 MiB"],
    [{ status: 500, json: { detail: "the request failed on our side" } }, "The request failed on our side"],
    [{ status: 429, json: { message: "Too Many Requests" } }, "Too many requests"],
    [{ status: 503, json: { message: "Service Unavailable" } }, "unavailable"],
    [{ status: 200, body: "<html>Sign in</html>" }, "Unexpected reply"],
  ])("the reply %j is put in words, which go when a retry works", async (reply, words) => {
    const { page, press, shows, fill } = await open();
    await page.route("**/solve*", (route) => route.fulfill(reply), { times: 1 });
    await fill("input", players);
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

  test("No connection goes once a card has loaded after all", async () => {
    const { page, shows, solve } = await open();
    await solve(example("patterns.in").repeat(50));
    await shows("#card-heading", "Case 1");
    await page.route("**/explain*", (route) => route.abort(), { times: 1 });
    for (const expected of [1, 0]) {
      await page.fill("#case", "77");
      await page.press("#case", "Enter");
      await expect.poll(() => page.getByText("No connection").count(), PATIENT).toBe(expected);
    }
  });

  test("two files or a folder are refused, and the earlier answer goes", async () => {
    const { page, shows, solve, drop, textIn } = await open();
    await solve(players);
    await shows("#status", "Solved");
    await drop("#input", { "a.in": players, "b.in": players });
    await shows("#status", "One file at a time");
    expect(await textIn("output")).toBe("");
    expect(await textIn("input")).toBe(players);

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
    expect((await saved("Download")).name).toBe("traditional.out");
    await page.selectOption("#format", "players");
    await press("Clear");
    expect(await page.inputValue("#format")).toBe("");
  });

  test("an error under Your output names its box, and a list of warnings says that it is cut", async () => {
    const { shows, solve, check, fill } = await open();
    await fill("input", "1 2 x 4 5");
    await check("");
    await shows("#verdict", "Input file, line 1");
    await solve(thousand.replaceAll("\n10 17", "\n16 17"));
    await shows("#status", "the first 100 are listed");
  });

  test("an error does not stay above a later success", async () => {
    const { page, press, shows, pick } = await open();
    await press("Download the tests");
    await shows("#class-saved", "Which problem?");
    await pick("set", "1.in", players);
    await pick("class", "class.zip", await zip({ "al/1.out": example("players.out") }));
    await shows("#class-status", "Marked.");
    expect(await page.innerText("#class-saved")).toBe("");

    await page.route("**/solve*", (route) => route.abort(), { times: 1 });
    await press("players");
    await shows("#status", "No connection");
    await pick("yours", "mine.out", example("players.out"));
    await shows("#verdict", "Accepted");
    expect(await page.innerText("#status")).toBe("");
  });

  test("a contestant whose output is too large is sent to check", async () => {
    const { shows, pick } = await open();
    await pick("yours", "long.out", Buffer.alloc(3 * 2 ** 20 + 1, "0"));
    await shows("#verdict", "bingo-judge check INPUT OUTPUT");
  });

  test("a slow hard file does not overwrite what came meanwhile", async () => {
    const { page, press, shows, fill, textIn } = await open();
    await page.route("**/tests/*", (route) => fill("input", "newer").then(() => route.continue()));
    await page.selectOption("#format", "patterns");
    await press("Get the hard test file");
    await shows("#hard-status", "left as they are");
    expect(await textIn("input")).toBe("newer");
  });

  test("a double click on the hard file saves it once, with no warning", async () => {
    const { page, shows } = await open();
    const downloads = [];
    page.on("download", (download) => downloads.push(download.suggestedFilename()));
    await page.selectOption("#format", "patterns");
    await page.dblclick("#hard");
    await shows("#hard-status", "It is now the input");
    await page.waitForLoadState("networkidle");
    expect(downloads).toEqual(["patterns-hard.in"]);
  });
});

describe.each([320, 390, 1280])("at %i pixels", (width) => {
  const options = { viewport: { width, height: 640 } };

  test("replies are in view, and no button moves", async () => {
    const { page, press, shows, isInView } = await open(options);
    const placeOf = (id) => page.locator(id).evaluate((node) => [node.offsetLeft, node.offsetTop]);
    await press("Get the hard test file");
    await shows("#hard-status", "Which problem?");
    expect(await isInView("#hard-status")).toBe(true);
    const before = await placeOf("#solve");
    await press("traditional");
    await shows("#why", "column 1");
    expect(await placeOf("#solve")).toEqual(before);
    expect((await placeOf("#output"))[1] - before[1]).toBeLessThan(350);
  });

  test("the card's arrows stay where they are, however long its heading", async () => {
    const { page, press, shows, solve } = await open(options);
    await solve(players.replace("nataliebalmix", "averylongname".repeat(5)));
    await shows("#card-heading", "babylasagna");
    await page.locator("#next").scrollIntoViewIfNeeded();
    const before = await page.locator("#next").boundingBox();
    await press("Next case");
    await shows("#card-heading", "averylongname");
    expect(await page.locator("#next").boundingBox()).toEqual(before);
  });

  test("Solve shows its result, and a one-line answer whole", async () => {
    const { page, press, shows, isInView } = await open(options);
    await press("traditional");
    await shows("#why", "column 1");
    expect(await isInView(width < 800 ? "#output" : "#card")).toBe(true);
    expect(await page.locator("#output .cm-scroller").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });

  test("the instruction for the hard file is in view once the file is solved", async () => {
    const { page, press, shows, isInView } = await open(options);
    await page.selectOption("#format", "patterns");
    await press("Get the hard test file");
    await shows("#card-heading", "Case 1");
    await shows("#hard-status", "It is now the input");
    expect(await isInView("#hard-status")).toBe(true);
  });

  test("the verdict and its cause are in view, with both answers whole and the difference marked", async () => {
    const { page, press, shows, check, isInView } = await open(options);
    await press("traditional");
    await shows("#status", "Solved");
    await check("BINGO after 13 numbers announced\n");
    await shows("#diagnosis", "count-one-too-low");
    expect(await isInView("#verdict"), "the verdict is in view").toBe(true);
    expect(await isInView("#diagnosis .message"), "the cause is in view").toBe(true);
    expect(await page.locator(".side mark").allTextContents()).toEqual(["4", "3"]);
    expect(
      await page.locator(".side pre").evaluateAll((all) => all.map((pre) => pre.scrollWidth <= pre.clientWidth)),
    ).toEqual([true, true]);
  });
});
