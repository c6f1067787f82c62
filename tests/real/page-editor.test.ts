// The page's text boxes lose nothing.
import { describe, expect, test } from "vitest";
import { example, utf16, withLine } from "../support/files.js";
import { zip } from "../support/zips.js";
import { open, PATIENT } from "./browser.js";

const [traditional, players] = [example("traditional.in"), example("players.in")];
/** Over 200,000 characters. */
const thousand = `1000\n${traditional.slice(2).repeat(1000)}`;

describe("one history", () => {
  test("a sample, the hard file and Clear can each be undone", async () => {
    const { press, shows, saved, fill, textIn } = await open();
    await fill("input", "mine");
    await fill("yours", "my output");
    await press("players");
    await shows("#status", "Solved");
    await saved("Get the hard test file");
    await shows("#hard-status", "Saved");
    expect(await textIn("yours")).toBe("");
    for (const name of ["Clear", "Undo", "Undo", "Undo", "Undo in your output"]) await press(name);
    expect(await textIn("input")).toBe("mine");
    expect(await textIn("yours")).toBe("my output");
    await press("Clear your output");
    expect(await textIn("yours")).toBe("");
  });

  test.each(["Clear", "players"])("Ctrl+Z straight after %s brings back the input and its format", async (name) => {
    const { page, press, fill, textIn } = await open();
    await page.selectOption("#format", "patterns");
    await fill("input", "mine");
    await fill("yours", "my output");
    await press(name);
    await page.keyboard.press("Control+z");
    expect(await textIn("input")).toBe("mine");
    expect(await textIn("yours")).toBe("my output");
    expect(await page.inputValue("#format")).toBe("patterns");
    await page.keyboard.press("Control+Shift+Z");
    expect(await textIn("input")).toBe(name === "Clear" ? "" : players);
    expect(await page.inputValue("#format")).toBe("");
  });

  test("Redo brings back what a second Undo, or a double click on it, took away", async () => {
    const { page, press, fill, textIn } = await open();
    await press("traditional");
    await fill("input", "mine");
    await press("players");
    await page.dblclick("#input-undo");
    expect(await textIn("input")).toBe(traditional);
    await press("Redo");
    expect(await textIn("input")).toBe("mine");
  });

  test("Ctrl+Shift+Z and Ctrl+Y redo, and Ctrl+Z undoes that", async () => {
    const { press, box, fill, textIn } = await open();
    await fill("input", "mine");
    await press("players");
    for (const redo of ["Control+Shift+Z", "Control+y"]) {
      await box("input").press("Control+z");
      expect(await textIn("input")).toBe("mine");
      await box("input").press(redo);
      expect(await textIn("input")).toBe(players);
    }
  });

  test("undoing an edit brings back the file's name and its very bytes", async () => {
    const { page, press, shows, pick, box, saved } = await open();
    await pick("input", "week1.in", utf16(players));
    await shows("#status", "Solved");
    await box("input").pressSequentially("xy");
    await press("Undo");
    const sent = [];
    await page.route("**/solve*", (route) => sent.push(route.request().postDataBuffer()) && route.continue());
    await press("Solve");
    await shows("#status", "Solved");
    expect(sent[0].includes(utf16(players)), "the file's bytes are sent").toBe(true);
    expect((await saved("Download")).name).toBe("week1.out");
  });
});

describe("a large text", () => {
  test("Select All and Cut copies all of it", async () => {
    const { shows, pick, box, clipboard, textIn } = await open();
    await pick("input", "many.in", thousand);
    await shows("#status", "1,000 cases");
    await box("output").press("Control+a");
    await box("output").press("Control+c");
    expect((await clipboard()) === example("traditional.out").repeat(1000), "all of the output is copied").toBe(true);
    await box("input").press("Control+a");
    await box("input").press("Control+x");
    expect(await textIn("input")).toBe("");
    expect((await clipboard()) === thousand, "all of the input is cut").toBe(true);
  });

  test("a word can be mended in place, and that undone", async () => {
    const { page, press, shows, paste, saved, box, isInView } = await open();
    await paste("input", withLine(thousand, 6502, "1O 17 39 49 64"));
    await shows("#input .marked-word", "1O");
    expect(await isInView("#input .marked-word"), "the box has scrolled to the error").toBe(true);
    await shows("#input .cm-lineNumbers", "6502");
    await press("Line 6502, column 1");
    await page.keyboard.type("9");
    await press("Solve");
    await shows("#status", "1,000 cases");
    expect((await saved("Download")).text).toBe(example("traditional.out").repeat(1000));
    await box("input").press("Control+z");
    await press("Solve");
    await shows("#status", '"1O"');
  });

  test("pasting over all of it replaces all of it, and can be undone", async () => {
    const { press, shows, paste, box } = await open();
    await paste("input", thousand);
    await box("input").press("Control+a");
    await paste("input", players);
    await shows("#status", "3 cases of players");
    await box("input").press("Control+z");
    await press("Solve");
    await shows("#status", "1,000 cases");
  });

  test("one that a phone's keyboard types at a stroke is taken as a paste", async () => {
    const { shows, fill } = await open();
    await fill("input", thousand);
    await shows("#status", "1,000 cases");
  });

  test("Back brings all of it again, with the format and the output to check", async () => {
    const { page, shows, pick, fill, textIn } = await open();
    await page.selectOption("#format", "traditional");
    await pick("input", "many.in", thousand);
    await fill("yours", "my output");
    await page.getByRole("link", { name: "API" }).click();
    await page.waitForURL(/openapi/);
    await page.goBack();
    await shows("#status", "1,000 cases");
    expect(await page.inputValue("#format")).toBe("traditional");
    expect(await textIn("yours")).toBe("my output");
  });
});

