import { type Edge, edgesFrom, edgesInto } from '../../graph/edges';
import type { GraphNode } from '../../graph/model';

/** The edges that a carve cuts. */
export interface Boundary {
  /** From surviving blocks to members. */
  inbound: Edge[];
  /** From root outputs to members. */
  outputs: Edge[];
  /** From members to surviving blocks. */
  outbound: Edge[];
}

export function boundaryOf(members: ReadonlySet<GraphNode>): Boundary {
  const entering = edgesInto(members, (from) => !members.has(from));
  return {
    inbound: entering.filter(({ kind }) => kind !== 'output'),
    outputs: entering.filter(({ kind }) => kind === 'output'),
    outbound: [...members].flatMap((member) => edgesFrom(member).filter(({ to }) => !members.has(to))),
  };
}
