import { escapeControls } from "../../lib/input/text.js";
import { type Explanation, explain } from "../../lib/judge/explain.js";
import { EXIT, type Run, wholeNumber } from "../command.js";
import { readFile } from "../files.js";
import { orRejection, printWarnings } from "../problems.js";
import { indented, paint, print, printJson } from "../terminal.js";

export const run: Run = ([input], flags) =>
  orRejection(input, flags, EXIT.wrong, () => {
    const options = { format: flags.format, case: wholeNumber("case", flags.case, 1), excerpts: true };
    const result = explain(readFile(input), options);
    const { explanations, cases } = result;
    printWarnings(input, result);
    if (flags.json) {
      printJson(result);
      return EXIT.done;
    }
    print(explanations.map((explanation) => `${draw(explanation, cases)}\n`).join(""));
    print("[n] in a winning pattern   (n) marked   * the winning call\n");
    if (flags.case === undefined && explanations.length < cases) {
      print(`These are the first ${explanations.length} of ${cases}; choose another with --case.\n`);
    }
    return EXIT.done;
  });

function draw(explanation: Explanation, cases: number): string {
  const { title, name, card, markedAt, completed, judgedAt, win, why, answer, rulings } = explanation;
  const winning = completed.filter(({ call }) => call <= judgedAt);
  const cell = (number: number, index: number): string => {
    const time = markedAt[index];
    const text = number === 0 ? "FREE" : String(number).padStart(2);
    const padded = (shown: string): string => (number === 0 ? shown : ` ${shown}`).padEnd(6);
    if (time === null || time > judgedAt) return padded(` ${text}`);
    if (!winning.some(({ cells }) => cells.includes(index))) return paint("cyan", padded(`(${text})`));
    return paint("green", padded(`[${text}]${time > 0 && time === win?.call ? "*" : ""}`));
  };
  const rule = `  +${"------+".repeat(5)}\n`;
  const cells = card.map(cell);
  const rows = [0, 5, 10, 15, 20].map((start) => `  |${cells.slice(start, start + 5).join("|")}|\n`);
  const later = winning.filter(({ call }) => call !== win?.call).map((pattern) => pattern.name);
  return [
    paint("bold", `${title} of ${cases}${name === undefined ? "" : `: ${escapeControls(name)}`}\n`),
    rule + rows.join("") + rule,
    `${why}\n`,
    later.length > 0 ? `Later balls also complete: ${later.join(", ")}.\n` : "",
    answer === "" ? "" : `Output:\n${indented(answer)}`,
    ...rulings.map(({ id, text }) => `Our ruling, not the statement's (${id}): ${text}\n`),
  ].join("");
}
