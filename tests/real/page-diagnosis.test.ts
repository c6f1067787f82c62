// How the page shows a diagnosis.
import { describe, expect, test } from "vitest";
import { notInTime } from "../../lib/diagnosis/diagnose.js";
import { check as checked, hardTests } from "../../lib/index.js";
import { CONTESTANTS } from "../support/contestants.js";
import { example } from "../support/files.js";
import { LINE_SHAPES, modelCases, modelOutput } from "../support/model.js";
import { open } from "./browser.js";

const players = example("players.in");

/** The output of a `traditional` program whose column 4 ends in cell 5,3. */
function withTypo(input) {
  const [kind, cells] = LINE_SHAPES[8];
  return modelOutput.traditional(modelCases("traditional", input), LINE_SHAPES.with(8, [kind, cells.with(4, [4, 2])]));
}

test("a line that the program lacks, and the one that it has instead, are drawn on cards", async () => {
  const { page, shows, solve, check } = await open();
  const [input] = hardTests("traditional");
  await solve(input);
  await check(withTypo(input));
  await shows("#diagnosis", "own-lines");
  expect(await page.locator(".lines .lost").allTextContents()).toEqual(["1,4", "2,4", "3,4", "4,4", "5,4"]);
  expect(await page.locator(".lines .won").allTextContents()).toEqual(["1,4", "2,4", "3,4", "4,4", "5,3"]);
  expect(await page.innerText(".lines tr:last-child td:nth-child(3) .won")).toBe("5,3");
  expect(await page.locator(".side:last-child .won").count(), "its line on the wrong case's card").toBe(5);
});

test("a cause that a sample cannot prove may be, until the hard file that is offered proves it", async () => {
  const { page, press, shows, check, saved } = await open();
  await press("traditional");
  await check("BINGO after 13 numbers announced\n");
  await shows("#diagnosis", "may be");
  const { text: hard } = await saved("Get it");
  await shows("#hard-status", "Saved traditional-hard.in");
  await check(CONTESTANTS.traditional(hard, "count-one-too-low"));
  await shows("#diagnosis", "count-one-too-low");
  expect(await page.innerText("#diagnosis .reason")).not.toContain("may be");
});

test("a card is drawn only for what an output claims", async () => {
  const { page, press, shows, solve, check } = await open();
  const cards = () => page.locator("#diagnosis .card").count();
  await press("traditional");
  await check(`Case 1: ${example("traditional.out")}`);
  await shows("#diagnosis", "extra-text");
  expect(await cards()).toBe(0);
  await check("Case 1: BINGO after 20 numbers announced\n");
  await shows("#diagnosis", "First wrong answer");
  expect(await cards()).toBe(2);
  // Call 20 completes no line, so the card has its marks and no win.
  expect(await page.locator(".side:last-child .marked").count()).toBe(8);
  expect(await page.locator(".side:last-child .won").count()).toBe(0);
  await press("players");
  await check("babylasagna\nnataliebalmix\nlettri\n");
  await shows("#diagnosis", "count-not-printed");
  expect(await cards()).toBe(0);

  await solve(players.replace(/6\n10.*\n$/, "10\n10 11 12 13 14 15 16 17 18 19\n"));
  await shows("#why", "also complete row 2");
});

test("a departure costs nothing until it is counted, and comes after a real fault", async () => {
  const { page, press, shows, solve, check } = await open();
  const [hard] = hardTests("patterns");
  await solve(hard);
  await check(CONTESTANTS.patterns(hard, "repeated-call-subtracted-twice"));
  await shows("#verdict .good", "Accepted");
  await shows("#verdict", "Our ruling repeated-call");
  await press("Count them");
  await shows("#verdict", "Wrong answer");
  await shows("#diagnosis", "our ruling repeated-call");
  expect(await page.innerText("main")).not.toContain("costs nothing");

  await check(CONTESTANTS.patterns(hard, "repeated-call-subtracted-twice no-corners"));
  await shows("#diagnosis", "costs nothing");
  expect(await page.innerText("#diagnosis")).toMatch(/no-corners.*First wrong answer.*leaves open/s);
});

