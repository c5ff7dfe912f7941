// The ways into the differ, with the standard rules.

import type { Declaration, Module } from '../config/model';
import { effectiveType } from '../config/overrides';
import { USES_PROVIDER } from '../config/providers';
import type { Block, Body } from '../syntax/ast';
import { Differ, type Difference, type Rule } from './differ';
import { intrinsicFunctions } from './rules/cloudformation';
import { embeddedDocuments, interpolatedValues } from './rules/documents';
import { inOrder, literalSets } from './rules/lists';
import { addressSets, providerMaps, quotedProviders } from './rules/meta-arguments';
import { blocksInJson, byKey, equalTrees, sameOperation } from './rules/structure';
import { bodyTree, type Rewrites } from './tree/from-syntax';
import type { ComparedTree, SourceSpan } from './tree/tree';

interface DiffOptions {
  /** Tried before the standard rules. */
  rules?: readonly Rule[];
  /** Edits that are planned for the older side. Only what differs beyond them is reported. */
  rewrites?: Rewrites;
  /** The module of the newer side, which tells the types of its variables and locals. */
  module?: Module;
}

export function diffTrees(
  before: ComparedTree,
  after: ComparedTree,
  { rules = [], module }: DiffOptions,
): Difference[] {
  const differ = new Differ([
    equalTrees,
    ...rules,
    blocksInJson,
    embeddedDocuments,
    intrinsicFunctions,
    interpolatedValues(module),
    literalSets,
    byKey,
    inOrder,
    sameOperation,
  ]);
  return differ.diff({ path: [], before, after });
}

const isSameText = (older: SourceSpan, newer: SourceSpan | undefined): boolean =>
  older === newer || (older.file.isJson === newer?.file.isJson && older.file.slice(older) === newer.file.slice(newer));

/** A JSON block's text lacks its type, and an override can add to a lifecycle block from another file. */
const isAsWritten = (block: Block | undefined): boolean => block?.file.isJson === false && block.type !== 'lifecycle';

/** Leaves out what both bodies spell alike, which is most of a block that was edited. */
function withoutSameText(before: Body, after: Body): [Body, Body] {
  const namesakes = new Map(after.attributes.map((attribute) => [attribute.name, attribute]));
  const same = new Set(
    before.attributes.filter((each) => isSameText(each, namesakes.get(each.name))).map(({ name }) => name),
  );
  // JSON syntax can give an argument and dynamic blocks one name, and then they are compared together.
  for (const block of [...before.blocks, ...after.blocks]) same.delete(effectiveType(block));
  const hasSameBlocks =
    before.blocks.length === after.blocks.length &&
    before.blocks.every(
      (block, index) =>
        isAsWritten(block) && isAsWritten(after.blocks[index]) && isSameText(block, after.blocks[index]),
    );
  const rest = ({ attributes, blocks }: Body): Body => ({
    attributes: attributes.filter(({ name }) => !same.has(name)),
    blocks: hasSameBlocks ? [] : blocks,
  });
  return [rest(before), rest(after)];
}

/** For the bodies of two top-level blocks. */
function diffBodies(before: Body, after: Body, { rules = [], rewrites, module }: DiffOptions = {}): Difference[] {
  const [older, newer] = rewrites ? [before, after] : withoutSameText(before, after);
  return diffTrees(bodyTree(older, rewrites), bodyTree(newer), {
    rules: [...rules, addressSets, providerMaps],
    module,
  });
}

/** Overrides count as applied. The paths of a local start with its name. */
export function diffDeclarations(before: Declaration, after: Declaration, options: DiffOptions = {}): Difference[] {
  const isWhole = !options.rewrites && before.overrides.length + after.overrides.length === 0;
  if (isWhole && isSameText(before.definition, after.definition)) return [];
  if (USES_PROVIDER.has(after.kind))
    return diffBodies(before.body, after.body, { ...options, rules: [...(options.rules ?? []), quotedProviders] });
  if (after.kind !== 'local') return diffBodies(before.body, after.body, options);
  return diffTrees(bodyTree(before.body, options.rewrites), bodyTree(after.body), options);
}
