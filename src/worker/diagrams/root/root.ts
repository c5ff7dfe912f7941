// A root's graph as a diagram.
import { serviceOfType, UTILITIES } from '../../catalog/catalog';
import type { Graph, GraphNode, Link } from '../../graph/model';
import { counted } from '../../lib/wording';
import type { ArrowKind } from '../../protocol/picture';
import type { Grouping } from '../../protocol/view';
import type { Diagram, DiagramRole } from '../../view/diagram';
import type { Instances } from '../../view/layers/instances';
import type { MarkedPart } from '../../view/layers/parts';
import { describe, resourcesIn } from './describe';
import { hiddenBy } from './filters';
import { divide } from './groups';
import { spreadBy } from './keys';
import { outsideOf } from './outside';
import { recount } from './summary';

function roleOf({ kind, parent }: GraphNode): DiagramRole {
  if (kind === 'resource' || kind === 'module') return 'block';
  if (kind === 'output') return parent ? 'outlet' : 'result';
  return kind === 'variable' ? 'inlet' : kind === 'expansion' ? 'gate' : 'passage';
}

/** The implicit links of a call are left out where its box or its frame stands for them. */
function kindOfLink(
  { kind, from, to }: Link,
  isSpread: ((node: GraphNode) => boolean) | undefined,
): ArrowKind | undefined {
  if (kind === 'reference' || kind === 'provider') return 'direct';
  const call = kind === 'contents' ? from : kind === 'gate' ? to.parent : undefined;
  return call && isSpread?.(call) ? 'direct' : undefined;
}

function kindThrough({ kind }: GraphNode, behind: ArrowKind): ArrowKind {
  if (kind === 'output') return 'output';
  if (kind === 'module' || kind === 'expansion') return behind;
  return kind === 'data' || kind === 'ephemeral' || behind === 'data' ? 'data' : 'local';
}

const NOUNS = {
  resource: ['resource', 'resources'],
  module: ['module not loaded', 'modules not loaded'],
  output: ['output', 'outputs'],
} as const;

function tally(nodes: readonly GraphNode[]): string {
  return Object.entries(NOUNS)
    .flatMap(([wanted, [one, many]]) => {
      const count = nodes.filter(({ kind }) => kind === wanted).length;
      return count > 0 ? counted(count, one, many) : [];
    })
    .join(', ');
}

interface Options {
  /** Needed only to group by them. */
  parts?: readonly MarkedPart[];
  /** The grouping whose groups look inside module calls. Without it, calls stay whole. */
  across?: Grouping;
}

/** `instances` is needed only to hide what is switched off. */
export function rootDiagram(
  graph: Graph,
  instances?: Instances,
  { parts = [], across }: Options = {},
): Diagram<GraphNode, Link> {
  const isSpread = across && spreadBy(across);
  const outside = outsideOf(graph);
  return {
    noun: 'root',
    key: 'An arrow points from a block to what it reads.',
    nodes: graph.nodes,
    cycles: graph.cycles,
    arrowKinds: ['direct', 'local', 'data', 'output'],
    nodeAt: (address) => graph.byAddress.get(address),
    roleOf: (node) => (node.kind === 'data' && outside.has(node) ? 'outside' : roleOf(node)),
    isSpread,
    isUtility: ({ kind, declaration }) => kind === 'resource' && serviceOfType(declaration.type) === UTILITIES,
    treeKey: JSON.stringify([!!isSpread, parts]),
    holdsOthers: ({ kind, opaque }) => kind === 'module' && !opaque,
    kindOfLink: (link) => kindOfLink(link, isSpread),
    kindThrough,
    divide: (members, item, grouping, limits) => divide(members, { graph, item, grouping, limits, parts }),
    describe: (item, nodes) => describe(graph, item, nodes),
    recount,
    tally,
    weigh: resourcesIn,
    hiddenBy: (filters, notes) => hiddenBy(graph, filters, notes, instances),
  };
}
