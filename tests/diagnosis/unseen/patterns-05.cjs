const t = require('fs').readFileSync(0, 'utf8').split(/\s+/).filter(Boolean).map(Number);
const five = [0, 1, 2, 3, 4];
const rows = five.map(r => five.map(c => r * 5 + c));
const cols = five.map(c => five.map(r => r * 5 + c));
const diags = [five.map(i => i * 6), five.map(i => 4 + i * 4)];
const corners = [[0, 4, 20, 24]];
const kinds = [rows, cols, diags, corners];

const answers = [];
let pos = 0;
while (pos < t.length) {
  const card = t.slice(pos, pos + 25);
  pos += 25;
  const seen = new Set([0]);
  const out = [];
  while (pos < t.length) {
    const x = t[pos++];
    if (x === 0) break;
    if (out.length) continue;
    seen.add(x);
    kinds.forEach((list, k) => {
      for (const cells of list) {
        if (!cells.every(i => seen.has(card[i]))) continue;
        out.push(`BINGO #${k + 1}`);
        for (const i of cells) out.push(`${Math.floor(i / 5) + 1},${i % 5 + 1},${card[i] || 'FREE'}`);
      }
    });
  }
  answers.push(out.length ? out.join('\n') : 'No BINGO on this card.');
}
console.log(answers.join('\n\n'));
