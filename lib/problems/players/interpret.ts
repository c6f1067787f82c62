// A player is right if listed just when winning. The count is judged apart, and costs no player.
import { listed, plural, quote, squeeze } from "../../input/text.js";
import type { AnswerKey, Finding, Fit, Grade, Interpretation } from "../common/interpretation.js";
import { type Claim, lineAt, linesOf, mostClaims, wordingFindings } from "../common/wording.js";

interface Listing {
  count?: Claim;
  /** Each `text` is a name as the input has it, and a newline. */
  names: Claim[];
}

const claim = (word: string, start: number, length: number): Claim => ({
  text: `${word}\n`,
  start,
  end: start + length,
});

function readListing(output: string, { cases }: AnswerKey): Listing {
  const known = new Map<string, string>();
  for (const spell of [(name: string) => name.toLowerCase(), String])
    for (const { name = "" } of cases) known.set(spell(squeeze(name)), name);
  const nameOf = (word: string): string | undefined => known.get(word) ?? known.get(word.toLowerCase());

  // Lines of names alone; names with other words, such as "Winner: ann"; lone numbers; numbers with other words.
  const [names, labelled, counts, labelledCounts]: Claim[][] = [[], [], [], []];
  for (const [line, start] of linesOf(output)) {
    if (names.length + labelled.length + counts.length >= mostClaims(cases.length)) break;
    const whole = nameOf(squeeze(line));
    const isCount = /^\s*-?\d{1,15}\s*$/.test(line) && (whole === undefined || counts.length + names.length === 0);
    if (isCount) counts.push(claim(`${Number(line)}`, start, line.length));
    else if (whole !== undefined) names.push(claim(whole, start, line.length));
    if (isCount || whole !== undefined) continue;

    const found: Claim[] = [];
    let others = 0;
    for (const { 0: word, index } of line.matchAll(/[\p{L}\p{N}_]+/gu)) {
      const name = nameOf(word);
      if (name !== undefined && found.length < mostClaims(cases.length))
        found.push(claim(name, start + index, word.length));
      else others++;
    }
    const count = /^\s*(\d{1,15})(?=\s+[\p{L}[])|[:=] ?(\d{1,15})\s*$/u.exec(
      line.length > 2000 ? line.slice(0, 20) : line,
    );
    const opensList = count?.[1] !== undefined && others === 1 && counts.length === 0;
    if (count)
      (opensList ? counts : labelledCounts).push(
        claim(`${Number(count[1] ?? count[2])}`, start + count.index, count[0].length),
      );
    for (const name of found) (others === Number(opensList) ? names : labelled).push(name);
  }

  const listing = names.length > 0 || counts.at(-1)?.text === "0\n" ? names : labelled;
  const before = (claims: Claim[]): Claim[] => claims.filter(({ end }) => end <= (listing[0]?.start ?? output.length));
  const count = listing.length > 0 ? (before(counts).at(-1) ?? before(labelledCounts).at(-1)) : counts[0];
  return {
    count: count ?? (listing.length > 0 ? undefined : labelledCounts.findLast(({ text }) => text === "0\n")),
    names: listing,
  };
}

function tally(lines: readonly string[]): Map<string, number> {
  const times = new Map<string, number>();
  for (const line of lines) times.set(line, (times.get(line) ?? 0) + 1);
  return times;
}

export function interpret(output: string, key: AnswerKey): Interpretation {
  const { cases, answers } = key;
  const { count, names } = readListing(output, key);
  const lines = names.map(({ text }) => text);
  const times = tally(lines);
  const players = cases.map(({ name }) => `${name}\n`);
  const winners = answers.flatMap((answer, player) => (answer === "" ? [] : [player]));
  const rightLines = winners.map((player) => players[player]);
  /** The players whom the output lists more or less often than these lines do. */
  const differing = (other: readonly string[]): number[] => {
    const theirs = tally(other);
    return players.flatMap((line, player) => (times.get(line) === theirs.get(line) ? [] : [player]));
  };

  const isBare = names.length === 0 && count?.text !== "0\n";
  const misjudged = differing(rightLines);
  const misplaced = misjudged.length > 0 ? [] : winners.filter((player, rank) => lines[rank] !== players[player]);
  const countIsRight = count?.text === `${lines.length}\n`;

  const seats = new Map(players.map((line, player) => [line, player]));
  const outOfTurn = lines.filter((line, i) => (seats.get(line) ?? 0) < (seats.get(lines[i - 1]) ?? 0)).length;
  const evidence = misjudged.length + Math.min(outOfTurn, 3) + (countIsRight ? 0 : 2);

  function fit([theirCount, list]: Iterable<string>): Fit {
    if (theirCount === (count?.text ?? "") && list === lines.join("")) return { evidence };
    return { evidence, misfit: differing(list.match(/[^\n]*\n/g) ?? [])[0] ?? cases.length };
  }

  function findings(): Finding[] {
    const all = wordingFindings(output, count ? [count, ...names] : names, cases.length);
    if (!count && isBare) return [...all, { code: "stops-early", message: "The output holds no answer at all." }];
    if (!countIsRight) {
      const line = lineAt(output, (count ?? names[0]).start);
      const follow = `${plural(lines.length, "name")} ${lines.length === 1 ? "follows" : "follow"}`;
      const message = count
        ? `Line ${line} says ${count.text.trim()}, but ${follow}.`
        : "No count comes before the names.";
      all.push({ code: "wrong-count", line, message });
    }
    const twice = [...(tally(rightLines).size === rightLines.length ? times : [])]
      .filter(([, count]) => count > 1)
      .map(([line]) => quote(line.trim()));
    if (twice.length > 0) all.push({ code: "too-long", message: `Listed more than once: ${listed(twice, 3)}.` });
    if (misplaced.length > 0)
      all.push({ code: "wrong-order", message: "The right players are listed, but not in the input's order." });
    return all;
  }

  const grade = (): Grade => ({
    wrong: isBare ? players.map((_, player) => player) : [...misjudged, ...misplaced],
    findings: findings(),
    answerTo: (player) => ({
      found:
        misplaced.length > 0
          ? lines[winners.indexOf(player)]
          : players[player].repeat(Math.min(times.get(players[player]) ?? 0, 100)),
      claimed: null,
    }),
  });
  return { isBare, fit, grade };
}
