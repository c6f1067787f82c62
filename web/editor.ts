import { MAX_BODY_BYTES } from "../lib/http/limits.js";
import { type Failure, overLimit } from "./api.js";
import { byId, counted } from "./dom.js";

/** A text box with more characters than this takes seconds to lay out, so it shows only a part. */
export const COMFORTABLE = 200_000;
const PART = 20_000;

interface Listeners {
  /** The content changed in any way. */
  onChange(): void;
  /** A whole file came at once: picked, dropped or pasted. */
  onLoad(): void;
  onFailure(failure: Failure): void;
}

/** A text box that also takes files, and keeps a file's very bytes until it is edited. */
export class Editor {
  fileName?: string;
  private readonly box: HTMLTextAreaElement;
  private readonly note: HTMLElement;
  private bytes?: Blob;
  /** All of the text, while the box shows a part. */
  private whole?: string;

  constructor(
    id: string,
    private readonly listeners: Listeners,
  ) {
    this.box = byId(id);
    this.note = byId(`${id}-large`);
    this.note.querySelector("button")?.addEventListener("click", () => this.editWhole());
    this.box.addEventListener("paste", (event) =>
      this.insertLarge(event, event.clipboardData?.getData("text"), COMFORTABLE),
    );
    // A phone's keyboard pastes by typing, which a browser does a line at a time and far more slowly.
    this.box.addEventListener(
      "beforeinput",
      (event) => event.inputType === "insertText" && this.insertLarge(event, event.data, 2000),
    );
    this.box.addEventListener("input", (event) => {
      this.bytes = undefined;
      listeners.onChange();
      if ((event as InputEvent).inputType === "insertFromPaste") listeners.onLoad();
    });

    const picker = byId<HTMLInputElement>(`${id}-file`);
    picker.addEventListener("change", async () => {
      await this.loadFile(picker.files?.[0]);
      picker.value = "";
    });
    this.acceptDrops(this.box.closest("section") as HTMLElement);
  }

  get content(): Blob {
    return this.bytes ?? new Blob([this.whole ?? this.box.value]);
  }

  setText(text: string, file?: File, bytes?: Blob): void {
    const plain = text.replace(/\r\n?/g, "\n");
    this.bytes = bytes;
    this.fileName = file?.name;
    this.whole = plain.length > COMFORTABLE ? plain : undefined;
    this.show(plain, 0);
    this.box.scrollTo(0, 0);
    this.listeners.onChange();
  }

  /** Selects the word at a place. Columns count characters, and JavaScript counts some as two. */
  select(line: number, column: number): void {
    const text = this.whole ?? this.box.value;
    let at = text.startsWith("\ufeff") ? 1 : 0;
    for (let passed = 1; passed < line; passed++) at = text.indexOf("\n", at) + 1 || text.length;
    for (let passed = 1; passed < column; passed++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
    const length = /^[^\s,;"]*/.exec(text.slice(at, at + 300))?.[0].length ?? 0;
    const start = at - (this.whole === undefined ? 0 : this.show(text, at));

    // A browser scrolls to the caret when a box gains focus, but not to a selection.
    this.box.blur();
    this.box.setSelectionRange(start, start);
    this.box.focus();
    this.box.setSelectionRange(start, start + length);
  }

  /** Fills the box, with the part around `at` if the text is long. Returns where the part begins. */
  private show(text: string, at: number): number {
    const partial = this.whole !== undefined;
    const earliest = Math.max(0, at - PART / 2);
    const lineStart = earliest === 0 ? 0 : text.indexOf("\n", earliest) + 1;
    const from = lineStart >= earliest && lineStart <= at ? lineStart : earliest;
    this.box.value = partial ? text.slice(from, from + PART) : text;
    this.box.readOnly = partial;
    this.note.hidden = !partial;
    const line = text.slice(0, from).split("\n").length;
    (this.note.firstChild as HTMLElement).textContent =
      `${counted(text.length, "character")}; showing a part, from line ${line}.`;
    return from;
  }

  private editWhole(): void {
    const text = this.whole ?? "";
    this.whole = undefined;
    this.show(text, 0);
    this.box.focus();
  }

  /** Takes over from the browser an insertion of more than `limit` characters, or one into a box that shows a part. */
  private insertLarge(event: Event, pasted: string | null | undefined, limit: number): void {
    if (!pasted || (pasted.length <= limit && this.whole === undefined)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.box;
    const text =
      this.whole === undefined ? value.slice(0, selectionStart) + pasted + value.slice(selectionEnd) : pasted;
    if (text.length > MAX_BODY_BYTES) {
      this.listeners.onFailure(overLimit());
    } else {
      this.setText(text);
      this.listeners.onLoad();
    }
  }

  private acceptDrops(zone: HTMLElement): void {
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      zone.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("dropping", type === "dragover");
        if (type === "drop") void this.loadFile(event.dataTransfer.files[0]);
      });
    }
  }

  private async loadFile(file?: File): Promise<void> {
    if (!file) return;
    if (file.size > MAX_BODY_BYTES) return this.listeners.onFailure(overLimit());
    // A copy, because a File can no longer be read once it changes on disk.
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.setText(forDisplay(bytes), file, new Blob([bytes]));
    this.listeners.onLoad();
  }
}

function forDisplay(bytes: Uint8Array): string {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
