// All output is written synchronously, so a slow reader holds the command back and nothing piles up in memory.
import { fstatSync, writeSync } from "node:fs";
import { escapeControls, unicodeEscape } from "../lib/input/text.js";

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/**
 * The reader of standard output has gone, as `head` does. A parent process may hand over a socket for a pipe, and that
 * is reset if it is closed with data unread.
 */
export const isBrokenPipe = (error: unknown): boolean => codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET";
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Waits out a descriptor that another program left in non-blocking mode. */
export function whenReady(transfer: () => number): number {
  for (let pause = 0.1; ; pause = Math.min(2 * pause, 20)) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}

/** A report that nobody reads to its end is no failure, and must not change the exit code. */
function say(descriptor: number, text: string): void {
  try {
    writeAll(descriptor, Buffer.from(text));
  } catch (error) {
    if (!isBrokenPipe(error)) throw error;
  }
}

export const print = (text: string): void => say(STDOUT, text);
export const printError = (text: string): void => say(STDERR, text);

/** Lines for standard error, which may hold anybody's text. */
export const tell = (lines: string[]): void => printError(lines.map((line) => `${escapeControls(line)}\n`).join(""));

/** JSON escapes only some control characters; the rest are escaped here, which leaves the value the same. */
export function jsonText(value: unknown): string {
  const json = JSON.stringify(value, (key, item) => (key === "excerpt" ? undefined : item), 2);
  return `${json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, unicodeEscape)}\n`;
}

export const printJson = (value: unknown): void => print(jsonText(value));

/** Node's tty module takes milliseconds to load, so it is asked only about a character device. */
export const isTerminal = (descriptor: number): boolean =>
  fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);

const COLOURS = { bold: "1", red: "1;31", green: "1;32", yellow: "1;33", cyan: "36" };

export function paint(colour: keyof typeof COLOURS, text: string, descriptor = STDOUT): string {
  const plain = process.env.NO_COLOR || process.env.TERM === "dumb" || !isTerminal(descriptor);
  return plain ? text : `\x1b[${COLOURS[colour]}m${text}\x1b[0m`;
}

/** Escapes a user's text but keeps its lines. */
export const safeLines = (text: string): string => text.split("\n").map(escapeControls).join("\n");

/** Writes bytes. Names are printed as written, so on a terminal they could otherwise carry escape sequences. */
export function writerTo(descriptor: number): (bytes: Uint8Array) => void {
  if (!isTerminal(descriptor)) return (bytes) => writeAll(descriptor, bytes);
  const decoder = new TextDecoder();
  return (bytes) => writeAll(descriptor, Buffer.from(safeLines(decoder.decode(bytes, { stream: true }))));
}
