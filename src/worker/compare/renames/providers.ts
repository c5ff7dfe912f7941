// Whether a renamed block also changes its account or region, where its objects would not be found.

import { closureOf } from '../../graph/closure';
import type { GraphNode } from '../../graph/model';
import { bodyTree } from '../tree/from-syntax';
import { fingerprint } from '../tree/tree';

interface Configuration {
  address: string;
  /** Without the alias, which is only a name. */
  settings: string;
}

function configurationsOf(block: GraphNode): Configuration[] {
  const inside = closureOf([block], ({ reads }) => reads.flatMap(({ kind, to }) => (kind === 'contents' ? to : [])));
  const providers = [...inside].flatMap(({ kind, reads }) =>
    kind === 'resource' || kind === 'module' ? reads.filter((link) => link.kind === 'provider') : [],
  );
  return [...new Set(providers.map(({ to }) => to))].map(({ address, declaration: { body } }) => {
    const attributes = body.attributes.filter(({ name }) => name !== 'alias');
    return { address, settings: fingerprint(bodyTree({ attributes, blocks: body.blocks })) };
  });
}

/** A configuration is the same one if it keeps its address or its settings. */
export function changesProvider(before: GraphNode, after: GraphNode): boolean {
  const [older, newer] = [configurationsOf(before), configurationsOf(after)];
  const lacks = (all: Configuration[], { address, settings }: Configuration): boolean =>
    !all.some((other) => other.address === address || other.settings === settings);
  const [gone, come] = [older.filter((each) => lacks(newer, each)), newer.filter((each) => lacks(older, each))];
  // With no block, the default configuration is empty. An opaque call gets it without naming it.
  const isAliased = ({ address }: Configuration): boolean => /provider\.[^.]+\.[^.]+$/.test(address);
  return (gone.length > 0 && come.length > 0) || [...gone, ...come].some(isAliased);
}
