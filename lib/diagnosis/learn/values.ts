// Learns what a program prints in place of a right value, where its answers have the right lines.
import type { AnswerLine } from "../../engine/answers.js";
import { answerOf, type Program } from "../../engine/program.js";
import { CENTRE, cellAt } from "../../engine/shapes.js";
import { groupBy } from "../../input/group-by.js";
import type { Lines, Part, Substitution } from "../facts.js";
import { spread } from "../observations.js";
import type { Learner } from "./rule.js";

type Value = AnswerLine["value"];
type Field = "value" | "row" | "column";
type Grouping = (line: AnswerLine, value: Value) => Lines;

/** A right line, and what was printed for it. */
interface Sample {
  line: AnswerLine;
  found: AnswerLine;
}

interface Change extends Substitution {
  /** What the program prints otherwise in a line. */
  apply(line: AnswerLine): Partial<AnswerLine>;
}

const PARTS: [Part, AnswerLine["kind"], Field][] = [
  ["count", "count", "value"],
  ["header", "header", "value"],
  ["row", "cell", "row"],
  ["column", "cell", "column"],
  ["value", "cell", "value"],
];

const isFree = ({ value }: AnswerLine): boolean => value === "FREE";

/** Ways to group the lines so that each group may have one replacement, the broadest first. */
const GROUPINGS: Grouping[] = [
  () => ({}),
  (line) => ({ isFree: isFree(line) }),
  ({ shape }) => ({ kind: shape?.kind }),
  ({ shape }) => ({ shape }),
  (line) => ({ isFree: isFree(line), isCentre: cellAt(line) === CENTRE }),
  (line) => ({ kind: line.shape?.kind, isFree: isFree(line) }),
  (line) => ({ shape: line.shape, isFree: isFree(line) }),
  (_, value) => ({ value }),
  (line) => ({ shape: line.shape, cell: cellAt(line) }),
];

const keyOf = ({ shape, kind, isFree, isCentre, cell, value }: Lines): string =>
  `${shape?.name ?? kind} ${isFree} ${isCentre ?? cell ?? value}`;

const MOST_LINES = 8000;
const WORK_PER_LINE = 60;
const MOST_GROUPS = 12;
const FEWEST_TIMES = 3;
/** A second fault may change the rest of a group's lines. */
const FEWEST_IN_GROUP = 0.8;
const BITS_PER_GROUP = 5;

export const learnValues: Learner = (base, observations, budget) => {
  const samples: Sample[] = [];
  for (const { game, found } of observations) {
    if (samples.length > MOST_LINES) break;
    const lines = answerOf(base, game);
    if (lines.length !== found.length || lines.some(({ kind }, i) => kind !== found[i].kind)) continue;
    for (const [i, line] of lines.entries()) samples.push({ line, found: found[i] });
  }
  const changes = PARTS.flatMap(([part, kind, field]) => {
    const ofPart = samples.filter(({ line }) => line.kind === kind);
    if (ofPart.every(({ line, found }) => line[field] === found[field])) return [];
    const ways = GROUPINGS.map((grouping) => {
      budget.spend(WORK_PER_LINE * ofPart.length);
      return changesBy(grouping, part, field, ofPart);
    });
    return ways.filter(({ length }) => length <= MOST_GROUPS).sort((a, b) => worthOf(b) - worthOf(a))[0] ?? [];
  });
  if (changes.length === 0) return [];
  const answer: Program["answer"] = (game, win, program) => {
    const lines = base.answer(game, win, program);
    budget.spend((WORK_PER_LINE / 2) * lines.length * changes.length);
    return lines.map((line) => Object.assign({ ...line }, ...changes.map(({ apply }) => apply(line))));
  };
  const facts = [{ kind: "own-values" as const, substitutions: changes }];
  return [{ program: { ...base, answer }, facts, bits: BITS_PER_GROUP * changes.length }];
};

/** The lines that some changes mend, less those that they spoil, and less a few for each change. */
const worthOf = (changes: readonly Change[]): number =>
  changes.reduce((worth, { times, lines }) => worth + times - (lines - times) - (FEWEST_TIMES - 1), 0);

/** For each group of lines, the replacement that gives nearly all that was found there, if there is one. */
function changesBy(grouping: Grouping, part: Part, field: Field, samples: readonly Sample[]): Change[] {
  const keyFor = (line: AnswerLine): string => keyOf(grouping(line, line[field]));
  return [...groupBy(samples, ({ line }) => keyFor(line))].flatMap(([key, group]): Change[] => {
    const differing = group.filter(({ line, found }) => line[field] !== found[field]);
    if (differing.length < Math.max(FEWEST_TIMES, group.length / 2)) return [];
    const timesOf = (becomes: Change["becomes"]): number =>
      group.filter(({ line, found }) => replaced(line[field], becomes) === found[field]).length;
    const [{ becomes, times }] = replacementsFor(spread(differing, 3), field)
      .map((becomes) => ({ becomes, times: timesOf(becomes) }))
      .sort((a, b) => b.times - a.times);
    if (times < FEWEST_IN_GROUP * group.length) return [];
    const [{ line: first }] = group;
    const right = group.every(({ line }) => line[field] === first[field]) ? first[field] : undefined;
    const apply = (line: AnswerLine) =>
      line.kind === first.kind && keyFor(line) === key ? { [field]: replaced(line[field], becomes) } : {};
    return [{ part, where: grouping(first, first[field]), becomes, right, times, lines: group.length, apply }];
  });
}

/** What may have given some samples. */
const replacementsFor = (samples: readonly Sample[], field: Field): Change["becomes"][] => [
  ...samples.map(({ found }) => ({ value: found[field] })),
  ...samples.map(({ line, found }) => ({ offset: Number(found[field]) - Number(line[field]) })),
];

const replaced = (right: Value, becomes: Change["becomes"]): Value =>
  "value" in becomes ? becomes.value : Number(right) + becomes.offset;
