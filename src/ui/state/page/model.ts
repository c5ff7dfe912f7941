// All that the user has decided, as one value. What the worker answers is no part of it.

import { NO_INPUTS } from '../../../worker/lib/no-inputs';
import { NO_FILTERS } from '../../../worker/lib/view-options';
import type { Place } from '../../../worker/protocol/diagnostic';
import type { DroppedFile, Inputs } from '../../../worker/protocol/facts';
import type { ListedFolder, ProjectId } from '../../../worker/protocol/project';
import type { CarveMode } from '../../../worker/protocol/split';
import type { ViewForm, ViewRequest } from '../../../worker/protocol/view';

/** By question id. */
export type Answers = Record<string, string>;

export interface DraftPart {
  /** Empty for the part without a chosen name. */
  name: string;
  patterns: string[];
  mode: CarveMode;
  /** Of its new root. Undefined leaves the choice to Kerf. */
  folder: string | undefined;
  answers: Answers;
  /** The next proposal keeps it. */
  isPinned: boolean;
  /** Why it was proposed. */
  reason?: string;
}

export type Selection =
  | { kind: 'node'; address: string }
  /** `blocks` are the addresses of the root's blocks in it. */
  | { kind: 'group'; id: string; label: string; blocks: string[] }
  /** Each end is a node's address or a group's id. `pairs` are the nodes whose dependencies it stands for, or the first of them. */
  | { kind: 'edge'; from: string; to: string; pairs: { from: string; to: string }[] };

/** What undo brings back. */
export interface Draft {
  parts: DraftPart[];
  /** Shown and exported in place of the parts, until the next click. */
  preview: DraftPart | undefined;
  /** The name of the part that a shift-click adds to. */
  active: string;
  /** About the old root, and so for every part. */
  answers: Answers;
  selection: Selection | undefined;
}

export type ViewSettings = Omit<ViewRequest, 'stage' | 'pinned'> & {
  form: ViewForm;
  /** Only for the map. Undefined shows all at once. */
  environment?: string;
};

export type SideTab = 'outline' | 'suggestions' | 'modules' | 'problems' | 'changes';

/** What is open around the picture. It lasts until the folder closes. */
export interface Panels {
  tab: SideTab;
  /** What the source panel shows. `within` is the address of a node in that module, which may be called many times. */
  source: { place: Place; within?: string } | undefined;
  /** A local or data source that is drawn although the view hides its kind. */
  pinned: string | undefined;
  /** The first end of a route, while the user picks the second. */
  routeFrom: string | undefined;
  /** The address of the change that is shown side by side. */
  reviewedChange: string | undefined;
  isReviewOpen: boolean;
  /** The user wants all of a click's preview, though it crowds the inspector. */
  isPreviewOpen: boolean;
  /** The box to select by address is open. */
  isTyping: boolean;
}

export interface RootWork extends Draft, Panels {
  view: ViewSettings;
  inputs: Inputs;
  /** What the worker kept of a plan. It stays in memory. */
  plan: DroppedFile | undefined;
  /** With both a plan and a baseline, the comparison marks the picture. */
  marksBaseline: boolean;
  past: Draft[];
  future: Draft[];
  /** The field that the last step typed in. Further typing there joins that step. */
  typedIn: string | undefined;
  /** Parts that were replaced, the latest first. Their choices return with them. */
  replaced: DraftPart[];
  /** The texts of answers that hold a credential. They stay in memory. */
  secrets: ReadonlySet<string>;
}

export interface ChosenBaseline {
  project: ProjectId;
  folder: ListedFolder;
  /** A git revision is listed from how the folder differs from it, and so again whenever the folder is. */
  relist?: () => Promise<ListedFolder>;
  /** The user's choice of a root to compare the shown one with. */
  root?: string;
  /** The baseline's folder is shown, and compared with the user's own. */
  isSwapped?: boolean;
  /** The work on the side that is not shown, once the sides have been swapped. */
  hidden?: Pick<PageState, 'root' | 'roots'> & { baselineRoot: string | undefined };
}

export interface PageState {
  /** The id of the open folder's saved work. */
  folder: string | undefined;
  /** Empty until one is chosen. MAP while the map is shown. */
  root: string;
  roots: ReadonlyMap<string, RootWork>;
  baseline: ChosenBaseline | undefined;
  /** The rules of a comparison, each an address, a space and a path. They outlast the baseline. */
  ignore: string[];
  isSideOpen: boolean;
}

const NO_VIEW: ViewSettings = {
  form: 'graph',
  lens: { kind: 'all' },
  grouping: 'auto',
  open: undefined,
  referrers: false,
  ...NO_FILTERS,
};

export const NO_WORK: RootWork = {
  parts: [],
  preview: undefined,
  active: '',
  answers: {},
  selection: undefined,
  tab: 'outline',
  source: undefined,
  pinned: undefined,
  routeFrom: undefined,
  reviewedChange: undefined,
  isReviewOpen: false,
  isPreviewOpen: false,
  isTyping: false,
  view: NO_VIEW,
  inputs: NO_INPUTS,
  plan: undefined,
  marksBaseline: false,
  past: [],
  future: [],
  typedIn: undefined,
  replaced: [],
  secrets: new Set(),
};

export const NO_PAGE: PageState = {
  folder: undefined,
  root: '',
  roots: new Map(),
  baseline: undefined,
  ignore: [],
  isSideOpen: true,
};

export const newPart = (name: string, patterns: string[]): DraftPart => ({
  name,
  patterns,
  mode: 'split',
  folder: undefined,
  answers: {},
  isPinned: false,
});

/** In place of a root's folder. The map has a view, a selection and panels as a root does, and so is kept as one. */
export const MAP = '/';

export const isMapShown = ({ root }: PageState): boolean => root === MAP;

export const workOf = ({ roots, root }: PageState): RootWork => roots.get(root) ?? NO_WORK;

/** The roots to be are always a graph: their stairs are a matrix already. */
export const shownForm = ({ view }: RootWork): ViewForm => (view.lens.kind === 'split' ? 'graph' : view.form);

/** Whose marks the picture has, if any. */
export function marksOf(state: PageState): 'plan' | 'baseline' | undefined {
  const { plan, marksBaseline } = workOf(state);
  return plan && !(state.baseline && marksBaseline) ? 'plan' : state.baseline && 'baseline';
}

/** A click is first of all a question about the block, so its preview leaves the room to the inspector. */
export const isPreviewCompact = ({ preview, parts, selection, isPreviewOpen, isTyping }: RootWork): boolean =>
  preview !== undefined && selection !== undefined && parts.length === 0 && !isPreviewOpen && !isTyping;

/** The parts that are marked, reviewed and exported. */
export const shownParts = ({ parts, preview }: Draft): DraftPart[] => (preview ? [preview] : parts);
