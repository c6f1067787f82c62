// Steps through the cases of a solved input, and replays the calls of one.
import type { Explanation } from "../lib/index.js";
import { capital } from "../lib/input/text.js";
import { ask, type Input } from "./api.js";
import { blankCard, drawCard } from "./card.js";
import { byId, failureMessage, latest, note, say } from "./dom.js";

/** Cases are fetched this many at a time, so a file of thousands costs the page no more than a small one. */
const BATCH = 50;

const [caseField, slider] = ["case", "calls"].map(byId<HTMLInputElement>);
const status = byId("card-status");
const restartFetch = latest();
let viewed: { input: Input; cases: number; batch: Explanation[] } | undefined;
let wanted = 1;
let game: Explanation | undefined;

export const titleOf = ({ title, name }: Explanation): string =>
  capital(title) + (name === undefined ? "" : `: ${name}`);

export const rulingNotes = ({ rulings }: Explanation): Node[] => rulings.map(({ text }) => note(`Our ruling: ${text}`));

export function clearCard(): void {
  restartFetch();
  status.replaceChildren();
  viewed = undefined;
  display(undefined);
}

export async function viewCases(input: Input, cases: number): Promise<void> {
  viewed = { input, cases, batch: [] };
  caseField.max = `${cases}`;
  byId("case-count").textContent = `of ${cases.toLocaleString("en")}`;
  await go(1);
}

async function go(number: number): Promise<void> {
  if (!viewed?.cases) return;
  const signal = restartFetch();
  wanted = Math.min(Math.max(number, 1), viewed.cases);
  status.replaceChildren();
  const find = (): Explanation | undefined => viewed?.batch.find((one) => one.case === wanted);
  try {
    const batch = { case: wanted - ((wanted - 1) % BATCH), count: BATCH };
    if (!find()) viewed.batch = (await ask("explain", { ...viewed.input, ...batch }, signal)).explanations;
  } catch (error) {
    if (signal.aborted) return;
    wanted = game?.case ?? 1;
    say(status, failureMessage(error));
  }
  display(find());
}

function display(shown?: Explanation): void {
  game = shown;
  byId("stepper").hidden = byId("replay").hidden = !game;
  byId("no-card").hidden = Boolean(game);
  byId("card-heading").textContent = game ? titleOf(game) : "Card";
  if (!game) {
    byId("card").replaceChildren(blankCard());
    return;
  }
  caseField.value = `${game.case}`;
  // Not `disabled`, which would drop the keyboard's focus.
  byId("previous").ariaDisabled = `${game.case === 1}`;
  byId("next").ariaDisabled = `${game.case === viewed?.cases}`;
  byId("why").textContent = game.why;
  byId("rulings").replaceChildren(...rulingNotes(game));
  slider.max = `${game.calls.length}`;
  slider.value = `${game.judgedAt}`;
  replay();
}

function replay(): void {
  if (!game) return;
  const time = Number(slider.value);
  const call = time === 0 ? "Before any call" : `Call ${time} of ${game.calls.length}: number ${game.calls[time - 1]}`;
  const state = time === game.win?.call ? " · BINGO!" : time > game.judgedAt ? " · after the win" : "";
  byId("calls-label").textContent = slider.ariaValueText = call + state;
  byId("card").replaceChildren(drawCard(`The card of ${game.title}`, game, time));
}

byId("previous").onclick = () => go(wanted - 1);
byId("next").onclick = () => go(wanted + 1);
caseField.onchange = () => go(Math.round(Number(caseField.value)));
slider.oninput = replay;
clearCard();
