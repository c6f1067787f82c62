// Where an output answers each case in turn. Answers belong to their cases in order, unless a lost or an added one is
// the only good account of what follows it.

import { keyOf, sameAnswer } from "../engine/answers.js";
import { mostLines } from "../problems/common/parsing.js";
import type { OutputFact } from "./output-facts.js";
import { type Alignment, lineAt, type Parsed } from "./parse.js";
import { isOnCard, type Span, shareOut } from "./spans.js";

/**
 * A shift is believed only if this share of the answers then belongs to its cases; chance gives far less. With answers
 * both lost and added nearly anything can be made to fit, so then it takes nearly all of the lines and of the cases.
 */
const BELIEVABLE = { oneWay: 0.6, bothWays: 0.9 };
/** So many right answers in a row are no chance. */
const FEWEST_IN_STEP = 4;

export function alignInOrder(output: Parsed): Alignment {
  const spans = likeliestSpans(output);
  const found = spans.map(([from, to]) => (to > from ? output.placed.slice(from, to) : undefined));
  return { found, facts: [...lostAnswers(output, found), ...extraAnswers(output, spans)] };
}

/** With as many gaps as there are cases, a person reads the answers off in turn. */
function spansAtGaps({ placed, input }: Parsed): Span[] | undefined {
  const starts = placed.flatMap(({ afterGap }, i) => (i === 0 || afterGap ? [i] : []));
  return starts.length === input.cases.length
    ? starts.map((from, i) => [from, starts[i + 1] ?? placed.length])
    : undefined;
}

const spansInOrder = (output: Parsed): Span[] => spansAtGaps(output) ?? shareOut(output.placed, output.input, false);

function likeliestSpans(output: Parsed): Span[] {
  const { placed, input } = output;
  const isRight = (span: Span, index: number): boolean => sameAnswer(placed.slice(...span), input.answers[index]);
  const atGaps = spansAtGaps(output);
  if (atGaps) {
    // Counts that are all a little off can pass for a shift, but then the first ones are wrong too.
    const mayShift =
      atGaps.slice(0, FEWEST_IN_STEP).every(isRight) &&
      atGaps.filter(isRight).length < BELIEVABLE.bothWays * atGaps.length;
    if (!mayShift) return atGaps;
  }
  const ending = rightEnding(output);
  const rest = { cases: input.cases.slice(0, input.cases.length - ending.length), answers: input.answers };
  const shifted = [...shareOut(placed.slice(0, ending[0]?.[0]), rest, true), ...ending];
  const gainsAnswers = !atGaps || shifted.filter(isRight).length > atGaps.filter(isRight).length;
  return gainsAnswers && isBelievable(shifted, output) ? shifted : spansInOrder(output);
}

/** In an output that is too short, the last answers are for the last cases if enough different ones are right there. */
function rightEnding({ placed, input }: Parsed): Span[] {
  const { answers } = input;
  if (placed.length >= answers.reduce((lines, answer) => lines + answer.length, 0)) return [];
  const spans: Span[] = [];
  let to = placed.length;
  for (const answer of answers.toReversed()) {
    if (answer.length > to || !sameAnswer(placed.slice(to - answer.length, to), answer)) break;
    spans.push([to - answer.length, to]);
    to -= answer.length;
  }
  const different = new Set(answers.slice(answers.length - spans.length).map(keyOf));
  return different.size >= FEWEST_IN_STEP ? spans.reverse() : [];
}

function isBelievable(shifted: readonly Span[], { placed, input }: Parsed): boolean {
  const answered = shifted.flatMap(([from, to], index) =>
    to > from ? [{ index, lines: placed.slice(from, to) }] : [],
  );
  const belonging = answered.filter(({ index, lines }) => {
    const cells = lines.filter(({ kind }) => kind === "cell");
    return cells.length > 0 ? isOnCard(cells, input.cases[index]) : sameAnswer(lines, input.answers[index]);
  });
  const linesIn = (some: typeof answered): number => some.reduce((sum, { lines }) => sum + lines.length, 0);
  const [losesAnswers, addsAnswers] = [answered.length < shifted.length, linesIn(answered) < placed.length];
  if (losesAnswers && addsAnswers)
    return Math.min(belonging.length / shifted.length, linesIn(belonging) / placed.length) >= BELIEVABLE.bothWays;
  return belonging.length >= BELIEVABLE.oneWay * answered.length;
}

function lostAnswers({ input }: Parsed, found: Alignment["found"]): OutputFact[] {
  const cases = found.length;
  const answered = found.findLastIndex((lines) => lines !== undefined) + 1;
  if (answered === 0 && cases > 0) return [{ kind: "no-answer" }];
  const facts: OutputFact[] = [];
  const numbers = found.slice(0, answered).flatMap((lines, index) => (lines ? [] : [index + 1]));
  if (numbers.length > 0) facts.push({ kind: "skipped", numbers, cases });
  const isRightSoFar = found
    .slice(0, answered)
    .every((lines, index) => lines && sameAnswer(lines, input.answers[index]));
  if (answered < cases) facts.push({ kind: "stops-early", answered, cases, isRightSoFar });
  return facts;
}

function extraAnswers({ placed, text }: Parsed, spans: readonly Span[]): OutputFact[] {
  const isUsed = new Uint8Array(placed.length);
  for (const span of spans) isUsed.fill(1, ...span);
  const extra = placed.filter((_, i) => !isUsed[i]);
  if (extra.length === 0) return [];
  const given = spans.filter(([from, to]) => to > from).length;
  const opened = extra.filter(({ kind, afterGap }, i) => i === 0 || afterGap || kind === "no-bingo").length;
  // A span may have cut an answer in two, which the gaps show.
  const starts = placed.filter(({ afterGap }, i) => i === 0 || afterGap);
  const isCut = starts.length > spans.length && starts.length < given + opened;
  const [first, answers] = isCut ? [starts[spans.length], starts.length] : [extra[0], given + opened];
  const isAtLeast = placed.length === mostLines(spans.length);
  return [{ kind: "extra-answers", line: lineAt(text, first.start), answers, cases: spans.length, isAtLeast }];
}
