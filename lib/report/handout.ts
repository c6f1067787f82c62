// What a class is told of its homework.
import { PROBLEMS } from "../problems/catalogue.js";
import { formatNamed } from "../problems/formats.js";
import type { Ruling } from "../problems/problem.js";
import { solve } from "../solve/solve.js";

const fenced = (text: string): string => `\`\`\`\n${text}\`\`\``;

/** `running` is a section's text on how programs are built and run, which only the command knows. */
export function handout(
  format: string,
  { withRulings = false, running }: { withRulings?: boolean; running: string },
): string {
  const { name, title, sample } = formatNamed(format);
  const { description, openQuestions } = PROBLEMS[name];
  const sections = [
    `# ${title}`,
    description,
    "The output must be exact. Print no prompt and no other text, put no space at the end of a line, and end every line with a newline.",
    "## Example",
    `Input:\n\n${fenced(sample)}`,
    `Output:\n\n${fenced(solve(sample, { format: name }).output)}`,
    "## What the statement leaves open",
    openQuestions
      ? describeRulings(openQuestions, withRulings)
      : "Nothing: it settles every case, so every test counts.",
    "## How programs are built and run",
    running,
  ];
  return `${sections.join("\n\n")}\n`;
}

function describeRulings(rulings: readonly Ruling[], doCount: boolean): string {
  const opening = "The statement does not settle the cases below, and these are our rulings on them.";
  const cost = doCount
    ? "**They count:** your program must follow them."
    : "**They do not count:** some tests hold such cases, but no answer to one costs a mark.";
  return `${opening} ${cost}\n\n${rulings.map(({ text }) => `- ${text}`).join("\n")}`;
}
