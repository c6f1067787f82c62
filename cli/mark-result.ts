// What both forms of `mark` print alike.
import type { Cause } from "../lib/diagnosis/diagnosis.js";
import { BYTE_ORDER_MARK } from "../lib/report/csv.js";
import type { Flags } from "./options.js";
import { jsonText } from "./terminal.js";

export const resultText = (result: object, csv: string, { json, bom }: Flags): string =>
  json ? jsonText(result) : (bom ? BYTE_ORDER_MARK : "") + csv;

/** How many have each cause that is certain, and how many fail without one. */
export function causeLines(causes: [number, Cause][], unexplained: number): string[] {
  const counted = (count: number, text: string): string => `${String(count).padStart(5)}  ${text}`;
  const lines = causes.map(([count, { id, advice }]) => counted(count, `${id}: ${advice}`));
  return unexplained > 0 ? [...lines, counted(unexplained, "failing, with no certain cause")] : lines;
}
