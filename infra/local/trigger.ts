import { type Created, s3Event } from "./aws-events.js";
import type { LocalFunction, Log } from "./local-function.js";

/** One thread serves a function's events here, so only a few run at once. */
const AT_ONCE = 8;

/** Tells a function of new objects under its prefix. Like Lambda it retries a failure, but without the wait. */
export class Trigger {
  private readonly queue: Created[] = [];
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly target: LocalFunction,
    private readonly log: Log,
  ) {}

  notify(object: Created): void {
    if (this.target.spec.triggers.some(({ prefix }) => object.key.startsWith(prefix))) this.queue.push(object);
    this.startNext();
  }

  /** Resolves when every event so far has been dealt with. */
  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  private startNext(): void {
    const object = this.running.size < AT_ONCE ? this.queue.shift() : undefined;
    if (!object) return;
    const done = this.deliver(s3Event(object)).then(() => {
      this.running.delete(done);
      this.startNext();
    });
    this.running.add(done);
  }

  private async deliver(event: object): Promise<void> {
    const { name, retries } = this.target.spec;
    for (let attempt = 0; attempt <= retries; attempt++) {
      try {
        await this.target.invoke(event);
        return;
      } catch (error) {
        this.log(`${name} failed: ${(error as Error).message}`);
      }
    }
    this.log(`${name} gave up on this event: ${JSON.stringify(event)}`);
  }
}
