/** Keeps what was used last, up to a total weight. The newest entry stays, however heavy it is. */
export class BoundedCache<Entry> {
  readonly #entries = new Map<string, { entry: Entry; weight: number }>();
  #weight = 0;

  constructor(readonly mostWeight: number) {}

  /** The entry of `key`, made if there is none. */
  get(key: string, make: () => Entry, weight = 1): Entry {
    const kept = this.#entries.get(key) ?? { entry: make(), weight };
    this.delete(key);
    for (const oldest of this.#entries.keys()) {
      if (this.#weight + kept.weight <= this.mostWeight) break;
      this.delete(oldest);
    }
    this.#entries.set(key, kept);
    this.#weight += kept.weight;
    return kept.entry;
  }

  peek(key: string): Entry | undefined {
    return this.#entries.get(key)?.entry;
  }

  delete(key: string): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}
