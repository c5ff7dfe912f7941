// The parts as the worker is asked about them, and what it answers.
import { useEffect, useMemo, useState } from 'react';
import { keyOf } from '../../worker/lib/key-of';
import type { PartRequest, SplitPreview, SplitRequest } from '../../worker/protocol/parts';
import { type Draft, type DraftPart, shownParts } from './page/model';
import { useQuery } from './query';
import { useWork } from './store';

const TYPING_PAUSE_MS = 300;
const NONE: string[] = [];

export const requestOfPart = ({ name, patterns, mode, folder, answers }: DraftPart): PartRequest => ({
  name: name || undefined,
  patterns,
  mode,
  folder,
  answers,
});

export const splitOf = (draft: Draft): SplitRequest => ({
  parts: shownParts(draft).map(requestOfPart),
  answers: draft.answers,
});

/** Who is where does not depend on names and answers, so typing those asks nothing again. */
export const blocksOf = (parts: readonly PartRequest[]): PartRequest[] => parts.map(({ patterns }) => ({ patterns }));

/** One part without a name is a plain carve, and is shown without the list of parts. */
export const hasNamedParts = ({ parts }: Draft): boolean => parts.some(({ name }) => name !== '');

/** Among the shown parts. */
export const activeIndexOf = (draft: Draft): number =>
  draft.preview
    ? 0
    : Math.max(
        0,
        draft.parts.findIndex(({ name }) => name === draft.active),
      );

export function useShownParts(): DraftPart[] {
  const parts = useWork((work) => work.parts);
  const preview = useWork((work) => work.preview);
  return useMemo(() => (preview ? [preview] : parts), [parts, preview]);
}

/** For each part, the addresses of its blocks, companions included. */
export const useMembers = (parts: DraftPart[]): string[][] | undefined =>
  useQuery('partMembers', parts.length > 0 ? [blocksOf(parts)] : null).data;

/** Of the active part, or the preview. */
export function useShownMembers(): string[] {
  const active = useWork(activeIndexOf);
  return useMembers(useShownParts())?.[active] ?? NONE;
}

export interface Owners {
  /** By a block's address, the index of the kept part that has it. */
  partOf: ReadonlyMap<string, number>;
  /** The part that a tick or a shift-click puts blocks into. */
  active: number;
  isNamed: boolean;
}

export function useOwners(): Owners {
  const members = useMembers(useWork((work) => work.parts));
  const active = useWork((work) => activeIndexOf({ ...work, preview: undefined }));
  const isNamed = useWork(hasNamedParts);
  const partOf = useMemo(
    () => new Map(members?.flatMap((blocks, index) => blocks.map((block) => [block, index] as const))),
    [members],
  );
  return useMemo(() => ({ partOf, active, isNamed }), [partOf, active, isNamed]);
}

/** Follows the parts at once, and typing after a pause: each key would have the whole split judged again. */
export function useSplit(): { split: SplitRequest; isTyping: boolean } {
  const parts = useShownParts();
  const answers = useWork((work) => work.answers);
  const latest = useMemo(() => ({ parts: parts.map(requestOfPart), answers }), [parts, answers]);
  const [settled, setSettled] = useState<SplitRequest>(latest);
  const shapeOf = (split: SplitRequest): string =>
    keyOf(split.parts.map((part) => [part.name, part.mode, part.patterns]));
  const isTyping = settled !== latest && shapeOf(settled) === shapeOf(latest);
  if (settled !== latest && !isTyping) setSettled(latest);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(latest), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [latest]);
  return { split: isTyping ? settled : latest, isTyping };
}

/** The answer that needs no evaluation comes first, and the full one replaces it. `split` is absent while it is stale. */
export function useSplitPreview(): { preview: SplitPreview | undefined; split: SplitRequest | undefined } {
  const { split } = useSplit();
  const isEmpty = split.parts.length === 0;
  const quick = useQuery('previewSplit', isEmpty ? null : [split, false]);
  const full = useQuery('previewSplit', isEmpty || quick.isPending ? null : [split, true]);
  const [shown, setShown] = useState<SplitPreview>();
  const latest = quick.isPending ? shown : (!full.isPending && full.data) || quick.data;
  if (latest !== shown) setShown(latest);
  return { preview: isEmpty ? undefined : latest, split: quick.isPending ? undefined : split };
}
