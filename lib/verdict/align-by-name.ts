// Where an output lists the winners by name. A player is right if listed just when winning; the count costs no player.

import type { ParsedLine } from "../problems/common/parsing.js";
import type { OutputFact } from "./output-facts.js";
import { type Alignment, lineAt, type Parsed, strayLinesAfter } from "./parse.js";

export function alignByName(output: Parsed): Alignment {
  const { placed, text, input } = output;
  const { cases, answers } = input;
  const names = placed.filter(({ kind }) => kind === "name");
  const count = placed.find(({ kind }) => kind === "count");
  const winners = answers.flatMap((answer, player) => (answer.length > 0 ? [player] : []));
  const lacking = winners.length - names.length;
  // The count is right, and other text stands where names are lacking. Whom the program meant by it is unknown.
  const hasGarbledNames =
    count?.value === winners.length && lacking > 0 && strayLinesAfter(output, count.start) >= lacking;
  const facts: OutputFact[] = [];
  if (placed.length === 0) facts.push({ kind: "no-answer" });
  else if (!count) facts.push({ kind: "no-count", line: lineAt(text, names[0].start) });
  else if (count.value !== names.length && !hasGarbledNames)
    facts.push({ kind: "wrong-count", line: lineAt(text, count.start), says: count.value, names: names.length });
  if (names.length === 0 && count?.value !== 0) return { found: cases.map(() => undefined), facts };

  // Two players should not share a name. If they do, the winners among them are served first.
  const losers = answers.flatMap((answer, player) => (answer.length > 0 ? [] : [player]));
  const seats = new Map<unknown, number[]>(cases.map(({ name }) => [name, []]));
  for (const player of [...winners, ...losers].reverse()) seats.get(cases[player].name)?.push(player);
  const found: ParsedLine[][] = cases.map(() => []);
  for (const line of names) {
    const free = seats.get(line.value) as number[];
    found[free[free.length - 1]].push(line);
    if (free.length > 1) free.pop();
  }

  const twice = found.flatMap((lines) => (lines.length > 1 ? [`${lines[0].value}`] : []));
  if (twice.length > 0) facts.push({ kind: "listed-twice", names: twice });

  const areTheWinners = found.every((lines, player) => lines.length === answers[player].length);
  if (areTheWinners && winners.some((player, rank) => names[rank].value !== cases[player].name)) {
    facts.push({ kind: "names-out-of-order" });
    for (const [rank, player] of winners.entries()) found[player] = [names[rank]];
  }
  if (!hasGarbledNames) return { found, facts };
  const isUnknown = (player: number): boolean => found[player].length < answers[player].length;
  return { found: found.map((lines, player) => (isUnknown(player) ? undefined : lines)), facts };
}
