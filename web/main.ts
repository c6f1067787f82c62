import type { Diagnostic, Solution } from "../lib/index.js";
import * as api from "./api.js";
import { offerSuite, startClassroom } from "./classroom.js";
import { button, byId, counted, download, element, Latest, message, say } from "./dom.js";
import { COMFORTABLE, Editor } from "./editor.js";
import { diagnosis, verdictMessage } from "./verdict.js";
import { Viewer } from "./viewer.js";

const status = byId("status");
const verdict = byId("verdict");
const formatMenu = byId<HTMLSelectElement>("format");
const solving = new Latest();
const checking = new Latest();
let solution: Solution | undefined;

const viewer = new Viewer(showFailure);
const input = new Editor("input", {
  onChange: forgetSolution,
  onLoad: solve,
  onRefusal: refusal(status, forgetSolution),
});
const yours = new Editor("yours", {
  onChange: forgetVerdict,
  onLoad: check,
  onRefusal: refusal(verdict, forgetVerdict),
});

const currentInput = (): api.Input => ({ content: input.content, format: formatMenu.value });

/** Only this button moves the focus or the caret, as the next key would overwrite what is selected. */
const placeButton = ({ line, column }: Diagnostic, prefix = "Line"): HTMLElement =>
  button(`${prefix} ${line}, column ${column}`, () => input.select(line, column), "link");

function showFailure(where: HTMLElement, error: unknown): void {
  const { heading = "Failed.", message: text, place } = error as api.Failure;
  const link = place ? [placeButton(place, where === status ? "Line" : "Input file, line"), ": "] : [];
  say(where, message("bad", heading, ...link, text));
}

/** What was shown for the box's earlier text must not pass for the refused file's. */
function refusal(where: HTMLElement, forget: () => void): (error: unknown) => void {
  return (error) => {
    forget();
    showFailure(where, error);
  };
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
  const unlisted = warningCount - warnings.length;
  if (unlisted > 0) items.push(element("li", "note", `${counted(unlisted, "more warning")} not listed.`));
  byId("warnings").replaceChildren(...items);
  byId("warnings").hidden = items.length === 0;
  const cut = unlisted > 0 ? `, of which the first ${warnings.length} are listed` : "";
  const warned = warningCount > 0 ? `, with ${counted(warningCount, "warning")}${cut}` : "";
  status.replaceChildren(
    ...(result ? [message("good", "Solved.", `${counted(result.cases, "case")} of ${result.format}${warned}.`)] : []),
  );
}

async function solve(): Promise<void> {
  showSolution(undefined);
  viewer.clear();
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
  say(verdict, element("p", "message", "Checking…"));
  try {
    const result = await api.check(sent, yours.content, signal);
    const wrongCase = result.firstWrong && (await api.explain(sent, result.firstWrong.case, 1, signal)).explanations[0];
    say(verdict, verdictMessage(result));
    if (result.verdict === "accepted") return;
    const panel = byId("diagnosis");
    panel.replaceChildren(element("h2", "", "Diagnosis"), ...diagnosis(result, wrongCase ?? undefined));
    panel.hidden = false;
    // As much of the diagnosis as fits below the verdict.
    panel.scrollIntoView({ block: "end" });
    verdict.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!signal.aborted) showFailure(verdict, error);
  }
}

async function fetchHardTest(format = formatMenu.value || solution?.format, number = 1): Promise<void> {
  const versions = (): string => `${input.version} ${yours.version}`;
  const asked = versions();
  try {
    if (!format) throw new api.Failure("Which problem?", "Choose a format, or solve an input, first.");
    const { body, files } = await api.getTests(format, number);
    const [name, text] = [`${format}-hard${number > 1 ? `-${number}` : ""}.in`, await body.text()];
    download(name, body);
    if (versions() !== asked)
      return say(
        verdict,
        message("warn", `Saved ${name}.`, "The boxes changed meanwhile, so they are left as they are."),
      );

    yours.replace({ text: "" });
    input.replace({ text, file: { name, bytes: body } });
    const next = byId("hard-next");
    next.hidden = files < 2;
    next.replaceChildren(
      `No one file can catch every known mistake in ${format}, so pass all ${files}. `,
      button(`Get file ${(number % files) + 1}`, () => fetchHardTest(format, (number % files) + 1), "link"),
    );
    say(
      verdict,
      message("good", `Saved ${name}.`, "It is now the input: run your program on it, and paste the output here."),
    );
    await solve();
  } catch (error) {
    showFailure(verdict, error);
  }
}

/** Replaces the input with what is not of the format or the hard file that was chosen for it. */
function startAfresh(text: string): void {
  formatMenu.value = "";
  byId("hard-next").hidden = true;
  input.replace({ text });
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
      offerSuite(name);
      const load = (): void => {
        startAfresh(sample);
        void solve();
      };
      byId("samples").append(Object.assign(button(name, load), { title }));
    }
  } catch (error) {
    showFailure(status, error);
    const retry = button("Load again", () => {
      retry.remove();
      status.replaceChildren();
      void loadFormats();
    });
    byId("samples").append(retry);
  }
}

byId("solve").addEventListener("click", solve);
byId("check").addEventListener("click", check);
byId("hard").addEventListener("click", () => fetchHardTest());
byId("yours-clear").addEventListener("click", () => yours.replace({ text: "" }));
byId("copy").addEventListener("click", copy);
byId("clear").addEventListener("click", () => startAfresh(""));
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
startClassroom();
void loadFormats();
