import { escapeControls, unicodeEscape } from "../../lib/input/text.js";
import { Checker, type CheckResult } from "../../lib/judge/check.js";
import type { Difference } from "../../lib/judge/compare.js";
import { EXIT, type Run } from "../command.js";
import { readFile } from "../files.js";
import { orRejection, printWarnings } from "../problems.js";
import { indented, paint, print, printError, printJson } from "../terminal.js";

const EXIT_CODES = { accepted: EXIT.done, "presentation-error": EXIT.presentation, "wrong-answer": EXIT.wrong };

export const run: Run = ([input, output, answer], flags) =>
  orRejection(input, flags, EXIT.failed, () => {
    const checker = new Checker(readFile(input), { format: flags.format, excerpts: true });
    printWarnings(input, checker.summary);
    if (answer !== undefined) checkAnswer(answer, checker.check(readFile(answer)));
    const result = checker.check(readFile(output));
    if (flags.json) printJson(result);
    else print(describe(result));
    return EXIT_CODES[result.verdict];
  });

function checkAnswer(file: string, { verdict, difference }: CheckResult): void {
  if (!difference) return;
  const detail = `on line ${difference.line}, expected ${visible(difference.expected)} and found ${visible(difference.found)}`;
  if (verdict === "wrong-answer") throw new Error(`the answer file ${file} is itself wrong: ${detail}`);
  printError(
    `${escapeControls(file)}:${difference.line}:1: warning: the answer file's white space is wrong: ${detail}\n`,
  );
}

function describe({ verdict, cases, casesRight, difference, firstWrong, mistakes }: CheckResult): string {
  if (!difference) return `${paint("green", "Accepted")}: ${casesRight} of ${cases} cases right\n`;
  const parts = [
    verdict === "presentation-error"
      ? `${paint("yellow", "Presentation error")}: right but for white space\n`
      : `${paint("red", "Wrong answer")}: ${casesRight} of ${cases} cases right\n`,
    describeDifference(difference),
  ];
  if (firstWrong) {
    const block = (text: string): string => indented(text.trim() === "" ? "(nothing)" : text);
    const { case: number, expected, found, input } = firstWrong;
    parts.push(`First wrong case: ${number}\n  expected:\n${block(expected)}  found:\n${block(found)}`);
    parts.push(`  as an input of its own:\n${indented(input)}`);
  }
  const advice = mistakes.map(({ id, advice }) => `  ${paint("bold", id)}: ${advice}\n`).join("");
  parts.push(
    advice ? `Known mistakes that give exactly this output:\n${advice}` : "No known mistake gives this output.\n",
  );
  return parts.join("\n");
}

const describeDifference = ({ line, expected, found }: Difference): string =>
  `First difference, on line ${line} (· is a space, → a tab, ↵ a newline):\n` +
  `  expected: ${visible(expected)}\n  found:    ${visible(found)}\n`;

function visible(line: string | null): string {
  if (line === null) return "(the end of the file)";
  return escapeControls(line.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\n", "↵")).replace(
    /\s/g,
    unicodeEscape,
  );
}
