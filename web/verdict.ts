import type { CheckResult, Explanation } from "../lib/index.js";
import { drawCard } from "./card.js";
import { counted, element, message } from "./dom.js";
import { titleOf } from "./viewer.js";

export function verdictMessage({ verdict, cases, casesRight }: CheckResult): HTMLElement {
  const score = `${casesRight.toLocaleString("en")} of ${counted(cases, "case")} right.`;
  if (verdict === "accepted") return message("good", "Accepted.", score);
  if (verdict === "wrong-answer") return message("bad", "Wrong answer.", score);
  return message("warn", "Presentation error.", "Right but for white space.");
}

/** The likely mistakes, and expected beside found. `game` is the first wrong case. */
export function diagnosis(result: CheckResult, game?: Explanation): Node[] {
  const { mistakes, difference, firstWrong } = result;
  const advice = mistakes.map(({ id, advice }) => message("warn", `Likely mistake: ${id}.`, advice));
  const heading = game ? `First wrong answer · ${titleOf(game)}` : `First difference · line ${difference?.line}`;
  const parts: Node[] = [element("h2", "", heading), ...advice];
  if (advice.length === 0) parts.push(element("p", "message", "No known mistake gives this output."));

  if (!firstWrong || !game) {
    const sides = [
      side("Expected", block(visible(difference?.expected))),
      side("Found", block(visible(difference?.found))),
    ];
    return [...parts, element("div", "pair", ...sides), element("p", "note", "· is a space, → a tab and ↵ a newline.")];
  }
  const expected = side(
    "Expected",
    drawCard("The card as expected", game, game.judgedAt),
    lines(firstWrong.expected, firstWrong.found),
  );
  const found = side(
    "Found",
    claimedCard(result, game, firstWrong.found),
    lines(firstWrong.found, firstWrong.expected),
  );
  const alone = element(
    "details",
    "",
    element("summary", "", "This case as an input of its own"),
    block(firstWrong.input),
  );
  return [...parts, element("div", "pair", expected, found), element("p", "", game.why), alone];
}

/** Draws what the user's answer says: the card at the call that it names, or with the cells that it lists. */
function claimedCard({ format }: CheckResult, game: Explanation, found: string): HTMLElement {
  const label = "The card as your output has it";
  if (format === "traditional")
    return drawCard(label, game, Math.min(Number(/\d+/.exec(found)?.[0] ?? 0), game.calls.length));
  if (format === "players" && found !== "") return drawCard(label, game, game.judgedAt);
  const cells = [...found.matchAll(/^\s*([1-5]), ?([1-5]),/gm)].map(
    ([, row, column]) => Number(row) * 5 + Number(column) - 6,
  );
  return drawCard(label, game, game.judgedAt, cells);
}

const block = (...content: (Node | string)[]): HTMLElement =>
  Object.assign(element("pre", "", ...content), { tabIndex: 0 });

/** An answer, with the lines marked in which the other one differs. */
function lines(text: string, other: string): HTMLElement {
  const others = other.split("\n");
  const own = (text.trimEnd() || "(nothing)").split("\n");
  return block(
    ...own.flatMap((line, i) => [line.trim() === others[i]?.trim() ? line : element("mark", "", line), "\n"]),
  );
}

const side = (heading: string, ...content: Node[]): HTMLElement =>
  element("div", "side", element("h3", "", heading), ...content);

const visible = (line?: string | null): string =>
  line?.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\r", "␍").replaceAll("\n", "↵") ??
  "(the end of the file)";
