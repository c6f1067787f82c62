'use strict';
const nums = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const NEVER = 1000000;
const lines = [];
function add(kind, start, step) {
  const cells = [];
  for (let i = 0; i < 5; i++) cells.push(start + i * step);
  lines.push({ kind, cells });
}
for (let i = 0; i < 5; i++) add(1, i * 5, 1);
for (let i = 0; i < 5; i++) add(2, i, 5);
lines.push({ kind: 3, cells: [0, 4, 20, 24] });
add(4, 0, 6);
add(4, 4, 4);

let p = 0;
while (p + 25 <= nums.length) {
  const card = nums.slice(p, p += 25);
  const when = new Array(99).fill(NEVER);
  when[0] = 0;
  for (let t = 1; nums[p]; t++, p++) {
    if (when[nums[p]] === NEVER) when[nums[p]] = t;
  }
  p++;
  const finish = lines.map(l => Math.max(...l.cells.map(i => when[card[i]])));
  let best = NEVER;
  for (const f of finish) if (f < best) best = f;
  if (best === NEVER) {
    console.log('No BINGO on this card.');
  } else {
    lines.forEach((l, k) => {
      if (finish[k] !== best) return;
      console.log('BINGO #' + l.kind);
      for (const i of l.cells) console.log([(i / 5 | 0) + 1, i % 5 + 1, card[i]].join(','));
    });
  }
  console.log('');
}
