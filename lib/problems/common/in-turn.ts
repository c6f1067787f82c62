// For a problem whose output is each case's answer in turn.
import { OFF_THE_RAILS, SOME_ANSWER } from "../../engine/program.js";
import { capital, listed, plural } from "../../input/text.js";
import {
  type AnswerKey,
  type Claimed,
  type Finding,
  type Fit,
  type Grade,
  type Interpretation,
  MOST_ASTRAY,
} from "./interpretation.js";
import { type Claim, lineAt, mostClaims, wordingFindings } from "./wording.js";

/** The claims that answer a case: from the first, up to but not including the second. */
export type Span = [number, number];

export interface Reader<Said extends Claim> {
  claims: readonly Said[];
  /** A span for each case, when nothing is known of the program. */
  align(): Span[];
  /** Whether a claim opens an answer of its own. By default each does. */
  opensAnswer?(claim: Said): boolean;
  /** What a wrong answer says of its card, if that can be drawn. */
  claimed?(claims: Said[], index: number): Claimed | null;
  /** What the wrong answers have in common, given the claims of each. */
  findings?(wrong: Map<number, Said[]>): Finding[];
}

/** An answer without its blank lines, which belong to the layout. */
export const linesIn = (piece: string): string =>
  piece === "\n" || piece.endsWith("\n\n") ? piece.slice(0, -1) : piece;

function countLines(text: string): number {
  return lineAt(text, text.length) - 1;
}

export function inTurn<Said extends Claim>(output: string, key: AnswerKey, reader: Reader<Said>): Interpretation {
  const { claims } = reader;
  const { answers } = key;
  const said = claims.map(({ text }) => text).join("");

  function fit(pieces: Iterable<string>, cut: boolean): Fit {
    let [at, index, evidence, astray] = [0, 0, 0, 0];
    for (const piece of pieces) {
      if (piece === OFF_THE_RAILS) {
        if (++astray > MOST_ASTRAY && evidence === 0) return { evidence, astray, guessed: true };
        continue;
      }
      const text = piece === SOME_ANSWER ? said.slice(at, said.indexOf("\n", at) + 1) : linesIn(piece);
      if (!said.startsWith(text, at)) {
        if (cut && text.startsWith(said.slice(at))) return { evidence };
        return astray > 0 ? { evidence, astray, guessed: true } : { evidence, misfit: index };
      }
      if (piece !== answers[index++] && text !== "" && piece !== SOME_ANSWER) evidence += Math.min(countLines(text), 3);
      else if (text === "" && astray === 0) evidence++;
      at += text.length;
    }
    if (astray > 0) return { evidence, astray, guessed: at < said.length || index !== answers.length };
    return at < said.length
      ? { evidence, misfit: index }
      : { evidence: evidence + Math.min(answers.length - index, 3) };
  }

  function spansOf(pieces: Iterable<string>): Span[] {
    const lengths = [...pieces].filter((piece) => piece !== OFF_THE_RAILS).map((piece) => countLines(linesIn(piece)));
    let at = 0;
    return answers.map((_, index) => {
      const from = at;
      at = Math.min(at + (lengths[index] ?? 0), claims.length);
      return [from, at];
    });
  }

  function grade(pieces?: Iterable<string>): Grade {
    const spans = pieces ? spansOf(pieces) : reader.align();
    const wrong = new Map<number, Said[]>();
    spans.forEach((span, index) => {
      const own = claims.slice(...span);
      if (own.reduce((text, claim) => text + claim.text, "") !== linesIn(answers[index])) wrong.set(index, own);
    });
    return {
      wrong: [...wrong.keys()],
      findings: [
        ...wordingFindings(output, claims, answers.length),
        ...missingAnswers(key, spans, wrong.size),
        ...extraAnswers(output, key, spans, reader),
        ...(reader.findings?.(wrong) ?? []),
      ],
      answerTo(index) {
        const own = claims.slice(...spans[index]);
        if (own.length === 0) return { found: "", claimed: null };
        return { found: textOf(output, claims, spans[index]), claimed: reader.claimed?.(own, index) ?? null };
      },
    };
  }

  return { isBare: claims.length === 0, fit, grade };
}

/** The lines that hold a span and the blank ones after it, less any that it shares with other answers. */
function textOf(output: string, claims: readonly Claim[], [from, to]: Span): string {
  const lineStart = output.lastIndexOf("\n", claims[from].start) + 1;
  const start = from > 0 && claims[from - 1].end > lineStart ? claims[from].start : lineStart;
  const rest = /[^\n]*\s*/y;
  rest.lastIndex = claims[to - 1].end;
  rest.test(output);
  return output.slice(start, Math.min(rest.lastIndex, claims[to]?.start ?? output.length));
}

function missingAnswers({ noun }: AnswerKey, spans: readonly Span[], wrong: number): Finding[] {
  const answered = spans.findLastIndex(([from, to]) => to > from) + 1;
  const skipped = spans.slice(0, answered).flatMap(([from, to], index) => (to > from ? [] : [index + 1]));
  const findings: Finding[] = [];
  if (skipped.length > 0) {
    const which = skipped.length === 1 ? `${noun} ${skipped[0]} has` : `${noun}s ${listed(skipped, 5)} have`;
    findings.push({ code: "missing-answer", message: `${capital(which)} no answer.` });
  }
  if (answered < spans.length) {
    const how = wrong === spans.length - answered ? "are right up to" : "go up to";
    const message = `The answers ${how} ${noun} ${answered} of ${spans.length}, and then stop.`;
    findings.push({ code: "stops-early", message: answered === 0 ? "The output holds no answer at all." : message });
  }
  return findings;
}

function extraAnswers<Said extends Claim>(
  output: string,
  { noun }: AnswerKey,
  spans: readonly Span[],
  reader: Reader<Said>,
): Finding[] {
  const { claims, opensAnswer = () => true } = reader;
  const used = new Uint8Array(claims.length);
  for (const span of spans) used.fill(1, ...span);
  const extra = claims.filter((_, i) => !used[i]);
  if (extra.length === 0) return [];
  const count = spans.filter(([from, to]) => to > from).length + Math.max(1, extra.filter(opensAnswer).length);
  const line = lineAt(output, extra[0].start);
  const atLeast = claims.length === mostClaims(spans.length) ? "at least " : "";
  const total = count > spans.length ? `There are ${atLeast}${count} answers for ${plural(spans.length, noun)}. ` : "";
  return [{ code: "too-long", line, message: `${total}The answer on line ${line} belongs to no ${noun}.` }];
}
