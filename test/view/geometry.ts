// What makes a picture hard to follow, measured on its boxes and on the corners of its edges.

/** Two lines that are nearer than this read as one. */
const LEAST_APART = 6;

const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

const stretchesOf = ({ points }) =>
  points.slice(1).map((end, at) => ({
    x: Math.min(end.x, points[at].x),
    y: Math.min(end.y, points[at].y),
    width: Math.abs(end.x - points[at].x),
    height: Math.abs(end.y - points[at].y),
  }));

const common = (start, length, otherStart, otherLength) =>
  Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart);

function runAlong(one, other) {
  if (one.width === 0 && other.width === 0)
    return Math.abs(one.x - other.x) < LEAST_APART && common(one.y, one.height, other.y, other.height) >= 0;
  if (one.height === 0 && other.height === 0)
    return Math.abs(one.y - other.y) < LEAST_APART && common(one.x, one.width, other.x, other.width) >= 0;
  return false;
}

/** The pairs of these arrows that share a stretch. */
function sharing(arrows) {
  const stretches = arrows.map(stretchesOf);
  return arrows.flatMap((one, at) =>
    arrows
      .slice(0, at)
      .filter((_, other) => stretches[at].some((own) => stretches[other].some((each) => runAlong(own, each))))
      .map((other) => [one, other]),
  );
}

/** All edges that are joined by shared stretches must have one end in common, or the eye finds edges that are not there. */
function falseTurns(arrows) {
  const bundles = new Map(arrows.map((arrow) => [arrow, [arrow]]));
  for (const [one, other] of sharing(arrows)) {
    const joined = [...new Set([...bundles.get(one), ...bundles.get(other)])];
    for (const arrow of joined) bundles.set(arrow, joined);
  }
  const isMutual = ([one, other, third]) => !third && one.from === other.to && one.to === other.from;
  const haveOne = (bundle, end) => bundle.every((arrow) => arrow[end] === bundle[0][end]);
  return [...new Set(bundles.values())]
    .filter((bundle) => !haveOne(bundle, 'from') && !haveOne(bundle, 'to') && !isMutual(bundle))
    .map((bundle) => `${bundle.map(({ from, to }) => `${from} > ${to}`).join(', ')} run together`);
}

const holds = (frame, box) =>
  box.x >= frame.x &&
  box.y >= frame.y + 32 &&
  box.x + box.width <= frame.x + frame.width &&
  box.y + box.height <= frame.y + frame.height;

const touches = (box, { x, y }) =>
  x >= box.x &&
  x <= box.x + box.width &&
  y >= box.y &&
  y <= box.y + box.height &&
  [x - box.x, x - box.x - box.width, y - box.y, y - box.y - box.height].includes(0);

export function faultsOf({ boxes, arrows }) {
  const faults = falseTurns(arrows.filter(({ quiet }) => !quiet));
  const byId = new Map(boxes.map((box) => [box.id, box]));
  for (const box of boxes) {
    if (box.parent && !holds(byId.get(box.parent), box)) faults.push(`${box.id} sticks out`);
    if (boxes.some((other) => other !== box && other.parent === box.parent && overlap(box, other)))
      faults.push(`${box.id} overlaps`);
  }
  const framesAround = (id) => (byId.get(id).parent ? [byId.get(id).parent, ...framesAround(byId.get(id).parent)] : []);
  for (const arrow of arrows) {
    const { from, to, points } = arrow;
    const name = `${from} > ${to}`;
    const passed = [...framesAround(from), ...framesAround(to)];
    if (!touches(byId.get(from), points[0]) || !touches(byId.get(to), points.at(-1)))
      faults.push(`${name} ends astray`);
    for (const stretch of stretchesOf(arrow)) {
      if (stretch.width > 0 === stretch.height > 0) faults.push(`${name} is neither upright nor level`);
      const hit = boxes.find((box) => overlap(stretch, box) && !passed.includes(box.id));
      if (hit) faults.push(`${name} passes through ${hit.id}`);
    }
  }
  return [...new Set(faults)].sort();
}
