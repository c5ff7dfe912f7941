// The ways into the differ, with the standard rules.
import type { Declaration, Module } from '../config/model';
import type { Body } from '../syntax/ast';
import { Differ, type Difference, type Rule } from './differ';
import { intrinsicFunctions } from './rules/cloudformation';
import { embeddedDocuments, interpolatedValues } from './rules/documents';
import { inOrder, literalSets } from './rules/lists';
import { addressSets, providerMaps } from './rules/meta-arguments';
import { blocksInJson, byKey, equalTrees, sameOperation } from './rules/structure';
import { bodyTree, type Rewrites } from './tree/from-syntax';
import type { Tree } from './tree/tree';

export interface DiffOptions {
  /** Tried before the standard rules. */
  rules?: readonly Rule[];
  /** Edits that are planned for the older side. Only what differs beyond them is reported. */
  rewrites?: Rewrites;
  /** The module of the newer side, which tells the types of its variables and locals. */
  module?: Module;
}

export function diffTrees(
  before: Tree | undefined,
  after: Tree | undefined,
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

/** For the bodies of two top-level blocks. */
export function diffBodies(before: Body, after: Body, options: DiffOptions = {}): Difference[] {
  const rules = [...(options.rules ?? []), addressSets, providerMaps];
  return diffTrees(bodyTree(before, options.rewrites), bodyTree(after), { ...options, rules });
}

function isSameText(before: Declaration, after: Declaration): boolean {
  const [older, newer] = [before.definition, after.definition];
  return (
    before.overrides.length + after.overrides.length === 0 &&
    older.file.isJson === newer.file.isJson &&
    older.file.slice(older) === newer.file.slice(newer)
  );
}

/** Overrides count as applied. The paths of a local start with its name. */
export function diffDeclarations(before: Declaration, after: Declaration, options: DiffOptions = {}): Difference[] {
  if (!options.rewrites && isSameText(before, after)) return [];
  if (after.kind !== 'local') return diffBodies(before.body, after.body, options);
  return diffTrees(bodyTree(before.body, options.rewrites), bodyTree(after.body), options);
}
