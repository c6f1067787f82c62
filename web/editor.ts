import { refuseOverLimit } from "./api.js";
import { byId, counted } from "./dom.js";
import { acceptFiles, forDisplay } from "./files.js";

/** A text box with more characters than this takes seconds to lay out, so it shows only a part. */
export const COMFORTABLE = 200_000;
const PART = 20_000;
const UNDO_STEPS = 20;

interface Listeners {
  /** The content changed in any way. */
  onChange(): void;
  /** Something came at once: picked, dropped or pasted. */
  onLoad(): void;
  onRefusal(failure: unknown): void;
}

interface Content {
  text: string;
  /** A file keeps its name and its very bytes until it is edited. */
  file?: { name: string; bytes: Blob };
}

/**
 * A text box that also takes files. Whatever the page replaces in it can be brought back.
 * The box needs autocomplete="off", or after Back a browser restores a part as if it were the whole.
 */
export class Editor {
  /** Goes up with every change, so that a slow reply can tell that it has been overtaken. */
  version = 0;
  private file: Content["file"];
  private readonly box: HTMLTextAreaElement;
  private readonly note: HTMLElement;
  private readonly undoButton: HTMLButtonElement;
  /** The text on either side of what the box shows. */
  private before = "";
  private after = "";
  private replaced: Content[] = [];
  private replacedAt = -1;

  constructor(
    id: string,
    private readonly listeners: Listeners,
  ) {
    const box = byId<HTMLTextAreaElement>(id);
    this.box = box;
    this.note = byId(`${id}-large`);
    this.undoButton = byId(`${id}-undo`);
    this.undoButton.addEventListener("click", () => this.undo());
    this.note.querySelector("button")?.addEventListener("click", () => {
      this.show(this.text, 0, Number.POSITIVE_INFINITY);
      box.focus();
    });

    box.addEventListener("paste", (event) =>
      this.takeOver(event, event.clipboardData?.getData("text") ?? "", COMFORTABLE),
    );
    // A phone's keyboard pastes by typing, which a browser does a line at a time and far more slowly.
    box.addEventListener(
      "beforeinput",
      (event) => /^(insertText|delete)/.test(event.inputType) && this.takeOver(event, event.data ?? "", 2000),
    );
    box.addEventListener("keydown", (event) => {
      // The browser's own undo knows only of what was typed.
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || this.replacedAt !== this.version)
        return;
      event.preventDefault();
      this.undo();
    });
    box.addEventListener("input", (event) => {
      this.file = undefined;
      this.changed();
      if ((event as InputEvent).inputType === "insertFromPaste") listeners.onLoad();
    });
    acceptFiles(byId(`${id}-file`), box.closest("section"), {
      onFile: ({ name, bytes }) => {
        this.replace({ text: forDisplay(bytes), file: { name, bytes: new Blob([bytes]) } });
        listeners.onLoad();
      },
      onRefusal: listeners.onRefusal,
    });
  }

  get content(): Blob {
    return this.file?.bytes ?? new Blob([this.text]);
  }

  get fileName(): string | undefined {
    return this.file?.name;
  }

  private get text(): string {
    return this.before + this.box.value + this.after;
  }

  replace(content: Content, caret = 0): void {
    const { text, file } = this;
    if (text !== "" && text !== content.text) this.replaced = [...this.replaced.slice(1 - UNDO_STEPS), { text, file }];
    this.load(content, caret);
  }

  /** Selects the word at a place. Columns count characters, and JavaScript counts some as two. */
  select(line: number, column: number): void {
    const { text, box } = this;
    let at = text.startsWith("\ufeff") ? 1 : 0;
    for (let passed = 1; passed < line; passed++) at = text.indexOf("\n", at) + 1 || text.length;
    for (let passed = 1; passed < column; passed++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
    const length = /^[^\s,;"|]*/.exec(text.slice(at, at + 300))?.[0].length ?? 0;
    if (at < this.before.length || at + length > text.length - this.after.length) this.show(text, at);
    const start = at - this.before.length;

    // A browser scrolls to the caret when a box gains focus, but not to a selection.
    box.blur();
    box.setSelectionRange(start, start);
    box.focus();
    box.setSelectionRange(start, start + length);
  }

  private undo(): void {
    const earlier = this.replaced.pop();
    // What was typed since is not lost either: it comes round again.
    if (earlier && this.replacedAt !== this.version && this.text !== "") this.replaced.unshift({ text: this.text });
    if (earlier) this.load(earlier);
  }

  private load({ text, file }: Content, caret = 0): void {
    const plain = (part: string): string => part.replace(/\r\n?/g, "\n");
    const at = plain(text.slice(0, caret)).length;
    this.file = file;
    this.show(plain(text), at);
    this.box.setSelectionRange(at - this.before.length, at - this.before.length);
    if (at === 0) this.box.scrollTo(0, 0);
    this.undoButton.disabled = this.replaced.length === 0;
    this.changed();
    this.replacedAt = this.version;
  }

  private changed(): void {
    this.version++;
    this.listeners.onChange();
  }

  /** Fills the box: with all of the text if it has `most` characters at most, else with the lines around `at`. */
  private show(text: string, at: number, most = COMFORTABLE): void {
    const partial = text.length > most;
    const lineStartNear = (place: number): number => {
      const start = text.indexOf("\n", place) + 1;
      return place <= 0 ? 0 : start > 0 && start - place < PART / 4 ? start : place;
    };
    const from = partial ? lineStartNear(at - PART / 2) : 0;
    const to = partial ? lineStartNear(from + 0.75 * PART) : text.length;
    [this.before, this.box.value, this.after] = [text.slice(0, from), text.slice(from, to), text.slice(to)];

    this.note.hidden = !partial;
    const shown = `The box shows a part of ${counted(text.length, "character")}, from line ${this.before.split("\n").length}.`;
    (this.note.firstChild as HTMLElement).textContent = shown;
  }

  /** Makes an edit in the browser's stead if it adds over `limit` characters, or is to all of a text that is shown in part. */
  private takeOver(event: Event, added: string, limit: number): void {
    const { value, selectionStart: start, selectionEnd: end } = this.box;
    const ofWhole = !this.note.hidden && start === 0 && end === value.length && value !== "";
    if (added.length <= limit && !ofWhole) return;
    event.preventDefault();
    const [head, tail] = ofWhole ? ["", ""] : [this.before + value.slice(0, start), value.slice(end) + this.after];
    try {
      refuseOverLimit(head.length + added.length + tail.length);
    } catch (failure) {
      this.listeners.onRefusal(failure);
      return;
    }
    this.replace({ text: head + added + tail }, head.length + added.length);
    if (added.length > 1) this.listeners.onLoad();
  }
}
