import { unescape as percentDecode } from "node:querystring";
import { type FormatName, findFormat } from "../problems/formats.js";

export const INPUT = "input/";
export const OUTPUT = "output/";

const MAX_KEY_BYTES = 1024;

/** The console makes a folder as an empty object whose key ends in a slash. */
export const isInputKey = (key: string): boolean => key.startsWith(INPUT) && !key.endsWith("/");

/** `.in` becomes `.out` and any other name gains `.ans`, so no two inputs share an output. */
export function outputKeyOf(inputKey: string): string {
  const name = inputKey.slice(INPUT.length);
  return OUTPUT + (name.endsWith(".in") ? `${name.slice(0, -3)}.out` : `${name}.ans`);
}

/** Where the answers to a zip go. No other input's output ends in .zip. */
export const zipKeyOf = (inputKey: string): string => OUTPUT + inputKey.slice(INPUT.length);

export const reportKeyOf = (inputKey: string): string => `${OUTPUT}${inputKey.slice(INPUT.length)}.report.json`;

export const hasRoomForReport = (inputKey: string): boolean =>
  Buffer.byteLength(reportKeyOf(inputKey)) <= MAX_KEY_BYTES;

/** The format that an input's first folder names, if it names one. */
export function formatOfKey(inputKey: string): FormatName | undefined {
  const [, folder, ...rest] = inputKey.split("/");
  return rest.length > 0 ? findFormat(folder)?.name : undefined;
}

/** Why a key that a caller chose cannot be used, if it cannot. */
export function keyFault(inputKey: string): string | undefined {
  if (!hasRoomForReport(inputKey)) return `the name leaves no room for its report in a key of ${MAX_KEY_BYTES} bytes`;
  // Bytes that are not UTF-8 all decode to this one character, so two names would share a key.
  if (inputKey.includes("\ufffd")) return "the name is not UTF-8";
  // HTTP clients and proxies fold such parts away, which would move the key.
  if (inputKey.split("/").some((part) => /^\.{0,2}$/.test(part)))
    return 'no part of the name may be empty, "." or ".."';
  return undefined;
}

// S3 form-encodes keys in events, so a plus is a space.
export const decodeEventKey = (key: string): string => percentDecode(key.replaceAll("+", " "));
