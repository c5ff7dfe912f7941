// What the carve panel lists: members, crossings and the score.

import { attributeRead } from '../../config/tokens';
import type { Facts } from '../../facts/facts';
import type { Edge } from '../../graph/edges';
import { type GraphNode, placeOfLink, placeOfNode } from '../../graph/model';
import { type Capped, capped, LIST_LIMIT } from '../../protocol/capped';
import type { CarveMember, CarvePreview, Crossing, Score } from '../../protocol/carve';
import type { Finding } from '../../protocol/split';
import type { Judgement } from '../verdict/judge';
import { shownWarnings } from '../verdict/warnings';
import { type Boundary, type Crossings, firstEdges } from './boundary';
import { parentOf } from './companions';
import { countInstances } from './instances';
import type { Carve } from './members';
import { problemsOf } from './problems';
import { scoreOf } from './score';

const ROUTE_LIMIT = 6;
export const FINDING_LIMIT = 20;

const findings = (all: Finding[]): Capped<Finding> => capped(all, (finding) => finding, FINDING_LIMIT);

function carriedBy({ arrivals, via }: Edge): Crossing['carries'] {
  const roles = new Set(arrivals.map(({ reference }) => reference?.role));
  if (roles.has('trigger')) return 'trigger';
  const onlyOrders = (roles.size === 1 && roles.has('order')) || via.join() === 'depends_on';
  return onlyOrders ? 'order' : 'value';
}

function crossingOf(edge: Edge, facts: Facts | undefined): Crossing {
  const { from, to, kind, attrs, via, through, arrivals, route } = edge;
  const last = route.at(-1);
  return {
    from: from.address,
    to: to.address,
    kind,
    carries: carriedBy(edge),
    values: attrs.map((name) => ({
      name,
      sensitive: facts?.isSensitive(to, name) ?? null,
      inDataSource: facts?.dataSourceHas(to, name) ?? null,
    })),
    whole: arrivals.some(({ reference }) => reference?.role === 'value' && !attributeRead(reference, to.declaration)),
    via,
    through: capped(through, ({ address }) => address, ROUTE_LIMIT),
    place: last ? placeOfLink(last) : placeOfNode(from),
  };
}

function scoreCarve({ members }: Carve, boundary: Boundary, facts: Facts | undefined): Score | undefined {
  const [block, another] = [...members].filter((member) => {
    const parent = parentOf(member);
    return !parent || !members.has(parent);
  });
  if (!block || another) return undefined;
  const { inbound, outbound, outputs } = boundary;
  const counts = { inbound: inbound.total, outbound: outbound.total, outputs: outputs.total };
  return scoreOf(block, counts, facts?.instances(block) ?? null);
}

export function previewOf(carve: Carve, boundary: Boundary, judgement: Judgement, facts?: Facts): CarvePreview {
  const { members, excluded, reports } = carve;
  const { graph } = judgement.cut;
  const memberOf = (block: GraphNode): CarveMember => {
    const parent = parentOf(block);
    return { address: block.address, companionOf: parent && members.has(parent) ? parent.address : undefined };
  };
  const listed = (crossings: Crossings): Capped<Crossing> => ({
    ...capped(firstEdges(crossings, LIST_LIMIT), (edge) => crossingOf(edge, facts)),
    total: crossings.total,
  });
  return {
    direction: judgement.direction,
    blockers: findings(judgement.blockers),
    warnings: facts && findings(shownWarnings(judgement.warnings)),
    members: capped([...members], memberOf),
    leftBehind: capped(
      [...excluded].filter((block) => memberOf(block).companionOf),
      memberOf,
    ),
    inbound: listed(boundary.inbound),
    outputs: listed(boundary.outputs),
    outbound: listed(boundary.outbound),
    score: scoreCarve(carve, boundary, facts),
    instances: facts ? countInstances(graph, members, facts) : null,
    hidingErrors: graph.diagnostics.filter(({ hidesReferences }) => hidesReferences).length,
    problems: problemsOf(graph, reports),
  };
}
