// Valid files with one slip in each, and all that is known about it.
import { upTo } from "./arbitraries.js";
import { textOf } from "./model.js";

const NAMES = ["zed", "amy", "kim", "bo"];
const HIGHEST = { traditional: 75, patterns: 99, players: 90 };

const pick = (random, list) => list[random.between(0, list.length - 1)];

function randomGames(format, random) {
  const balls = random.some(upTo(90), random.between(1, 60));
  const makeGame = {
    traditional() {
      const columns = upTo(4, 0).map((column) => random.some(upTo(15 * column + 15, 15 * column + 1), 5));
      return {
        card: upTo(24, 0).map((cell) => (cell === 12 ? 0 : columns[cell % 5][Math.floor(cell / 5)])),
        calls: random.shuffled(upTo(75)),
      };
    },
    patterns: () => ({
      card: random.some(upTo(99), 25).with(12, 0),
      calls: random.some(upTo(99), pick(random, [0, 1, 3, random.between(4, 99), random.between(40, 99)])),
    }),
    players: (i) => ({ name: NAMES[i], card: random.some(upTo(90), 25), calls: balls }),
  }[format];
  return upTo(random.between(0, 3), 0).map(makeGame);
}

/** A file's lines, each with its `role`, and its `game` from 1. The counts and the shared balls have game 0. */
function linesOf(format, games, width) {
  const wrapped = (list, size) => upTo(Math.ceil(list.length / size)).map((i) => list.slice(size * (i - 1), size * i));
  const own = games.flatMap(({ name, card, calls }, i) => {
    const rows = wrapped(card, 5).map((words, row) => ({
      role: "row",
      row: row + 1,
      words: format === "traditional" ? words.filter(Boolean) : words,
    }));
    const callLines = wrapped(format === "patterns" ? [...calls, 0] : calls, width);
    const lines =
      format === "players"
        ? [{ role: "name", words: [name] }, ...rows]
        : [...rows, ...callLines.map((words) => ({ role: "calls", words }))];
    return lines.map((line) => ({ ...line, game: i + 1 }));
  });
  if (format === "patterns") return own;
  const count = { role: "count", game: 0, words: [games.length] };
  if (format === "traditional") return [count, ...own];
  const [{ calls }] = games;
  return [
    count,
    ...own,
    { role: "ball count", game: 0, words: [calls.length] },
    { role: "balls", game: 0, words: calls },
  ];
}

/** A random file, with its calls one, five or ten to a line, or all on one. */
export function validFile(format, random) {
  const games = randomGames(format, random);
  const lines = linesOf(format, games, pick(random, [1, 5, 10, 200]));
  return { format, games, lines, text: textOf(lines.map(({ words }) => words)) };
}

/** Each gives the lines that replace a line. A lost line break replaces the next line too. */
const SLIPS = {
  "drop a line": () => [],
  "double a line": ({ words }) => [words, words],
  "drop a word": ({ words, at }) => [words.toSpliced(at, 1)],
  "double a word": ({ words, at }) => [words.toSpliced(at, 0, words[at])],
  "mistype a word": ({ words, at, typo }) => [words.with(at, typo)],
  "add a number": ({ words, at, number }) => [words.toSpliced(at + 1, 0, number)],
  "lose a line break": ({ words, next }) => [[...words, ...next]],
  "glue two lines": ({ words, next }) => [[...words.slice(0, -1), `${words.at(-1)}${next[0] ?? ""}`, ...next.slice(1)]],
  "add a line": ({ words, number }) => [words, [number]],
  "add a line break": ({ words, at }) => [words.slice(0, at + 1), words.slice(at + 1)],
};

/** A random file with one slip, which is made in `line`, the line numbered `lineNumber`. */
export function slippedFile(format, random) {
  const { games, lines } = validFile(format, random);
  // A role is picked first, so that a long list of calls does not take all the slips.
  const role = pick(random, ["row", ...new Set(lines.map((line) => line.role))]);
  const line = pick(
    random,
    lines.filter((line) => line.role === role),
  );
  const index = lines.indexOf(line);
  const slip = pick(random, Object.keys(SLIPS));

  const { words } = line;
  const at = random.between(0, words.length - 1);
  const typo = pick(random, [`${words[at]}O`, `l${words[at]}`, `${words[at]}.`, `-${words[at]}`]);
  const number = random.between(1, HIGHEST[format]);
  const changed = SLIPS[slip]({ words, at, typo, number, next: lines[index + 1]?.words ?? [] });
  const written = lines
    .map(({ words }) => words)
    .toSpliced(index, ["lose a line break", "glue two lines"].includes(slip) ? 2 : 1, ...changed);
  const word = { "mistype a word": typo, "add a number": number, "add a line": number }[slip] ?? words[at];
  return { format, games, lines, slip, line, lineNumber: index + 1, word, changed, written, text: textOf(written) };
}
