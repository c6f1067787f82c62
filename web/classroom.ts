// The panel that marks a class.
import type { Gradebook } from "../lib/index.js";
import { BYTE_ORDER_MARK } from "../lib/judge/csv.js";
import { gradebookCsv } from "../lib/sets/summary.js";
import * as api from "./api.js";
import { byId, counted, download, element, Latest, message, say } from "./dom.js";
import { acceptFiles, type Picked } from "./files.js";
import { drawGradebook, drawStudent } from "./gradebook.js";

const menu = byId<HTMLSelectElement>("class-tests");
const [status, marks, student] = ["class-status", "class-marks", "student"].map(byId);
const saveButton = byId<HTMLButtonElement>("class-csv");
const marking = new Latest();
/** The menu's entry for the teacher's own set. */
const ownOption = new Option();
let ownSet: Picked | undefined;
let work: Picked | undefined;
let book: Gradebook | undefined;

function forget(): void {
  marking.stop();
  book = undefined;
  saveButton.disabled = true;
  for (const part of [status, marks, student]) part.replaceChildren();
}

function showFailure(error: unknown): void {
  const { heading = "Failed.", message: text, place } = error as api.Failure;
  const where = place && place.code !== "bad-zip" ? `${place.file}, line ${place.line}: ` : "";
  say(status, message("bad", heading, where + text));
}

function refuse(error: unknown): void {
  forget();
  showFailure(error);
}

async function mark(): Promise<void> {
  forget();
  if (!work) return;
  const signal = marking.start();
  const { name, bytes } = work;
  try {
    if (menu.selectedIndex === 0)
      throw new api.Failure("Which tests?", `Choose the problem or your own set, and ${name} will be marked.`);
    say(status, element("p", "message", "Marking…"));
    const tests =
      ownSet && ownOption.selected ? new Blob([ownSet.bytes]) : (await api.getTests(menu.value, "suite")).body;
    signal.throwIfAborted();
    book = await api.mark(tests, new Blob([bytes]), signal);
    saveButton.disabled = false;
    marks.replaceChildren(...drawGradebook(book, (picked) => say(student, ...drawStudent(picked))));
    say(
      status,
      message(
        "good",
        "Marked.",
        `${name}: ${counted(book.students.length, "student")} on ${counted(book.tests.length, "test")}.`,
      ),
    );
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

async function downloadSuite(): Promise<void> {
  try {
    const format = ownOption.selected ? "" : menu.value;
    if (!format) throw new api.Failure("Which problem?", "Choose one from the list first.");
    download(`${format}-tests.zip`, (await api.getTests(format, "suite")).body);
    say(
      status,
      message("good", `Saved ${format}-tests.zip.`, "Give the class its .in files, and keep the .out files."),
    );
  } catch (error) {
    showFailure(error);
  }
}

export function startClassroom(): void {
  menu.addEventListener("change", mark);
  byId("class-suite").addEventListener("click", downloadSuite);
  saveButton.addEventListener("click", () => book && download("gradebook.csv", BYTE_ORDER_MARK + gradebookCsv(book)));
  acceptFiles(byId("set-file"), null, {
    onFile(file) {
      ownSet = file;
      menu.add(Object.assign(ownOption, { text: `Your own: ${file.name}` }));
      ownOption.selected = true;
      void mark();
    },
    onRefusal: refuse,
  });
  acceptFiles(byId("class-file"), byId("class-panel"), {
    onFile(file) {
      work = file;
      void mark();
    },
    onRefusal(error) {
      work = undefined;
      refuse(error);
    },
  });
}

export const offerSuite = (format: string): void => menu.add(new Option(format, format));
