// Node's --enable-source-maps adds a quarter to the work of a cold start, so a map is read only after a failure.
import { existsSync, readFileSync } from "node:fs";
import { SourceMap } from "node:module";

const maps = new Map<string, SourceMap>();

/** A stack trace, with each place in our bundle given as its place in the source. */
export const inSource = (trace: string): string =>
  trace.replace(/file:\S+\/([\w-]+\.mjs):(\d+):(\d+)/g, (place, name, line, column) => {
    const url = new URL(`${name}.map`, import.meta.url);
    if (!place.startsWith(new URL(name, url).href) || !existsSync(url)) return place;
    const map = maps.get(name) ?? new SourceMap(JSON.parse(readFileSync(url, "utf8")));
    maps.set(name, map);
    const origin = map.findOrigin(Number(line), Number(column));
    if (!("fileName" in origin)) return place;
    return `${origin.fileName.replaceAll("../", "")}:${origin.lineNumber}:${origin.columnNumber}`;
  });
