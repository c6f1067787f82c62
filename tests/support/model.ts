// A slow, literal reading of the three statements. It shares no code with the product.

const five = [0, 1, 2, 3, 4];

/** [kind, [row, column]...] in the order in which they are printed. */
export const SHAPES = [
  ...five.map((r) => [1, five.map((c) => [r, c])]),
  ...five.map((c) => [2, five.map((r) => [r, c])]),
  [
    3,
    [
      [0, 0],
      [0, 4],
      [4, 0],
      [4, 4],
    ],
  ],
  [4, five.map((i) => [i, i])],
  [4, five.map((i) => [i, 4 - i])],
];
export const LINE_SHAPES = SHAPES.filter(([kind]) => kind !== 3);

/** Marks cell by cell, and looks at the whole card after every call. */
function play(card, calls, shapes) {
  const marked = five.map((r) => five.map((c) => card[r * 5 + c] === 0));
  for (let count = 0; ; count++) {
    const full = shapes.filter(([, cells]) => cells.every(([r, c]) => marked[r][c]));
    if (full.length > 0 || count === calls.length) return { count, full };
    for (const r of five) for (const c of five) if (card[r * 5 + c] === calls[count]) marked[r][c] = true;
  }
}

export const modelOutput = {
  traditional: (games, shapes = LINE_SHAPES) =>
    games.map(({ card, calls }) => `BINGO after ${play(card, calls, shapes).count} numbers announced\n`).join(""),
  patterns: (games, shapes = SHAPES) =>
    games
      .map(({ card, calls }) => {
        const cell = ([r, c]) => `${r + 1},${c + 1},${card[r * 5 + c] || "FREE"}\n`;
        const wins = play(card, calls, shapes).full.map(
          ([kind, cells]) => `BINGO #${kind}\n${cells.map(cell).join("")}`,
        );
        return `${wins.join("") || "No BINGO on this card.\n"}\n`;
      })
      .join(""),
  players(games, shapes = LINE_SHAPES) {
    const winners = games.filter(({ card, calls }) => play(card, calls, shapes).full.length > 0);
    return `${winners.length}\n${winners.map(({ name }) => `${name}\n`).join("")}`;
  },
};

const rows = (card, skip = -1) => five.map((r) => five.filter((c) => r * 5 + c !== skip).map((c) => card[r * 5 + c]));

/** An input as lines, each a list of words. */
export const modelLines = {
  traditional: (games) => [[games.length], ...games.flatMap(({ card, calls }) => [...rows(card, 12), calls])],
  patterns: (games) => games.flatMap(({ card, calls }) => [...rows(card), ...calls.map((call) => [call]), [0]]),
  players: (games) => [
    [games.length],
    ...games.flatMap(({ name, card }) => [[name], ...rows(card)]),
    [games[0].calls.length],
    games[0].calls,
  ],
};

export const textOf = (lines) => lines.map((line) => `${line.join(" ")}\n`).join("");
export const modelInput = (format, games) => textOf(modelLines[format](games));

/** Reads a valid input, word by word. */
export function modelCases(format, text) {
  const words = text.trim().split(/\s+/);
  let at = 0;
  const numbers = (count) => Array.from({ length: count }, () => Number(words[at++]));
  const games = [];
  if (format === "patterns") {
    while (at < words.length) {
      games.push({ card: numbers(25), calls: numbers(words.indexOf("0", at) - at) });
      at++;
    }
    return games;
  }
  for (let [count] = numbers(1); count > 0; count--) {
    if (format === "players") games.push({ name: words[at++], card: numbers(25) });
    else games.push({ card: numbers(24).toSpliced(12, 0, 0), calls: numbers(75) });
  }
  const calls = format === "players" && numbers(numbers(1)[0]);
  return games.map((game) => ({ calls, ...game }));
}
