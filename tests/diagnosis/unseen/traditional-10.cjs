var words = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/);
var ptr = 0;
function next() { return parseInt(words[ptr++], 10); }

var n = next();
for (var g = 0; g < n; g++) {
    var card = [], i, j;
    for (i = 0; i < 5; i++) {
        card.push([]);
        for (j = 0; j < 5; j++) card[i].push(i == 2 && j == 2 ? 0 : next());
    }
    var order = [];
    for (i = 0; i < 75; i++) order.push(next());

    var lines = [[], []];
    for (i = 0; i < 5; i++) {
        var across = [], down = [];
        for (j = 0; j < 5; j++) {
            across.push(card[i][j]);
            down.push(card[i][j]);
        }
        lines.push(across, down);
        lines[0].push(card[i][i]);
        lines[1].push(card[i][4 - i]);
    }
    var times = lines.map(function (line) {
        return Math.max.apply(null, line.map(function (x) { return order.indexOf(x); }));
    });
    console.log('BINGO after ' + Math.min.apply(null, times) + ' numbers announced');
}
