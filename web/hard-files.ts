// A format's hard files, as one step: each is run in turn, and only all of them together are accepted.
import { getTests, type Picked } from "./api.js";
import { kept } from "./kept.js";

export interface HardFile extends Picked {
  text: string;
  number: number;
}

const fetched = new Map<string, HardFile[]>();
/** The names of the files that the program has answered rightly. */
const passed: Set<string> = new Set(kept("hard", () => [...passed].join(" ")).split(" "));

export async function hardFiles(format: string): Promise<HardFile[]> {
  const files = fetched.get(format) ?? [];
  if (files.length > 0) return files;
  for (let number = 1, last = 1; number <= last; number++) {
    const { name, bytes, count } = await getTests(format, number);
    files.push({ name, bytes, text: new TextDecoder().decode(bytes), number });
    last = count;
  }
  fetched.set(format, files);
  return files;
}

/** The file to run next, if any is left. */
export const nextOf = (files: HardFile[]): HardFile | undefined => files.find(({ name }) => !passed.has(name));

/** A program that fails must be changed, and then what it passed before proves nothing. */
export function record(file: HardFile, isRight: boolean): void {
  if (isRight) passed.add(file.name);
  else passed.clear();
}

/** Once every file is passed, another input is the start of another try. */
export function forgetIfDone(): void {
  if ([...fetched.values()].some((files) => !nextOf(files))) passed.clear();
}
