import type { Diagnostic, Solution } from "../lib/index.js";
import * as api from "./api.js";
import { button, byId, counted, download, element, Latest, message } from "./dom.js";
import { COMFORTABLE, Editor } from "./editor.js";
import { diagnosis, verdictMessage } from "./verdict.js";
import { Viewer } from "./viewer.js";

const status = byId("status");
const verdict = byId("verdict");
const formatMenu = byId<HTMLSelectElement>("format");
const solving = new Latest();
const checking = new Latest();
let solution: Solution | undefined;

const viewer = new Viewer((error) => showFailure(status, error));
const input = new Editor("input", {
  onChange: forgetSolution,
  onLoad: solve,
  onFailure: (e) => showFailure(status, e),
});
const yours = new Editor("yours", {
  onChange: forgetVerdict,
  onLoad: check,
  onFailure: (e) => showFailure(verdict, e),
});

const currentInput = (): api.Input => ({ content: input.content, format: formatMenu.value });

const placeButton = ({ line, column }: Diagnostic): HTMLElement =>
  button(`Line ${line}, column ${column}`, () => input.select(line, column), "link");

function showFailure(where: HTMLElement, error: unknown): void {
  const {
    heading,
    message: text,
    problem,
  } = error instanceof api.Failure ? error : new api.Failure("Failed.", `${error}`);
  where.replaceChildren(message("bad", heading, ...(problem ? [placeButton(problem), ": "] : []), text));
  if (problem) input.select(problem.line, problem.column);
}

function forgetSolution(): void {
  solving.stop();
  showSolution(undefined);
  viewer.clear();
  forgetVerdict();
}

function forgetVerdict(): void {
  checking.stop();
  verdict.replaceChildren();
  byId("diagnosis").hidden = true;
}

function showSolution(result?: Solution): void {
  solution = result;
  const { output = "", warnings = [], warningCount = 0 } = result ?? {};
  byId<HTMLTextAreaElement>("output").value = output.length > COMFORTABLE ? output.slice(0, COMFORTABLE / 10) : output;
  byId("output-large").hidden = output.length <= COMFORTABLE;
  for (const id of ["copy", "download"]) byId<HTMLButtonElement>(id).disabled = !result;
  byId("copied").textContent = "";
  formatMenu.options[0].text = result && !formatMenu.value ? `${result.format} (detected)` : "Detect";

  const items = warnings.map((warning) =>
    element("li", "", message("warn", "Warning.", placeButton(warning), `: ${warning.message}`)),
  );
  byId("warnings").replaceChildren(...items);
  byId("warnings").hidden = items.length === 0;
  const warned = warningCount > 0 ? `, with ${counted(warningCount, "warning")}` : "";
  status.replaceChildren(
    ...(result ? [message("good", "Solved.", `${counted(result.cases, "case")} of ${result.format}${warned}.`)] : []),
  );
}

async function solve(): Promise<void> {
  showSolution(undefined);
  const signal = solving.start();
  const sent = currentInput();
  status.replaceChildren(element("p", "message", "Solving…"));
  try {
    const result = await api.solve(sent, signal);
    showSolution(result);
    await viewer.open(sent, result.cases);
  } catch (error) {
    if (!signal.aborted) showFailure(status, error);
  }
}

async function check(): Promise<void> {
  forgetVerdict();
  const signal = checking.start();
  const sent = currentInput();
  verdict.replaceChildren(element("p", "message", "Checking…"));
  try {
    const result = await api.check(sent, yours.content, signal);
    const wrongCase = result.firstWrong && (await api.explain(sent, result.firstWrong.case, 1, signal)).explanations[0];
    verdict.replaceChildren(verdictMessage(result));
    if (result.verdict === "accepted") return;
    const panel = byId("diagnosis");
    panel.replaceChildren(...diagnosis(result, wrongCase ?? undefined));
    panel.hidden = false;
    panel.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!signal.aborted) showFailure(verdict, error);
  }
}

async function fetchHardTest(): Promise<void> {
  const format = formatMenu.value || solution?.format;
  try {
    if (!format) throw new api.Failure("Which problem?", "Choose a format, or solve an input, first.");
    const text = await api.getHardTest(format);
    download(`${format}-hard.in`, text);
    input.setText(text);
    verdict.replaceChildren(
      message(
        "good",
        `Saved ${format}-hard.in.`,
        "It is now the input: run your program on it, and paste the output here.",
      ),
    );
    await solve();
  } catch (error) {
    showFailure(verdict, error);
  }
}

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(solution?.output ?? "");
    byId("copied").textContent = "Copied";
  } catch {
    byId("copied").textContent = "The browser refused; use Download";
  }
}

async function loadFormats(): Promise<void> {
  try {
    for (const { name, title, sample } of await api.getFormats()) {
      formatMenu.add(new Option(name, name));
      const load = (): void => {
        formatMenu.value = "";
        input.setText(sample);
        void solve();
      };
      byId("samples").append(Object.assign(button(name, load), { title }));
    }
  } catch (error) {
    showFailure(status, error);
    const retry = button("Load again", () => {
      retry.remove();
      void loadFormats();
    });
    byId("samples").append(retry);
  }
}

byId("solve").addEventListener("click", solve);
byId("check").addEventListener("click", check);
byId("hard").addEventListener("click", fetchHardTest);
byId("copy").addEventListener("click", copy);
byId("clear").addEventListener("click", () => input.setText(""));
byId("download").addEventListener("click", () => {
  download(`${input.fileName?.replace(/\.in$/, "") ?? solution?.format}.out`, solution?.output ?? "");
});
formatMenu.addEventListener("change", () => {
  forgetSolution();
  if (input.content.size > 0) void solve();
});
for (const [id, action] of [
  ["input", solve],
  ["yours", check],
] as const) {
  byId(id).addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void action();
  });
}
void loadFormats();
