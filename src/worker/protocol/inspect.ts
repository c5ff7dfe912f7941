// What the inspector, the source view, search and the outline ask. No text here holds a sensitive value.
import type { Capped } from './capped';
import type { Hop, Place } from './diagnostic';
import type { EdgeKind, NodeKind } from './project';
import type { BoxKind, Purpose } from './view';

export interface NodeName {
  address: string;
  kind: BoxKind;
  purpose?: Purpose;
}

/** The source of a declaration, or of one override of it. */
export interface Snippet {
  place: Place;
  text: string;
  /** How many lines at its end were left out. */
  moreLines: number;
}

/** What depends on a node, by any way. */
export interface BlastRadius {
  resources: number;
  opaqueCalls: number;
  outputs: number;
}

export interface NodeDetails extends NodeName {
  /** The call that holds it. */
  parent?: string;
  /** The block of the root that it is or lies in, which is what can be carved. */
  block?: string;
  /** Why Kerf cannot look inside. */
  opaque?: string;
  /** Why it is dynamic. */
  dynamic?: string;
  source: Snippet;
  overrides: Snippet[];
  radius: BlastRadius;
}

/** A node that is named in the source of another, or the other way round. */
export interface DirectRelation extends NodeName {
  /** The arguments that hold the references. */
  via: string[];
  /** The first reference. */
  place: Place;
  /** The node whose source holds it. */
  reader: string;
}

/** A dependency with the referrers on the way resolved. */
export interface Dependency {
  from: NodeName;
  to: NodeName;
  kind: EdgeKind;
  attrs: string[];
  via: string[];
  through: Capped<string>;
}

export interface Relations {
  dependencies: Capped<Dependency>;
  mentions: Capped<DirectRelation>;
}

export type RelationSide = 'reads' | 'read-by';

/** A line of source, in three parts around what it is shown for. */
export interface MarkedLine {
  before: string;
  marked: string;
  after: string;
}

export interface ExplainedHop extends Hop {
  /** The node whose source holds the reference. */
  reader: string;
  /** Absent where Terraform implies the link. */
  line?: MarkedLine;
}

export interface Explanation extends Dependency {
  /** A shortest route. */
  hops: Capped<ExplainedHop>;
  /** The other references to `to` that `from` reaches. */
  others: Capped<ExplainedHop>;
}

/** A link of a view, which may be of the map, or of a baseline. */
export interface ListedHop extends Omit<ExplainedHop, 'place'> {
  /** Absent if it is not in these files. */
  place?: Place;
  /** What the source does not show, as a sentence. */
  remark?: string;
}

export interface Route {
  from: string;
  to: string;
  isCertain: boolean;
  hops: Capped<ListedHop>;
}

export interface EdgeReference extends ListedHop {
  /** What it reads at the edge's other end. Locals and the like lie between `to` and this, unless they are the same. */
  target: string;
}

export interface Overview {
  counts: { kind: NodeKind; count: number }[];
  /** The blocks that most other objects of the root name. */
  mostRead: (NodeName & { readers: number })[];
}

export interface SourceLink {
  start: number;
  end: number;
  address: string;
}

export interface SourceText {
  file: string;
  /** As long as the file's text, so that places hold, with blanks where its secrets are. */
  text: string;
  secrets: readonly { start: number; end: number }[];
  /** In order, and none overlaps another. */
  links: SourceLink[];
  /** The call that the links are resolved in; empty for the root. Absent if the file is of no module. */
  module?: string;
  /** How many calls share this file. */
  calls: number;
}

export type SearchHit =
  | ({ type: 'node'; place: Place } & NodeName)
  | { type: 'type'; name: string; count: number }
  | { type: 'file'; path: string }
  /** These three are of the map. */
  | { type: 'root'; folder: string; kind: BoxKind; resources: number }
  | { type: 'output'; folder: string; name: string; place: Place; readers: number }
  | { type: 'module'; folder: string; users: number };

export interface SearchResult {
  /** The best of each sort, the best first. */
  hits: SearchHit[];
  /** How many nodes, or roots, match. */
  nodes: number;
}

export interface InspectApi {
  /** Null if the root has no such node. */
  inspectNode(address: string): Promise<NodeDetails | null>;
  nodeRelations(address: string, side: RelationSide, limit: number): Promise<Relations>;
  /** Null if `from` does not depend on `to`. */
  explainDependency(from: string, to: string, limit: number): Promise<Explanation | null>;
  rootOverview(): Promise<Overview>;
  placeOfAddress(address: string): Promise<Place | null>;
  /** `call` picks one of the calls that share the file. Without text, it gives the reason. */
  sourceText(file: string, call: string): Promise<SourceText | { file: string; failure: string }>;
  markedLine(place: Place): Promise<MarkedLine | null>;
  /** Every word must occur. `type:NAME` keeps the nodes of one type. */
  searchRoot(query: string): Promise<SearchResult>;
  /** Those that are known, as address and count. It waits for evaluation. */
  instanceCounts(addresses: string[]): Promise<[string, number][]>;
}
