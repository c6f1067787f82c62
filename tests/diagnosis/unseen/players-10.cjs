const rl = require('readline').createInterface({ input: process.stdin });
const tok = [];
rl.on('line', l => tok.push(...l.split(/\s+/).filter(s => s)));
rl.on('close', () => {
  let at = 0;
  const n = +tok[at++];
  const names = [], boards = [];
  for (let i = 0; i < n; i++) {
    names.push(tok[at++]);
    boards.push(tok.slice(at, at + 25).map(Number));
    at += 25;
  }
  const m = +tok[at++];
  const drawn = new Set(tok.slice(at, at + m).map(Number));

  const lines = [[0, 6, 12, 18, 24], [4, 8, 12, 16, 20]];
  for (let s = 0; s <= 20; s += 5) lines.push([s, s + 1, s + 2, s + 3, s + 4]);
  for (let s = 0; s < 4; s++) lines.push([s, s + 5, s + 10, s + 15, s + 20]);

  const won = new Set();
  for (const line of lines) {
    boards.forEach((b, i) => {
      if (line.every(k => drawn.has(b[k]))) won.add(i);
    });
  }
  console.log(won.size);
  [...won].sort().forEach(i => console.log(names[i]));
});
