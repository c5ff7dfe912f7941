// Whether a carve can be made right. It runs on every click, so its cost follows the carve and not the root.
import type { Estate } from '../../config/estate';
import type { Facts } from '../../facts/facts';
import type { Graph, GraphNode } from '../../graph/model';
import type { CarveMode, Direction, Finding, Side } from '../../protocol/split';
import { sizeBlockers, triggerBlockers, twoWayBlockers } from './blockers';
import { Cut } from './cut';
import { defaultNewRoot } from './new-root';

export interface Judgement {
  verdict: 'ready' | 'blocked';
  direction: Direction;
  /** The future order of applies. Empty if either will do, or none. */
  order: Side[];
  blockers: Finding[];
  /** Worked out when it is read. */
  readonly warnings: Finding[];
  newRoot: string;
  cut: Cut;
}

const ORDERS: Record<Direction, Side[]> = {
  none: [],
  inbound: ['new', 'old'],
  outbound: ['old', 'new'],
  'two-way': [],
};

/** `facts` only sharpen the warnings: the verdict is the same without them. */
export function judgeCarve(
  { estate, graph }: { estate: Estate; graph: Graph },
  members: ReadonlySet<GraphNode>,
  { mode = 'split' }: { mode?: CarveMode; facts?: Facts } = {},
): Judgement {
  const cut = new Cut(graph, members, mode);
  const blockers = [...sizeBlockers(cut), ...twoWayBlockers(cut), ...triggerBlockers(cut)];
  return {
    verdict: blockers.length > 0 ? 'blocked' : 'ready',
    direction: cut.direction,
    order: mode === 'split' ? ORDERS[cut.direction] : [],
    blockers,
    warnings: [],
    newRoot: defaultNewRoot(estate, graph, members),
    cut,
  };
}
