// The moved, removed and import blocks that the engines refuse to plan.
import { type Address, formatAddress, hasKey, stepsOf, withoutKeys } from '../address/address';
import type { Diagnostic } from '../protocol/diagnostic';
import type { Block } from '../syntax/ast';
import type { Module, ModuleScope, MovedBlock } from './model';

const refuse = (block: Block, summary: string, detail: string): Diagnostic =>
  block.file.diagnose(block, 'error', summary, detail);

function stillDeclared({ moved, removed, declarations }: Module): Diagnostic[] {
  const leaving = [
    ...moved.filter(({ to }) => !hasKey(to)).map(({ block, from }) => ({ block, target: from })),
    ...removed,
  ];
  return leaving.flatMap(({ block, target }) => {
    const address = formatAddress(target);
    if (!declarations.has(address)) return [];
    const detail = `This ${block.type} block says that ${address} is gone, but the module still declares it. Take out one of the two.`;
    return refuse(block, `Source of a ${block.type} block is still declared`, detail);
  });
}

/** Equal for ends that mean the same. Beside an end with a key, one without means the instance that has none. */
function endsOf({ from, to }: MovedBlock): [string, string] {
  const isKeyed = (address: Address): boolean => stepsOf(address).at(-1)?.key !== undefined;
  const nameOf = (address: Address): string =>
    formatAddress(address) + ((isKeyed(from) || isKeyed(to)) && !isKeyed(address) ? '[]' : '');
  return [nameOf(from), nameOf(to)];
}

function contradictions(moved: MovedBlock[]): Diagnostic[] {
  const destinations = new Map<string, string>();
  const taken = new Set<string>();
  /** For each end of a chain of moves, its other end. */
  const farEnds = new Map<string, string>();
  return moved.flatMap((move) => {
    const [from, to] = endsOf(move);
    const [source, target] = [formatAddress(move.from), formatAddress(move.to)];
    if (from === to) return refuse(move.block, 'Redundant moved block', `It moves ${source} to where it already is.`);
    if (destinations.get(from) === to) return [];
    if (destinations.has(from) || taken.has(to)) {
      const other = destinations.has(from) ? `${source} somewhere else` : `something else to ${target}`;
      return refuse(move.block, 'Ambiguous moved blocks', `An earlier block moves ${other}. Keep one of them.`);
    }
    const [first, last] = [farEnds.get(from) ?? from, farEnds.get(to) ?? to];
    if (first === to) {
      const detail = `Other blocks move ${target} on to ${source}, and this one moves it back. Take out the older moves.`;
      return refuse(move.block, 'Moved blocks form a ring', detail);
    }
    destinations.set(from, to);
    taken.add(to);
    farEnds.set(first, last).set(last, first);
    return [];
  });
}

export const checkRefactorings = (module: Module): Diagnostic[] => [
  ...stillDeclared(module),
  ...contradictions(module.moved),
];

/** Whether `target` is certain not to be declared: nothing on the way is opaque or has a fault that could hide it. */
function isUndeclared(root: ModuleScope, target: Address): boolean {
  const lacks = ({ module }: ModuleScope, address: Address): boolean =>
    !module.declarations.has(formatAddress(address)) && !module.diagnostics.some((each) => each.hidesReferences);
  let scope = root;
  for (const call of target.calls) {
    const child = scope.children.get(call.name);
    if (!child) return lacks(scope, { calls: [call] });
    scope = child;
  }
  return target.resource !== undefined && lacks(scope, { calls: [], resource: target.resource });
}

export function checkImports(root: ModuleScope): Diagnostic[] {
  return root.module.imports.flatMap(({ block, target }) => {
    const address = withoutKeys(target);
    if (!isUndeclared(root, address)) return [];
    const detail = `${formatAddress(address)} is not declared. Write its block, or have "plan -generate-config-out" write it.`;
    return { ...refuse(block, 'Import without a target', detail), hidesReferences: true };
  });
}
