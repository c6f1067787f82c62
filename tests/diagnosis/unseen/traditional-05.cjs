const data = require('fs').readFileSync(0, 'utf8').match(/\d+/g).map(Number);

function complete(card) {
  const run = (s, d) => [0, 1, 2, 3, 4].every(k => card[s + k * d] === 0);
  for (let i = 0; i < 5; i++) {
    if (run(i * 5, 1) || run(i, 5)) return true;
  }
  return run(0, 6) || run(4, 4);
}

let games = data.shift();
while (games-- > 0) {
  const card = data.splice(0, 24);
  card.splice(12, 0, 0);
  const balls = data.splice(0, 75);
  for (const x of balls) {
    const k = card.indexOf(x);
    if (k >= 0) card[k] = 0;
    if (complete(card)) {
      console.log(`BINGO after ${x} numbers announced`);
      break;
    }
  }
}
