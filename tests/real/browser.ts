// The page in real Chromium, on a local stack. A file that imports this gets both.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startStack } from "../../infra/local/stack.js";
import { tool } from "./tools.js";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

/** For `expect.poll`, as a busy machine must not fail a test. */
export const PATIENT = { timeout: 30_000 };

export let stack;
let browser;
beforeAll(async () => {
  stack = await startStack();
  browser = await chromium.launch({ executablePath: tool("chromium"), args: [...QUIET, ONLY_LOOPBACK] });
});
afterAll(() => Promise.all([browser?.close(), stack.close()]));

/** Any script error, policy violation or request beyond the public routes fails the test. */
export async function open(options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1200, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => {
    const path = request.url().replace(stack.apiUrl, "");
    if (!/^(blob:|data:|\/($|solve|explain|check|mark|openapi|tests\/))/.test(path)) faults.push(path);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(stack.apiUrl);
  await page.getByRole("button", { name: "players" }).waitFor();

  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const box = (id) => page.locator(`#${id} .cm-content`);
  async function fill(id, text) {
    await box(id).press("Control+A");
    await (text ? page.keyboard.insertText(text) : page.keyboard.press("Delete"));
  }
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  return {
    page,
    press,
    box,
    fill,
    clipboard,
    /** The lines that a box draws, which for a short text are all of them. */
    textIn: (id) =>
      box(id).evaluate((node) =>
        node.querySelector(".cm-placeholder") ? "" : [...node.children].map((line) => line.textContent).join("\n"),
      ),
    shows: (selector, text) => expect.poll(() => page.locator(selector).innerText(), PATIENT).toContain(text),
    async paste(id, text) {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await box(id).press("Control+V");
    },
    drop: async (selector, files) =>
      page.dispatchEvent(selector, "drop", {
        dataTransfer: await page.evaluateHandle(
          (all) => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
          },
          Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
        ),
      }),
    /** All of it is on the screen, and nothing covers its middle. */
    isInView: (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((node) => {
          const { top, bottom, left, right } = node.getBoundingClientRect();
          const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          return top >= -1 && bottom <= innerHeight + 1 && node.contains(uppermost);
        }),
    solve: (text) => fill("input", text).then(() => press("Solve")),
    check: (text) => fill("yours", text).then(() => press("Check")),
    pick: (id, name, buffer) =>
      page.setInputFiles(`#${id}-file`, { name, mimeType: "text/plain", buffer: Buffer.from(buffer) }),
    selection: () => page.evaluate(() => document.getSelection().toString()),
    numbers: async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.split(",")[0]),
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
      const bytes = readFileSync(await download.path());
      return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
    },
  };
}
