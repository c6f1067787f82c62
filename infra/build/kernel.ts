import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const SOURCES = "lib/fast/kernel";
const TARGET = "lib/fast/kernel.generated.ts";
// Warning 112 is about vectors passed to JavaScript, and none is.
const FLAGS = [
  "-O3",
  "--disableWarning",
  "112",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--noAssert",
  "--use",
  "abort=",
];

/** Compiles the kernel into a module that the bundles inline. That takes seconds, so an unchanged one is kept. */
export async function buildKernel(): Promise<void> {
  const hash = createHash("sha256").update(FLAGS.join());
  for (const name of readdirSync(SOURCES).sort()) hash.update(readFileSync(`${SOURCES}/${name}`));
  const header = `// Made by the build from sources with the hash ${hash.digest("hex")}.\n`;
  if (existsSync(TARGET) && readFileSync(TARGET, "utf8").startsWith(header)) return;

  const { main } = await import("assemblyscript/asc");
  const { error } = await main([`${SOURCES}/index.ts`, "--outFile", "build/kernel.wasm", ...FLAGS], {
    stderr: process.stderr,
  });
  if (error) throw error;
  writeFileSync(TARGET, `${header}export const KERNEL_BASE64 = "${readFileSync("build/kernel.wasm", "base64")}";\n`);
}
