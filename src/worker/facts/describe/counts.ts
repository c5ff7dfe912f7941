// Why a count is unknown or 0.
import type { Value } from '../../eval/values/value';
import type { Located } from '../facts';
import type { InstanceTree } from '../scope/instance-tree';

const MOST_MODULES = 50;

/** The node and then the calls around it, from the inside out. */
export function withCallers(node: Located): Located[] {
  const chain = [node];
  for (let { caller } = node.scope; caller; caller = caller.scope.caller) {
    chain.push({ scope: caller.scope, declaration: caller.call });
  }
  return chain;
}

/** The unknown values that decide how many instances a node has. */
export function undecidedCounts(tree: InstanceTree, node: Located): Value[] {
  return withCallers(node).flatMap(({ scope, declaration }) =>
    tree
      .modules(scope)
      .map((module) => module.expansion(declaration))
      .flatMap((expansion) => (expansion.kind === 'unknown' ? [expansion.value] : []))
      .slice(0, MOST_MODULES),
  );
}
