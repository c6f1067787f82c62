// Time and memory: the rule on made-up readings, and the runner on real processes.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { timeLimits } from "../../../cli/programs/limits.js";
import { Meter, TICK_SECONDS } from "../../../cli/programs/meter.js";
import { withRunner } from "../../../cli/programs/runner.js";
import { formats, testProgram } from "../../../lib/index.js";

const LINUX = process.platform === "linux";

/** How a run with a limit of 2 s ends, if it gets this share of a core. */
function endOf({ share, isBusy = true, isJvm = false, bytes = 0, tick = TICK_SECONDS }) {
  const meter = new Meter(timeLimits(0), 3);
  for (let wall = tick; ; wall += tick) {
    const stopped = meter.look({ cpuSeconds: share * wall, isBusy, isJvm, bytes }, wall);
    if (stopped) return `${stopped} after ${Math.round(wall)} s`;
  }
}

test.runIf(LINUX).each([
  ["a loop is stopped at the limit", { share: 1 }, "time-limit after 2 s"],
  ["on a busy machine it gets its CPU time all the same", { share: 0.2 }, "time-limit after 10 s"],
  ["with next to no CPU it is undecided", { share: 0.01 }, "starved after 12 s"],
  ["a sleeper is stopped as soon as a loop", { share: 0, isBusy: false }, "time-limit after 2 s"],
  ["the time in which nobody looked is not its sleep", { share: 0, isBusy: false, tick: 5 }, "time-limit after 200 s"],
  ["two cores spend the limit twice as fast", { share: 2 }, "time-limit after 1 s"],
  ["but not for a JVM", { share: 2, isJvm: true }, "time-limit after 2 s"],
  ["over 1 GiB is too much", { share: 1, bytes: 2 ** 30 + 1 }, "memory-limit after 0 s"],
])("%s", (_, readings, end) => {
  expect(endOf(readings)).toBe(end);
});

test("a program that mostly computes may sleep past its CPU limit", () => {
  const meter = new Meter(timeLimits(0), 3);
  for (let wall = TICK_SECONDS; wall < 3.5; wall += TICK_SECONDS)
    expect(meter.look({ cpuSeconds: Math.min(wall, 1.9), isBusy: wall < 1.9, bytes: 0 }, wall)).toBeUndefined();
});

describe.runIf(LINUX).each([
  ["loops", true],
  ["sleeps", false],
])("a program that %s for ever", (_, isBusy) => {
  /** On a made-up clock, which only its runs move. */
  async function secondsOf(format, options) {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => 1000 * now);
    async function runner(input, _most, asked) {
      const limits = timeLimits(input.length, undefined, asked);
      const meter = new Meter(limits, 3);
      let wall = TICK_SECONDS;
      while (!meter.look({ cpuSeconds: isBusy ? wall : 0, isBusy, bytes: 0 }, wall)) wall += TICK_SECONDS;
      now += wall;
      return { output: Buffer.alloc(0), stderr: "", status: "SIGKILL", stopped: "time-limit", seconds: meter.seconds };
    }
    await testProgram(format, runner, options).finally(() => clock.mockRestore());
    return now;
  }

  test.each(formats)("takes 13 s of test, and 54 s of a class, at most, on $name", async ({ name }) => {
    expect(await secondsOf(name, {})).toBeLessThanOrEqual(13);
    expect(await secondsOf(name, { everyTest: true })).toBeLessThanOrEqual(54);
  });
});

test("the default is 2 s for a small test, and over twice a beginner's 3.3 s for a large one", () => {
  expect(timeLimits(30_000).cpu).toBe(2);
  expect(timeLimits(494_000).cpu).toBeGreaterThan(6.6);
});

const runOf = (code, seconds, { input = "", asked } = {}) =>
  withRunner({ command: ["sh", "-c", code], seconds }, (runner) => runner(input, 1000, asked));

describe.runIf(LINUX).concurrent("a real process", () => {
  test("may sleep for longer than its CPU limit", async () => {
    expect(await runOf("sleep 0.5", 0.2)).toMatchObject({ stopped: undefined, status: 0, limit: 0.2 });
  });

  test("may not sleep for ever", async () => {
    const { stopped, seconds } = await runOf("sleep 60", 0.1);
    expect(stopped).toBe("time-limit");
    expect(seconds).toBeLessThan(0.1);
  });

  test("is charged for children that have ended", async () => {
    const { stopped, seconds } = await runOf("while :; do (i=0; while [ $i -lt 999 ]; do i=$((i+1)); done); done", 0.2);
    expect(stopped).toBe("time-limit");
    expect(seconds).toBeGreaterThan(0.2);
  });

  test("has the limit that was given, or else that of its input's size, or a shorter one on request", async () => {
    const input = "x".repeat(100_000);
    expect((await runOf(":", 3, { input })).limit).toBe(3);
    expect((await runOf(":", undefined, { input })).limit).toBe(4);
    expect((await runOf(":", 3, { asked: 1 })).limit).toBe(1);
    expect((await runOf(":", 3, { asked: 9 })).limit).toBe(3);
  });

  test("may exit with the status that a shell gives a signal", async () => {
    expect(await runOf("exit 139", 9)).toMatchObject({ status: 139, stderr: "" });
    expect(await runOf("kill -s SEGV $$", 9)).toMatchObject({ status: "SIGSEGV", stderr: "" });
  });
});

test("a program that passed its limit while nobody looked is a time-limit, though it finished", async () => {
  const burn = "while (process.cpuUsage().user < 200_000);";
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const run = await withRunner({ command: [process.execPath, "-e", burn], seconds: 0.1 }, (runner) => runner("", 1000));
  expect(run).toMatchObject({ stopped: "time-limit", status: 0 });
});

test("a starved run is made again, and stays undecided if that is starved too", async () => {
  const look = vi.spyOn(Meter.prototype, "look");
  onTestFinished(() => look.mockRestore());
  look.mockReturnValueOnce("starved");
  expect(await runOf("sleep 0.3; cat", 9, { input: "all" })).toMatchObject({ status: 0, output: Buffer.from("all") });
  look.mockReturnValue("starved");
  expect((await runOf("sleep 60", 9)).stopped).toBe("starved");
});
