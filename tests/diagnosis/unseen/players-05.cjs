const input = require('fs').readFileSync(0, 'utf8').trim().split('\n').map(s => s.trim());
const n = Number(input[0]);
const drawn = input[6 * n + 2];
const idx = [0, 1, 2, 3, 4];
const winners = [];

for (let p = 0; p < n; p++) {
  const name = input[1 + 6 * p];
  const g = input.slice(2 + 6 * p, 7 + 6 * p).map(row => row.split(/\s+/).map(v => drawn.includes(v)));
  const bingo =
    idx.some(r => idx.every(c => g[r][c])) ||
    idx.some(c => idx.every(r => g[r][c])) ||
    idx.every(i => g[i][i]) ||
    idx.every(i => g[i][4 - i]);
  if (bingo) winners.push(name);
}
console.log([winners.length, ...winners].join('\n'));
