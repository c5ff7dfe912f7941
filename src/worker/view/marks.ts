// Which boxes and edges of a view a carve touches. The walks start at the carve, so a small one is cheap in a large root.
import { type GraphNode, isBlock } from '../graph/model';
import type { CarveMarks, Crossing } from '../protocol/picture';
import { arrowId } from './picture';
import { siblingsOf } from './scene/quiet';
import { acrossReferrers } from './scene/reach';
import { resolveLinks, THROUGH } from './scene/resolve';
import { type Figure, figureOf, type Scene } from './scene/scene';
import { isPrincipal } from './tree/tree';

/** A figure can hold both members and survivors, so each has two ends. */
interface End {
  figure: Figure;
  isNear: boolean;
}

function lazily<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

/** The edges between members and survivors in one direction, and those among members. */
function walkFrom(
  { setting: { graph }, ownerOf }: Scene,
  members: ReadonlySet<GraphNode>,
  backwards: boolean,
  mark: (from: Figure, to: Figure, crossing: Crossing) => void,
): void {
  // A referrer that is drawn lies on a crossing if it has the carve on one side and a survivor on the other.
  const nearCarve = acrossReferrers([...members], backwards);
  const nearSurvivors = lazily(() => {
    const survivors = [...nearCarve].filter((node) => isPrincipal(node) && !members.has(node));
    return acrossReferrers(survivors, !backwards);
  });
  const leadsOut = (top: GraphNode): boolean => !isPrincipal(top) && nearCarve.has(top) && nearSurvivors().has(top);
  const ends = new Map<Figure, { near: End; far: End }>();
  const endOf = (figure: Figure, isNear: boolean): End => {
    const both = ends.get(figure) ?? { near: { figure, isNear: true }, far: { figure, isNear: false } };
    ends.set(figure, both);
    return isNear ? both.near : both.far;
  };
  const starts = graph.nodes.filter((node) => figureOf(ownerOf(node)) && (members.has(node.top) || leadsOut(node)));
  const endAt = (node: GraphNode): End | typeof THROUGH | undefined => {
    const owner = ownerOf(node);
    if (owner === undefined || owner === THROUGH) return owner;
    return isPrincipal(node.top) || leadsOut(node.top) ? endOf(owner, members.has(node.top)) : undefined;
  };
  resolveLinks(starts, { ownerOf: endAt, backwards }, (near, far) => {
    const [from, to] = backwards ? [far, near] : [near, far];
    if (!far.isNear) mark(from.figure, to.figure, backwards ? 'inbound' : 'outbound');
    else if (near.isNear) mark(from.figure, to.figure, 'inside');
  });
}

export function markCarve(scene: Scene, addresses: readonly string[]): CarveMarks {
  const { graph } = scene.setting;
  const members = new Set(addresses.flatMap((address) => graph.byAddress.get(address) ?? []).filter(isBlock));
  const marks: CarveMarks = { members: members.size, boxes: new Map(), arrows: new Map() };
  if (members.size === 0) return marks;
  for (const { item, nodes } of scene.figures) {
    const blocks = (item.node ? [item.node.top] : nodes.map(({ top }) => top)).filter((top) => members.has(top));
    if (blocks.length > 0) marks.boxes.set(item.id, new Set(blocks).size);
  }
  const mark = (from: Figure, to: Figure, crossing: Crossing): void => {
    if (from === to) return;
    const id = scene.isLifted ? arrowId(...siblingsOf({ from, to })) : arrowId(from, to);
    const known = marks.arrows.get(id);
    if (!known || known === 'inside') marks.arrows.set(id, crossing);
    else if (crossing !== 'inside' && crossing !== known) marks.arrows.set(id, 'both');
  };
  walkFrom(scene, members, false, mark);
  walkFrom(scene, members, true, mark);
  return marks;
}
