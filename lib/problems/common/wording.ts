// Tells the answers in an output from the text around them.
import { plural, quote, squeeze } from "../../input/text.js";
import type { Finding } from "./interpretation.js";

/** One line's worth of answer that an output holds, however it is worded. */
export interface Claim {
  /** The line as the statement would word it. */
  text: string;
  /** Where the output says it. */
  start: number;
  end: number;
}

/** No output with more claims than this has anything to add, and each takes memory. */
export const mostClaims = (cases: number): number => 10_000 + 100 * cases;

/** The claims at the matches of a pattern. */
export function claimsAt<Found extends { text: string }>(
  output: string,
  pattern: RegExp,
  cases: number,
  claimOf: (match: RegExpExecArray) => Found,
): (Found & Claim)[] {
  const claims: (Found & Claim)[] = [];
  for (const match of output.matchAll(pattern)) {
    const claim = claimOf(match) as Found & Claim;
    claim.start = match.index;
    claim.end = match.index + match[0].length;
    if (claims.push(claim) === mostClaims(cases)) break;
  }
  return claims;
}

export function lineAt(output: string, offset: number): number {
  let line = 1;
  for (let at = output.indexOf("\n"); at >= 0 && at < offset; at = output.indexOf("\n", at + 1)) line++;
  return line;
}

/** Each line that is not empty, and where it starts. */
export function* linesOf(output: string): Generator<[string, number]> {
  for (let start = 0, end = 0; start < output.length; start = end + 1) {
    end = output.indexOf("\n", start);
    if (end < 0) end = output.length;
    if (end > start) yield [output.slice(start, end), start];
  }
}

type Flaw = "stray" | "labelled" | "misworded";

/** What is wrong with the text of a line that makes these claims, white space aside. */
function flawsOf(line: string, claims: readonly Claim[]): Flaw[] {
  if (claims.length === 0) return line.trim() === "" ? [] : ["stray"];
  const written = squeeze(line);
  let [rest, at] = ["", 0];
  for (const { text } of claims) {
    const right = squeeze(text);
    const found = written.indexOf(right, at);
    if (found < 0)
      return /^\W{0,3}(case|game|test|card)\W{0,3}\d/i.test(line) ? ["labelled", "misworded"] : ["misworded"];
    rest += written.slice(at, found);
    at = found + right.length;
  }
  rest += written.slice(at);
  return rest === "" ? [] : /[\p{L}\p{N}]/u.test(rest) ? ["labelled"] : ["misworded"];
}

/** The findings `extra-text` and `wrong-text`. */
export function wordingFindings(output: string, claims: readonly Claim[], cases: number): Finding[] {
  const flawed: Partial<Record<Flaw, { count: number; line: string; start: number; claim?: Claim }>> = {};
  let next = 0;
  for (const [line, start] of linesOf(output)) {
    const first = next;
    while (next < claims.length && claims[next].start < start + line.length) next++;
    if (next === mostClaims(cases)) break;
    const text = next === first + 1 ? claims[first].text : "";
    if (text.length === line.length + 1 && text.startsWith(line)) continue;
    for (const flaw of flawsOf(line, claims.slice(first, next))) {
      flawed[flaw] ??= { count: 0, line, start, claim: claims[first] };
      flawed[flaw].count++;
    }
  }

  return Object.entries(flawed).map(([flaw, { count, line: text, start, claim }]): Finding => {
    const line = lineAt(output, start);
    const others = count > 1 ? ` ${plural(count - 1, "more line")} ${count === 2 ? "does" : "do"} the same.` : "";
    const says = `Line ${line} says ${quote(text.trim(), 60)}`;
    if (flaw === "misworded") {
      const right = quote(claim?.text.trim() ?? "");
      return { code: "wrong-text", line, message: `${says}; the wording should be ${right}.${others}` };
    }
    const fault = flaw === "stray" ? "which is no part of any answer" : "which has text beside the answer";
    return { code: "extra-text", line, message: `${says}, ${fault}.${others}` };
  });
}
