// The one function that changes the page's state.
import { environmentIn, environmentName } from '../../../worker/lib/environment';
import { keyOf } from '../../../worker/lib/key-of';
import type { DroppedFile, Inputs } from '../../../worker/protocol/facts';
import type { Lens } from '../../../worker/protocol/view';
import { type DraftAction, reduceDraft, revise, withChoices } from './draft';
import type { PageLink } from './fragment';
import {
  type ChosenBaseline,
  MAP,
  NO_PAGE,
  NO_WORK,
  type PageState,
  type Panels,
  type RootWork,
  type Selection,
  type ViewSettings,
  workOf,
} from './model';

/** These apply to the root that is shown. */
type RootAction =
  | DraftAction
  | { type: 'select'; selection: Selection | undefined }
  /** `isMove` makes it a step in the browser's history. */
  | { type: 'set-view'; view: Partial<ViewSettings>; isMove?: boolean }
  | { type: 'show-lens'; lens: Lens }
  | { type: 'set-inputs'; inputs: Partial<Inputs> }
  | { type: 'show-marks'; marks: 'plan' | 'baseline' }
  | { type: 'set-panels'; panels: Partial<Panels> }
  | { type: 'start-afresh' };

export type Action =
  | RootAction
  /** `saved` is the folder's own work, as `restoreWork` gives it. */
  | { type: 'open-folder'; saved: PageState }
  | { type: 'close-folder' }
  | { type: 'open-root'; root: string }
  /** The worker's choice, where the root was not named, was misspelt or does not exist. */
  | { type: 'settle-root'; root: string }
  /** A fragment that came with the page, or was edited. */
  | { type: 'follow-link'; link: PageLink }
  /** Back or Forward. They change where the user is, and leave the work alone. */
  | { type: 'go-back-to'; link: PageLink }
  | { type: 'set-baseline'; baseline: ChosenBaseline | undefined }
  /** The same baseline in a new listing. */
  | ({ type: 'relist-baseline' } & Pick<ChosenBaseline, 'project' | 'folder'>)
  | { type: 'set-plan'; plan: DroppedFile | undefined }
  | { type: 'choose-baseline-root'; root: string | undefined }
  /** `root` is the baseline's counterpart of the root that is shown. */
  | { type: 'swap-sides'; root: string }
  | { type: 'set-ignore'; rules: string[] }
  | { type: 'set-side-open'; isOpen: boolean };

/** An equal value keeps its identity, so that nothing is asked or drawn again. */
const unlessEqual = <Value>(before: Value, after: Value): Value => (keyOf(before) === keyOf(after) ? before : after);

/** Another lens has other groups, so it starts with those open that fit. */
const withLens = (work: RootWork, lens: Lens): RootWork => ({
  ...work,
  view: unlessEqual(work.view, { ...work.view, lens, open: undefined }),
  routeFrom: undefined,
  pinned: undefined,
});

function reduceRoot(work: RootWork, action: RootAction): RootWork {
  switch (action.type) {
    case 'select': {
      const { selection } = action;
      const [from, to] = [work.routeFrom, selection?.kind === 'node' && selection.address];
      return { ...(from && to && from !== to ? withLens(work, { kind: 'route', from, to }) : work), selection };
    }
    case 'set-view':
      return { ...work, view: unlessEqual(work.view, { ...work.view, ...action.view }) };
    case 'show-lens':
      return withLens(work, action.lens);
    case 'set-inputs':
      return { ...work, inputs: unlessEqual(work.inputs, { ...work.inputs, ...action.inputs }) };
    case 'show-marks':
      return { ...work, marksBaseline: action.marks === 'baseline' };
    case 'set-panels':
      return { ...work, ...action.panels };
    case 'start-afresh': {
      const { past, replaced, secrets } = revise(work, { parts: [], preview: undefined, answers: {} });
      return { ...NO_WORK, past, replaced, secrets };
    }
    default: {
      const next = reduceDraft(work, action);
      // With the last part goes the view of the roots to be.
      const isOver = next.view.lens.kind === 'split' && next.parts.length === 0 && work.parts.length > 0;
      return isOver ? withLens(next, { kind: 'all' }) : next;
    }
  }
}

function changeWork(state: PageState, change: (work: RootWork) => RootWork): PageState {
  const work = change(workOf(state));
  return work === workOf(state) ? state : { ...state, roots: new Map(state.roots).set(state.root, work) };
}

/** Another pair of roots is compared, so a swap no longer leads to where it led. The user's own side is never dropped. */
const comparedWith = (baseline: ChosenBaseline | undefined, root: string | undefined): ChosenBaseline | undefined =>
  baseline && { ...baseline, root, hidden: baseline.isSwapped ? baseline.hidden : undefined };

/** Typed environment variables are those of the user's shell, so they go along from root to root. */
function inEnvironmentOf(left: RootWork, work: RootWork): RootWork {
  const environment = environmentIn(left.inputs.typed);
  if (keyOf(environment) === keyOf(environmentIn(work.inputs.typed))) return work;
  const own = [...(work.inputs.typed ?? [])].filter(([name]) => environmentName(name) === undefined);
  return { ...work, inputs: { ...work.inputs, typed: new Map([...own, ...environment]) } };
}

function openRoot(state: PageState, root: string): PageState {
  if (root === state.root) return state;
  // The baseline's root was chosen for the root that is being left.
  const baseline = comparedWith(state.baseline, undefined);
  const left = state.roots.has(state.root)
    ? changeWork(state, (work) => ({ ...work, isReviewOpen: false, reviewedChange: undefined }))
    : state;
  // Whoever goes through the changes wants those of the next root too.
  const tab = baseline && workOf(state).tab === 'changes' && ({ tab: 'changes' } as const);
  return changeWork({ ...left, root, baseline }, (work) =>
    inEnvironmentOf(workOf(state), tab ? { ...work, ...tab } : work),
  );
}

