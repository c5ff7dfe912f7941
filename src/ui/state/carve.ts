// Edits of the parts. The worker words each as patterns, and the reducer takes the result.
import type { PartRequest, SplitRequest } from '../../worker/protocol/parts';
import type { CarveMode, PartKey } from '../../worker/protocol/split';
import { showError, showToast } from '../kit/toast';
import { freeName, type PartChange, revisedParts } from './page/draft';
import { type DraftPart, marksOf, newPart, type Selection, shownParts } from './page/model';
import { askRoot, useProject, whenIdle, whileBusy } from './project';
import { activeIndexOf, blocksOf, requestOfPart, splitOf } from './split';
import { dispatch, pageNow, setPanels, workNow } from './store';
import { showRootsToBe } from './view';

const NO_PART = newPart('', []);

export const setTyping = (isTyping: boolean): void => setPanels({ isTyping });

export const isSameCarve = (first: string[] = [], second: string[] = []): boolean =>
  first.length === second.length && first.every((pattern, index) => pattern === second[index]);

/** A node in a module stands for its root-level call. */
export const addressesOf = (selection: Selection | undefined): string[] =>
  selection?.kind === 'node' ? [selection.address] : selection?.kind === 'group' ? selection.blocks : [];

/** Edits wait for the worker and for each other, so that quick clicks build on one another. */
let edits: Promise<unknown> = Promise.resolve();

/** `edit` asks the worker, and gives what is then to be done, unless another root has opened meanwhile. */
function queueEdit(edit: () => Promise<() => void>): Promise<unknown> {
  const { opening } = useProject.getState();
  const isCurrent = (): boolean => useProject.getState().opening === opening;
  edits = edits
    .then(async () => {
      const apply = isCurrent() && (await edit());
      if (apply && isCurrent()) apply();
    })
    .catch(showError);
  return edits;
}

/** The shown split, once every click so far has had its effect. */
export async function settledSplit(): Promise<SplitRequest> {
  await Promise.all([edits, whenIdle()]);
  return splitOf(workNow());
}

/** Replaces the kept parts, in a step that can be undone. */
export const setParts = (parts: PartChange[], active?: string): void => dispatch({ type: 'set-parts', parts, active });

/** Shows a carve without keeping it. The kept parts are shown again after `[]`. */
export const previewCarve = (patterns: string[]): void => dispatch({ type: 'preview', patterns });

export const keepCarve = (patterns: string[]): void => setParts([{ name: '', patterns }]);

export const activatePart = (name: string): void => dispatch({ type: 'activate-part', name });
export const setMode = (name: string, mode: CarveMode): void => dispatch({ type: 'choose', name, choices: { mode } });
export const undoCarve = (): void => dispatch({ type: 'undo' });
export const redoCarve = (): void => dispatch({ type: 'redo' });

const keptParts = (): DraftPart[] => (workNow().parts.length > 0 ? workNow().parts : [NO_PART]);
const keptIndex = (): number => activeIndexOf({ ...workNow(), preview: undefined });

/** Puts blocks into a kept part, by default the active one. With `toggle`, those that are all in it go back. */
export function assignBlocks(addresses: string[], to?: PartKey, toggle = false): void {
  if (addresses.length === 0) return;
  void queueEdit(async () => {
    const parts = keptParts();
    const revised = await askRoot('assignBlocks', blocksOf(parts), addresses, to ?? keptIndex(), toggle);
    return () => setParts(revisedParts(parts, revised));
  });
}

export const toggleCarve = (addresses: string[]): void => assignBlocks(addresses, undefined, true);

/** Puts a revision in place of the parts that are shown. A preview is kept, unless that would replace kept parts. */
export function reviseShown(revised: PartRequest[]): void {
  const work = workNow();
  const parts = revisedParts(shownParts(work), revised, { dropsEmptied: true });
  if (!work.preview || work.parts.length === 0) setParts(parts);
  else {
    previewCarve(parts[0]?.patterns ?? []);
    setMode('', parts[0]?.mode ?? 'split');
  }
}

export function assignShown(addresses: string[], to: PartKey): void {
  void queueEdit(async () => {
    const revised = await askRoot('assignBlocks', blocksOf(shownParts(workNow())), addresses, to);
    return () => reviseShown(revised);
  });
}

