// What a comparison adds to the map: a mark on each root to plan, and the roots that are gone.
import { ROOT_CHANGES } from '../../drawing/signs';
import type { Affected } from '../../protocol/affected';
import type { Changes, Diagram } from '../../view/diagram';
import type { RootBox, RootRead } from './roots';

export const removedBoxes = ({ removed }: Affected): RootBox[] =>
  removed.map(({ folder, kind }) => ({
    address: folder,
    kind: kind === 'terragrunt' ? 'unit' : 'root',
    detail: 'removed',
    resources: 0,
    wave: 0,
  }));

export function removedReads({ roots, removed }: Affected): RootRead[] {
  const isDoubtful = (from: string, to: string): boolean =>
    roots.find(({ folder }) => folder === from)?.reasons.find(({ path }) => path === to)?.certain === false;
  return removed.flatMap(({ folder: to, readers }) =>
    readers.map((from) => ({ from, to, kind: isDoubtful(from, to) ? 'uncertain' : 'read' })),
  );
}

export function mapChanges(diagram: Diagram, { roots, removed }: Affected): Changes {
  const gone = removed.flatMap(({ folder }) => diagram.nodeAt(folder) ?? []);
  const marked = roots.flatMap(({ folder, change }) => {
    const node = diagram.nodeAt(folder);
    return node ? [[node, change] as const] : [];
  });
  return {
    meaning: 'Against the baseline',
    kinds: Object.entries(ROOT_CHANGES).map(([name, look]) => ({ name, ...look })),
    nodes: new Map([...marked, ...gone.map((node) => [node, 'removed'] as const)]),
    gone: new Set(gone),
    links: new Map(gone.flatMap(({ readBy }) => readBy.map((link) => [link, 'removed']))),
  };
}
