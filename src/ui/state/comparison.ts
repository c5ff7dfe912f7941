// The baseline that the shown root is compared with.
import { useMemo } from 'react';
import { ruleFrom, ruleText } from '../../worker/lib/ignore-rules';
import { messageOf } from '../../worker/lib/wording';
import type { IgnoreRule } from '../../worker/protocol/compare';
import type { ListedFolder } from '../../worker/protocol/project';
import { worker } from '../client/client';
import { showToast } from '../kit/toast';
import { type ChosenBaseline, isMapShown } from './page/model';
import { askRoot, mapRequestOf, type Repository, reloadFolder, useProject, whileBusy } from './project';
import { showTab } from './selection';
import { dispatch, pageNow, setPanels, usePage } from './store';

export const useIsComparing = (): boolean => usePage(({ baseline }) => baseline !== undefined);

export const reviewChange = (reviewedChange: string | undefined): void => setPanels({ reviewedChange });

export function useIgnoreRules(): IgnoreRule[] {
  const texts = usePage(({ ignore }) => ignore);
  return useMemo(() => texts.map(ruleFrom), [texts]);
}

/** The page is busy until the comparison is made. The panels that show it report a failure. */
function awaitReport(): Promise<unknown> {
  const { project } = useProject.getState();
  const report =
    project && isMapShown(pageNow())
      ? worker.call('affectedRoots', mapRequestOf(pageNow(), project))
      : askRoot('changeReport');
  return whileBusy('Comparing with the baseline', Promise.allSettled([report]));
}

export function setIgnoreRules(rules: readonly IgnoreRule[]): void {
  dispatch({ type: 'set-ignore', rules: rules.map(ruleText) });
  void awaitReport();
}

export function chooseBaselineRoot(root: string | undefined): void {
  dispatch({ type: 'choose-baseline-root', root });
  void awaitReport();
}

/** `root` is the baseline's counterpart of the root that is shown. */
export const swapSides = (root: string): void => dispatch({ type: 'swap-sides', root });

function setBaseline(baseline: ChosenBaseline | undefined): void {
  const last = pageNow().baseline;
  dispatch({ type: 'set-baseline', baseline });
  if (last) worker.dropProject(last.project);
}

export const closeBaseline = (): void => setBaseline(undefined);

async function readBaseline(folder: ListedFolder): Promise<void> {
  const { folderCount } = useProject.getState();
  const project = worker.addProject(folder);
  // The worker starts on the likely root while the page renders. What goes wrong there is said with the comparison.
  worker.call('expectRoot', project, pageNow().root).catch(() => {});
  try {
    const { failure } = await worker.call('findRoot', project);
    if (failure) throw new Error(`${failure.summary}: ${failure.detail}`);
    setBaseline({ project, folder });
    showTab('changes');
    await awaitReport();
  } catch (error) {
    if (folderCount !== useProject.getState().folderCount) return;
    worker.dropProject(project);
    showToast({ tone: 'danger', text: `${folder.name || 'This folder'} cannot be the baseline. ${messageOf(error)}` });
  }
}

export const openBaseline = (folder: ListedFolder): Promise<void> =>
  whileBusy('Reading the baseline', readBaseline(folder));

export const nameOfBaseline = ({ folder }: ChosenBaseline): string => folder.details?.revision?.name ?? folder.name;

let latestRevision = 0;

async function readRevision(repository: Repository, ref: string, onFound: () => void): Promise<void> {
  const [ticket, { own }] = [++latestRevision, useProject.getState()];
  const { commit, folder } = await repository.revision(ref);
  if (ticket !== latestRevision || useProject.getState().repository !== repository) return;
  onFound();
  const short = commit.slice(0, 7);
  const name = commit.startsWith(ref) ? short : `${ref.replace(/\.{3}(HEAD)?$/, '')}@${short}`;
  const named = ({ details, ...rest }: ListedFolder): ListedFolder => ({
    ...rest,
    details: { ...details, revision: details?.revision && { ...details.revision, name } },
  });
  // By its id, so that the baseline stays where it is when the branch moves.
  const relist = async (): Promise<ListedFolder> => named((await repository.revision(commit)).folder);
  const first = named(folder);
  setBaseline({ project: worker.addProject(first), folder: first, relist });
  showTab('changes');
  if (useProject.getState().own !== own) await reloadFolder();
  await awaitReport();
}

/** It fails with git's reason, and then leaves the baseline that was there. */
export const openRevision = (repository: Repository, ref: string, onFound: () => void): Promise<void> =>
  whileBusy('Reading the baseline', readRevision(repository, ref, onFound));