/** What the user typed for a part wins over what other parts had, so those blocks are handed over too. */
async function withPatterns(parts: DraftPart[], index: number, patterns: string[]): Promise<DraftPart[]> {
  const typed = parts.map((part, at) => (at === index ? { ...part, patterns } : part));
  if (parts.length === 1) return typed;
  const before = new Set(parts[index]?.patterns);
  const added = patterns.filter((pattern) => !before.has(pattern) || pattern.startsWith('!'));
  const [blocks = []] = await askRoot('partMembers', [{ patterns: added }]);
  return revisedParts(typed, await askRoot('assignBlocks', blocksOf(typed), blocks, index));
}

export function typePatterns(patterns: string[]): void {
  void queueEdit(async () => {
    const parts = await withPatterns(keptParts(), keptIndex(), patterns);
    // A plain carve that is typed anew may be another one, which the reducer tells by its patterns.
    return () => (parts.length === 1 && parts[0]?.name === '' ? keepCarve(patterns) : setParts(parts));
  });
}

/** Adds a part with these patterns or blocks. Without a name, it is named after what it holds. */
export function addPart(content: { patterns: string[] } | { addresses: string[] }, name?: string): void {
  void queueEdit(async () => {
    const kept = [...workNow().parts, newPart(name ?? '', [])];
    const index = kept.length - 1;
    const filled =
      'patterns' in content
        ? await withPatterns(kept, index, content.patterns)
        : revisedParts(kept, await askRoot('assignBlocks', blocksOf(kept), content.addresses, index));
    if (!name && filled.at(-1)?.patterns.length === 0) {
      return () => showToast({ text: 'Only resources and module calls can be in a part.' });
    }
    const parts = filled.filter((part) => part.name !== '' || part.patterns.length > 0);
    const named = (await askRoot('previewSplit', { parts: parts.map(requestOfPart) }, false)).parts;
    const taken = parts.map((part) => part.name);
    for (const [at, part] of parts.entries()) taken[at] = part.name || freeName(named[at]?.name ?? 'part', taken);
    return () =>
      setParts(
        parts.map((part, at) => ({ ...part, name: taken[at] ?? '' })),
        taken.at(-1),
      );
  });
}

/** Into `rest`, it removes the part. */
export function mergePart(from: number, into: PartKey): void {
  void queueEdit(async () => {
    const { parts } = workNow();
    const revised = revisedParts(parts, await askRoot('mergeParts', blocksOf(parts), from, into));
    return () => setParts(revised.toSpliced(from, 1), into === 'rest' ? undefined : parts[into]?.name);
  });
}

/** `change` asks for that many roots more than there are. Pinned parts stay. */
export function proposeSplit(change?: 1 | -1): Promise<unknown> {
  const proposing = queueEdit(async () => {
    const { parts } = workNow();
    const now = change && (await askRoot('previewSplit', splitOf({ ...workNow(), preview: undefined }), false));
    const roots = now && [...now.parts, now.rest].filter(({ blocks }) => blocks > 0).length + change;
    const pinned = parts.filter(({ isPinned }) => isPinned);
    const replaced = parts.filter(({ isPinned }) => !isPinned).map(requestOfPart);
    const proposal = await askRoot('proposeSplit', { pinned: pinned.map(requestOfPart), replaced, roots });
    if (proposal.failure !== undefined) return () => showToast({ text: proposal.failure });
    const proposed = proposal.parts.map(({ name, patterns, reason }, index): PartChange => {
      const kept = pinned[index];
      return kept ? { ...kept, name, patterns } : { name, patterns, reason, mode: 'split', isPinned: false };
    });
    return () => {
      setParts(proposed, proposed[0]?.name);
      if (!change) showRootsToBe();
      if (proposal.restReason) showToast({ text: proposal.restReason });
      if (parts.every((part) => part.isPinned || part.reason)) return;
      const text = 'The proposal has replaced your parts. Pin those that it should keep.';
      showToast({ text, action: { label: 'Undo', run: undoCarve }, isPassing: true });
    };
  });
  return whileBusy('Proposing a split', proposing);
}

export function previewSelection(selection: Selection | undefined): void {
  // A preview would fade the marks of a comparison or a plan.
  if (selection?.kind === 'edge' || marksOf(pageNow())) return;
  void queueEdit(async () => {
    const [alone] = await askRoot('assignBlocks', [{ patterns: [] }], addressesOf(selection), 0);
    const patterns = alone?.patterns ?? [];
    return () => {
      // A local or an output has no carve of its own, and may be clicked to see why it reads this one.
      if (!selection || patterns.length > 0) previewCarve(workNow().parts.length > 0 ? [] : patterns);
    };
  });
}
