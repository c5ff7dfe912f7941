// What the canvas shows. Each move to another view is a step in the browser's history.
import { useMemo } from 'react';
import { create } from 'zustand';
import { USUAL_STAGE } from '../../worker/lib/view-options';
import type { Picture, Size } from '../../worker/protocol/picture';
import type {
  Filters,
  FocusDirection,
  Grouping,
  Lens,
  Location,
  OutlineRequest,
  PartToMark,
  ViewForm,
  ViewRequest,
} from '../../worker/protocol/view';
import type { ViewSettings } from './page/model';
import { useProject } from './project';
import { requestOfPart, useShownMembers, useShownParts } from './split';
import { dispatch, setPanels, useWork, workNow } from './store';
import { useHasWorkspace } from './workspace';

/** The strip that names a lens takes this much from the canvas. */
export const LENS_BAR_HEIGHT = 50;

const LEAST_STAGE = 420;
/** A canvas that changes by less than this keeps its layout. */
const NOTABLE_RESIZE = 60;

export interface Drawn {
  request: ViewRequest;
  picture: Picture;
}

/** What is on the canvas now. None of it is a decision of the user's. */
interface ViewState {
  /** The size of canvas that the picture is laid out for. */
  stage?: Size;
  drawn?: Drawn;
}

export const useView = create<ViewState>(() => ({}));

useHasWorkspace.subscribe((hasWorkspace) => {
  if (!hasWorkspace) useView.setState({}, true);
});

const current = (): ViewSettings => workNow().view;
const change = (view: Partial<ViewSettings>): void => dispatch({ type: 'set-view', view });
const navigate = (view: Partial<ViewSettings>): void => dispatch({ type: 'set-view', view, isMove: true });

export const useViewSettings = (): ViewSettings => useWork(({ view }) => view);
export const useLens = (): Lens => useWork(({ view }) => view.lens);

/** Those that are kept: a click that previews a carve must not move its box. */
function useGroupedParts(): PartToMark[] | undefined {
  const parts = useWork((work) => (work.view.grouping === 'part' ? work.parts : undefined));
  return useMemo(() => parts?.map(({ name, patterns }) => ({ name, patterns })), [parts]);
}

/** The outline has the groups and filters of the canvas, and no lens. */
export function useTreeOptions(): OutlineRequest {
  const { grouping, referrers, hiddenKinds, hiddenProviders, patterns, hideOff } = useViewSettings();
  const parts = useGroupedParts();
  return useMemo(
    () => ({ grouping, parts, referrers, hiddenEdges: [], hiddenKinds, hiddenProviders, patterns, hideOff }),
    [grouping, parts, referrers, hiddenKinds, hiddenProviders, patterns, hideOff],
  );
}

/** The ids of the groups that are open on the canvas. */
export function useOpenGroups(): ReadonlySet<string> {
  const open = useView(({ drawn }) => drawn?.picture.open);
  return useMemo(() => new Set(open), [open]);
}

export function useViewRequest(): ViewRequest {
  const { form, ...settings } = useViewSettings();
  const pinned = useWork((work) => work.pinned);
  const stage = useView((state) => state.stage) ?? USUAL_STAGE;
  const parts = useShownParts();
  const grouped = useGroupedParts();
  const members = useShownMembers();
  const { lens } = settings;
  const carve = parts.length > 1 ? members : (parts[0]?.patterns ?? []);
  const roots = parts.map((part) => requestOfPart({ ...part, answers: {} }));
  return {
    ...settings,
    parts: grouped,
    pinned,
    isBehindMatrix: form === 'matrix' && lens.kind !== 'split',
    lens:
      lens.kind === 'carve' ? { ...lens, members: carve } : lens.kind === 'split' ? { ...lens, parts: roots } : lens,
    stage: lens.kind === 'all' ? stage : { ...stage, height: stage.height - LENS_BAR_HEIGHT },
  };
}

/** The stage that the canvas offers now. It is no state: dragging a panel's edge must not lay the picture out. */
let offered = USUAL_STAGE;

/** The source view comes and goes, so the height that it takes does not count. */
export function measureStage({ width, height }: Size): void {
  if (width === 0 || height === 0) return;
  const { stage } = useView.getState();
  const whole = height + (current().lens.kind === 'all' ? 0 : LENS_BAR_HEIGHT);
  const length = (pixels: number): number => Math.max(LEAST_STAGE, Math.floor(pixels));
  offered = { width: length(width), height: stage && workNow().source ? stage.height : length(whole) };
  if (!stage || !useProject.getState().summary) useView.setState({ stage: offered });
}

/** The stage for the next picture. */
function nextStage(): Size | undefined {
  const { stage } = useView.getState();
  const change = stage ? Math.max(Math.abs(offered.width - stage.width), Math.abs(offered.height - stage.height)) : 0;
  return change < NOTABLE_RESIZE ? stage : offered;
}

const openNow = (): readonly string[] => current().open ?? useView.getState().drawn?.picture.open ?? [];

/** Lays the picture out again if the canvas has another size. */
export function refitStage(): void {
  const stage = nextStage();
  if (stage === useView.getState().stage) return;
  // Other groups may fit now, and the selection must not be closed away.
  if (workNow().selection) change({ open: openNow() });
  useView.setState({ stage });
}

/** Whether a group's id, or an address, lies within a group or call. */
const isWithin = (id: string, outer: string): boolean => id.startsWith(`${outer}/`) || id.startsWith(`${outer}.`);

export function setGroupOpen(id: string, isOpen: boolean): void {
  if (isOpen === openNow().includes(id)) return;
  openOnly(isOpen ? [...openNow(), id] : openNow().filter((each) => each !== id && !isWithin(each, id)));
}

/** Opens these groups and closes all others. */
export const openOnly = (ids: readonly string[]): void => navigate({ open: ids });

export function reveal({ id, open, needsPin }: Location): void {
  if (needsPin) setPanels({ pinned: id });
  const shown = useView.getState().drawn?.picture.open ?? [];
  // A pinned node may change which groups fit, so the choice is written down.
  if (needsPin || open.some((group) => !shown.includes(group))) {
    openOnly([...openNow().filter((each) => !open.includes(each)), ...open]);
  }
}

function showLens(lens: Lens): void {
  useView.setState({ stage: nextStage() });
  dispatch({ type: 'show-lens', lens });
}

export const showEverything = (): void => showLens({ kind: 'all' });
/** A depth of 0 has no limit. */
export const focusOn = (address: string, direction: FocusDirection = 'both', depth = 1): void =>
  showLens({ kind: 'focus', address, direction, depth });
export const showCarveView = (): void => showLens({ kind: 'carve', members: [] });
export const showRootsToBe = (): void => showLens({ kind: 'split', parts: [] });
export const showCycle = (addresses: readonly string[]): void => showLens({ kind: 'cycle', addresses });
export const showChanges = (isOn: boolean): void => showLens({ kind: isOn ? 'changes' : 'all' });

/** The next node that is selected is the other end. Undefined gives up. */
export const pickRouteFrom = (address: string | undefined): void => setPanels({ routeFrom: address });

export const setForm = (form: ViewForm): void => navigate({ form });

export const setGrouping = (grouping: Grouping): void => navigate({ grouping, open: undefined });

export const showReferrers = (referrers: boolean): void => change({ referrers, open: openNow() });

export const setFilters = (filters: Partial<Filters>): void => change(filters);
