import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { decodeFile } from "../../lib/input/encoding.js";
import { decode } from "../../lib/input/text.js";
import { example, outcome, utf16, withLine } from "../support/files.js";

const bytes = (text) => Buffer.from(text, "latin1");
const TEXT = "3\r\nbabylasagna\r\nŠime D’Zoë\r\n";
const SAVED = [
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE", utf16(TEXT)],
  ["UTF-16BE", utf16(TEXT).swap16()],
];

describe("a whole file", () => {
  test.each(SAVED)("is read from %s", (_, file) => {
    expect(decodeFile(file)).toBe(TEXT);
  });

  test("has U+FFFD for a byte that cannot be decoded, and keeps the rest", () => {
    expect(decodeFile(Buffer.concat([Buffer.from("zoë "), bytes("\xe6osi\xe6")]))).toBe("zoë \ufffdosi\ufffd");
    expect(decodeFile(utf16("zoë").subarray(0, -1))).toBe("zo\ufffd");
  });

  test("is read in the same way without Node's modules, as on the page", () => {
    const { outputFiles } = buildSync({
      stdin: { contents: 'export { decodeFile } from "./lib/input/encoding.ts"', resolveDir: "." },
      bundle: true,
      globalName: "encoding",
      write: false,
    });
    const inBrowser = runInNewContext(`${outputFiles[0].text}; encoding`, { TextDecoder, TextEncoder, Uint8Array });
    for (const [name, file] of SAVED) expect(inBrowser.decodeFile(new Uint8Array(file)), name).toBe(TEXT);
  });
});

describe("an input", () => {
  const named = (name) => withLine(example("players.in"), 8, name);

  test.each([
    ["Windows-1250", bytes(named("\xe6osi\xe6"))],
    ["code page 852, ending in the byte of a no-break space", bytes(named("mal\xa0"))],
    ["code page 437, beginning with that byte", bytes(named("\xa0lvaro"))],
    ["UTF-16 with half a character", utf16(named("a\ud83d"))],
    ["text that a gateway could not decode", named("\ufffdosi\ufffd")],
  ])("is refused at a name in %s, and told how to save it", (_, file) => {
    const message = expect.stringMatching(/the name is not UTF-8; save the file/);
    expect(outcome(file).error).toMatchObject({ code: "not-text", case: 2, line: 8, message });
  });

  test("is answered though its title and its last words cannot be decoded", () => {
    const { output } = outcome(bytes(`Primjer \xe8etiri\n${example("players.in")}sre\xe6a\n`));
    expect(output).toBe(example("players.out"));
  });

  test.each([
    ["UTF-16LE", Buffer.from(TEXT, "utf16le")],
    ["UTF-16BE", Buffer.from(TEXT, "utf16le").swap16()],
  ])("is refused in %s without a mark", (_, file) => {
    expect(outcome(file).error).toMatchObject({
      code: "not-text",
      message: expect.stringContaining("save it as UTF-8"),
    });
  });
});

test("a message that is cut inside a character keeps the rest of its text", () => {
  expect(decode(Buffer.from("Ошибка").subarray(1))).toBe("\ufffdшибка");
});
