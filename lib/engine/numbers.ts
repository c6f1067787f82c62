/** From `min` to `max`, both included. */
export const range = (min: number, max: number): number[] => Array.from({ length: max - min + 1 }, (_, i) => min + i);

export const except = (numbers: readonly number[], unwanted: readonly number[]): number[] =>
  numbers.filter((number) => !unwanted.includes(number));

/** Any hundred calls hold a repeat, so this never looks far. */
export const hasRepeat = (items: readonly unknown[]): boolean => items.some((item, i) => items.indexOf(item) < i);
