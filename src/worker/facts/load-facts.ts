import type { Estate } from '../config/estate';
import type { ModuleScope, Root } from '../config/model';
import type { Inputs } from '../protocol/facts';
import type { Attribute } from '../syntax/ast';
import type { Facts } from './facts';

export async function loadFacts(_estate: Estate, _root: Root, _inputs: Inputs): Promise<Facts> {
  return {
    instances: () => null,
    identity: () => null,
    isSensitive: () => null,
    dataSourceHas: () => null,
    valueOf: (_scope, { value }) => (value.kind === 'string' ? value.value : undefined),
    diagnostics: () => [],
  };
}

/** The value of a module call's `source`, while the tree of calls is still being read. */
export async function evaluateSource(
  _estate: Estate,
  _inputs: Inputs,
  _scope: ModuleScope,
  _source: Attribute,
): Promise<string | undefined> {
  return undefined;
}
