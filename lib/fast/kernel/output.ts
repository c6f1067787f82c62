import { STRETCH } from "./scan";

/** A patterns case of 52 bytes can have an answer of 695. */
export const OUTPUT: usize = memory.data(14 * STRETCH, 16);
export let outputLength: i32 = 0;

export function cutOutput(length: i32): void {
  outputLength = length;
}

/** Adds the low `length` bytes. */
export function emit(bytes: u64, length: i32): void {
  store<u64>(OUTPUT + outputLength, bytes);
  outputLength += length;
}

/** Adds `length` bytes, sixteen at a time; so it reads and writes a little further. */
export function emitFrom(from: usize, length: i32): void {
  for (let at = 0; at < length; at += 16) v128.store(OUTPUT + outputLength + at, v128.load(from + at));
  outputLength += length;
}

/** The texts of the answers, as bytes in slots of 32. The last byte of a slot is the length. */
export function learn(slot: usize, text: string): usize {
  for (let i = 0; i < text.length; i++) store<u8>(slot + i, text.charCodeAt(i));
  store<u8>(slot + 31, text.length);
  return slot;
}

export function say(slot: usize): void {
  emitFrom(slot, load<u8>(slot + 31));
}

/** Adds a number from 0 to 99. */
export function emitNumber(number: i32): void {
  const ones = 0x30 + (number % 10);
  emit(select(ones, (0x30 + number / 10) | (ones << 8), number < 10), 1 + i32(number > 9));
}
