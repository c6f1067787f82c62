import type { TestVerdict } from "../lib/judge/test-program.js";
import { EXIT } from "./command.js";
import { paint } from "./terminal.js";

const TITLES: Record<TestVerdict, string> = {
  accepted: "Accepted",
  "presentation-error": "Presentation error",
  "wrong-answer": "Wrong answer",
  "time-limit": "Time limit exceeded",
  "runtime-error": "Runtime error",
  "output-limit": "Output limit exceeded",
};

export const exitCodeOf = (verdict: TestVerdict): number =>
  verdict === "accepted" ? EXIT.done : verdict === "presentation-error" ? EXIT.presentation : EXIT.wrong;

export const titleOf = (verdict: TestVerdict): string =>
  paint((["green", "red", "yellow"] as const)[exitCodeOf(verdict)], TITLES[verdict]);

export const bold = (text: string): string => paint("bold", text);
