// Which edges of a view a set of blocks cuts. The walks start at the set, so a small one is cheap in a large diagram.
import { type DiagramNode, isPrincipal } from '../diagram';
import { acrossPassages } from '../scene/reach';
import { resolveLinks, THROUGH } from '../scene/resolve';
import { arrowId, type Figure, figureOf, type Scene, siblingsOf } from '../scene/scene';

/** An arrow between groups can stand for crossings in both directions. */
export type CrossingDirection = 'inbound' | 'outbound' | 'both' | 'inside';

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
  { setting: { diagram }, ownerOf }: Scene,
  members: ReadonlySet<DiagramNode>,
  backwards: boolean,
  mark: (from: Figure, to: Figure, crossing: CrossingDirection) => void,
): void {
  // A passage that is drawn lies on a crossing if it has the carve on one side and a survivor on the other.
  const nearCarve = acrossPassages(diagram, members, backwards);
  const nearSurvivors = lazily(() => {
    const survivors = [...nearCarve].filter((node) => isPrincipal(diagram, node) && !members.has(node));
    return acrossPassages(diagram, new Set(survivors), !backwards);
  });
  const leadsOut = (top: DiagramNode): boolean =>
    !isPrincipal(diagram, top) && nearCarve.has(top) && nearSurvivors().has(top);
  const ends = new Map<Figure, { near: End; far: End }>();
  const endOf = (figure: Figure, isNear: boolean): End => {
    const both = ends.get(figure) ?? { near: { figure, isNear: true }, far: { figure, isNear: false } };
    ends.set(figure, both);
    return isNear ? both.near : both.far;
  };
  const starts = diagram.nodes.filter((node) => figureOf(ownerOf(node)) && (members.has(node.top) || leadsOut(node)));
  const endAt = (node: DiagramNode): End | typeof THROUGH | undefined => {
    const owner = ownerOf(node);
    if (owner === undefined || owner === THROUGH) return owner;
    return isPrincipal(diagram, node.top) || leadsOut(node.top) ? endOf(owner, members.has(node.top)) : undefined;
  };
  resolveLinks(starts, { diagram, ownerOf: endAt, backwards }, (near, far) => {
    const [from, to] = backwards ? [far, near] : [near, far];
    if (!far.isNear) mark(from.figure, to.figure, backwards ? 'inbound' : 'outbound');
    else if (near.isNear) mark(from.figure, to.figure, 'inside');
  });
}

/** By arrow id. */
export function crossingsOf(scene: Scene, members: ReadonlySet<DiagramNode>): Map<string, CrossingDirection> {
  const crossings = new Map<string, CrossingDirection>();
  const mark = (from: Figure, to: Figure, crossing: CrossingDirection): void => {
    if (from === to) return;
    const id = scene.isLifted ? arrowId(...siblingsOf({ from, to })) : arrowId(from, to);
    const known = crossings.get(id);
    if (!known || known === 'inside') crossings.set(id, crossing);
    else if (crossing !== 'inside' && crossing !== known) crossings.set(id, 'both');
  };
  walkFrom(scene, members, false, mark);
  walkFrom(scene, members, true, mark);
  return crossings;
}
