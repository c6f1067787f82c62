// Errors and warnings, marked where they stand in a text box.
import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Place } from "../lib/input/diagnostics.js";

export interface Mark {
  tone: "bad" | "warn";
  message: string;
  line: number;
  /** Without it, no word of the line is underlined. */
  column?: number;
}

/** The server counts a column in characters, and JavaScript counts some characters as two. */
export function wordAt(doc: Text, { line, column }: Place): { from: number; to: number } {
  if (line > doc.lines) return { from: doc.length, to: doc.length };
  const { from: start, text } = doc.line(line);
  let offset = 0;
  for (let passed = 1; passed < column && offset < text.length; passed++)
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  const [word] = text.slice(offset).split(/[\s,;"|]/, 1);
  return { from: start + offset, to: start + offset + word.length };
}

function decorationsOf(doc: Text, { tone, message, line, column }: Mark): Range<Decoration>[] {
  const { from: lineStart } = doc.line(Math.min(line, doc.lines));
  const onLine = Decoration.line({ class: `marked-line ${tone}`, attributes: { title: message } }).range(lineStart);
  if (column === undefined) return [onLine];
  const { from, to } = wordAt(doc, { line, column });
  return from === to ? [onLine] : [onLine, Decoration.mark({ class: "marked-word" }).range(from, to)];
}

export const setMarks = StateEffect.define<Mark[]>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, docChanged, newDoc }) {
    const effect = effects.find((one) => one.is(setMarks));
    if (!effect) return docChanged ? Decoration.none : decorations;
    const ranges = effect.value.flatMap((mark) => decorationsOf(newDoc, mark));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
