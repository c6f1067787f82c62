import type { Field, StrictLines } from "../../input/strict-lines.js";
import { BALLS, homeColumn, MAX_GAMES, outsideColumn } from "./statement.js";

const ROW_WIDTHS = [5, 5, 4, 5, 5];

export function validate(lines: StrictLines): void {
  const games = lines.count("the number of games", 0, MAX_GAMES);
  for (let game = 1; Number.isNaN(games) ? lines.peek() : game <= games; game++) {
    lines.case = game;
    const card: Field[] = [];
    for (const [row, width] of ROW_WIDTHS.entries())
      card.push(...readRow(lines, `game ${game}, row ${row + 1}`, width));
    lines.distinct("repeated-number", card, `game ${game}, card`);
    readBalls(lines, `game ${game}, balls`);
  }
}

function readRow(lines: StrictLines, what: string, width: number): Field[] {
  const fields = lines.numbers(what, 1, BALLS, width);
  if (fields.length !== width) return fields;
  fields.forEach((field, i) => {
    const column = width === 4 && i >= 2 ? i + 1 : i;
    if (Number.isNaN(field.value) || homeColumn(field.value) === column) return;
    lines.fault("outside-column", field, `${what}: ${outsideColumn(field.value, column)}`);
  });
  return fields;
}

function readBalls(lines: StrictLines, what: string): void {
  const balls: Field[] = [];
  // With a few balls missing, the next card must not be taken for the rest of them.
  const cardFollows = (): boolean => balls.length > BALLS - 24 && lines.shapeIs(ROW_WIDTHS);
  while (balls.length < BALLS && !cardFollows()) balls.push(...lines.numbers(what, 1, BALLS));
  lines.distinct("repeated-ball", balls, what);
  if (balls.length === BALLS) return;
  lines.fault(
    "line-length",
    balls[Math.min(BALLS, balls.length - 1)],
    `${what}: found ${balls.length}; it needs ${BALLS}`,
  );
}
