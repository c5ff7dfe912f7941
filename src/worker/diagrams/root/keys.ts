// The service or the provider of a block, and which module calls hold several.
import { providerNameOf } from '../../config/providers';
import { CATEGORIES } from '../../drawing/categories';
import type { GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import type { Grouping } from '../../protocol/view';
import { buildersIn, mainOf } from '../../purpose/holdings';
import { stringArgument } from '../../syntax/ast';

type KeyOf = (node: GraphNode) => string;

export const providerOf: KeyOf = ({ declaration, kind }) =>
  kind === 'resource' || kind === 'data' || kind === 'ephemeral' ? providerNameOf(declaration).name : `${kind}s`;

/** A registry's address ends in the provider, and by convention its repository is `terraform-PROVIDER-NAME`. */
const SOURCES = [
  /^(?:[^/]+\.[^/]+\/)?[\w-]+\/[\w-]+\/([a-z\d]+)(?:\/\/|$)/,
  /[/:]terraform-(aws|azurerm|google|kubernetes)-/,
];

function providerOfOpaque({ declaration, reads }: GraphNode): string {
  const source = stringArgument(declaration.body, 'source') ?? '';
  const passed = new Set(reads.flatMap(({ kind, to }) => (kind === 'provider' ? to.declaration.type : [])));
  const [named] = SOURCES.flatMap((pattern) => pattern.exec(source)?.[1] ?? []);
  return named ?? (passed.size === 1 ? [...passed].join() : 'Provider not known');
}

/** Of a call, the one that most of it has. */
export const mainProviderOf: KeyOf = (node) => {
  if (node.kind !== 'module') return providerOf(node);
  if (node.opaque) return providerOfOpaque(node);
  const [most] = [...groupBy(buildersIn(node), mainProviderOf)].sort(([, one], [, other]) => other.length - one.length);
  return most?.[0] ?? 'No resources';
};

const isTyped = ({ kind }: GraphNode): boolean => kind === 'resource' || kind === 'module' || kind === 'data';

export const serviceOf: KeyOf = (node) => (isTyped(node) ? mainOf(node).service.title : '');

export const categoryOf: KeyOf = (node) =>
  isTyped(node) ? CATEGORIES[mainOf(node).service.category ?? 'other'].label : '';

const ACROSS_CALLS: Partial<Record<Grouping, KeyOf>> = { service: serviceOf, provider: mainProviderOf };

/** Whether a call holds things for several groups. It then has no box, and they stand in those groups. */
export function spreadBy(grouping: Grouping): ((node: GraphNode) => boolean) | undefined {
  const keyOf = ACROSS_CALLS[grouping];
  if (!keyOf) return undefined;
  const known = new Map<GraphNode, boolean>();
  // A call that builds nothing has no group to go to. One of the root's own keeps its box, so that it can be carved.
  const isSpread = (node: GraphNode): boolean =>
    node.kind === 'module' &&
    remembered(known, node, () => {
      const { size } = new Set(buildersIn(node).map(keyOf));
      return size > 1 || (size === 0 && node.parent !== undefined && isSpread(node.parent));
    });
  return isSpread;
}
