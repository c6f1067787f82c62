// The one door to the vector kernel. It answers stretches of ordinary cases, and knows no message: at anything else
// it stops, and the plain reader goes on. If WebAssembly cannot start, the plain reader does everything.
import type { Shortcut } from "../input/reader.js";
import { KERNEL_BASE64 } from "./kernel.generated.js";

type Answer = (length: number, most: number) => number;

/** What kernel/index.ts exports. */
interface Kernel extends Record<"traditional" | "patterns" | "players", Answer> {
  memory: WebAssembly.Memory;
  STRETCH: WebAssembly.Global;
  INPUT: WebAssembly.Global;
  OUTPUT: WebAssembly.Global;
  outputLength: WebAssembly.Global;
  bytesTaken: WebAssembly.Global;
  linesTaken: WebAssembly.Global;
  forgetBalls(): void;
  drawBall(ball: number): void;
  winners(length: number): number;
}

/** The plain reader takes the first cases. It alone notices a name that is repeated among the first fifty. */
const PLAIN_CASES = { traditional: 2, patterns: 2, players: 50 };
/** Less than this is not worth a call. */
const LEAST_BYTES = 4096;
/** Small files never load the kernel: it waits until this many cases are read, or this many bytes are at hand. */
const WORTH_LOADING = { cases: 64, bytes: 1 << 16 };
/** After a call that answers fewer cases than this, the kernel rests for longer and longer. */
const WORTHWHILE = 8;
const LONGEST_REST = 256;

let loaded: Kernel | null | undefined;

function kernel(): Kernel | null {
  if (loaded !== undefined) return loaded;
  try {
    const module = new WebAssembly.Module(Buffer.from(KERNEL_BASE64, "base64"));
    loaded = new WebAssembly.Instance(module).exports as unknown as Kernel;
  } catch {
    // As under a judge's limit on address space.
    loaded = null;
  }
  return loaded;
}

function put({ memory, INPUT }: Kernel, bytes: Uint8Array): number {
  new Uint8Array(memory.buffer).set(bytes, INPUT.value);
  return bytes.length;
}

const outputOf = ({ memory, OUTPUT, outputLength }: Kernel): Uint8Array =>
  new Uint8Array(memory.buffer, OUTPUT.value, outputLength.value);

/** A shortcut through a problem's ordinary cases. It writes their answers, or for `players` their records. */
export function fastCases(
  problem: "traditional" | "patterns" | "players",
  target: { write(bytes: Uint8Array): void },
): Shortcut {
  let rest = 0;
  return {
    from: PLAIN_CASES[problem],
    take(bytes, most, casesRead) {
      if (bytes.length < LEAST_BYTES) return undefined;
      if (casesRead < WORTH_LOADING.cases && bytes.length < WORTH_LOADING.bytes) return undefined;
      const fast = kernel();
      const cases = fast?.[problem](put(fast, bytes.subarray(0, fast.STRETCH.value)), Math.min(most, 2 ** 30)) ?? 0;
      rest = cases >= WORTHWHILE ? 0 : Math.min(2 * rest + 2, LONGEST_REST);
      this.from = casesRead + cases + rest;
      if (!fast || cases === 0) return undefined;
      target.write(outputOf(fast));
      return { cases, bytes: fast.bytesTaken.value, lines: fast.linesTaken.value };
    },
  };
}

export interface Winners {
  count: number;
  names: Uint8Array;
}

/** The winners among a block of players' records, which their names overwrite. Only once the shortcut has worked. */
export function fastWinners(records: Uint8Array, balls: readonly number[]): Winners {
  const fast = kernel() as Kernel;
  fast.forgetBalls();
  for (const ball of balls) fast.drawBall(ball);
  const count = fast.winners(put(fast, records));
  const names = outputOf(fast);
  records.set(names);
  return { count, names: records.subarray(0, names.length) };
}
