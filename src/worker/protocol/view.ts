// What the UI asks to see. The answer is a picture (picture.ts).

import type { Capped } from './capped';
import type { EdgeReference, Route } from './inspect';
import type { Matrix } from './matrix';
import type { PartRequest } from './parts';
import type { ArrowKind, Layer, Picture, Size } from './picture';
import type { NodeKind } from './project';

/** `wave` is for the map. */
export type Grouping = 'auto' | 'module' | 'file' | 'name' | 'provider' | 'service' | 'part' | 'wave';

export type FocusDirection = 'needed-by' | 'both' | 'needs';

/** Which part of the diagram a view shows. */
export type Lens =
  | { kind: 'all' }
  /** A depth of 0 has no limit. */
  | { kind: 'focus'; address: string; direction: FocusDirection; depth: number }
  | { kind: 'route'; from: string; to: string }
  /** The UI may give patterns as members. */
  | { kind: 'carve'; members: readonly string[] }
  /** The roots that these parts would make. */
  | { kind: 'split'; parts: PartRequest[] }
  | { kind: 'cycle'; addresses: readonly string[] }
  /** On the map: the roots that a shared module reaches. The worker fills in the lists. */
  | { kind: 'module'; folder: string; users?: readonly string[]; downstream?: readonly string[] }
  | { kind: 'changes' };

interface TreeOptions {
  grouping: Grouping;
  /** Only to group by them. */
  parts?: readonly PartToMark[];
  /** Whether locals, data sources, variables and providers are nodes of their own. */
  referrers: boolean;
}

export interface Filters {
  hiddenEdges: readonly ArrowKind[];
  hiddenKinds: readonly NodeKind[];
  hiddenProviders: readonly string[];
  /** Address patterns, as the user typed them. */
  patterns: string;
  hideOff: boolean;
}

/** Whether the filters may hide a node. */

export type OutlineRequest = TreeOptions & Filters;

export interface ViewRequest extends OutlineRequest {
  lens: Lens;
  /** The ids of the open groups, the latest last. Without it, as many are opened as fit the stage. */
  open?: readonly string[];
  /** A referrer to draw although referrers are off. */
  pinned?: string;
  /** The matrix is shown in its place, so a dense picture may come without its arrows. */
  isBehindMatrix?: boolean;
  /** The room that the picture should fit, in pixels. */
  stage: Size;
}

/**
 * What a group's members have in common. `side` is one of the three parts of the carve view, `call` is one group's
 * share of a module call, and `other` gathers what is left.
 */
export type GroupBasis =
  | 'file'
  | 'files'
  | 'name'
  | 'type'
  | 'provider'
  | 'kind'
  | 'service'
  | 'category'
  | 'call'
  | 'part'
  | 'roots'
  | 'lookups'
  | 'other'
  | 'range'
  | 'side'
  | 'folder'
  | 'wave';

export type BoxKind = NodeKind | 'root' | 'unit';

export type Category =
  | 'compute'
  | 'data'
  | 'storage'
  | 'messaging'
  | 'analytics'
  | 'edge'
  | 'dns'
  | 'network'
  | 'identity'
  | 'security'
  | 'observability'
  | 'delivery'
  | 'governance'
  | 'other';

/** What a resource is for, or what a group or module call is mainly about. */
export interface Purpose {
  /** Such as EC2 or Cloud SQL. */
  service: string;
  category: Category;
}

export interface TreeItem {
  /** A node's address, or a name for a group that lasts as long as the grouping does. */
  id: string;
  kind: BoxKind | 'group';
  basis?: GroupBasis;
  label: string;
  /** A resource's type, or how much a group holds. */
  detail: string;
  /** What it holds, as in "3 instances", with what matters first. */
  contents?: string[];
  /** Some of its main things by name, as in "api, worker and 5 more". */
  names?: string;
  purpose?: Purpose;
  /** Further categories that make up much of it. */
  mix?: Category[];
  address?: string;
  expandable: boolean;
  opaque: boolean;
  /** Those in it, at any depth. */
  resources: number;
  /** The blocks of the root that it is, holds or lies in. */
  blocks: string[];
}

export type PictureFormat = 'svg' | 'dot' | 'mermaid';

/** A part of a split, or the carve. */
export interface PartToMark {
  name?: string;
  patterns: readonly string[];
}

export type Theme = 'light' | 'dark';

/** How a view is shown: as boxes and arrows, or as a table of who reads whom. */
export type ViewForm = 'graph' | 'matrix';

export interface PictureExport {
  format: PictureFormat;
  extent: 'view' | 'root';
  parts: readonly PartToMark[];
  /** Light unless given. Mermaid has one text for both. */
  theme?: Theme;
  /** Only SVG has a matrix. */
  form?: ViewForm;
  /** In place of the usual one, which holds the opened folder's name and so differs between checkouts. */
  chosenTitle?: string;
}

export interface ExportedPicture {
  text: string;
  /** What the user must know of it: what it leaves out, or that it may not be drawn. */
  caveat?: string;
}

/** `from` depends on `to`. Both are addresses. */
export interface Pair {
  from: string;
  to: string;
}

/** What it takes to see a node or group. */
export interface Location {
  /** The box that will stand for it. */
  id: string;
  /** The groups around it, outermost first. */
  open: string[];
  needsPin: boolean;
}

export interface ProviderUse {
  name: string;
  resources: number;
}

export interface ViewApi {
  drawView(request: ViewRequest): Promise<Picture>;
  /** The same view as a table. The marks of its picture fit it too. */
  drawMatrix(request: ViewRequest): Promise<Matrix>;
  markParts(request: ViewRequest, parts: readonly PartToMark[]): Promise<Layer>;
  /** It waits for evaluation. */
  markInstances(request: ViewRequest): Promise<Layer>;
  /** Which outputs the project's other roots read. It waits for the map. */
  markReaders(request: ViewRequest): Promise<Layer>;
  /** Undefined if the view's lens leaves it out. */
  locateInView(request: ViewRequest, id: string): Promise<Location | undefined>;
  /** The dependencies that one drawn edge stands for, or the first of them. */
  edgeContents(request: ViewRequest, from: string, to: string): Promise<Pair[]>;
  /** The references that one edge, or one cell of the matrix, counts. */
  edgeReferences(request: ViewRequest, from: string, to: string, limit: number): Promise<Capped<EdgeReference>>;
  /** What the lens of a route has found: none, one, or one each way. */
  listRoutes(request: ViewRequest, limit: number): Promise<Route[]>;
  /** The providers of the root's resources, the most used first. */
  listProviders(): Promise<ProviderUse[]>;
  exportPicture(request: ViewRequest, options: PictureExport): Promise<ExportedPicture>;
  /** The top of the tree if `id` is undefined. */
  treeChildren(request: OutlineRequest, id: string | undefined): Promise<TreeItem[]>;
  /** From the top down to the node itself. Empty if there is no such node. */
  treePath(request: OutlineRequest, address: string): Promise<TreeItem[]>;
}
