import { except, range } from "../../engine/numbers.js";
import { ALL_CELLS, CENTRE, columnOf } from "../../engine/shapes.js";
import { type CardWords, cardAt, isInRows, wordOf } from "../../input/card.js";
import { blankBefore, type Change, countEdits, type Edit, edit, type Site } from "../../input/edits.js";
import type { Reader } from "../../input/reader.js";
import { listed, plural } from "../../input/text.js";
import { ballValue, countWhile, isBall } from "../../input/words.js";
import { BALLS, homeColumn } from "./statement.js";

/** With more balls too many than this, a card may be among them. */
const MOST_EXTRA = 10;

const isGameBall = (input: Reader, index: number): boolean => isBall(input, index) && ballValue(input, index) <= BALLS;

/** Where a card is lost, the first balls pass for one. */
const isSurelyCard = (input: Reader, card: CardWords): boolean =>
  isInRows(input, card) ||
  ALL_CELLS.every((cell) => cell === CENTRE || homeColumn(input.value(wordOf(card, cell))) === columnOf(cell));

/** Wherever a game's balls may end, all 75 are put in their place. */
export function* edits(input: Reader, site: Site): Generator<Edit> {
  yield* countEdits(input, site, "games");
  for (const game of site.cases) {
    const card = cardAt(input, game, true);
    const from = card.start + card.length;
    const isCardTooLong = !input.startsLine(from) && (input.startsLine(from - 5) || input.lineLength(from) < 5);
    if (isCardTooLong || !isSurelyCard(input, card)) continue;
    const last = Math.min(site.end, from + Math.min(countWhile(input, from, isGameBall), BALLS + MOST_EXTRA));
    const ends = range(from, last).filter((to) => input.startsLine(to) || Math.abs(to - from - BALLS) <= 1);
    const label = input.noun === "game" ? input.label(input.caseAt(game)) : "game 1";
    yield* ends.flatMap((to) => ballEdit(input, label, from, to) ?? []);
  }
}

/** The edit for the balls between two words, if one slip could have made them what they are. */
function ballEdit(input: Reader, game: string, from: number, to: number): Edit | undefined {
  const change: Change = [from, to, blankBefore(input, from) + range(1, BALLS).join(" ")];
  if (from === to) return edit(change, "ball-count", `${game} has no balls after its card`, from - 1);
  const balls = range(from, to - 1).map((index) => ballValue(input, index));
  const missing = except(range(1, BALLS), balls);
  const has = `${game} has ${plural(balls.length, "ball")}, not ${BALLS}`;
  const lacks = `lacks ${missing.length === 1 ? "ball" : "balls"} ${listed(missing, 10)}`;
  const again = balls.findIndex((ball, i) => balls.indexOf(ball) < i);
  if (again < 0 && balls.length < BALLS) return edit(change, "ball-count", `${has}: it ${lacks}`, to - 1);
  if (again < 0 || missing.length > (balls.length === BALLS ? 1 : 0)) return undefined;

  const twice = `ball ${balls[again]} comes twice, first on line ${input.lineOf(from + balls.indexOf(balls[again]))}`;
  if (missing.length === 0) return edit(change, "ball-count", `${has}: ${twice}`, from + again);
  return edit(change, "repeated-ball", `${game} ${lacks}, and ${twice}`, from + again);
}
