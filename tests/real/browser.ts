// The page in real Chromium, on a local stack. A file that imports this gets both.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startStack } from "../../infra/local/stack.js";
import { tool } from "./tools.js";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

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
    if (!/^(blob:|data:|\/($|formats|solve|explain|check|mark|openapi|tests\/))/.test(path)) faults.push(path);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(stack.apiUrl);
  await page.getByRole("button", { name: "players" }).waitFor();

  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  return {
    page,
    press,
    shows: (selector, text) =>
      expect.poll(() => page.locator(selector).innerText(), { timeout: 30_000 }).toContain(text),
    async paste(selector, text) {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.press(selector, "Control+V");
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
    isInView: (selector) =>
      page
        .locator(selector)
        .evaluate(
          (node) => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().bottom <= innerHeight + 1,
        ),
    solve: (text) => page.fill("#input", text).then(() => press("Solve")),
    check: (text) => page.fill("#yours", text).then(() => press("Check")),
    pick: (id, name, buffer) =>
      page.setInputFiles(`#${id}-file`, { name, mimeType: "text/plain", buffer: Buffer.from(buffer) }),
    selection: () => page.evaluate(() => [document.activeElement.id, document.getSelection().toString()]),
    numbers: async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.split(",")[0]),
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
      return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
    },
  };
}
