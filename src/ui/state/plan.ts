// The plan on the root that is shown. The page holds only what the worker kept of the file, which has no value in it.

import { dismissToast, showError, showToast, type Toast } from '../kit/toast';
import { nextFileId } from './drops';
import { marksOf } from './page/model';
import { askRoot, selectRoot, useProject, whenOpened, whileBusy } from './project';
import { showTab } from './selection';
import { dispatch, usePage, useWork } from './store';

export const usePlanName = (): string | undefined => useWork(({ plan }) => plan?.name);

/** Which of the two marks the picture, if any. */
export const useMarks = (): ReturnType<typeof marksOf> => usePage(marksOf);

export const showMarks = (marks: 'plan' | 'baseline'): void => dispatch({ type: 'show-marks', marks });

export const closePlan = (): void => dispatch({ type: 'set-plan', plan: undefined });

let latestId: string | undefined;
/** A warning stays until it is dismissed, but says nothing about the next file. */
let lastRefusal: Toast | undefined;

async function readPlan(name: string, content: Blob): Promise<void> {
  const { opening } = useProject.getState();
  const id = nextFileId();
  latestId = id;
  const opened = await askRoot('openPlan', { id, name, content });
  if (id !== latestId) return;
  if (lastRefusal) dismissToast(lastRefusal);
  if (useProject.getState().opening !== opening) {
    showToast({ text: `${name} was not opened, since you left its root.` });
  } else if (opened.failure) {
    const { failure, root } = opened;
    const action = root && { label: `Open it in ${root}`, run: () => void openPlanIn(root, name, content) };
    lastRefusal = {
      tone: 'warning',
      text: `${name}: ${failure.summary}. ${failure.detail}`,
      action: action || undefined,
    };
    showToast(lastRefusal);
  } else {
    dispatch({ type: 'set-plan', plan: opened.plan });
    showTab('changes');
    // The panel that shows the report says if it fails.
    await Promise.allSettled([askRoot('planReport', '')]);
  }
}

/** A file that is refused leaves the plan that was there. */
export const openPlan = (name: string, content: Blob): Promise<void> =>
  whileBusy(`Reading ${name}`, readPlan(name, content)).catch(showError);

export async function openPlanIn(root: string, name: string, content: Blob): Promise<void> {
  selectRoot(root);
  await whenOpened();
  if (useProject.getState().summary?.root === root) await openPlan(name, content);
}
