import { type FormatName, formatNamed } from "../formats/list.js";
import type { Judged } from "./judged.js";
import { patterns } from "./patterns/judged.js";
import { players } from "./players/judged.js";
import type { Mistake } from "./rules.js";
import { traditional } from "./traditional/judged.js";

export const JUDGED: Record<FormatName, Judged> = { traditional, patterns, players };

/** The catalogue of a format's known mistakes. */
export const knownMistakes = (format: string): Pick<Mistake, "id" | "advice">[] =>
  JUDGED[formatNamed(format).name].mistakes.map(({ id, advice }) => ({ id, advice }));
