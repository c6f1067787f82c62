import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { generateModule } from "./generated.js";

const SOURCES = "lib/fast/kernel";
// Warning 112 is about vectors passed to JavaScript, and none is.
const FLAGS = "-O3 --disableWarning 112 --enable simd --runtime stub --noAssert --use abort=".split(" ");

/** Compiles the kernel into a module that the bundles inline. */
export function buildKernel(): Promise<void> {
  const sources = ["infra/build/kernel.ts", ...globSync(`${SOURCES}/**`)];
  return generateModule("lib/fast/kernel.generated.ts", sources, async () => {
    const { main } = await import("assemblyscript/asc");
    const { error } = await main([`${SOURCES}/index.ts`, "--outFile", "build/kernel.wasm", ...FLAGS], {
      stderr: process.stderr,
    });
    if (error) throw error;
    return `export const KERNEL_BASE64 = "${readFileSync("build/kernel.wasm", "base64")}";\n`;
  });
}
