// The input, its right output and its card.
import type { Diagnostic, formats, Solution } from "../lib/index.js";
import * as api from "./api.js";
import { byId, counted, download, element, failureMessage, latest, link, message, once, say } from "./dom.js";
import { Editor, readOnlyBox } from "./editor.js";
import { kept } from "./kept.js";
import { clearCard, viewCases } from "./viewer.js";

const status = byId("status");
const formatMenu = byId<HTMLSelectElement>("format");
const keptFormat = kept("format", () => formatMenu.value);
const showOutput = readOnlyBox("output");
const restartSolve = latest();
export let solution: Solution | undefined;

export const input = new Editor("input", {
  job: "solve",
  onChange: forgetSolution,
  onSubmit: solve,
  onRefusal: (error) => showFailure(status, error),
});

export const currentInput = (): api.Input => ({ input: input.content, format: formatMenu.value });

/** For the panel that checks an output. */
export const onInput: { changed?(): void; solved?(solution: Solution): void } = {};

/** Only this button moves the focus or the caret, as the next key would overwrite what is selected. */
const placeButton = (place: Diagnostic, prefix = "Line"): Node =>
  link(`${prefix} ${place.line}, column ${place.column}`, () => input.select(place));

/** A failure that has a place is in the input, and is marked there. */
export function showFailure(where: HTMLElement, error: unknown): void {
  const { place } = error as api.Failure;
  if (place) input.markError(place);
  const prefix = place ? [placeButton(place, where === status ? "Line" : "Input file, line"), ": "] : [];
  say(where, failureMessage(error, ...prefix));
}

function forgetSolution(): void {
  restartSolve();
  showSolution(undefined);
  onInput.changed?.();
}

function showSolution(result?: Solution): void {
  solution = result;
  clearCard();
  showOutput(result?.output ?? "");
  for (const id of ["copy", "download"]) byId<HTMLButtonElement>(id).disabled = !result;
  byId("copied").textContent = "";
  formatMenu.options[0].text = result && !formatMenu.value ? `${result.format} (detected)` : "Detect";
  const warnings = result?.warnings ?? [];
  const items = warnings.map((warning) => message("warn", "Warning.", placeButton(warning), `: ${warning.message}`));
  byId("warnings").replaceChildren(...items);
  input.mark(warnings.map((warning) => ({ ...warning, tone: "warn" })));
  status.replaceChildren(...(result ? [solvedMessage(result)] : []));
}

function solvedMessage({ cases, format, warnings, warningCount }: Solution): HTMLElement {
  const warned = warningCount > 0 ? `, with ${counted(warningCount, "warning")}` : "";
  const cut = warningCount > warnings.length ? `, of which the first ${warnings.length} are listed` : "";
  return message("good", "Solved.", `${counted(cases, "case")} of ${format}${warned}${cut}.`);
}

export async function solve(): Promise<void> {
  showSolution(undefined);
  const signal = restartSolve();
  const sent = currentInput();
  say(status, element("p", "message", "Solving…"));
  try {
    const result = await api.ask("solve", sent, signal);
    showSolution(result);
    onInput.solved?.(result);
    const isCardBelow = byId("card-panel").offsetTop > status.offsetTop;
    if (isCardBelow) status.scrollIntoView();
    await viewCases(sent, result.cases);
  } catch (error) {
    if (!signal.aborted) showFailure(status, error);
  }
}

/** Replaces the input with text that need not be of the format that was chosen. */
const startAfresh = (text: string): void => input.replace(text, null, { menu: formatMenu, value: "" });

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(solution?.output ?? "");
    byId("copied").textContent = "Copied";
  } catch {
    byId("copied").textContent = "The browser refused; use Download";
  }
}

export function offerFormat({ name, title, sample }: (typeof formats)[number]): void {
  formatMenu.add(new Option(name, name, false, name === keptFormat));
  function onclick(): void {
    startAfresh(sample);
    void solve();
  }
  byId("samples").append(element("button", { title, onclick }, name));
}

byId("solve").onclick = solve;
byId("copy").onclick = copy;
byId("clear").onclick = () => startAfresh("");
byId("download").onclick = once(() => {
  download(`${input.file?.name.replace(/\.in$/, "") ?? solution?.format}.out`, solution?.output ?? "");
});
formatMenu.onchange = () => {
  forgetSolution();
  if (input.text !== "") void solve();
};
