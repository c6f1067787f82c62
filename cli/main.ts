#!/usr/bin/env node
import { existsSync } from "node:fs";
import { type ParseArgsConfig, parseArgs } from "node:util";
import type { InputError } from "../lib/input/diagnostics.js";
import { quote } from "../lib/input/text.js";
import manifest from "../package.json" with { type: "json" };
import { EXIT } from "./command.js";
import { printDiagnostic, printFailure } from "./diagnostics.js";
import { type Flags, OPTIONS, type Option } from "./options.js";
import { print, printError, printJson } from "./terminal.js";
import { COMMANDS, commandHelp, overview } from "./usage.js";

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    printError(overview());
    return EXIT.failed;
  }
  if (name === "--version" || name === "-V") return show(`${manifest.version}\n`);
  if (["--help", "-h", "help"].includes(name))
    return show(Object.hasOwn(COMMANDS, args[0]) ? commandHelp(args[0]) : overview());
  if (!Object.hasOwn(COMMANDS, name))
    throw new Error(`there is no command ${quote(name)}; the commands are ${Object.keys(COMMANDS).join(", ")}`);

  const command = COMMANDS[name];
  const { values, positionals } = parsed(name, args);
  if (values.help) return show(commandHelp(name));
  // The operands of test are another program's, and reach it as they are.
  const operands = name === "test" ? positionals : await filesNamed(positionals);
  const [fewest, most] = command.count;
  if (operands.length < fewest || operands.length > most)
    throw new Error(`usage: bingo-judge ${name} ${command.operands}`);

  const flags: Flags = {};
  for (const flag of command.flags.filter((one) => one in values)) {
    const { parse }: Option = OPTIONS[flag];
    Object.assign(flags, { [flag]: parse ? await parse(`${values[flag]}`, flag) : values[flag] });
  }
  try {
    return await (await command.load()).run(operands, flags);
  } catch (error) {
    if (!isInputError(error)) throw error;
    const file = error.file ?? flags.tests ?? operands[0] ?? "-";
    printDiagnostic(file, "error", error);
    if (flags.json) printJson({ file, error });
    return command.judgesInput ? EXIT.wrong : EXIT.failed;
  }
}

/** Not instanceof, as each command's bundle has a copy of the class. */
const isInputError = (error: unknown): error is InputError => (error as Error).name === "InputError";

function parsed(name: string, args: string[]) {
  const options: ParseArgsConfig["options"] = { help: { type: "boolean", short: "h" } };
  for (const flag of COMMANDS[name].flags) {
    const { value, short }: Option = OPTIONS[flag];
    options[flag] = { type: value ? "string" : "boolean", ...(short && { short }) };
  }
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const unknown = tokens.find((token) => token.kind === "option" && !Object.hasOwn(options, token.name));
  if (!unknown) return parseArgs({ args, options, allowPositionals: true });
  const remedy = name === "test" ? "put -- before your own command" : `see bingo-judge ${name} --help`;
  throw new Error(`${name} has no option ${quote(args[unknown.index])}; ${remedy}`);
}

/** Windows shells leave it to the program to expand * and ?. */
async function filesNamed(operands: string[]): Promise<string[]> {
  if (operands.filter((operand) => operand === "-").length > 1) throw new Error("only one file can be standard input");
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
  (error) => {
    printFailure(error);
    process.exitCode = EXIT.failed;
  },
);
