// The opened folder, and what the worker has said of the root that the page's state names.
import { create } from 'zustand';
import { environmentIn } from '../../worker/lib/environment';
import { ruleFrom } from '../../worker/lib/ignore-rules';
import { SHARED_CALLS } from '../../worker/lib/shared-calls';
import { messageOf } from '../../worker/lib/wording';
import type { RootRequest } from '../../worker/protocol/api';
import type { Baseline } from '../../worker/protocol/compare';
import type { Diagnostic } from '../../worker/protocol/diagnostic';
import type { History } from '../../worker/protocol/launcher';
import type { MapRequest } from '../../worker/protocol/map';
import type { ListedFolder, ProjectId, RootResult, RootSummary } from '../../worker/protocol/project';
import { type Answer, type Arguments, type RootArguments, type RootMethod, worker } from '../client/client';
import { showError, showToast } from '../kit/toast';
import { takePrint } from './page/folder-print';
import { type ChosenBaseline, MAP, type PageState, workOf } from './page/model';
import { currentLink, openWork } from './persistence';
import { dispatch, onAction, pageNow } from './store';

interface Listed {
  folder: ListedFolder;
  project: ProjectId;
}

/** The git repository around the folder, which only the launcher sees. A call fails with the reason if there is none. */
export interface Repository {
  history(): Promise<History>;
  revision(ref: string): Promise<{ commit: string; folder: ListedFolder }>;
}

interface ProjectState extends Partial<Listed> {
  /** The user's own folder. `folder` is the one that is shown: the baseline's, while the sides are swapped. */
  own?: Listed;
  /** Lists the folder again, where the browser allows that. */
  relist?: () => Promise<ListedFolder>;
  repository?: Repository;
  /** Present while a root or the map is open. The map's blocks are its roots. */
  summary?: RootSummary;
  failure?: Diagnostic;
  /** Files are being listed or read. */
  isOpening: boolean;
  isDrawn: boolean;
  /** Grows when another folder or root opens. */
  opening: number;
  /** Grows when another folder opens. */
  folderCount: number;
  /** What else keeps the page busy, such as reading a baseline. */
  tasks: string[];
}

export type Status = 'empty' | 'busy' | 'ready' | 'failed';

export const useProject = create<ProjectState>(() => ({
  isOpening: false,
  isDrawn: false,
  opening: 0,
  folderCount: 0,
  tasks: [],
}));

export function statusOf({ failure, isOpening, summary, isDrawn, tasks }: ProjectState): Status {
  if (isOpening) return 'busy';
  if (failure) return 'failed';
  if (!summary) return 'empty';
  return isDrawn && tasks.length === 0 ? 'ready' : 'busy';
}

/** The canvas calls this once the picture is on screen. */
export const markDrawn = (): void => useProject.setState({ isDrawn: true });

function baselineOf({ baseline, ignore }: PageState, own: Listed | undefined): Baseline | undefined {
  if (!baseline || !own) return undefined;
  return { project: (baseline.isSwapped ? own : baseline).project, root: baseline.root, ignore: ignore.map(ruleFrom) };
}

/** What the worker is asked about. Undefined while no root is open. */
function requestOf(state: PageState, { own, project, summary }: ProjectState): RootRequest | undefined {
  if (!own || !project || !summary || summary.root === MAP) return undefined;
  const baseline = baselineOf(state, own);
  const { inputs, plan, marksBaseline } = workOf(state);
  return { project, root: summary.root, inputs, baseline, plan, marksBaseline: plan && baseline && marksBaseline };
}

/** The map that is shown, or that which the shown root is on. What is typed for Terragrunt's get_env holds for it too. */
export function mapRequestOf(state: PageState, project: ProjectId): MapRequest {
  const { view, inputs } = workOf(state);
  const baseline = state.root === MAP ? baselineOf(state, useProject.getState().own) : undefined;
  return { project, environment: view.environment, typed: environmentIn(inputs.typed), baseline };
}

/** What a call is about. While the map is shown, one that needs a root is about nothing. */
export function subjectOf(
  method: RootMethod,
  state: PageState,
  opened: ProjectState,
): RootRequest | MapRequest | undefined {
  const { project, summary } = opened;
  if (!project || summary?.root !== MAP) return requestOf(state, opened);
  return SHARED_CALLS.some((name) => name === method) ? mapRequestOf(state, project) : undefined;
}

