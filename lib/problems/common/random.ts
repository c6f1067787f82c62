/** Seeded numbers (a Weyl sequence through an integer hash): the same on every machine and in every Node release. */
export class Random {
  constructor(private state: number) {}

  /** From `min` to `max`, both included. */
  between(min: number, max: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return min + (((bits ^ (bits >>> 16)) >>> 0) % (max - min + 1));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.between(0, i);
      const item = result[i];
      result[i] = result[j];
      result[j] = item;
    }
    return result;
  }

  /** `count` different items. */
  some<Item>(items: readonly Item[], count: number): Item[] {
    return this.shuffled(items).slice(0, count);
  }
}
