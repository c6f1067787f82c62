import type { Field, StrictLines } from "../../input/strict-lines.js";
import { quote } from "../../input/text.js";
import { BALLS, NAME, NAME_RULE, STATEMENT_NAME_LENGTH, STATEMENT_PLAYERS } from "./statement.js";

export function validate(lines: StrictLines): void {
  const count = lines.count("the number of players", 1, STATEMENT_PLAYERS);
  const names = new Set<string>();
  const boards = new Map<string, number>();

  // With an unusable count, players are read for as long as more than the balls' two lines remain.
  for (let player = 1; Number.isNaN(count) ? lines.peek(2) : player <= count; player++) {
    lines.case = player;
    const who = `player ${player}`;
    const line = lines.line(`the name of ${who}`);
    if (!NAME.test(line.text)) {
      const at = Math.min(`${line.text}.`.search(/[^a-z]/), STATEMENT_NAME_LENGTH);
      lines.fault("bad-name", { line, at }, `${who}: the name ${quote(line.text)} ${NAME_RULE}`);
    }
    if (names.has(line.text))
      lines.fault("repeated-name", { line, at: 0 }, `${who}: the name ${quote(line.text)} was used before`);

    const board: Field[] = [];
    for (let row = 1; row <= 5; row++) board.push(...lines.numbers(`${who}, row ${row}`, 1, BALLS, 5));
    lines.distinct("repeated-number", board, `${who}, board`);
    const key = String.fromCharCode(...board.map(({ value }) => value));
    const twin = boards.get(key);
    if (twin && board.length > 0)
      lines.fault("repeated-board", board[0], `${who} has the same board as player ${twin}`);
    if (player > STATEMENT_PLAYERS) continue;
    names.add(line.text);
    boards.set(key, twin ?? player);
  }

  const balls = lines.numbers("the number of balls", 1, BALLS, 1)[0]?.value;
  lines.distinct("repeated-ball", lines.numbers("the line of balls", 1, BALLS, balls || undefined), "balls");
}
