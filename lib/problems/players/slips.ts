import { blankBefore, countEdits, type Edit, edit, type Site } from "../../input/edits.js";
import type { Reader } from "../../input/reader.js";
import { isName } from "../../input/words.js";

export function* edits(input: Reader, site: Site): Generator<Edit> {
  yield* countEdits(input, site, "players");
  for (const at of site.cases) {
    const [player, blank] = [`player ${input.caseAt(at)}`, blankBefore(input, at)];
    yield edit([at, at, `${blank}name`], "missing-name", `${player} has no name; it belongs above this board`);
    const row = at + input.lineLength(at) - 5;
    const shared = `${player}: the name shares its line with part of the board; give it a line of its own`;
    if (row > at && isName(input, at))
      yield edit([at, row + 1, `${blank}name\n${input.text(row)}`], "row-length", shared);
  }
}
