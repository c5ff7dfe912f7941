// The links of a view, each with its place in the source.
import type { Link } from '../graph/model';
import { explainHop } from '../inspect/relations';
import { capped } from '../lib/capped';
import { someOf } from '../lib/wording';
import type { ListedHop, Route } from '../protocol/inspect';
import type { ProjectMap } from '../protocol/map';
import type { DiagramLink } from '../view/diagram';
import type { Scene } from '../view/scene/scene';
import { shownFacts } from './reporter';
import type { RootContext } from './root-context';

type HopLister = (link: DiagramLink) => ListedHop;

const NAMED_OUTPUTS = 4;

const IMPLIED: Record<Link['kind'], string | undefined> = {
  reference: undefined,
  provider: 'It uses this provider configuration.',
  contents: 'Whoever reads a whole module waits for all that is in it.',
  gate: "All that is in a module waits for its call's count, for_each and depends_on.",
  'possible-provider': 'A module that is not loaded may use any default provider.',
  'passed-provider': 'The call passes this provider configuration on.',
  'check-data': 'The check holds this data source.',
};

/** What only a baseline has is not shown: its lines are of other files, whose secrets are not those of this root. */
export async function rootHops(context: RootContext, { setting: { changes } }: Scene): Promise<HopLister> {
  const { secrets } = await shownFacts(context);
  return (drawn) => {
    const link = drawn as Link;
    const { from, to, via, reader, kind } = link;
    const isGone = changes?.links.get(link) === 'removed' || !context.root.graph.byAddress.has(reader.address);
    if (!isGone) return { ...explainHop(secrets, link), remark: IMPLIED[kind] };
    return {
      from: from.address,
      to: to.address,
      via,
      reader: reader.address,
      remark: 'It is no longer in the source.',
    };
  };
}

export const mapHops =
  ({ links }: ProjectMap): HopLister =>
  ({ from: { address: from }, to: { address: to } }) => {
    const between = links.filter((link) => link.from === from && link.to === to);
    const link = between.find(({ certain, kind }) => certain && kind !== 'by-name') ?? between[0];
    const outputs = link?.outputs.map(({ name }) => name) ?? [];
    const read = outputs.length > 0 && `It reads ${someOf(outputs.slice(0, NAMED_OUTPUTS), outputs.length)}.`;
    const remark = [read, link?.doubt].filter(Boolean).join(' ') || undefined;
    return { from, to, reader: from, via: link?.address ?? '', place: link?.place, remark };
  };

export const listRoutes = ({ setting: { routes = [] } }: Scene, hopOf: HopLister, limit: number): Route[] =>
  routes.map(({ from, to, isCertain, links }) => ({
    from: from.address,
    to: to.address,
    isCertain,
    hops: capped(links, hopOf, limit),
  }));
