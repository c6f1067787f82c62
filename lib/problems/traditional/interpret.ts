import { alignLines } from "../common/align.js";
import { inTurn } from "../common/in-turn.js";
import type { AnswerKey, Finding, Interpretation } from "../common/interpretation.js";
import { type Claim, claimsAt } from "../common/wording.js";
import { answerLine, BALLS } from "./statement.js";

interface Count extends Claim {
  count: number;
}

/** Either half of the sentence is enough to know an answer by. */
const SENTENCE =
  /bingo[^\w\n]{0,9}after[^\w\n-]{0,9}(-?\d{1,20}|nan|none|null|undefined|inf(?:inity)?)(?: {0,9}numbers {0,9}announced)?|(-?\d{1,20}) {0,9}numbers? {0,9}ann?ounced/gi;
const LAST_NUMBER = /(-?\d{1,20})(?=[^\d\n]{0,80}$)/gm;

const countOf = ([, first, second]: RegExpExecArray): Pick<Count, "text" | "count"> => {
  const count = Number(first ?? second);
  return { text: answerLine(count), count };
};

/** Without the sentence: the last numbers of those lines that have the same words, if they can be the answers. */
function looseCounts(output: string, { answers }: AnswerKey): Count[] {
  const groups = new Map<string, Count[]>();
  for (const claim of claimsAt(output, LAST_NUMBER, answers.length, countOf)) {
    const before = output.slice(Math.max(0, claim.start - 80), claim.start);
    const words =
      before
        .slice(before.lastIndexOf("\n") + 1)
        .replace(/[\d\s]+/g, " ")
        .trim() + /.*/.exec(output.slice(claim.end, claim.end + 80))?.[0].trim();
    groups.get(words)?.push(claim) ?? groups.set(words, [claim]);
  }
  const scored = [...groups].map(([words, claims]) => {
    const right = claims.filter(({ text }, i) => text === answers[i]).length;
    const oneEach = claims.length === answers.length && (answers.length > 2 || words === "");
    return {
      claims,
      score: right + (oneEach ? 1 : 0),
      likely: 2 * right > claims.length || oneEach || /bingo/i.test(words),
    };
  });
  return scored.filter(({ likely }) => likely).sort((a, b) => b.score - a.score)[0]?.claims ?? [];
}

export function interpret(output: string, key: AnswerKey): Interpretation {
  const sentences = claimsAt(output, SENTENCE, key.cases.length, countOf);
  const claims = sentences.length > 0 ? sentences : looseCounts(output, key);
  return inTurn(output, key, {
    claims,
    align: () =>
      alignLines(
        key.answers,
        claims.map(({ text }) => text),
      ),
    claimed: ([{ count }]) => (count >= 0 && count <= BALLS ? { call: count } : null),
    findings: (wrong) =>
      slantOf([...wrong].flatMap(([index, own]) => own.map(({ count }) => [count, rightCount(key, index)]))),
  });
}

const rightCount = ({ answers }: AnswerKey, index: number): number => Number(/\d+/.exec(answers[index])?.[0]);

/** What the wrong counts share, given each with the right one, if there are too many for chance. */
function slantOf(counts: number[][]): Finding[] {
  const all = (least: number, measure: (found: number, right: number) => number): number | undefined => {
    const [first, ...rest] = counts.map(([found, right]) => measure(found, right));
    return counts.length >= least && rest.every((value) => value === first) ? first : undefined;
  };
  const [off, same, side] = [all(4, (a, b) => a - b), all(4, (a) => a), all(12, (a, b) => Math.sign(a - b))];
  const way = (sign: number): string => `too ${sign > 0 ? "high" : "low"}`;
  const trait = same !== undefined ? `${same}` : off ? `${Math.abs(off)} ${way(off)}` : side ? way(side) : undefined;
  return trait ? [{ code: "common-trait", message: `Each of the ${counts.length} wrong counts is ${trait}.` }] : [];
}