/** Asks the worker about the root that is shown, or about the map. */
export function askRoot<Name extends RootMethod>(method: Name, ...args: RootArguments<Name>): Promise<Answer<Name>> {
  const request = subjectOf(method, pageNow(), useProject.getState());
  if (!request) return Promise.reject(new DOMException('No root is open.', 'AbortError'));
  return worker.call(method, ...([request, ...args] as unknown as Arguments<Name>));
}

let running: Promise<unknown> = Promise.resolve();

/** Shows `task` in the status bar until `work` is done. Exports wait for it. */
export async function whileBusy<Result>(task: string, work: Promise<Result>): Promise<Result> {
  running = Promise.allSettled([running, work]).then(() => {});
  useProject.setState(({ tasks }) => ({ tasks: [...tasks, task] }));
  try {
    return await work;
  } finally {
    useProject.setState(({ tasks }) => ({ tasks: tasks.toSpliced(tasks.indexOf(task), 1) }));
  }
}

export const whenIdle = (): Promise<unknown> => running;

/** A file name for a download, such as `shop-envs-prod.svg`. */
export function downloadName(extension: string): string {
  const { folder, summary } = useProject.getState();
  const stem = `${folder?.name ?? ''} ${summary?.root === MAP ? 'map' : (summary?.root ?? '')}`
    .match(/[\p{L}\p{N}_]+/gu)
    ?.join('-');
  return `${stem ?? 'kerf'}.${extension}`;
}

export function fail(summary: string, error: unknown): void {
  const failure: Diagnostic = { severity: 'error', summary, detail: messageOf(error) };
  useProject.setState({ failure, summary: undefined, isOpening: false });
}

let latestReading = 0;
let reading: Promise<void> = Promise.resolve();
/** Set from the opening of a folder until a root of it is found. */
let startKeeping: (() => void) | undefined;

/** Settles when the root that was last asked for has opened, or failed to. */
export const whenOpened = (): Promise<void> => reading;

const goneRoot = (root: string): RootResult => ({
  failure: {
    severity: 'error',
    summary: `The root ${root === '.' ? 'at the top of this folder' : root} has no Terraform files now`,
    detail: 'It opens again, with your work, once they are back on disk and read. Or choose another root above.',
  },
});

function sayWhichRoot(wanted: string, root: string): void {
  if (wanted !== '' && wanted !== '.') {
    showToast({ tone: 'warning', text: `This folder has no root at ${wanted}, so ${root} is shown.` });
  } else if (root !== '.' && root !== MAP) {
    showToast({ text: `Kerf chose the root ${root}. To choose another, click its name at the top.` });
  }
}

async function summariseMap(project: ProjectId): Promise<RootResult> {
  const { roots } = await worker.call('projectMap', { ...mapRequestOf(pageNow(), project), environment: undefined });
  const resources = roots.reduce((sum, root) => sum + root.resources, 0);
  return { summary: { root: MAP, blocks: roots.length, resources, opaqueCalls: 0, files: [] } };
}

/** A folder with no Terraform fails in the same way whatever is wanted. */
async function findPlace(project: ProjectId, wanted: string): Promise<Answer<'findRoot'>> {
  if (wanted === '' && (await worker.call('opensOnMap', project))) return { root: MAP };
  const found = await worker.call('findRoot', project, (wanted !== MAP && wanted) || undefined);
  return wanted === MAP && !found.failure ? { root: MAP } : found;
}

/** Only a root that is being opened may give way to another. One that is gone for a moment is waited for. */
async function summarise(project: ProjectId, isCurrent: () => boolean): Promise<RootResult | undefined> {
  const wanted = pageNow().root;
  const found = await findPlace(project, wanted);
  if (!isCurrent()) return undefined;
  const { root } = found.failure ? { root: undefined } : found;
  if (root !== wanted && !startKeeping && !useProject.getState().isOpening) return goneRoot(wanted);
  if (found.failure) return found;
  if (found.root !== wanted) {
    dispatch({ type: 'settle-root', root: found.root });
    sayWhichRoot(wanted, found.root);
  }
  startKeeping?.();
  startKeeping = undefined;
  if (found.root === MAP) return summariseMap(project);
  return worker.call('rootSummary', { project, root: found.root, inputs: workOf(pageNow()).inputs });
}

const shownOf = (own: Listed, { baseline }: PageState): Listed => {
  const { folder, project } = baseline?.isSwapped ? baseline : own;
  return { folder, project };
};

let listed: Listed | undefined;
/** The baseline's listing that goes with `listed`, until the two take the place of the last. */
let relisted: (Listed & { by: ChosenBaseline['relist'] }) | undefined;

