import { type Explanation, explain } from "../../lib/judge/explain.js";
import { describeRulings, drawCard, LEGEND } from "../../lib/report/drawing.js";
import { indented } from "../../lib/report/report.js";
import { EXIT, type RunCommand } from "../command.js";
import { printWarnings } from "../diagnostics.js";
import { readFile } from "../files.js";
import { optionsOf } from "../options.js";
import { paint, print, printJson } from "../terminal.js";

export const run: RunCommand = ([input], flags) => {
  const result = explain(readFile(input), { ...optionsOf(flags), case: flags.case });
  const { explanations, cases } = result;
  printWarnings(input, result);
  if (flags.json) {
    printJson(result);
    return EXIT.done;
  }
  print(explanations.map((explanation) => `${draw(explanation, cases)}\n`).join(""));
  print(LEGEND);
  if (flags.case === undefined && explanations.length < cases) {
    print(`These are the first ${explanations.length} of ${cases}; choose another with --case.\n`);
  }
  return EXIT.done;
};

function draw(explanation: Explanation, cases: number): string {
  const output = explanation.answer === "" ? "" : `Output:\n${indented(explanation.answer)}`;
  return drawCard(explanation, cases, paint) + output + describeRulings(explanation);
}
