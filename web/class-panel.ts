// The panel that marks a class.
import { strToU8, zipSync } from "fflate/browser";
import { feedbackFiles } from "../lib/classes/feedback.js";
import { gradebookCsv, labelOf } from "../lib/classes/summary.js";
import type { Gradebook } from "../lib/index.js";
import { BYTE_ORDER_MARK } from "../lib/report/csv.js";
import { isZipName } from "../lib/sets/names.js";
import * as api from "./api.js";
import { byId, download, element, failureMessage, latest, message, once, say } from "./dom.js";
import { acceptPicked, type Receiver } from "./files.js";
import { drawGradebook, outcome } from "./gradebook.js";
import { collator } from "./marks-table.js";

const menu = byId<HTMLSelectElement>("class-tests");
const [status, marks] = ["class-status", "class-marks"].map(byId);
const [csvButton, feedbackButton] = ["class-csv", "class-feedback"].map(byId<HTMLButtonElement>);
const [lenient, rulings] = ["class-lenient", "class-rulings"].map(byId<HTMLInputElement>);
const restartMarking = latest();
/** The menu's entry for the teacher's own set. */
const ownOption = new Option();
let ownSet: api.Picked | undefined;
let work: api.Picked | undefined;
let book: Gradebook | undefined;

export const classReceiver: Receiver = {
  job: "mark",
  onFile(file) {
    work = file;
    void mark();
  },
  onRefusal(error) {
    work = undefined;
    refuse(error);
  },
};

const setReceiver: Receiver = {
  job: "mark",
  onFile(file) {
    ownSet = file;
    menu.add(Object.assign(ownOption, { text: `Your own: ${file.name}` }));
    ownOption.selected = true;
    void mark();
  },
  onRefusal: refuse,
};

export const offerSuite = (format: string): void => menu.add(new Option(format, format));

/** Stops any marking, and shows this gradebook or none. */
function show(result?: Gradebook): void {
  restartMarking();
  book = result;
  csvButton.disabled = feedbackButton.disabled = !book;
  marks.replaceChildren(...(book ? drawGradebook(book) : []));
}

function refuse(error: unknown): void {
  const { place } = error as api.Failure;
  // The server does not know the name of a set that is one input.
  const file = ownSet && !isZipName(ownSet.name) ? ownSet.name : place?.file;
  show();
  say(status, failureMessage(error, place?.file ? `${file}, line ${place.line}: ` : ""));
}

async function mark(): Promise<void> {
  if (!work) return;
  show();
  const signal = restartMarking();
  const { name, bytes } = work;
  try {
    if (menu.selectedIndex === 0)
      throw new api.Failure("Which tests?", `Choose the problem or your own set, and ${name} will be marked.`);
    say(status, element("p", "message", "Marking…"));
    const tests = ownSet && ownOption.selected ? { tests: new Blob([ownSet.bytes]) } : { suite: menu.value };
    const rules = { lenient: lenient.checked, rulings: rulings.checked };
    const result = await api.ask("mark", { ...tests, ...rules, class: new Blob([bytes]) }, signal);
    if (rules.rulings) for (const student of result.students) student.departures = [];
    result.students.sort((a, b) => collator.compare(labelOf(a), labelOf(b)));
    show(result);
    status.replaceChildren(...outcome(result, name));
    status.scrollIntoView();
  } catch (error) {
    if (!signal.aborted) refuse(error);
  }
}

async function downloadTests(file: "suite" | "inputs", note: string): Promise<void> {
  const place = byId("class-saved");
  try {
    const format = ownOption.selected ? "" : menu.value;
    if (!format) throw new api.Failure("Which problem?", "Choose one from the list first.");
    const { name, bytes } = await api.getTests(format, file);
    download(name, bytes);
    say(place, message("good", `Saved ${name}.`, note));
  } catch (error) {
    say(place, failureMessage(error));
  }
}

function downloadFeedback(marked: Gradebook): void {
  const files = feedbackFiles(marked).map(({ name, text }) => [name, strToU8(text)]);
  download("feedback.zip", zipSync(Object.fromEntries(files)));
}

acceptPicked("set-file", setReceiver);
acceptPicked("class-file", classReceiver);
lenient.onchange = rulings.onchange = mark;
menu.onchange = () => {
  byId("class-saved").replaceChildren();
  void mark();
};
byId("class-inputs").onclick = once(() => downloadTests("inputs", "It holds no answers, so you can hand it out."));
byId("class-suite").onclick = once(() => downloadTests("suite", "It holds the answers too, so keep it to yourself."));
csvButton.onclick = once(() => book && download("gradebook.csv", BYTE_ORDER_MARK + gradebookCsv(book)));
feedbackButton.onclick = once(() => book && downloadFeedback(book));
