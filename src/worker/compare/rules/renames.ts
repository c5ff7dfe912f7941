// A reference that follows a `moved` block reads the same object as before.
import { type Address, formatAddress, formatKey, type Key, stepsOf } from '../../address/address';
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

/** Gives what a reference would read after the moves. Its third step may or may not be an instance key. */
function renamer(blocks: MovedBlock[]): (reference: Tree) => Tree[] {
  const moves = new Moves(blocks.map(({ from, to }) => ({ module: [], from, to })));
  const hasKeys = blocks.some(({ from, to }) => [...stepsOf(from), ...stepsOf(to)].some(({ key }) => key));
  const subjects = new Map<string, readonly Tree[] | undefined>();

  function newSubject(type: string, name: string, key: Key | undefined): readonly Tree[] | undefined {
    const written = `${type}.${name}${formatKey(key)}`;
    if (subjects.has(written)) return subjects.get(written);
    const address: Address =
      type === 'module' ? { calls: [{ name, key }] } : { calls: [], resource: { mode: 'managed', type, name, key } };
    const moved = moves.follow(address);
    const subject = moved === address || stepsOf(moved).length > 1 ? undefined : textTree(formatAddress(moved)).items;
    subjects.set(written, subject);
    return subject;
  }

  return ({ items }) => {
    const [root, second, third] = items;
    if (root?.kind !== 'name' || second?.kind !== 'attribute') return [];
    const possibleKey = hasKeys ? keyIn(third) : undefined;
    return (possibleKey ? [undefined, possibleKey] : [undefined]).flatMap((key) => {
      const subject = newSubject(root.label, second.label, key);
      return subject ? tree('access', '', [...subject, ...items.slice(key ? 3 : 2)]) : [];
    });
  };
}

/** The rule for the `moved` blocks that are new in a module, if it has any. */
export function renamedReferences(before: Module, after: Module): Rule[] {
  const applied = new Set(before.moved.map(describe));
  const fresh = after.moved.filter((block) => !applied.has(describe(block)));
  if (fresh.length === 0) return [];
  const renamings = renamer(fresh);
  const matches: Rule['matches'] = (pair, differ) =>
    pair.before?.kind === 'access' &&
    pair.before.origin !== undefined &&
    pair.after?.kind === 'access' &&
    renamings(pair.before).some((renamed) => differ.isSame({ ...pair, before: renamed }));
  return [{ matches, compare: () => [] }];
}