test("an output that stops on an open case is neither passed nor failed", async () => {
  const { page, shows, solve, check } = await open();
  const twice = example("patterns.in").replace("21 22", "21 21");
  await solve(example("patterns.in") + twice);
  await check(example("patterns.out"));
  await shows("#verdict .warn", "Cannot tell. The output stops at case");
  expect(await page.isVisible("#diagnosis")).toBe(false);
});

test("a diagnosis that ran out of time still has its verdict and its wrong case", async () => {
  const { page, press, shows, check } = await open();
  await page.route("**/check*", async (route) => {
    const input = example("traditional.in");
    await route.fulfill({ json: { ...checked(input, "BINGO after 13 numbers announced\n"), ...notInTime() } });
  });
  await press("traditional");
  await check("BINGO after 13 numbers announced\n");
  await shows("#verdict", "Wrong answer");
  await shows("#diagnosis", "was found in time");
  await shows("#diagnosis", "First wrong answer");
});

describe("the newlines that copying drops", () => {
  test.each([
    ["traditional", example("traditional.out").trimEnd()],
    ["players", example("players.out").trimEnd()],
    ["patterns", example("patterns.out").trimEnd()],
    ["patterns", example("patterns.out").slice(0, -1)],
  ])("are not counted in a pasted output of %s, but are in a file", async (format, output) => {
    const { press, shows, paste, pick } = await open();
    await press(format);
    await paste("yours", output);
    await shows("#verdict", "Accepted");
    await shows("#verdict", "Copying drops");
    await pick("yours", "mine.out", output);
    await shows("#verdict", "Presentation error");
  });

  test("neither hide nor join another cause", async () => {
    const { page, shows, solve, check } = await open();
    const [hard] = hardTests("patterns");
    await solve(hard);
    for (const [cause, output] of [
      ["no-corners", CONTESTANTS.patterns(hard, "no-corners")],
      ["no-blank-lines", CONTESTANTS.patterns(hard).replace(/\n+/g, "\n")],
    ]) {
      await check(output.trimEnd());
      await shows("#diagnosis", cause);
      expect(await page.locator(".reason p strong").allTextContents()).toEqual([`${cause}: `]);
    }
  });
});

describe("the hard files of players", () => {
  const hard = hardTests("players");
  const right = hard.map((input) => CONTESTANTS.players(input));

  async function pastFileOne() {
    const opened = await open();
    await opened.page.selectOption("#format", "players");
    expect((await opened.saved("Get the hard test file")).text).toBe(hard[0]);
    await opened.shows("#hard-status", "file 1 of 2");
    await opened.check(right[0]);
    await opened.shows("#verdict", "No verdict yet");
    return opened;
  }

  test("are accepted only together, also across Reload, and a new try needs both again", async () => {
    const { page, shows, saved, check } = await pastFileOne();
    await page.reload();
    expect(await saved("Get file 2")).toMatchObject({ name: "players-hard-2.in", text: hard[1] });
    await shows("#hard-status", "file 2 of 2");
    await check(right[1]);
    await shows("#verdict", "Accepted. All 2 hard files");
    await saved("Get the hard test file");
    await shows("#hard-status", "file 1 of 2");
    await check(right[0]);
    await shows("#verdict", "No verdict yet");
  });

  test("a fault on file 2 is shown there, and the mended program must pass file 1 too", async () => {
    const { page, shows, saved, check } = await pastFileOne();
    await saved("Go on to file 2");
    await shows("#hard-status", "file 2 of 2");
    await check(CONTESTANTS.players(hard[1], "nothing-when-nobody-wins"));
    await shows("#verdict", "Wrong answer");
    await shows("#diagnosis", "When nobody wins, print 0");
    expect(await page.locator("#diagnosis button").count(), "links to another file").toBe(0);
    await check(right[1]);
    await shows("#verdict", "Go on to file 1");
  });

  test("Get it gives the file that is still to be run", async () => {
    const { press, shows, saved, check } = await pastFileOne();
    await press("players");
    await check("1\nbabylasagna\n");
    await shows("#diagnosis", "may be");
    expect((await saved("Get it")).name).toBe("players-hard-2.in");
  });

  test("one that comes from disk is known", async () => {
    const { shows, pick, check } = await open();
    await pick("input", "renamed.txt", hard[1].replaceAll("\n", "\r\n"));
    await check(right[1]);
    await shows("#verdict", "No verdict yet");
  });
});
