// A contestant's output, its verdict, and the hard test file.
import type { CheckResult, Explanation, Solution } from "../lib/index.js";
import * as api from "./api.js";
import { bringIntoView, byId, download, element, latest, link, message, note, once, say } from "./dom.js";
import { Editor } from "./editor.js";
import { forgetIfDone, type HardFile, hardFiles, nextOf, record } from "./hard-files.js";
import { currentInput, input, onInput, showFailure, solution, solve } from "./input-panel.js";
import { departureNotes, reasons, verdictMessage } from "./verdict.js";
import { firstFault } from "./wrong-case.js";

const END_NOT_CHECKED = "Copying drops the last newlines, so they were not counted. A file is checked to its end.";

const [verdict, diagnosis, hardStatus] = ["verdict", "diagnosis", "hard-status"].map(byId);
const restartCheck = latest();
export const yours = new Editor("yours", {
  job: "check",
  onChange: forgetVerdict,
  onSubmit: check,
  onRefusal: (error) => showFailure(verdict, error),
});

/** The signal lasts until either box changes, or another check starts. */
function forgetVerdict(): AbortSignal {
  verdict.replaceChildren();
  diagnosis.replaceChildren();
  yours.mark([]);
  return restartCheck();
}

/** The newlines that copying may have dropped. A program with no blank line between its cases had none after them. */
function droppedNewlines(text: string, { output, cases }: Solution): string {
  if (text.trim() === "" || text.endsWith("\n\n")) return "";
  const hadBlankLine = output.endsWith("\n\n") && (cases === 1 || text.includes("\n\n"));
  return (text.endsWith("\n") ? "" : "\n") + (hadBlankLine ? "\n" : "");
}

async function check(withRulings = false): Promise<void> {
  const signal = forgetVerdict();
  const sent = currentInput();
  say(verdict, element("p", "message", "Checking…"));
  try {
    const dropped = yours.file ? "" : droppedNewlines(yours.text, solution ?? (await api.ask("solve", sent, signal)));
    const output = new Blob([yours.content, dropped]);
    const result = await api.ask("check", { ...sent, output, rulings: withRulings }, signal);
    const wrong = result.firstWrong;
    // The verdict stands without its card.
    const explained = wrong && (await api.ask("explain", { ...sent, case: wrong.case }, signal).catch(() => null));
    const files = await hardFiles(result.format);
    signal.throwIfAborted();
    if (withRulings) result.departures = [];
    show(result, files, explained?.explanations[0]);
    if (dropped && result.verdict === "accepted") verdict.append(note(END_NOT_CHECKED));
    bringIntoView(verdict);
  } catch (error) {
    if (!signal.aborted) showFailure(verdict, error);
  }
}

function show(result: CheckResult, files: HardFile[], wrongCase?: Explanation): void {
  const file = fileInBox(files);
  const isRight = result.verdict === "accepted";
  if (file) record(file, isRight);
  verdict.replaceChildren(file && isRight && files.length > 1 ? progress(files, file) : verdictMessage(result));
  const recount = link("Count them", () => check(true));
  if (result.difference) {
    yours.markError({ line: result.difference.line, message: "The first line that differs" });
    const offer = file ? undefined : hardLink("Get it", nextOf(files) ?? files[0]);
    diagnosis.append(element("h2", "", "Diagnosis"), ...reasons(result, offer), ...firstFault(result, wrongCase));
    // As much of the diagnosis as fits below the verdict.
    diagnosis.scrollIntoView({ block: "end" });
  }
  (result.difference ? diagnosis : verdict).append(...departureNotes(result.departures, recount));
}

function fileInBox(files: HardFile[]): HardFile | undefined {
  const typed = input.text.trimEnd();
  return files.find(({ text }) => text.trimEnd() === typed);
}

/** In place of a verdict on one of several hard files, which was answered rightly. */
function progress(files: HardFile[], { number }: HardFile): HTMLElement {
  const next = nextOf(files);
  if (!next) return message("good", "Accepted.", `All ${files.length} hard files are answered rightly.`);
  const onward = hardLink(`Go on to file ${next.number}`, next);
  return message("warn", "No verdict yet.", `File ${number} is right, but one program must pass every file. `, onward);
}

function hardLink(label: string, file: HardFile): Node {
  const onclick = once(() => take(file));
  return link(label, onclick);
}

/** Saves a hard file, and makes it the input. */
async function take(file: HardFile): Promise<void> {
  download(file.name, file.bytes);
  yours.replace("");
  input.replace(file.text, file);
  const loaded = forgetVerdict();
  // The card and the output push this panel down, so it is brought into view after them.
  await solve();
  if (loaded.aborted) return;
  hardStatus.prepend(message("good", `Saved ${file.name}.`, "It is now the input."));
  bringIntoView(byId("check-panel"));
}

async function takeNext(): Promise<void> {
  const asked = forgetVerdict();
  const format = currentInput().format || solution?.format;
  try {
    if (!format) throw new api.Failure("Which problem?", "Choose a format, or solve an input, first.");
    const files = await hardFiles(format);
    if (asked.aborted) throw new api.Failure("Press again.", "The boxes changed, so they are left as they are.");
    await take(nextOf(files) ?? files[0]);
  } catch (error) {
    showFailure(hardStatus, error);
  }
}

/** A hard file is known by its text, so its instruction also comes after Reload, or with the file from disk. */
async function instruct({ format }: Solution): Promise<void> {
  const files = await hardFiles(format).catch(() => []);
  const file = fileInBox(files);
  if (!file) return;
  const step = element("p", "", `Run your program on ${file.name}, and paste the output below. `);
  const other = files[file.number % files.length];
  const place = `This is file ${file.number} of ${files.length}, and the verdict needs each. `;
  if (other !== file) step.append(place, hardLink(`Get file ${other.number}`, other));
  hardStatus.replaceChildren(step);
}

onInput.solved = instruct;
onInput.changed = () => {
  forgetVerdict();
  forgetIfDone();
  hardStatus.replaceChildren();
};
byId("check").onclick = () => check();
byId("yours-clear").onclick = () => yours.replace("");
byId("hard").onclick = once(takeNext);
