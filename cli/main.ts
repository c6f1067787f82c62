#!/usr/bin/env node
import { existsSync } from "node:fs";
import { type ParseArgsConfig, parseArgs } from "node:util";
import { escapeControls, quote } from "../lib/input/text.js";
import { formats } from "../lib/problems/formats.js";
import manifest from "../package.json" with { type: "json" };
import { EXIT } from "./command.js";
import { type Flags, OPTIONS, type Option } from "./options.js";
import { print, printError } from "./terminal.js";
import { COMMANDS, commandHelp, overview } from "./usage.js";

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    printError(overview());
    return EXIT.failed;
  }
  if (name === "--version" || name === "-V") return show(`${manifest.version}\n`);
  if (["--help", "-h", "help"].includes(name))
    return show(Object.hasOwn(COMMANDS, args[0]) ? commandHelp(args[0]) : overview());
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(`there is no command ${quote(name)}; the commands are ${Object.keys(COMMANDS).join(", ")}`);
  }

  const command = COMMANDS[name];
  const options: ParseArgsConfig["options"] = { help: { type: "boolean", short: "h" } };
  for (const flag of command.flags) {
    const { value, short }: Option = OPTIONS[flag];
    options[flag] = { type: value ? "string" : "boolean", ...(short && { short }) };
  }
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const unknown = tokens.find((token) => token.kind === "option" && !Object.hasOwn(options, token.name));
  if (unknown) {
    const remedy = name === "test" ? "put -- before your own command" : `see bingo-judge ${name} --help`;
    throw new Error(`${name} has no option ${quote(args[unknown.index])}; ${remedy}`);
  }
  const { values, positionals: typed } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return show(commandHelp(name));
  // The operands of test are another program's, and reach it as they are.
  const positionals = name === "test" ? typed : await expanded(typed);
  if (positionals.length < command.count[0] || positionals.length > command.count[1]) {
    throw new Error(`usage: bingo-judge ${name} ${command.operands}`);
  }
  if (name !== "test" && positionals.filter((operand) => operand === "-").length > 1)
    throw new Error("only one file can be standard input");

  const flags = values as Flags;
  if (flags.format) flags.format = withProblemNumber(flags.format);
  if (command.operands.startsWith("FORMAT")) positionals[0] = withProblemNumber(positionals[0]);
  return (await command.load()).run(positionals, flags);
}

/** 370 stands for uva370, but only here: in the bucket, a folder of that name may already be somebody's own. */
function withProblemNumber(typed: string): string {
  const isNumberOf = (alias: string): boolean => /^[a-z]+(\d+)$/.exec(alias)?.[1] === typed;
  return formats.find(({ aliases }) => aliases.some(isNumberOf))?.name ?? typed;
}

/** Windows shells leave it to the program to expand * and ?. */
async function expanded(operands: string[]): Promise<string[]> {
  const isPattern = (operand: string): boolean => /[*?]/.test(operand) && !existsSync(operand);
  if (!operands.some(isPattern)) return operands;
  const { expand } = await import("./commands/expand.js");
  return operands.flatMap((operand) => (isPattern(operand) ? expand(operand) : [operand]));
}

function show(text: string): number {
  print(text);
  return EXIT.done;
}

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    printError(`bingo-judge: error: ${escapeControls(error.message.replaceAll("\n", " "))}\n`);
    process.exitCode = EXIT.failed;
  },
);