test("Reload asks before it loses a text that is too large to keep, and then says that it is gone", async () => {
  const { page, shows, fill, paste, textIn } = await open();
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await fill("yours", "my output");
  await page.reload();
  expect(asked).toEqual([]);
  await paste("input", traditional.repeat(25_000));
  await shows("#status", "Too large");
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
  await shows("#input-panel", "too large for the browser to keep");
  expect(await textIn("yours")).toBe("my output");
  await fill("input", "next");
  expect(await page.innerText("#input-panel")).not.toContain("Not kept");
});

describe("errors in place", () => {
  test("an error is marked until the text changes, and its link selects the word", async () => {
    const { page, shows, solve, press, selection } = await open();
    await solve(withLine(example("patterns.in"), 13, "11 12 1O 14 15"));
    await shows("#input .bad .marked-word", "1O");
    await press("Line 13, column 7");
    await expect.poll(selection, PATIENT).toBe("1O");
    await page.keyboard.type("13");
    expect(await page.locator(".marked-line").count()).toBe(0);
  });

  test("a warning is marked and linked too, and so is the first line of an output that differs", async () => {
    const { page, shows, solve, check, selection } = await open();
    await solve(withLine(traditional, 4, "14 25 52 60"));
    await shows("#input .warn .marked-word", "60");
    await page.locator("#warnings button").click();
    await expect.poll(selection, PATIENT).toBe("60");
    await solve(players);
    await check(example("players.out").replace("lettri", "letri"));
    await shows("#yours .marked-line", "letri");
  });

  test("an error moves neither the caret nor the focus", async () => {
    const { page, shows, paste, textIn } = await open();
    const cut = traditional.indexOf("1 2 3");
    await paste("input", traditional.slice(0, cut));
    await shows("#status", "Error");
    await paste("input", traditional.slice(cut));
    await page.selectOption("#format", "players");
    await page.press("#solve", "Enter");
    await shows("#status", "Error");
    expect(await textIn("input")).toBe(traditional);
    expect(await page.evaluate(() => document.activeElement.id)).toBe("solve");
  });
});

test("Enter and Backspace add and remove no white space of their own", async () => {
  const { page, box, textIn } = await open();
  await box("yours").pressSequentially("  a \n    ");
  await page.keyboard.press("Backspace");
  expect(await textIn("yours")).toBe("  a \n   ");
});

test("a name that is not UTF-8 is refused, before and after an edit", async () => {
  const { press, shows, pick, box } = await open();
  await pick("input", "old.in", Buffer.from(players.replace("lettri", "Zoë"), "latin1"));
  await shows("#status", "UTF-8");
  await box("input").press("Control+End");
  await box("input").press("Enter");
  await press("Solve");
  await shows("#status", "UTF-8");
});

describe("a dropped file", () => {
  test.each(["h1", "#card", "#output .cm-content", "#input .cm-content", "html"])(
    "on %s replaces the input",
    async (place) => {
      const { shows, drop, fill, textIn } = await open();
      await fill("input", "earlier");
      await drop(place, { "a.txt": players });
      await shows("#status", "3 cases of players");
      expect(await textIn("input")).toBe(players);
    },
  );

  test("outside the panels that take files is an output or a class if its name says so", async () => {
    const { press, shows, drop } = await open();
    await press("players");
    await drop("h1", { "mine.out": example("players.out") });
    await shows("#verdict", "Accepted");
    await drop("h1", { "class.zip": await zip({ "al/1.out": "" }) });
    await shows("#class-status", "class.zip will be marked");
  });

  test("that is not text is refused, and the box keeps its text", async () => {
    const { shows, drop, fill, textIn } = await open();
    await fill("input", "mine");
    await drop("#input", { "task.pdf": "%PDF-1.4" });
    await shows("#status", "task.pdf is a PDF");
    expect(await textIn("input")).toBe("mine");
  });
});
