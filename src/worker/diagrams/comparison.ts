import { CHANGES } from '../drawing/signs';
import type { Overlay } from '../graph/overlay';
import type { Changes } from '../view/diagram';

/** The changes of the diagram of `overlay.graph`. */
export const comparisonChanges = ({ nodes, links }: Overlay): Changes => ({
  meaning: 'Against the baseline',
  kinds: Object.entries(CHANGES).map(([name, look]) => ({ name, ...look })),
  gone: new Set([...nodes.keys()].filter((node) => nodes.get(node) === 'removed')),
  nodes,
  links,
});
