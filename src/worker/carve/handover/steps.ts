// The steps of a hand-over. The script interprets this list, and the runbook and the review print it.
import type { PatchRole, Step } from '../../protocol/bundle';
import type { GeneratedSplit } from '../../protocol/generated';
import type { Patch } from './patches/patch';

export function stepsOf({ oldRoot, newRoots }: GeneratedSplit, patches: Patch[]): Step[] {
  const has = (role: PatchRole): boolean => patches.some((patch) => patch.role === role);
  const write = (patch: PatchRole, title: string): Step[] => (has(patch) ? [{ kind: 'write', patch, title }] : []);
  const inOldRoot = (kind: 'check' | 'publish' | 'forget' | 'verify', title: string): Step => ({
    kind,
    root: oldRoot.folder,
    title,
  });
  const inNewRoots = (kind: 'open' | 'adopt' | 'verify', title: (folder: string) => string): Step[] =>
    newRoots.map(({ folder }) => ({ kind, root: folder, title: title(folder) }));
  return [
    inOldRoot('check', 'Check that the old root plans clean'),
    ...write('new-root', newRoots.length > 1 ? 'Create the new roots' : 'Create the new root'),
    ...inNewRoots('open', (folder) => `Check that the state location of ${folder} is free`),
    ...write('bridge', 'Add outputs for the new roots to the old root'),
    ...(has('bridge') ? [inOldRoot('publish', 'Apply those outputs')] : []),
    ...inNewRoots('adopt', (folder) => `Give ${folder} its objects`),
    ...write('readers', 'Point other roots at the outputs that moved'),
    ...write('old-root', 'Patch the old root'),
    inOldRoot('forget', 'Let the old root forget what leaves'),
    inOldRoot('verify', 'Check the result in the old root'),
    ...inNewRoots('verify', (folder) => `Check the result in ${folder}`),
  ];
}
