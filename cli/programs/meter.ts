// Holds one run to its limits, so that the load on the machine decides nothing.
import type { Stop } from "../../lib/verdict/verdict.js";
import { MEMORY_BYTES, type TimeLimits } from "./limits.js";
import type { Usage } from "./processes.js";

/** How often a run is looked at. */
export const TICK_SECONDS = 0.025;

export class Meter {
  private cpu = 0;
  private isJvm = false;
  private wall = 0;
  private watched = 0;
  private asleep = 0;

  /** `patience` is how many wall limits a run may last if it is kept from the CPU. */
  constructor(
    private readonly limits: TimeLimits,
    private readonly patience: number,
  ) {}

  /** A JVM compiles and collects on other cores, so its CPU time can pass its wall time. */
  get seconds(): number {
    return this.isJvm ? Math.min(this.cpu, this.wall) : this.cpu;
  }

  /** Takes what the program has used, `wall` seconds after its start, and tells whether to stop it. */
  look(usage: Usage, wall: number): Stop | undefined {
    // A late tick counts as two at most. While this thread is busy nobody reads the output, so the program may wait for us.
    const step = Math.min(wall - this.wall, 2 * TICK_SECONDS);
    this.watched += step;
    if (!usage.isBusy) this.asleep += step;
    this.isJvm ||= usage.isJvm;

    if (usage.bytes > MEMORY_BYTES) return "memory-limit";
    if (this.charge(usage.cpuSeconds, wall)) return "time-limit";
    if (this.seconds + this.asleep > this.limits.wall) return "time-limit";
    if (this.asleep > this.seconds && this.seconds + this.asleep > this.limits.idle) return "time-limit";
    if (this.watched > this.patience * this.limits.wall) return "starved";
    return undefined;
  }

  /** Takes the CPU time since the start, and tells whether it has passed the limit. */
  charge(cpuSeconds: number, wall: number): boolean {
    this.cpu = Math.max(this.cpu, cpuSeconds);
    this.wall = wall;
    return this.seconds > this.limits.cpu;
  }
}
