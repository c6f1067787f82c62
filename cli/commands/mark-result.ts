// Where both forms of `mark` put their result, and their summary.
import { escapeControls } from "../../lib/input/text.js";
import { BYTE_ORDER_MARK } from "../../lib/report/csv.js";
import type { Flags } from "../options.js";
import { protectRead } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { isTerminal, jsonText, print, printError, STDOUT, safeLines } from "../terminal.js";

/** Standard output stays pure CSV or JSON. */
export const tell = (lines: string[]): void => printError(lines.map((line) => `${escapeControls(line)}\n`).join(""));

export const counted = (count: number, text: string): string => `${String(count).padStart(5)}  ${text}`;

export const resultText = (result: object, csv: string, { json, bom }: Flags): string =>
  json ? jsonText(result) : (bom ? BYTE_ORDER_MARK : "") + csv;

/** Throws at once if the file cannot be written, or is read. With no path, or "-", it writes to standard output. */
export function writerFor(
  path: string | undefined,
  read: readonly (string | undefined)[],
): (content: string | Uint8Array) => Promise<void> {
  if (path === undefined || path === "-")
    return async (content) => print(isTerminal(STDOUT) ? safeLines(`${content}`) : `${content}`);
  protectRead(path, read);
  const file = new PendingFile(path);
  return (content) => {
    file.write(Buffer.from(content));
    return file.commit();
  };
}
