import type { Explanation } from "../lib/index.js";
import { explain, type Input } from "./api.js";
import { blankCard, drawCard } from "./card.js";
import { byId, element, Latest } from "./dom.js";

/** Cases are fetched this many at a time, so a file of thousands costs the page no more than a small one. */
const BATCH = 50;

/** Steps through the cases of a solved input, and replays the calls of one. */
export class Viewer {
  private readonly caseField = byId<HTMLInputElement>("case");
  private readonly slider = byId<HTMLInputElement>("calls");
  private readonly fetching = new Latest();
  private input?: Input;
  private cases = 0;
  private wanted = 1;
  private batch: Explanation[] = [];
  private game?: Explanation;

  private readonly status = byId("card-status");

  constructor(private readonly onFailure: (place: HTMLElement, error: unknown) => void) {
    byId("previous").addEventListener("click", () => this.go(this.wanted - 1));
    byId("next").addEventListener("click", () => this.go(this.wanted + 1));
    this.caseField.addEventListener("change", () => this.go(Math.round(Number(this.caseField.value))));
    this.slider.addEventListener("input", () => this.replay());
    this.clear();
  }

  clear(): void {
    this.fetching.stop();
    this.status.replaceChildren();
    this.input = undefined;
    this.batch = [];
    this.display(undefined);
  }

  async open(input: Input, cases: number): Promise<void> {
    this.clear();
    this.input = input;
    this.cases = cases;
    this.caseField.max = `${cases}`;
    byId("case-count").textContent = `of ${cases.toLocaleString("en")}`;
    if (cases > 0) await this.go(1);
  }

  private async go(number: number): Promise<void> {
    if (!this.input) return;
    const signal = this.fetching.start();
    this.wanted = Math.min(Math.max(number, 1), this.cases);
    this.status.replaceChildren();
    const find = (): Explanation | undefined => this.batch.find((game) => game.case === this.wanted);
    try {
      const first = this.wanted - ((this.wanted - 1) % BATCH);
      if (!find()) this.batch = (await explain(this.input, first, BATCH, signal)).explanations;
    } catch (error) {
      if (signal.aborted) return;
      this.wanted = this.game?.case ?? 1;
      this.onFailure(this.status, error);
    }
    this.display(find());
  }

  private display(game?: Explanation): void {
    this.game = game;
    byId("stepper").hidden = byId("replay").hidden = !game;
    byId("no-card").hidden = Boolean(game);
    byId("card-heading").textContent = game ? titleOf(game) : "Card";
    if (!game) {
      byId("card").replaceChildren(blankCard());
      return;
    }
    this.caseField.value = `${game.case}`;
    // Not `disabled`, which would drop the keyboard's focus at either end.
    byId("previous").ariaDisabled = `${game.case === 1}`;
    byId("next").ariaDisabled = `${game.case === this.cases}`;
    byId("why").textContent = game.why;
    byId("rulings").replaceChildren(...game.rulings.map(({ text }) => element("li", "", `Our ruling: ${text}`)));
    byId("rulings").hidden = game.rulings.length === 0;
    this.slider.max = `${game.calls.length}`;
    this.slider.value = `${game.judgedAt}`;
    this.replay();
  }

  private replay(): void {
    const { game } = this;
    if (!game) return;
    const time = Number(this.slider.value);
    const call =
      time === 0 ? "Before any call" : `Call ${time} of ${game.calls.length}: number ${game.calls[time - 1]}`;
    const state = time === game.win?.call ? " · BINGO!" : time > game.judgedAt ? " · after the win" : "";
    byId("calls-label").textContent = call + state;
    this.slider.ariaValueText = call + state;
    byId("card").replaceChildren(drawCard(`The card of ${game.title}`, game, time));
  }
}

export const titleOf = ({ title, name }: Explanation): string =>
  `${title[0].toUpperCase()}${title.slice(1)}${name === undefined ? "" : `: ${name}`}`;
