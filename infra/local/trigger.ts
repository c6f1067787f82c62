import { type Created, s3Event } from "./aws-events.js";
import type { LocalFunction, Log } from "./local-function.js";

/** One thread serves a function's events here, so only a few run at once. */
const AT_ONCE = 8;

/** Delivers S3 events to the functions that subscribe. Like Lambda it retries a failure, but without the wait. */
export class Trigger {
  private readonly queue: (() => Promise<void>)[] = [];
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly functions: readonly LocalFunction[],
    private readonly log: Log,
  ) {}

  notify(object: Created): void {
    const subscribes = ({ event, prefix }: { event: string; prefix: string }): boolean =>
      `s3:${object.eventName}`.startsWith(event.replace("*", "")) && object.key.startsWith(prefix);
    for (const target of this.functions) {
      if (target.spec.triggers.some(subscribes)) this.queue.push(() => this.deliver(target, s3Event(object)));
    }
    this.startNext();
  }

  /** Resolves when every event so far has been dealt with. */
  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  private startNext(): void {
    const job = this.running.size < AT_ONCE ? this.queue.shift() : undefined;
    if (!job) return;
    const done = job().then(() => {
      this.running.delete(done);
      this.startNext();
    });
    this.running.add(done);
  }

  private async deliver(target: LocalFunction, event: object): Promise<void> {
    for (let attempt = 0; attempt <= target.spec.retries; attempt++) {
      try {
        await target.invoke(event);
        return;
      } catch (error) {
        this.log(`${target.spec.name} failed: ${(error as Error).message}`);
      }
    }
    this.log(`${target.spec.name} gave up on this event: ${JSON.stringify(event)}`);
  }
}
