// Turns the bytes of a name in a zip into a path.
import { isUtf8 } from "node:buffer";
import { getFileNameLowLevel, type Entry as Listed } from "yauzl";
import { quote } from "../input/text.js";
import { isHidden, type NameDecoder } from "./names.js";
import type { Entry } from "./set.js";

const MAX_NAME = { bytes: 1024, depth: 32 };
/** So much is kept of a name that is past a limit. */
const SHOWN_CHARACTERS = 200;
const UTF8_FLAG = 0x800;

export function nameOf(listed: Listed, decodeName?: NameDecoder): Pick<Entry, "name" | "barred" | "garbled"> {
  const { text, ...facts } = decoded(listed, decodeName);
  // PowerShell parts folders with backslashes.
  const name = text.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  const excess = excessOf(name, listed);
  if (excess) return { ...facts, name: shortened(name), barred: excess };
  return { ...facts, name, barred: leadsOutside(name) ? "its name leads outside the folder" : undefined };
}

function decoded({ fileNameRaw, extraFields }: Listed, decodeName?: NameDecoder): { text: string; garbled?: true } {
  // macOS and Info-ZIP write UTF-8 without saying so, and some programs add a UTF-8 name to one in a code page.
  const utf8 = getFileNameLowLevel(UTF8_FLAG, fileNameRaw, extraFields, true);
  if (isUtf8(fileNameRaw) || !utf8.includes("\ufffd")) return { text: utf8 };

  const text = decodeName?.(fileNameRaw);
  if (text !== undefined && !text.includes("\ufffd")) return { text };

  // In Shift-JIS and Big5 a letter's second byte can be that of a backslash. It becomes a sign that CP437 lacks, so
  // the name is not split there, and still differs from every other.
  const cp437 = getFileNameLowLevel(0, fileNameRaw, [], true);
  return { text: cp437.replace(/(?<=\P{ASCII})\\/gu, "＼"), garbled: true };
}

function excessOf(name: string, { fileNameRaw }: Listed): string | undefined {
  // The UTF-8 name of an extra field may be the longer one.
  if (Math.max(fileNameRaw.length, name.length) > MAX_NAME.bytes)
    return `its name has more than ${MAX_NAME.bytes} bytes, the limit`;
  if (name.split("/").length > MAX_NAME.depth) return `its path has more than ${MAX_NAME.depth} parts, the limit`;
  return undefined;
}

/** The name of a folder keeps its last slash. */
const shortened = (name: string): string =>
  `${name.slice(0, SHOWN_CHARACTERS).split("/", MAX_NAME.depth).join("/")}…${name.endsWith("/") ? "/" : ""}`;

const leadsOutside = (name: string): boolean =>
  /^[a-z]:/i.test(name) || name.includes("\0") || name.split("/").some((part) => /^[. ]*$/.test(part));

/** The warning, if any name had to be read as CP437. `advice` tells this way in's user how to give the encoding. */
export function garbledNames(entries: readonly Entry[], advice: string): string[] {
  const example = entries.find(({ garbled, name }) => garbled && !isHidden(name));
  return example ? [`some names are not UTF-8, and may be misspelt, such as ${quote(example.name, 60)}${advice}`] : [];
}
