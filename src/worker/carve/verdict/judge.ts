// Whether a carve can be made right. It runs on every click, so its cost follows the carve and not the root.
import type { Estate } from '../../config/estate';
import type { Facts } from '../../facts/facts';
import type { Graph, GraphNode } from '../../graph/model';
import type { CarveMode, Direction, Finding, Side } from '../../protocol/split';
import {
  ephemeralBlockers,
  hiddenNameBlockers,
  moduleProviderBlockers,
  readOutputBlockers,
  sizeBlockers,
  triggerBlockers,
  twoWayBlockers,
} from './blockers';
import { Cut } from './cut';
import { linkedFileBlockers } from './linked-files';
import { locationBlockers } from './location';
import { defaultNewRoot } from './new-root';
import { pathBlockers } from './paths';
import { lookupBlockers } from './release';
import { encryptionBlockers, hiddenReferenceBlockers } from './root-faults';
import { varFileBlockers } from './var-files';
import { findWarnings } from './warnings';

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

const splitBlockers = (cut: Cut): Finding[] => [
  ...encryptionBlockers(cut.graph),
  ...twoWayBlockers(cut),
  ...locationBlockers(cut),
  ...pathBlockers(cut),
  ...ephemeralBlockers(cut),
  ...readOutputBlockers(cut),
];

/** For a split, `facts` only sharpen the warnings. For a release, a provider schema among them can block. */
export function judgeCarve(
  { estate, graph }: { estate: Estate; graph: Graph },
  members: ReadonlySet<GraphNode>,
  { mode = 'split', facts }: { mode?: CarveMode; facts?: Facts } = {},
): Judgement {
  const cut = new Cut(graph, members, mode);
  const blockers = [
    ...sizeBlockers(cut),
    ...hiddenReferenceBlockers(graph),
    ...varFileBlockers(estate, graph),
    ...(mode === 'split' ? splitBlockers(cut) : lookupBlockers(cut, facts)),
    ...triggerBlockers(cut),
    ...moduleProviderBlockers(cut),
    ...hiddenNameBlockers(cut),
    ...linkedFileBlockers(estate, cut),
  ];
  let warnings: Finding[] | undefined;
  return {
    verdict: blockers.length > 0 ? 'blocked' : 'ready',
    direction: cut.direction,
    order: mode === 'split' ? ORDERS[cut.direction] : [],
    blockers,
    get warnings(): Finding[] {
      warnings ??= findWarnings(cut, facts);
      return warnings;
    },
    newRoot: defaultNewRoot(estate, graph, members),
    cut,
  };
}
