// Why a carve cannot be made right.
import { type GraphNode, type Link, placeOfNode } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';
import type { Finding } from '../../protocol/split';
import type { Cut } from './cut';
import { blocker, listed } from './finding';
import { isSwitchedOn } from './marks';
import { MAY_USE, neededBy, needsOf, perGraph } from './needs';

export function sizeBlockers({ members, graph, mode }: Cut): Finding[] {
  if (members.size === 0) return [blocker('empty', 'Nothing is carved', 'Choose at least one block.')];
  if (members.size < graph.blocks.length || mode === 'release') return [];
  return [blocker('whole-root', 'The carve is the whole root', 'Nothing would stay. Take some blocks out.')];
}

/** The shortest chain, and one that is certain if there is any. */
function clearest(chains: Link[][]): Link[] {
  return chains.find((chain) => !chain.some(({ via }) => via === MAY_USE)) ?? chains[0] ?? [];
}

const CHAINS_COMPARED = 50;

const ends = (chain: Link[]): string => `${chain[0]?.from.top.address} reads ${chain.at(-1)?.to.top.address}`;

export function twoWayBlockers(cut: Cut): Finding[] {
  if (cut.direction !== 'two-way') return [];
  const inward = clearest(cut.inbound.slice(0, CHAINS_COMPARED).map((link) => cut.chainFrom(link)));
  const outward = clearest(cut.outbound.slice(0, CHAINS_COMPARED).map((link) => cut.chainTo(link)));
  const chain = [...inward, ...outward];
  const opaque = chain.filter(({ via }) => via === MAY_USE).map(({ from }) => from.address);
  const doubt =
    opaque.length > 0
      ? ` Kerf cannot see which providers ${listed(opaque)} uses. Run "terraform get" and open the folder again.`
      : '';
  const detail = `${ends(inward)} in the carve, and ${ends(outward)} outside it. Neither root could be planned from an empty state.${doubt}`;
  return [blocker('two-way', 'The two roots would read each other', detail, { chain })];
}

export function triggerBlockers(cut: Cut): Finding[] {
  const { graph, members, mode } = cut;
  const links = [...members].flatMap((member) => [
    ...neededBy(graph, member),
    ...(mode === 'split' ? needsOf(graph, member) : []),
  ]);
  return links
    .filter(({ reference, from, to }) => reference?.role === 'trigger' && members.has(from.top) !== members.has(to.top))
    .map((link) => {
      const pair = [link.from.top, link.to.top];
      const detail = `${link.from.address} is replaced when ${link.to.address} changes. That works only within one root, so keep the two together.`;
      return blocker('trigger', 'replace_triggered_by crosses the cut', detail, {
        chain: [link],
        add: pair.filter((node) => !members.has(node)),
        remove: pair.filter((node) => members.has(node)),
      });
    });
}

const ownProviders = perGraph(({ nodes }) =>
  groupBy(
    nodes.filter(
      (node) => node.kind === 'provider' && node.top !== node && node.readBy.some(({ kind }) => kind === 'provider'),
    ),
    ({ top }) => top,
  ),
);

export function moduleProviderBlockers({ graph, members }: Cut): Finding[] {
  return [...members].flatMap((member) => {
    const [provider] = ownProviders(graph).get(member) ?? [];
    if (!provider) return [];
    const detail = `${provider.address} would leave with ${member.address}, but the old root needs it in order to forget the module's resources. Configure the provider in the root, pass it in and apply; then carve.`;
    const chain = provider.readBy.filter(({ kind }) => kind === 'provider').slice(0, 1);
    const about = { chain, place: placeOfNode(provider), remove: [member] };
    return blocker('module-provider', 'A module configures its own provider', detail, about);
  });
}

/** The ephemeral output that a link reads, alone or with the whole of its module. */
function ephemeralOutput({ to }: Link): GraphNode | undefined {
  const read = to.kind === 'module' ? to.reads.filter(({ kind }) => kind === 'contents').map((link) => link.to) : [to];
  return read.find(({ kind, declaration }) => kind === 'output' && isSwitchedOn(declaration, 'ephemeral'));
}

export function ephemeralBlockers(cut: Cut): Finding[] {
  return [...cut.intoCarve, ...cut.outbound].flatMap((link) => {
    const output = ephemeralOutput(link);
    if (!output) return [];
    const detail = `${link.from.top.address} reads ${output.address}, which is never written to state, so no other root can read it.`;
    const cure = cut.members.has(output.top) ? { remove: [output.top] } : { add: [output.top] };
    return blocker('ephemeral', 'An ephemeral value crosses the cut', detail, { chain: [link], ...cure });
  });
}
