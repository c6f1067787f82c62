// Solutions as a contestant would write them: text in, text out, loops and flags. `bug` switches one slip on.
// They share nothing with the catalogue of mistakes.

function scanner(text) {
  const words = text.split(/\s+/).filter(Boolean);
  let at = 0;
  return { more: () => at < words.length, word: () => words[at++], int: () => Number(words[at++]) };
}

const grid = (value) => Array.from({ length: 5 }, () => Array(5).fill(value));

function countLines(m, bug) {
  let lines = 0;
  let down = true;
  let up = true;
  for (let i = 0; i < 5; i++) {
    let row = true;
    let column = true;
    for (let j = 0; j < 5; j++) {
      if (!m[i][j]) row = false;
      if (!m[j][i]) column = false;
    }
    if (row) lines++;
    if (column && bug !== "no-columns") lines++;
    if (!m[i][i]) down = false;
    if (!m[i][4 - i]) up = false;
  }
  if (bug !== "no-diagonals") lines += Number(down) + Number(up && bug !== "no-anti-diagonal");
  if (bug === "corners-counted" && m[0][0] && m[0][4] && m[4][0] && m[4][4]) lines++;
  return lines;
}

export function traditional(text, bug) {
  const input = scanner(text);
  let out = "";
  for (let n = input.int(); n > 0; n--) {
    const card = grid(-1);
    const m = grid(false);
    for (let i = 0; i < 25; i++) if (i !== 12) card[Math.floor(i / 5)][i % 5] = input.int();
    m[2][2] = bug !== "centre-not-free";
    let answer = -1;
    for (let k = 0; k < 75; k++) {
      const ball = input.int();
      if (answer >= 0) continue;
      for (let i = 0; i < 5; i++) for (let j = 0; j < 5; j++) if (card[i][j] === ball) m[i][j] = true;
      if (countLines(m, bug) === 0) continue;
      answer = { "count-one-too-low": k, "count-one-too-high": k + 2, "ball-instead-of-count": ball }[bug] ?? k + 1;
    }
    out += `BINGO after ${answer} numbers announced\n`;
  }
  return out;
}

export function players(text, bug) {
  const input = scanner(text);
  const people = [];
  for (let n = input.int(); n > 0; n--) people.push([input.word(), grid(0).map((row) => row.map(input.int))]);
  const drawn = new Set();
  for (let m = input.int(); m > 0; m--) drawn.add(input.int());
  const names = [];
  for (const [name, board] of people) {
    const m = board.map((row) => row.map((number) => drawn.has(number)));
    if (bug === "free-centre") m[2][2] = true;
    const lines = countLines(m, bug);
    for (let i = 0; i < (bug === "listed-once-per-line" ? lines : Math.min(lines, 1)); i++) names.push(name);
    if (names.length > 0 && bug === "only-first-winner") break;
  }
  if (bug === "names-sorted") names.sort();
  if (bug === "nothing-when-nobody-wins" && names.length === 0) return "";
  return `${[names.length, ...names].join("\n")}\n`;
}

export function patterns(text, bug) {
  const input = scanner(text);
  const answers = [];
  while (input.more()) {
    const card = Array.from({ length: 25 }, input.int);
    const hits = card.map((number, i) => Number(number === 0 && (bug !== "only-centre-free" || i === 12)));

    const report = () => {
      const found = [];
      const attempt = (kind, cells) => {
        const sum = cells.reduce((total, i) => total + hits[i], 0);
        if (sum < cells.length) return;
        if (bug === "only-first-pattern" && found.length > 0) return;
        const again = found.at(-1)?.kind === kind;
        if (bug === "one-pattern-per-kind" && again) return;
        let label = bug === "card-number-in-header" ? answers.length + 1 : kind;
        if (bug === "kinds-3-and-4-swapped" && kind >= 3) label = 7 - kind;
        let lines = bug === "one-header-per-kind" && again ? "" : `BINGO #${label}\n`;
        const base = bug === "subscripts-from-zero" ? 0 : 1;
        for (const i of cells) {
          lines += `${Math.floor(i / 5) + base},${(i % 5) + base},${card[i] === 0 && bug !== "zero-for-free" ? "FREE" : card[i]}\n`;
        }
        found.push({ kind, lines });
      };
      for (let r = 0; r < 25; r += 5) attempt(1, [r, r + 1, r + 2, r + 3, r + 4]);
      for (let c = 0; c < 5 && bug !== "no-columns"; c++) attempt(2, [c, c + 5, c + 10, c + 15, c + 20]);
      if (bug !== "no-corners") attempt(3, [0, 4, 20, 24]);
      if (bug !== "no-diagonals") attempt(4, [0, 6, 12, 18, 24]);
      if (bug !== "no-diagonals" && bug !== "no-anti-diagonal") {
        attempt(4, bug === "anti-diagonal-upward" ? [20, 16, 12, 8, 4] : [4, 8, 12, 16, 20]);
      }
      return found.map(({ lines }) => lines).join("");
    };

    let result = bug === "no-check-before-first-call" ? "" : report();
    for (let call = input.int(); call !== 0; call = input.int()) {
      if (result && bug !== "judged-after-all-calls") continue;
      for (let i = 0; i < 25; i++) {
        if (card[i] !== call) continue;
        hits[i] = bug === "repeated-call-counted-twice" ? hits[i] + 1 : 1;
        if (bug === "repeated-number-marked-once") break;
      }
      result = report();
    }
    answers.push(result || "No BINGO on this card.\n");
  }
  return answers.join("\n") + (bug === "no-blank-line-after-last-case" ? "" : "\n");
}

const EVERYWHERE = ["no-anti-diagonal", "no-diagonals", "no-columns"];

export const BUGS = {
  traditional: [
    ...EVERYWHERE,
    "centre-not-free",
    "count-one-too-low",
    "count-one-too-high",
    "ball-instead-of-count",
    "corners-counted",
  ],
  players: [
    ...EVERYWHERE,
    "free-centre",
    "corners-counted",
    "only-first-winner",
    "names-sorted",
    "listed-once-per-line",
    "nothing-when-nobody-wins",
  ],
  patterns: [
    ...EVERYWHERE,
    ...["no-corners", "only-first-pattern", "one-pattern-per-kind", "one-header-per-kind", "kinds-3-and-4-swapped"],
    ...["card-number-in-header", "anti-diagonal-upward", "subscripts-from-zero", "zero-for-free", "only-centre-free"],
    ...["no-check-before-first-call", "repeated-number-marked-once", "repeated-call-counted-twice"],
    ...["judged-after-all-calls", "no-blank-line-after-last-case"],
  ],
};

export const CONTESTANTS = { traditional, patterns, players };
