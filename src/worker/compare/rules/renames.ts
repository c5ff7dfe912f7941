// A reference that follows a `moved` block reads the same object as before.
import { type Address, formatAddress, type Key, stepsOf } from '../../address/address';
import { Moves } from '../../address/moves';
import type { Module, MovedBlock } from '../../config/model';
import type { Rule } from '../differ';
import { textTree } from '../tree/from-syntax';
import { type Tree, tree } from '../tree/tree';

const describe = ({ from, to }: MovedBlock): string => `${formatAddress(from)} ${formatAddress(to)}`;

function keyIn(step: Tree | undefined): Key | undefined {
  if (step?.kind === 'attribute') return { kind: 'known', value: step.label };
  const literal = step?.kind === 'index' ? step.items[0] : undefined;
  if (literal?.kind === 'string') return { kind: 'known', value: literal.label };
  return literal?.kind === 'number' ? { kind: 'known', value: Number(literal.label) } : undefined;
}

/** What a reference would read after the moves. Its third step may or may not be an instance key. */
function renamings({ items }: Tree, moves: Moves): Tree[] {
  const [root, second, third] = items;
  if (root?.kind !== 'name' || second?.kind !== 'attribute') return [];
  return [...new Set([undefined, keyIn(third)])].flatMap((key) => {
    const step = { name: second.label, key };
    const address: Address =
      root.label === 'module'
        ? { calls: [step] }
        : { calls: [], resource: { ...step, mode: 'managed', type: root.label } };
    const moved = moves.follow(address);
    if (moved === address || stepsOf(moved).length > 1) return [];
    return tree('access', '', [...textTree(formatAddress(moved)).items, ...items.slice(key ? 3 : 2)]);
  });
}

/** The rule for the `moved` blocks that are new in a module, if it has any. */
export function renamedReferences(before: Module, after: Module): Rule[] {
  const applied = new Set(before.moved.map(describe));
  const fresh = after.moved.filter((block) => !applied.has(describe(block)));
  if (fresh.length === 0) return [];
  const moves = new Moves(fresh.map(({ from, to }) => ({ module: [], from, to })));
  const matches: Rule['matches'] = (pair, differ) =>
    pair.before?.kind === 'access' &&
    pair.before.origin !== undefined &&
    pair.after?.kind === 'access' &&
    renamings(pair.before, moves).some((renamed) => differ.isSame({ ...pair, before: renamed }));
  return [{ matches, compare: () => [] }];
}