function takeRelistedBaseline(): void {
  if (!relisted) return;
  const { baseline } = pageNow();
  const { project, folder, by } = relisted;
  relisted = undefined;
  const isWanted = baseline !== undefined && baseline.relist === by;
  if (isWanted) dispatch({ type: 'relist-baseline', project, folder });
  worker.dropProject(isWanted ? baseline.project : project);
}

/** A new listing takes the place of the last only with its answer, so the picture stays meanwhile. */
function readRoot(): Promise<void> {
  const own = listed;
  if (!own) return reading;
  const ticket = ++latestReading;
  const isCurrent = (): boolean => ticket === latestReading;
  const shown = shownOf(own, pageNow());
  const take = (result: RootResult | undefined): void => {
    if (!result || !isCurrent()) return;
    const before = useProject.getState();
    const summary = result.failure ? undefined : result.summary;
    const isDrawn = before.isDrawn && summary !== undefined;
    takeRelistedBaseline();
    useProject.setState({
      ...shownOf(own, pageNow()),
      own,
      summary,
      failure: result.failure,
      isOpening: false,
      isDrawn,
    });
    if (before.own && before.own !== own) worker.dropProject(before.own.project);
  };
  reading = summarise(shown.project, isCurrent).then(take, (error: unknown) => {
    if (isCurrent()) fail('Kerf could not read this folder', error);
  });
  return reading;
}

function leaveRoot(): void {
  latestReading++;
  useProject.setState(({ opening }) => ({
    ...(listed && shownOf(listed, pageNow())),
    summary: undefined,
    failure: undefined,
    isDrawn: false,
    isOpening: true,
    opening: opening + 1,
  }));
}

onAction((state, before, { type }) => {
  // A folder that is opening reads its root once its work and its link are in place.
  if (!listed || type === 'settle-root') return;
  const isOtherRoot = state.root !== before.root || !state.baseline?.isSwapped !== !before.baseline?.isSwapped;
  if (isOtherRoot) leaveRoot();
  if (isOtherRoot || workOf(state).inputs !== workOf(before).inputs) void readRoot();
});

function leaveFolder(): void {
  if (listed) worker.reset();
  [listed, relisted] = [undefined, undefined];
  leaveRoot();
  dispatch({ type: 'close-folder' });
  const nothing = { own: undefined, folder: undefined, project: undefined, relist: undefined, repository: undefined };
  useProject.setState(({ folderCount }) => ({ ...nothing, folderCount: folderCount + 1 }));
}

interface Source {
  relist?: ProjectState['relist'];
  repository?: Repository;
  /** Tells the folder from others of its name, where that is known. */
  location?: () => string;
}

/** Opens a folder with its own work, or the link's. `listing` may still be walking the folder. */
export async function openFolder(
  listing: ListedFolder | Promise<ListedFolder>,
  { relist, repository, location }: Source = {},
): Promise<void> {
  leaveFolder();
  const ticket = latestReading;
  try {
    const folder = await listing;
    if (ticket !== latestReading) return;
    // The worker starts on the root while the print is read. What goes wrong there is said when the root is asked for.
    const project = worker.addProject(folder);
    worker.call('expectRoot', project, currentLink().root ?? '.').catch(() => {});
    const print = await takePrint(folder, location?.());
    if (ticket !== latestReading) return worker.dropProject(project);
    startKeeping = openWork(folder.name, print);
    listed = { folder, project };
    useProject.setState({ ...listed, relist, repository });
    await readRoot();
  } catch (error) {
    if (ticket === latestReading) fail('Kerf could not list this folder', error);
  }
}

async function readAgain(): Promise<void> {
  const { relist } = useProject.getState();
  const by = pageNow().baseline?.relist;
  const [folder, older] = await Promise.all([relist?.(), by?.().catch(showError)]);
  if (!folder || useProject.getState().relist !== relist) return;
  listed = { folder, project: worker.addProject(folder) };
  if (relisted) worker.dropProject(relisted.project);
  relisted = older ? { folder: older, project: worker.addProject(older), by } : undefined;
  await readRoot();
}

/** Reads the opened folder again, and keeps the view and the carve. */
export const reloadFolder = (): Promise<void> => whileBusy('Reading the folder again', readAgain());

/** Also cancels an opening. */
export function closeFolder(): void {
  leaveFolder();
  useProject.setState({ isOpening: false });
}

export const selectRoot = (root: string): void => dispatch({ type: 'open-root', root });
