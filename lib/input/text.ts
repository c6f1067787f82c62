// Windows-1252 differs from Latin-1 in these 32 bytes. Some Node releases decode it as Latin-1, hence the table.
const FROM_0X80 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Reads UTF-8, or Windows-1252 if the bytes are not UTF-8. */
export function decode(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = buffer.toString("utf8");
  if (!text.includes("\ufffd") || buffer.equals(Buffer.from(text))) return text;
  return buffer.toString("latin1").replace(/[\x80-\x9f]/g, (byte) => FROM_0X80[byte.charCodeAt(0) - 0x80]);
}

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
export function quote(text: string): string {
  const characters = [...text.slice(0, 82)];
  return `"${escapeControls(characters.slice(0, 40).join(""))}${characters.length > 40 ? "…" : ""}"`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
