import { selectByPatterns, splitPatterns } from '../../address/pattern';
import { addressOfNode, type Graph, type GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import type { Filters, ProviderUse } from '../../protocol/view';
import type { Instances } from '../../view/layers/instances';
import { providerOf } from './keys';

function matcher(graph: Graph, typed: string, notes: string[]): (node: GraphNode) => boolean {
  const texts = splitPatterns(typed);
  if (texts.length === 0) return () => true;
  const { included, excluded, reports } = selectByPatterns(texts, graph.nodes, addressOfNode);
  for (const { text, error, matches } of reports) {
    if (error || matches === 0) notes.push(error ? `${text}: ${error}` : `${text} matches nothing.`);
  }
  const wanted = reports.some(({ text, error }) => !error && !text.startsWith('!'));
  const listed = new Set(wanted ? included : excluded);
  // No pattern can name an output or a local of the root, and those would match every pattern.
  const canBeNamed = (node: GraphNode): boolean =>
    node.kind === 'module' || !!node.parent || !!addressOfNode(node).resource;
  return (node) => (canBeNamed(node) ? listed.has(node) === wanted : !wanted);
}

/** `instances` is needed only to hide what is switched off. */
export function hiddenBy(
  graph: Graph,
  { hiddenKinds, hiddenProviders, patterns, hideOff }: Filters,
  notes: string[],
  instances: Instances | undefined,
): GraphNode[] {
  const matches = matcher(graph, patterns, notes);
  return graph.nodes.filter(
    (node) =>
      hiddenKinds.includes(node.kind) ||
      (node.parent !== undefined && hiddenKinds.includes('module')) ||
      (hiddenProviders.length > 0 && hiddenProviders.includes(providerOf(node))) ||
      !matches(node) ||
      (hideOff && instances?.(node) === 0),
  );
}

export function listProviders({ nodes }: Graph): ProviderUse[] {
  const resources = nodes.filter((node) => node.kind === 'resource');
  return [...groupBy(resources, providerOf)]
    .map(([name, { length }]) => ({ name, resources: length }))
    .sort((one, other) => other.resources - one.resources);
}
