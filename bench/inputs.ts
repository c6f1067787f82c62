// Seeded files and their right outputs, which come from the judge's step-by-step rules and not from the solver.
import { createHash } from "node:crypto";
import { closeSync, createWriteStream, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { range } from "../lib/engine/numbers.js";
import { outputOf } from "../lib/engine/program.js";
import type { Case } from "../lib/engine/rules.js";
import { CELLS, CENTRE } from "../lib/engine/shapes.js";
import { PROBLEMS } from "../lib/problems/catalogue.js";
import { cardLines } from "../lib/problems/common/cases.js";
import { Random } from "../lib/problems/common/random.js";
import type { FormatName } from "../lib/problems/formats.js";
import { randomCard } from "../lib/problems/traditional/suite.js";

export interface Input {
  format: FormatName;
  path: string;
  /** The SHA-256 of the right output. */
  digest: string;
}

/** Cases and their answers as text, without the counts above them or the balls below. */
export interface Material {
  format: FormatName;
  cases: number;
  body: Buffer[];
  answers: string[];
  tail: string;
}

const [TO_75, TO_90, TO_99] = [75, 90, 99].map((max) => range(1, max));

/** About `megabytes` of cases; for `players`, ten thousand players for each. */
export function material(format: FormatName, megabytes: number): Material {
  const random = new Random(2005);
  const problem = PROBLEMS[format];
  const balls = random.some(TO_90, 45);
  const name = (): string => String.fromCharCode(...range(1, random.between(5, 15)).map(() => random.between(97, 122)));
  const makeCase: Record<FormatName, () => Case> = {
    traditional: () => ({ card: randomCard(random), calls: random.shuffled(TO_75) }),
    patterns: () => ({
      card: random.some(TO_99, CELLS).with(CENTRE, 0),
      calls: random.some(TO_99, random.between(20, 99)),
    }),
    players: () => ({ name: name(), card: random.some(TO_90, CELLS), calls: balls }),
  };
  const textOf = (game: Case): string =>
    format === "players" ? `${game.name}\n${cardLines(game.card)}` : problem.write([game]).replace(/^1\n/, "");

  const made: Material = {
    format,
    cases: 0,
    body: [],
    answers: [],
    tail: format === "players" ? `45\n${balls.join(" ")}\n` : "",
  };
  for (
    let bytes = 0;
    format === "players" ? made.cases < megabytes * 1e4 : bytes < megabytes * 1e6;
    made.cases += 1000
  ) {
    const cases = range(1, 1000).map(makeCase[format]);
    made.body.push(Buffer.from(cases.map(textOf).join("")));
    const output = outputOf(problem.program, cases);
    made.answers.push(format === "players" ? output.replace(/^\d+\n/, "") : output);
    bytes += made.body[made.body.length - 1].length;
  }
  return made;
}

export function writeInput(folder: string, made: Material, times = 1): Input {
  const { format, cases, body, answers, tail } = made;
  const path = join(folder, `${format}-x${times}.in`);
  const repeated = <Item>(items: Item[]): Item[] => range(1, times).flatMap(() => items);
  const descriptor = openSync(path, "w");
  for (const piece of [format === "patterns" ? "" : `${cases * times}\n`, ...repeated(body), tail]) {
    writeSync(descriptor, Buffer.from(piece));
  }
  // Otherwise the kernel writes the file out while it is being timed.
  fsyncSync(descriptor);
  closeSync(descriptor);

  const hash = createHash("sha256");
  if (format === "players") hash.update(`${times * (answers.join("").split("\n").length - 1)}\n`);
  for (const piece of repeated(answers)) hash.update(piece);
  return { format, path, digest: hash.digest("hex") };
}

/** A zip of the one file a.in, packed as most programs do. */
export async function zipped({ path }: Input): Promise<string> {
  const zip = new ZipFile();
  zip.addFile(path, "a.in");
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(`${path}.zip`));
  return `${path}.zip`;
}
