// The paths at which an object's two sides differ. A key can be a secret too, so a path ends where one might begin.
import { isJson, type Json, listIn, ownIn } from '../../facts/json-file';
import { groupBy } from '../../lib/group-by';
import { secrecyOfName } from '../../lib/secret-names';
import { secretsInText } from '../../lib/secret-text';
import { type ChangedPath, overlaps, type Step } from '../model';

const MOST_STEPS = 16;
/** Past this many, only the top-level attributes are named. */
const MOST_PATHS = 60;

/** One place in a change. `unknown` and `marks` have the value's shape, with `true` at what they say of it. */
interface Place {
  before: unknown;
  after: unknown;
  unknown: unknown;
  marks: [before: unknown, after: unknown];
}

const isContainer = (value: unknown): value is Json => typeof value === 'object' && value !== null;

const partOf = (value: unknown, step: Step): unknown =>
  typeof step === 'number' ? listIn(value)[step] : ownIn(value, step);

function placeAt({ before, after, unknown, marks }: Place, step: Step): Place {
  return {
    before: partOf(before, step),
    after: partOf(after, step),
    unknown: unknown === true || partOf(unknown, step),
    marks: [partOf(marks[0], step), partOf(marks[1], step)],
  };
}

/** With no recursion, since JSON may nest without bound. */
function* valuesIn(top: unknown): Generator<unknown> {
  for (const left = [top]; left.length > 0; ) {
    const value = left.pop();
    yield value;
    if (isContainer(value)) for (const part of Object.values(value)) left.push(part);
  }
}

function holdsTrue(shape: unknown): boolean {
  for (const value of valuesIn(shape)) if (value === true) return true;
  return false;
}

function differs(before: unknown, after: unknown): boolean {
  const pairs = [[before, after]];
  for (const [one, other] of pairs) {
    if (!isContainer(one) || !isContainer(other)) {
      if (one !== other) return true;
    } else {
      if (Object.keys(one).length !== Object.keys(other).length) return true;
      for (const [key, part] of Object.entries(one)) pairs.push([part, other[key]]);
    }
  }
  return false;
}

/** The keys and strings under a mark. A provider may copy them to an attribute that has none. */
function markedTexts({ before, after, marks }: Place): Set<string> {
  const texts = new Set<string>();
  const pairs = [before, after].map((value, side) => [value, marks[side]]);
  for (const [value, mark] of pairs) {
    if (isContainer(mark) && isContainer(value)) for (const key in mark) pairs.push([value[key], mark[key]]);
    for (const part of mark === true ? valuesIn(value) : []) {
      if (typeof part === 'string') texts.add(part);
      if (isJson(part)) for (const key in part) texts.add(key);
    }
  }
  return texts;
}

/** A set is written as a list, so positions mean something only while the length stays. */
function stepsIn({ before, after, unknown }: Place): Step[] {
  if (isJson(before) && isJson(after))
    return [...new Set([before, after, unknown].filter(isJson).flatMap(Object.keys))];
  return Array.isArray(before) && Array.isArray(after) && before.length === after.length ? [...before.keys()] : [];
}

class Differ {
  readonly #top: Place;
  #markedTexts: Set<string> | undefined;

  constructor({ before, after, after_unknown, before_sensitive, after_sensitive }: Json) {
    this.#top = { before, after, unknown: after_unknown, marks: [before_sensitive, after_sensitive] };
  }

  /** A top-level name is the provider's, and so never a secret. */
  #hides({ marks }: Place, steps: Step[], inner: Step[]): boolean {
    if (marks.includes(true)) return true;
    const name = steps.findLast((step) => typeof step === 'string');
    if (name === undefined) return false;
    this.#markedTexts ??= markedTexts(this.#top);
    const isSecret = (key: string): boolean => this.#markedTexts?.has(key) || secretsInText(key).length > 0;
    return inner.some((step) => typeof step === 'string' && (secrecyOfName(name) || isSecret(step)));
  }

  #pathTo({ unknown, marks }: Place, steps: Step[]): ChangedPath {
    return {
      steps,
      unknown: unknownPart(unknown),
      isSensitive: marks.includes(true) || undefined,
    };
  }

  /** The engine plans an update for a new mark alone. */
  #changes({ before = null, after = null, unknown, marks }: Place): boolean {
    const isMarkedAnew = after !== null && holdsTrue(marks[0]) !== holdsTrue(marks[1]);
    return holdsTrue(unknown) || differs(before, after) || isMarkedAnew;
  }

  changed(place = this.#top, steps: Step[] = []): ChangedPath[] {
    const inner = steps.length < MOST_STEPS ? stepsIn(place) : [];
    const changing = inner.filter((step) => this.#changes(placeAt(place, step)));
    if (steps.length > 0 && changing.length === 0) return [this.#pathTo(place, steps)];
    if (this.#hides(place, steps, changing)) return [this.#pathTo(place, steps)];
    return changing.flatMap((step) => this.changed(placeAt(place, step), [...steps, step]));
  }

  /** A step into a set is the element itself, so only steps that name a key or a position are taken. */
  forcing(written: readonly unknown[]): ChangedPath {
    let place = this.#top;
    const steps: Step[] = [];
    for (const step of written.slice(0, MOST_STEPS)) {
      if (typeof step !== 'string' && typeof step !== 'number') break;
      const isThere = [place.before, place.after, place.unknown].some((side) => partOf(side, step) !== undefined);
      const isNumberInSet = [place.before, place.after].some((side) => listIn(side).includes(step));
      if (!isThere || isNumberInSet || this.#hides(place, steps, [step])) break;
      place = placeAt(place, step);
      steps.push(step);
    }
    return { ...this.#pathTo(place, steps), forces: true };
  }

  topLevel(paths: ChangedPath[]): ChangedPath[] {
    return [...groupBy(paths, ({ steps }) => steps[0] ?? '')].map(([name, inside]) => ({
      ...this.#pathTo(placeAt(this.#top, name), [name]),
      forces: inside.some(({ forces }) => forces) || undefined,
    }));
  }
}

/** Of an update or a replacement. Those that force it come first, and those that are unknown last. */
export function changedPaths(change: Json): ChangedPath[] {
  const differ = new Differ(change);
  let paths = differ.changed();
  if (paths.length > MOST_PATHS) paths = differ.topLevel(paths);
  for (const written of listIn(change.replace_paths)) {
    const forcing = differ.forcing(listIn(written));
    const meeting = paths.filter(({ steps }) => forcing.steps.length > 0 && overlaps(steps, forcing.steps));
    for (const path of meeting) path.forces = true;
    if (meeting.length === 0 && forcing.steps.length > 0) paths.push(forcing);
  }
  const rank = ({ forces, unknown }: ChangedPath): number => (forces ? 0 : unknown === 'all' ? 2 : 1);
  return paths.sort((one, other) => rank(one) - rank(other));
}

export const unknownPart = (shape: unknown): ChangedPath['unknown'] =>
  shape === true ? 'all' : holdsTrue(shape) ? 'part' : undefined;

/** Of an object that is created or read. */
export const unknownAttributes = ({ after_unknown: shape }: Json): ChangedPath[] =>
  Object.entries(isJson(shape) ? shape : {})
    .map(([name, part]) => ({ steps: [name], unknown: unknownPart(part) }))
    .filter(({ unknown }) => unknown);
