// Decides which root a read leads to, and how sure that is.
import { describeLocation, type StateLocation } from '../../backend/locations';
import { someOf } from '../../lib/wording';
import type { MapLink } from '../../protocol/map';
import type { RootState } from '../states/root-states';
import { FITS, type Fit, type Fitting, type LocationIndex } from '../states/state-index';
import type { StateRead } from './state-reads';

/** What one instance of a read comes to. */
export interface Outcome extends Pick<StateRead, 'read' | 'environment' | 'uses'>, Pick<MapLink, 'target'> {
  /** Empty if it leads nowhere. */
  targets: string[];
  /** Why its targets are not certain, or why it has none. */
  doubt?: string;
  /** The other roots that cannot be ruled out. */
  candidates?: string[];
  mayMeanAny?: boolean;
  isBroken?: boolean;
}

interface ReadContext {
  index: LocationIndex;
  /** True too if that is not known. */
  hasOutput(root: string, name: string): boolean;
  /** Masks the reader's secrets. */
  hide(text: string): string;
}

/** With more than these, and nothing but their outputs to go by, links would be noise. */
const MOST_POSSIBLE = 3;

const listed = (names: string[]): string => someOf(names.slice(0, 3), names.length);
const rootsOf = (states: RootState[]): string[] => [...new Set(states.map(({ root }) => root))].sort();
const isExactFit = (fit: Fit): boolean => fit === 'same' || fit === 'workspace';

/** Those that pass, unless none does. */
export function preferring<Item>(items: Item[], passes: (item: Item) => boolean): Item[] {
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

/** Of roots that fit equally well, those in the reader's own part of the repository, such as its account. */
function nearest(reader: string, roots: string[]): string[] {
  const own = reader.split('/');
  const sharedDepth = (root: string): number => `${root}/`.split('/').findIndex((name, at) => name !== own[at]);
  const deepest = Math.max(...roots.map(sharedDepth));
  return roots.filter((root) => sharedDepth(root) === deepest);
}

function bestFit(locations: StateLocation[], index: LocationIndex, reader: string): Fitting | undefined {
  // A root's own state is the least likely meaning of a wildcard.
  const isMeant = ({ fit, states }: Fitting): boolean => isExactFit(fit) || states.some(({ root }) => root !== reader);
  const best = locations.flatMap((location) => index.find(location).find(isMeant) ?? []);
  const telling = preferring(best, ({ fit }) => fit !== 'possible');
  const worst = FITS.findLast((fit) => telling.some((each) => each.fit === fit));
  return worst && { fit: worst, states: telling.flatMap(({ states }) => states) };
}

function nowhere({ locations, unknowns }: StateRead, hide: ReadContext['hide']): string {
  const [first] = locations;
  if (first) return `No root in this folder keeps its state at ${hide(describeLocation(first))}.`;
  return unknowns.length > 0 ? `Its backend depends on ${listed(unknowns)}.` : 'Kerf does not know its backend.';
}

export function resolveRead(read: StateRead, { index, hasOutput, hide }: ReadContext): Outcome {
  const { from } = read.read;
  const outcome = { read: read.read, environment: read.environment, uses: read.uses, targets: [] };
  const named = bestFit(read.locations, index, from);
  const fitting =
    named && named.fit !== 'possible' ? named : bestFit([...read.locations, ...read.fallbacks], index, from);
  const own = { ...outcome, doubt: "It reads this root's own state.", candidates: [from] };
  if (!fitting)
    return read.locations.some((each) => index.find(each)[0]?.fit === 'alike')
      ? own
      : { ...outcome, doubt: nowhere(read, hide), mayMeanAny: read.locations.length === 0 && read.unknowns.length > 0 };
  const { fit } = fitting;
  const others = fitting.states.filter(({ root }) => root !== from);
  const [only, rival] = rootsOf(others);
  if (!only) return own;
  if (!rival && isExactFit(fit) && read.unknowns.length === 0 && others.some(({ isKnown }) => isKnown))
    return { ...outcome, targets: [only] };

  const names = read.uses.flatMap(({ name, isOptional }) => (name && !isOptional ? [name] : []));
  const hasOutputs = ({ root }: RootState): boolean => names.every((name) => hasOutput(root, name));
  const likeliest = preferring(preferring(others, hasOutputs), ({ environment }) => environment === read.environment);
  const targets = nearest(from, rootsOf(likeliest));
  const candidates = rootsOf(others.filter(hasOutputs));
  const waits = read.unknowns.length > 0 ? `Where it reads depends on ${listed(read.unknowns)}.` : undefined;
  if (
    fit === 'possible' &&
    (names.length === 0 || !likeliest.every(hasOutputs) || rootsOf(likeliest).length > MOST_POSSIBLE)
  ) {
    const partial = candidates.length > 0 ? ` The files do not say where the state of ${listed(candidates)} is.` : '';
    return { ...outcome, doubt: (candidates.length > 0 && waits) || nowhere(read, hide) + partial, candidates };
  }
  const incomplete = isExactFit(fit) && rival ? undefined : 'The files do not say all of where this state is.';
  const several = rival && `It fits ${listed(rootsOf(others))}.`;
  return { ...outcome, targets, candidates, doubt: [waits ?? incomplete, several].filter(Boolean).join(' ') };
}
