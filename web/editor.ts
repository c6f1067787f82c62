// A text box on CodeMirror, which draws only the lines in view and so can hold the whole of a large file.
import {
  deleteCharBackwardStrict,
  history,
  historyKeymap,
  insertNewline,
  invertedEffects,
  isolateHistory,
  redo,
  redoDepth,
  standardKeymap,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  runScopeHandlers,
  type ViewUpdate,
} from "@codemirror/view";
import type { Place } from "../lib/input/diagnostics.js";
import { decodeFile, knownKind } from "../lib/input/encoding.js";
import { Failure, type Picked } from "./api.js";
import { byId, message } from "./dom.js";
import { type Mark, marks, setMarks, wordAt } from "./error-marks.js";
import { acceptPicked, type Receiver } from "./files.js";
import { kept, LOST } from "./kept.js";

const setFile = StateEffect.define<Picked | null>();

/** The file that the text came from, until the text is edited. */
const loadedFile = StateField.define<Picked | null>({
  create: () => null,
  update(file, { effects, docChanged }) {
    const effect = effects.findLast((one) => one.is(setFile));
    if (effect) return effect.value;
    return docChanged ? null : file;
  },
});

/** A menu's choice that changes with the text. */
interface Choice {
  menu: HTMLSelectElement;
  value: string;
}

const choose = StateEffect.define<Choice>();

/** Undo brings back a file's name and bytes, and a menu's choice, with their text. */
const effectHistory = invertedEffects.of(({ startState, state, effects }) => {
  const file = startState.field(loadedFile);
  const menus = effects.filter((one) => one.is(choose)).map(({ value }) => value.menu);
  const choices = menus.map((menu) => choose.of({ menu, value: menu.value }));
  return file === state.field(loadedFile) ? choices : [setFile.of(file), ...choices];
});

const HISTORY_KEYS = [{ key: "Mod-Shift-z", run: redo, preventDefault: true }, ...historyKeymap];

/** Outside a box, as after a press on Clear, these keys go to the box that changed last, not to the one last typed in. */
let lastChanged: EditorView | undefined;
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !lastChanged) return;
  if (runScopeHandlers(lastChanged, event, "page")) event.preventDefault();
});

/** A phone's keyboard pastes by typing, which takes a browser minutes for many lines. So that is made a paste. */
const typedPaste = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const isPaste = inputType === "insertText" && /\n./s.test(data ?? "");
    if (isPaste)
      view.dispatch(view.state.replaceSelection(data ?? ""), { userEvent: "input.paste", scrollIntoView: true });
    return isPaste;
  },
});

/** Fills the element `id`. The box has the label of its panel. */
function viewIn(id: string, doc: string, extensions: Extension): EditorView {
  const parent = byId(id);
  return new EditorView({
    parent,
    doc,
    extensions: [
      extensions,
      lineNumbers(),
      EditorView.lineWrapping,
      highlightSpecialChars(),
      placeholder(`${parent.dataset.hint}`),
      keymap.of(standardKeymap),
      EditorView.contentAttributes.of({ "aria-label": `${parent.parentElement?.ariaLabel}`, tabindex: "0" }),
      EditorView.cspNonce.of(document.querySelector("style")?.nonce ?? ""),
    ],
  });
}

/** A box that cannot be edited. The result sets its text. */
export function readOnlyBox(id: string): (text: string) => void {
  const view = viewIn(id, "", [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })]);
  return (text) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

interface Listeners extends Omit<Receiver, "onFile"> {
  /** Also before `onRefusal`, as the result for the earlier text must not pass for the refused file's. */
  onChange(): void;
  /** Text was pasted, a file was loaded, or Ctrl+Enter was pressed. */
  onSubmit(): void;
}

/** One history holds what is typed and what the page puts there. The controls are ID-file, ID-undo and ID-redo. */
export class Editor {
  readonly receiver: Receiver;
  private readonly view: EditorView;
  private readonly loss = message("warn", "Not kept.", "The text that was here was too large for the browser to keep.");

  constructor(
    private readonly id: string,
    private readonly listeners: Listeners,
  ) {
    const submit = (): boolean => {
      listeners.onSubmit();
      return true;
    };
    const earlier = kept(id, () => this.text);
    if (earlier === LOST) byId(id).before(this.loss);
    this.view = viewIn(id, earlier === LOST ? "" : earlier, [
      history({ minDepth: 1000 }),
      loadedFile,
      effectHistory,
      typedPaste,
      marks,
      keymap.of([
        { key: "Mod-Enter", run: submit },
        // White space counts here, and the usual keys would add and remove it as indentation.
        { key: "Enter", run: insertNewline, shift: insertNewline },
        { key: "Backspace", run: deleteCharBackwardStrict },
        ...HISTORY_KEYS.map((binding) => ({ ...binding, scope: "editor page" })),
      ]),
      EditorView.updateListener.of((update) => this.updated(update)),
    ]);
    byId(`${id}-undo`).onclick = () => undo(this.view);
    byId(`${id}-redo`).onclick = () => redo(this.view);
    const onRefusal = (error: unknown): void => {
      listeners.onChange();
      listeners.onRefusal(error);
    };
    this.receiver = { ...listeners, onFile: (file) => this.load(file), onRefusal };
    acceptPicked(`${id}-file`, this.receiver);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get file(): Picked | null {
    return this.view.state.field(loadedFile);
  }

  /** What is sent: a file's very bytes, unless it was edited. */
  get content(): Blob {
    return new Blob([this.file?.bytes ?? this.text]);
  }

  /** Throws if the file is not text, and then leaves the box as it is. */
  private load(file: Picked): void {
    const kind = knownKind(file.bytes);
    if (kind) throw new Failure("Not text.", `${file.name} is ${kind}.`);
    this.replace(decodeFile(file.bytes), file);
    this.listeners.onSubmit();
  }

  replace(text: string, file: Picked | null = null, ...choices: Choice[]): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      effects: [setFile.of(file), ...choices.map((choice) => choose.of(choice))],
      annotations: isolateHistory.of("full"),
    });
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Marks these places, and no others, until the text changes. */
  mark(places: Mark[]): void {
    this.view.dispatch({ effects: setMarks.of(places) });
  }

  /** Marks an error, and scrolls the box to it. The page, the focus and the caret stay where they are. */
  markError(error: Omit<Mark, "tone">): void {
    this.mark([{ ...error, tone: "bad" }]);
    const { doc } = this.view.state;
    const { top } = this.view.lineBlockAt(doc.line(Math.min(error.line, doc.lines)).from);
    this.view.scrollDOM.scrollTop = top - this.view.scrollDOM.clientHeight / 2;
  }

  /** Selects the word at a place. */
  select(place: Place): void {
    const { from, to } = wordAt(this.view.state.doc, place);
    this.view.focus();
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
  }

  private updated({ state, startState, docChanged, transactions }: ViewUpdate): void {
    // Not `disabled`, which would drop the keyboard's focus.
    byId(`${this.id}-undo`).ariaDisabled = `${undoDepth(state) === 0}`;
    byId(`${this.id}-redo`).ariaDisabled = `${redoDepth(state) === 0}`;
    const isOtherFile = state.field(loadedFile) !== startState.field(loadedFile);
    const choices = transactions.flatMap(({ effects }) => effects.filter((one) => one.is(choose)));
    for (const { value: choice } of choices) choice.menu.value = choice.value;
    if (!docChanged && !isOtherFile && choices.length === 0) return;
    lastChanged = this.view;
    this.loss.remove();
    this.listeners.onChange();
    if (transactions.some((one) => one.isUserEvent("input.paste"))) this.listeners.onSubmit();
  }
}
