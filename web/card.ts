import { cellName } from "../lib/engine/shapes.js";
import type { Explanation } from "../lib/index.js";
import { element } from "./dom.js";

function table(label: string, cell: (index: number) => Node): Node {
  const five = [0, 1, 2, 3, 4];
  const heading = element("tr", "", ...[..."BINGO"].map((letter) => element("th", { scope: "col" }, letter)));
  const rows = five.map((row) => element("tr", "", ...five.map((column) => element("td", "", cell(row * 5 + column)))));
  return element("table", { className: "card", ariaLabel: label }, element("tbody", "", heading, ...rows));
}

export const blankCard = (): Node => table("An empty card", () => element("span", "ball"));

/** A card with no numbers, on which some cells win or should have won. Each of those shows its row and column. */
export function lineCard(label: string, cells: readonly number[], state: "won" | "lost"): HTMLElement {
  const card = table(label, (index) =>
    cells.includes(index) ? element("span", `ball ${state}`, cellName(index)) : element("span", "ball"),
  );
  return element("figure", "", card, element("figcaption", "note", label));
}

/** The card after `time` calls, with the cells that have won by then, or else those `claimed`. This only draws. */
export function drawCard(label: string, game: Explanation, time: number, claimed?: number[]): Node {
  const won =
    claimed ?? game.completed.flatMap(({ call, cells }) => (call <= Math.min(time, game.judgedAt) ? cells : []));
  return table(label, (index) => {
    const number = game.card[index];
    const markedAt = game.markedAt[index] ?? Infinity;
    const state = won.includes(index) ? "won" : markedAt <= time ? "marked" : "";
    const spoken = element("span", "unseen", { won: ", winning", marked: ", marked", "": "" }[state]);
    const latest = time > 0 && markedAt === time ? "latest" : "";
    const face = number === 0 ? element("small", "", "FREE") : `${number}`;
    return element("span", `ball ${state} ${latest}`, face, spoken);
  });
}
