// Where configuration and state disagree about what exists.
import { formatAddress } from '../../address/address';
import { contains } from '../../address/relations';
import type { Root } from '../../config/model';
import type { Drift } from '../../protocol/facts';
import type { InstanceTree } from '../scope/instance-tree';
import type { StateObject } from './read-state';
import { addressOf, type StateIndex } from './state-index';

function isAccountedFor({ address }: StateObject, block: string, root: Root): boolean {
  let { scope } = root;
  for (let depth = 0; ; depth++) {
    const rest = { ...address, calls: address.calls.slice(depth) };
    if (scope.module.lacksFiles || scope.module.removed.some(({ target }) => contains(target, rest))) return true;
    const call = address.calls[depth];
    if (!call) return scope.module.declarations.has(block.slice(scope.prefix.length));
    const child = scope.children.get(call.name);
    if (!child) return scope.opaque.has(call.name);
    scope = child;
  }
}

export function findDrift(tree: InstanceTree, root: Root, { blocks }: StateIndex): Drift {
  const notInState = root.scopes.flatMap((scope) =>
    [...scope.module.declarations.values()]
      .map((declaration) => ({ scope, declaration }))
      .filter((node) => node.declaration.kind === 'resource' && !blocks.has(addressOf(node)) && tree.count(node) !== 0)
      .map(addressOf),
  );
  const inNoBlock = [...blocks].flatMap(([block, objects]) => {
    const [first] = objects;
    const isStray = first?.address.resource?.mode === 'managed' && !isAccountedFor(first, block, root);
    return isStray ? objects.map(({ address }) => formatAddress(address)) : [];
  });
  return { notInState: notInState.sort(), inNoBlock: inNoBlock.sort() };
}
