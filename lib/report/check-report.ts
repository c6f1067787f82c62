// The result of checking one output as plain text.
import { escapeControls } from "../input/text.js";
import type { CheckResult } from "../judge/check.js";
import type { Paint } from "./drawing.js";
import { describeDepartures, describeDiagnosis, describeDifference, describeWrongCase, titleOf } from "./report.js";

/** `input` names the input. */
export function describeCheck(
  result: CheckResult,
  input: string,
  options: { withRulings?: boolean; paint: Paint },
): string {
  const departures = options.withRulings ? [] : describeDepartures(result.departures);
  return [...describeVerdict(result, input, options.paint), ...departures].join("\n");
}

function describeVerdict(result: CheckResult, input: string, paint: Paint): string[] {
  const { verdict, detail, cases, casesRight, difference, firstWrong, departures, findings } = result;
  const title = titleOf(verdict, paint);
  if (detail) return [`${title} for ${escapeControls(input)}: ${detail}\n`];
  const score = `${casesRight} of ${cases} cases ${departures.length > 0 ? "pass" : "right"}`;
  if (!difference) return [`${title}: ${score}\n`];

  const ofText = casesRight === cases ? ", but the text is wrong" : "";
  const how = verdict === "presentation-error" ? "right but for white space" : score + ofText;
  const parts = [`${title} for ${escapeControls(input)}: ${how}\n`, ...describeDiagnosis(result, paint)];
  if (firstWrong) return [...parts, describeWrongCase(firstWrong, input)];
  return findings.some(({ code }) => code === "not-text") ? parts : [...parts, describeDifference(difference)];
}
