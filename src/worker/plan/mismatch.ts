// How the blocks of a plan's code differ from those of a root.
import type { Graph } from '../graph/model';
import { someOf } from '../lib/wording';
import type { Plan } from './model';
import { nodeFor } from './overlay';

const MOST_NAMED = 3;
/** The share of their blocks that a plan and its root have in common, at the least. */
const LEAST_SHARED = 0.5;

export const named = (names: string[]): string => someOf(names.slice(0, MOST_NAMED), names.length);

interface Mismatch {
  onlyPlanned: string[];
  onlyInSource: string[];
  isOtherRoot: boolean;
}

const isTopLevel = (address: string): boolean => address.split('.').length === 2;
export const isResourceOrCall = ({ kind }: { kind: string }): boolean => kind === 'resource' || kind === 'module';

/** Of a file without its code, only the resources that it changes or leaves are known. */
export function mismatchOf(graph: Graph, { declared, instances, unchanged }: Plan): Mismatch {
  const staying = instances.filter(({ actions }) => ['create', 'update', 'replace'].includes(actions[0] ?? ''));
  const listed = new Set(declared ?? [...staying.map(({ block }) => block), ...unchanged.map(([block]) => block)]);
  const seen = [...listed].filter((address) => !nodeFor(graph, address)?.opaque || graph.byAddress.has(address));
  const standIn = graph.root.scope.module.unit?.standIn;
  const inSource = declared && !standIn ? graph.nodes.filter(isResourceOrCall).map(({ address }) => address) : [];
  const onlyPlanned = seen.filter((address) => !graph.byAddress.has(address));
  const onlyInSource = inSource.filter((address) => !listed.has(address));
  const sharesLittle = (counts: (address: string) => boolean): boolean => {
    const apart = onlyPlanned.filter(counts).length + onlyInSource.filter(counts).length;
    return apart > (1 - LEAST_SHARED) * (seen.filter(counts).length + inSource.filter(counts).length);
  };
  return { onlyPlanned, onlyInSource, isOtherRoot: sharesLittle(isTopLevel) || sharesLittle(() => true) };
}

export function describeMismatch({ onlyPlanned, onlyInSource }: Mismatch, edited: string[] = []): string {
  return [
    onlyPlanned.length > 0 && `Its code has ${named(onlyPlanned)}, which this root lacks.`,
    onlyInSource.length > 0 && `Its code lacks ${named(onlyInSource)}.`,
    edited.length > 0 && `It has another value for ${named(edited)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
