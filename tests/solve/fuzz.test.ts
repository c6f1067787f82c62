import fc from "fast-check";
import { expect, test } from "vitest";
import { check, explain, InputError, validate } from "../../lib/index.js";
import { casesOf, FORMATS, holds } from "../support/arbitraries.js";
import { inChunks, outcome } from "../support/files.js";
import { modelInput } from "../support/model.js";

const SPLINTERS = [
  "\n",
  "\r",
  " ",
  "0",
  "\n0\n",
  "9",
  "100",
  "-",
  ",",
  '"',
  "\0",
  "\x1a",
  "FREE",
  "FS",
  "B I N G O\n",
  "B7",
  "\u00a0",
  "\ufeff",
  "é",
  "x".repeat(300),
  " ".repeat(2000),
];

const edit = fc.record({
  at: fc.nat(),
  remove: fc.constantFrom(0, 0, 1, 1, 3, 15, 1000),
  insert: fc.oneof(
    fc.constantFrom("", ...SPLINTERS).map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 3 }),
  ),
});

function mutate(text, edits) {
  let bytes = Buffer.from(text);
  for (const { at, remove, insert } of edits) {
    const from = at % (bytes.length + 1);
    bytes = Buffer.concat([bytes.subarray(0, from), insert, bytes.subarray(from + remove)]);
  }
  return bytes;
}

const edits = fc.array(edit, { minLength: 1, maxLength: 5 });

test.each(FORMATS)("a damaged %s file gives an answer or an InputError, the same in any chunks", (format) => {
  const named = fc.constantFrom(undefined, undefined, ...FORMATS);
  holds(
    fc.property(casesOf[format], edits, named, fc.integer({ min: 1, max: 600 }), (games, changes, name, size) => {
      const bytes = mutate(modelInput(format, games), changes);
      const result = outcome(bytes, { format: name });
      expect(outcome(inChunks(bytes, size), { format: name })).toEqual(result);
      for (const { message } of [result.error ?? [], result.warnings ?? []].flat())
        expect(message).not.toMatch(/\p{Cc}/u);

      // What the strict reader accepts, the tolerant one answers without a word.
      const validation = validate(bytes, { format: name });
      expect(validate(inChunks(bytes, size), { format: name })).toEqual(validation);
      if (validation.valid) expect(result.warningCount).toBe(0);
      if (result.error) expect(() => explain(bytes, { format: name })).toThrow(InputError);
      else expect(check(bytes, result.output, { format: name }).verdict).toBe("accepted");
    }),
    50,
  );
});

test.each(FORMATS)("a damaged %s output always gets a verdict that adds up", (format) => {
  holds(
    fc.property(casesOf[format], edits, (games, changes) => {
      const input = modelInput(format, games);
      const { verdict, cases, casesRight, firstWrong, ...said } = check(input, mutate(outcome(input).output, changes), {
        withRulings: true,
      });
      if (verdict !== "wrong-answer") expect(casesRight).toBe(cases);
      if (casesRight > 0) expect(firstWrong !== null).toBe(casesRight < cases);
      if (firstWrong) expect(outcome(firstWrong.input).format).toBe(format);
      expect([...said.causes, ...said.alternatives, ...said.findings].length > 0).toBe(verdict !== "accepted");
    }),
    12,
  );
});
