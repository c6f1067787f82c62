import { UsageError } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import type { Format } from "./format.js";
import { patterns } from "./patterns/format.js";
import { players } from "./players/format.js";
import { traditional } from "./traditional/format.js";

/** In the order in which detection asks them. */
export const FORMATS = [traditional, patterns, players] as const;

export type FormatName = (typeof FORMATS)[number]["name"];

export const FORMAT_NAMES = FORMATS.map(({ name }) => name).join(", ");

/** Looks up a name or alias, in any letter case. */
export function findFormat(name: string): Format<FormatName> | undefined {
  return FORMATS.find((format) => [format.name, ...format.aliases].includes(name.toLowerCase()));
}

export function formatNamed(name: string): Format<FormatName> {
  const format = findFormat(name);
  if (!format) throw new UsageError(`there is no format ${quote(name)}; the formats are ${FORMAT_NAMES}`);
  return format;
}

/**
 * The formats as plain data, each with its statement's sample input.
 *
 * @example
 * formats.map(({ name }) => name); // ["traditional", "patterns", "players"]
 */
export const formats: readonly Pick<Format<FormatName>, "name" | "aliases" | "title" | "sample">[] = FORMATS.map(
  ({ name, aliases, title, sample }) => ({ name, aliases: [...aliases], title, sample }),
);
