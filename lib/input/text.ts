const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads UTF-8. For a file that someone saved, see encoding.ts. */
export const decode = (bytes: Uint8Array, from = 0, to = bytes.length): string => utf8.decode(bytes.subarray(from, to));

export const encode = (text: string): Uint8Array => Buffer.from(text);

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out what a terminal or log would act on: control characters, line separators and direction overrides. */
export function escapeControls(text: string): string {
  return text.replace(/[^ -~\xa0-\u2027\u202f-\u2065\u206a-\uffff]/g, (character) => {
    const code = character.charCodeAt(0);
    return code < 256 ? `\\x${code.toString(16).padStart(2, "0")}` : unicodeEscape(character);
  });
}

/** A user's text, made short and safe for a message. */
export function quote(text: string, most = 40): string {
  const characters = [...text.slice(0, 2 * most + 2)];
  return `"${escapeControls(characters.slice(0, most).join(""))}${characters.length > most ? "…" : ""}"`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as "1, 2 and 3", or "1, 2 and 7 more". */
export function listed(items: readonly (string | number)[], most = items.length): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : `${shown[0]}`;
}

export const squeeze = (text: string): string => text.replace(/\s+/g, "");
