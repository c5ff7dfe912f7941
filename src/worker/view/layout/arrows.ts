// The arrows of a scene that is laid out.
import type { Arrow, Point, Route } from '../../protocol/picture';
import { arrowId, type Tie } from '../scene/scene';
import { signPlace } from './labels';
import type { Nest } from './nest';
import { type Routes, routesForHover, routesTogether } from './quiet-routes';
import { routeOf } from './routes';

/** From the layout's own axes to the picture's. */
type Turn = (point: Point) => Point;

function inPicture(routes: Routes, turn: Turn): Map<Tie, Route> {
  return new Map(
    [...routes].map(([tie, { points: own, sharedEnd }]) => {
      const points = own.map(turn);
      return [tie, { points, sharedEnd, signAt: signPlace(points, sharedEnd) }];
    }),
  );
}

/** The heavier of the two gives its kind, so that the line has one look from end to end. */
function pairOf(tie: Tie): Arrow['pair'] {
  const both = [tie, tie.opposite ?? tie].sort(
    (one, other) => other.links - one.links || one.kind.localeCompare(other.kind),
  );
  return { kind: both[0]?.kind ?? tie.kind, references: both.reduce((sum, { links }) => sum + links, 0) };
}

/** The wider come later, so a stretch that a bundle shares is as wide as the widest edge in it. */
export function arrowsOf({ courses, placed }: Nest, quiet: readonly Tie[], turn: Turn): Arrow[] {
  const drawn: Routes = new Map(
    [...courses]
      .sort(([one], [other]) => one.links - other.links)
      .map(([tie, course]) => [tie, { points: routeOf(course, placed), sharedEnd: course.sharedEnd }]),
  );
  return [...inPicture(drawn, turn), ...inPicture(routesForHover(quiet, placed), turn)].map(([tie, route]) => {
    const { from, to, kind, quiet, links } = tie;
    const pair = route.sharedEnd === 'both' ? pairOf(tie) : undefined;
    return {
      pair,
      id: arrowId(from, to),
      from: from.item.id,
      to: to.item.id,
      kind,
      quiet,
      references: links,
      ...route,
    };
  });
}

export const routerFor =
  ({ placed }: Nest, turn: Turn) =>
  (quiet: readonly Tie[]): Map<Tie, Route> =>
    inPicture(routesTogether(quiet, placed), turn);
