import { fstatSync, readSync } from "node:fs";
import type { ZipBytes } from "./zip.js";

/** A zip in a file that is open. */
export const inFile = (descriptor: number): ZipBytes => ({
  size: fstatSync(descriptor).size,
  read(position, length) {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
  },
});
