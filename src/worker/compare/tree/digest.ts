// Trees as numbers, for comparing very many of them: a fingerprint has to be built, flattened and kept.
import type { Tree } from './tree';

/** Two 32-bit hashes side by side, each a multiply and a shift for every number that goes in. */
class Hash {
  low = 0x811c9dc5 | 0;
  high = 0x9e3779b9 | 0;

  add(number: number): void {
    const low = Math.imul(this.low ^ number, 0x85ebca6b);
    const high = Math.imul(this.high ^ number, 0xc2b2ae35);
    this.low = low ^ (low >>> 15);
    this.high = high ^ (high >>> 13);
  }

  addText(text: string): void {
    this.add(text.length);
    for (let at = 0; at < text.length; at++) this.add(text.charCodeAt(at));
  }

  addTree({ kind, label, items, entries, computedKeys }: Tree): void {
    this.addText(kind);
    this.addText(label);
    this.add(items.length);
    for (const item of items) this.addTree(item);
    this.add(entries?.size ?? 0);
    if (!entries) return;
    const keys = [...entries.keys()];
    for (const key of computedKeys ? keys : keys.sort()) {
      this.addText(key);
      this.addTree(entries.get(key) as Tree);
    }
  }
}

/** 53 bits that are equal for equal labels and fingerprints, and otherwise only by chance. */
export function digest(label: string, tree: Tree): number {
  const hash = new Hash();
  hash.addText(label);
  hash.addTree(tree);
  return (hash.high >>> 11) * 2 ** 32 + (hash.low >>> 0);
}
