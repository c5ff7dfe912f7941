// The arguments of one instance of a block, through nested and dynamic blocks.
import type { Declaration } from '../../config/model';
import { tokensOf } from '../../config/tokens';
import { type Scope, scopeOf } from '../../eval/scope';
import { withMarks } from '../../eval/values/marks';
import { sortedEntries } from '../../eval/values/order';
import { unknownFrom } from '../../eval/values/unknown';
import { integerValue, isMapping, isSequence, objectValue, stringValue, type Value } from '../../eval/values/value';
import { type Attribute, type Block, type Body, findAttribute } from '../../syntax/ast';
import type { BlockInstance } from './block-instance';
import { META_ARGUMENTS } from './resource-object';

export interface Argument {
  /** The types of the blocks around it, with a dynamic block's label for its type, and then its name. */
  path: readonly string[];
  attribute: Attribute;
  /** What its expression can read. */
  names: Scope;
  /** The engine is sure to evaluate it. */
  isCertain: boolean;
}

export const META_BLOCKS: ReadonlySet<string> = new Set(['lifecycle', 'provisioner', 'connection']);
const CALL_META_ARGUMENTS = new Set(['source', 'version', 'providers']);
/** For one instance: dynamic blocks in dynamic blocks multiply. */
const MOST_DYNAMIC_BLOCKS = 200;

export const isMetaArgument = ({ kind }: Declaration, name: string): boolean =>
  META_ARGUMENTS.has(name) ||
  (kind === 'module' && CALL_META_ARGUMENTS.has(name)) ||
  (kind === 'provider' && name === 'alias');

export function iteratorOf(block: Block): string {
  const named = findAttribute(block, 'iterator');
  return String((named && tokensOf(named.value))?.[0] ?? block.labels[0]);
}

function elementsOf(collection: Value, most: number): [Value, Value][] | undefined {
  if (isMapping(collection)) {
    const first = sortedEntries(collection).slice(0, most);
    return first.map(([key, value]) => [stringValue(key), value]);
  }
  if (!isSequence(collection)) return undefined;
  return collection.items.slice(0, most).map((item, at) => [collection.kind === 'set' ? item : integerValue(at), item]);
}

/** A dynamic block's `for_each` is among them, under the path of the block. */
export function argumentsOf(instance: BlockInstance): Argument[] {
  const { declaration, module } = instance;
  const found: Argument[] = [];
  let room = MOST_DYNAMIC_BLOCKS;

  function readDynamic(block: Block, path: readonly string[], names: Scope, isCertain: boolean): void {
    const attribute = findAttribute(block, 'for_each');
    if (!attribute) return;
    found.push({ path, attribute, names, isCertain });
    const collection = module.evaluation.value(attribute, names, isCertain);
    const elements = elementsOf(collection, Math.max(0, room));
    const standIn = unknownFrom([collection]);
    room -= elements?.length ?? 0;
    for (const [key, value] of elements ?? [[standIn, standIn]]) {
      const iterator = withMarks(objectValue(new Map(Object.entries({ key, value }))), collection.marks);
      const inner = scopeOf(new Map([[iteratorOf(block), iterator]]), names);
      for (const content of block.blocks) read(content, path, inner, isCertain && elements !== undefined);
    }
  }

  function read(body: Body, path: readonly string[], names: Scope, isCertain: boolean): void {
    const isTop = body === declaration.body;
    for (const attribute of body.attributes) {
      if (isTop && isMetaArgument(declaration, attribute.name)) continue;
      found.push({ path: [...path, attribute.name], attribute, names, isCertain });
    }
    for (const block of body.blocks) {
      if (block.type === 'dynamic') readDynamic(block, [...path, block.labels[0] ?? ''], names, isCertain);
      else if (isTop && block.type === '_') read(block, path, names, isCertain);
      else if (!(isTop && META_BLOCKS.has(block.type))) read(block, [...path, block.type], names, isCertain);
    }
  }

  read(declaration.body, [], instance.names, instance.isCertain);
  return found;
}