function goTo(state: PageState, { root, view }: PageLink): PageState {
  // A link that names no root is not about the map, which opens for it only if no root can.
  const placed = root === undefined && state.root !== MAP ? state : openRoot(state, root ?? '');
  return changeWork(placed, (work) => ({ ...work, view: unlessEqual(work.view, view) }));
}

function withLinkedWork(
  work: RootWork,
  { split, workspace, varFiles }: Pick<PageLink, 'split' | 'workspace' | 'varFiles'>,
) {
  const next = reduceRoot(work, { type: 'set-inputs', inputs: { workspace, varFiles } });
  if (!split) return next;
  const parts = split.parts.map(({ folder, ...part }) => withChoices(work, folder ? { ...part, folder } : part));
  const kept = split.isPreview ? { parts: [], preview: parts[0] } : { parts, preview: undefined };
  return revise(next, kept);
}

function followLink(state: PageState, link: PageLink): PageState {
  const placed = { ...goTo(state, link), ignore: unlessEqual(state.ignore, link.ignore) };
  return placed.root === MAP ? placed : changeWork(placed, (work) => withLinkedWork(work, link));
}

/** What a link asked of a root that it did not name exactly goes to the root that opens. */
function settleRoot(state: PageState, root: string): PageState {
  const asked = state.roots.get(state.root);
  if (root === state.root || !asked) return { ...state, root };
  const { view, parts, preview, inputs } = asked;
  const linked = (preview ? [preview] : parts).map(({ answers, ...part }) => part);
  const split = linked.length > 0 ? { parts: linked, isPreview: preview !== undefined } : undefined;
  const roots = new Map(state.roots);
  roots.delete('');
  // What a link says of blocks means nothing to the map.
  if (root === MAP) return { ...state, root, roots };
  // A root that is gone for now keeps its work, and must not overwrite that of another.
  const isTaken = state.root !== '' && (roots.get(root)?.parts.length ?? 0) > 0;
  const settled = { ...state, root, roots };
  return isTaken ? settled : changeWork(settled, (work) => withLinkedWork({ ...work, view }, { ...inputs, split }));
}

function swapSides(state: PageState, counterpart: string): PageState {
  const { baseline, root, roots } = state;
  if (!baseline) return state;
  const { view, inputs, tab } = workOf(state);
  const next = baseline.hidden ?? {
    root: counterpart,
    roots: new Map([[counterpart, { ...NO_WORK, view, inputs, tab }]]),
    baselineRoot: root,
  };
  const hidden = { root, roots, baselineRoot: baseline.root };
  return {
    ...state,
    root: next.root,
    roots: next.roots,
    baseline: { ...baseline, root: next.baselineRoot, isSwapped: !baseline.isSwapped, hidden },
  };
}

/** With the user's own folder shown. Links and saved work are about that one. */
export const ownSide = (state: PageState): PageState => (state.baseline?.isSwapped ? swapSides(state, '') : state);

const withoutChanges = (work: RootWork): RootWork =>
  work.view.lens.kind === 'changes' ? withLens(work, { kind: 'all' }) : work;

function setPlan(state: PageState, plan: DroppedFile | undefined): PageState {
  return changeWork(state, (work) => {
    if (plan) return { ...revise(work, { preview: undefined }), plan, marksBaseline: false };
    return { ...(state.baseline ? work : withoutChanges(work)), plan };
  });
}

function setBaseline(state: PageState, baseline: ChosenBaseline | undefined): PageState {
  if (baseline) {
    // A preview would fade the marks of the comparison.
    return changeWork({ ...state, baseline }, (work) => ({
      ...revise(work, { preview: undefined }),
      marksBaseline: true,
    }));
  }
  const ended = (work: RootWork): RootWork => ({
    ...(work.plan ? work : withoutChanges(work)),
    reviewedChange: undefined,
  });
  return { ...state, baseline, roots: new Map([...state.roots].map(([root, work]) => [root, ended(work)])) };
}

export function reduce(state: PageState, action: Action): PageState {
  switch (action.type) {
    case 'open-folder':
      return { ...action.saved, isSideOpen: state.isSideOpen };
    case 'close-folder':
      return { ...NO_PAGE, isSideOpen: state.isSideOpen };
    case 'open-root':
      return openRoot(state, action.root);
    case 'settle-root':
      return settleRoot(state, action.root);
    case 'follow-link':
      return followLink(ownSide(state), action.link);
    case 'go-back-to':
      return goTo(ownSide(state), action.link);
    case 'set-baseline':
      return setBaseline(ownSide(state), action.baseline);
    case 'relist-baseline':
      return {
        ...state,
        baseline: state.baseline && { ...state.baseline, project: action.project, folder: action.folder },
      };
    case 'set-plan':
      return setPlan(state, action.plan);
    case 'choose-baseline-root':
      return { ...state, baseline: comparedWith(state.baseline, action.root) };
    case 'swap-sides':
      return swapSides(state, action.root);
    case 'set-ignore':
      return { ...state, ignore: [...new Set(action.rules)] };
    case 'set-side-open':
      return action.isOpen === state.isSideOpen ? state : { ...state, isSideOpen: action.isOpen };
    default:
      return changeWork(state, (work) => reduceRoot(work, action));
  }
}

/** Whether Back should lead from `after` to `before`. */
export function isMove(before: PageState, action: Action, after: PageState): boolean {
  if (action.type === 'select') return workOf(before).view !== workOf(after).view;
  if ('isMove' in action) return action.isMove === true;
  return ['open-root', 'show-lens', 'start-afresh'].includes(action.type);
}
