// After a syntax error, layout is the best guide to what the author meant: top-level blocks start in
// the first column, and the items of a block share one indentation.
import type { Block } from './ast';
import { parseItem } from './body';
import { Scanner, SyntaxFault } from './scanner';

const TOP_LEVEL_ITEM = /^[A-Za-z_][\w-]*(?:[ \t]+(?:"[^"\n]*"|[\w-]+))*[ \t]*\{/gm;
const TOP_LEVEL_ARGUMENT = /^[A-Za-z_][\w-]*[ \t]*[={"]/gm;
const INDENTED_ITEM = /^([ \t]+)[\p{ID_Start}_]/gmu;
const MOST_SALVAGE_FAULTS = 20;

/** Where to go on after `offset`: the next line that looks like a top-level block, or like any top-level item. */
export function nextTopLevelItem(text: string, offset: number, afterBlock: boolean): number {
  const pattern = afterBlock ? TOP_LEVEL_ITEM : TOP_LEVEL_ARGUMENT;
  pattern.lastIndex = offset;
  return pattern.exec(text)?.index ?? text.length;
}

/** The first block that an indented block took in from the first column: the sign of a missing brace. */
export function swallowedBlock(text: string, block: Block): Block | undefined {
  const startsLine = (item: { start: number }): boolean => text[item.start - 1] === '\n';
  if (block.attributes.some(startsLine)) return undefined;
  const swallowed = block.blocks.find(
    (inner) => startsLine(inner) && (inner.labels.length > 0 || !isFlat(text, inner)),
  );
  const last = block.blocks.at(-1);
  return swallowed ?? (last && swallowedBlock(text, last));
}

const isFlat = (text: string, block: Block): boolean => block.attributes.some(({ start }) => text[start - 1] === '\n');

/** Reads again what can be read of a broken block, so that its names stay declared and its other references count. */
export function salvage(text: string, block: Block, end: number): void {
  const bounded = text.slice(0, end);
  Object.assign(block, { attributes: [], blocks: [], end: bounded.trimEnd().length, broken: true });
  let indentation: string | undefined;
  let at = block.bodyStart;
  for (let faults = 0; faults < MOST_SALVAGE_FAULTS; ) {
    INDENTED_ITEM.lastIndex = at;
    const line = INDENTED_ITEM.exec(bounded);
    if (!line) return;
    indentation ??= line[1] ?? '';
    at = line.index + 1;
    if (line[1] !== indentation) continue;
    const scanner = new Scanner(bounded, line.index + indentation.length);
    try {
      parseItem(scanner, block.file, block);
      at = scanner.at;
    } catch (fault) {
      if (!(fault instanceof SyntaxFault)) throw fault;
      faults++;
    }
  }
}
