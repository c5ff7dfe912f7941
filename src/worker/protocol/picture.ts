// A view, laid out. The canvas and the SVG export both draw from this.
import type { EdgeKind } from './project';
import type { Category, Purpose, TreeItem } from './view';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its top left corner. */
export type Rect = Point & Size;

/** A box that very many read. */
export interface Hub {
  /** A letter or two, which its readers carry. Absent where its strip says that all read it. */
  sign?: string;
  label: string;
  category?: Category;
  readers: number;
  /** By every connected box of its level. */
  isReadByAll: boolean;
}

export interface Box extends TreeItem, Rect {
  /** A card has two lines, a chip has one, and a frame is an open group. */
  shape: 'card' | 'chip' | 'frame';
  /** The frame that it stands in. */
  parent?: string;
  hub?: Hub;
  /** The hubs that it reads, the most read first. */
  restsOn: Hub[];
  /** How many of its edges are not drawn because a longer route that is drawn leads to the same box. */
  impliedEdges: number;
  /** How many others are neither drawn nor marked: those from it in a crowded view, and all that a filter hides. */
  hiddenEdges: number;
  /** What the view is about: the node in focus, or an end of the route. */
  subject: boolean;
  /** Why Kerf cannot look inside. */
  opaqueReason?: string;
}

/** Those of a root, then those between roots. */
export type ArrowKind = EdgeKind | 'read' | 'order' | 'uncertain' | 'by-name';

export interface Route {
  /** The two ends and the corners between them. Every stretch is upright or level. */
  points: Point[];
  /** The end that it has in common with all that share a stretch with it. With `both`, that is the arrow back. */
  sharedEnd: 'from' | 'to' | 'both';
  /** Where a layer's sign stands on it. */
  signAt: Point;
}

/** `from` depends on `to`. */
export interface Arrow extends Route {
  id: string;
  from: string;
  to: string;
  kind: ArrowKind;
  /** Drawn only while one of its ends is pointed at or selected, or a layer raises it. */
  quiet: boolean;
  references: number;
  /** For a mutual pair that is drawn as one line: the kind of the heavier, and the references of both. */
  pair?: Pick<Arrow, 'kind' | 'references'>;
}

/** Rows that are set apart: what the rest is built on, or boxes that no edge touches. */
export interface Strip extends Rect {
  kind: 'foundations' | 'loose';
  /** What is true of all boxes beside it, and so is said once. */
  note: string;
  labelAt: Point;
}

export interface Picture extends Size {
  /** Frames come before what they hold. */
  boxes: Box[];
  arrows: Arrow[];
  strips: Strip[];
  open: string[];
  /** What the lens found, in a sentence. */
  caption: string;
  /** What was left out, and why. */
  notes: string[];
  /** For each kind that the diagram has. Those that are switched off count too. */
  edgeCounts: Map<ArrowKind, number>;
  /** The lowest first. The page lays further ones over them, which it asks for later. */
  layers: Layer[];
}

/** The name of a colour of the theme. Each also has a tint. */
export type Hue = 'accent' | 'carve' | 'inbound' | 'outbound' | 'good' | 'warning' | 'danger' | PartHue;

export type PartHue = `part-${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11}`;

export interface Badge {
  text: string;
  /** Path data on a grid of 16. */
  glyph?: string;
  hue?: Hue;
  isSolid?: boolean;
  /** A hub's sign. */
  isSquare?: boolean;
  category?: Category;
}

interface Mark {
  hue?: Hue;
  opacity?: number;
  /** What it says in DOT and Mermaid, which have no badges. */
  words?: string[];
  /** For programs: data attributes on the page, and their values as classes in SVG. */
  tags?: Record<string, string>;
}

/** `hue` colours a box's body and border. No mark changes its size. */
export interface BoxMark extends Mark {
  /** Only the border, and only without a `hue`. */
  outline?: Hue;
  isStrong?: boolean;
  isDashed?: boolean;
  isStruck?: boolean;
  /** In place of the box's own, which come from the source alone. */
  contents?: string[];
  purpose?: Purpose;
  mix?: Category[];
  topLeft?: Badge[];
  topRight?: Badge[];
  bottomLeft?: Badge[];
  /** For its tooltip, and for a screen reader. */
  facts?: string[];
}

/** An arrow's dashes are those of its kind and its width tells its references, whatever its marks. */
export interface ArrowMark extends Mark {
  /** A little wider, and on top of the others. */
  isStrong?: boolean;
  isFaded?: boolean;
  isHeadHollow?: boolean;
  hasTailDot?: boolean;
  /** It is drawn though it is quiet. */
  isRaised?: boolean;
  /** In place of its own, to keep it apart from the others that are raised. */
  route?: Route;
  sign?: Badge;
}

/** With a badge or an arrow as its sample. */
export interface LegendItem {
  label: string;
  meaning: string;
  badge?: Badge;
  arrow?: ArrowMark;
}

/** Marks on a picture, such as those of a split or a comparison. What draws them does not know what they mean. */
export interface Layer {
  /** By id. */
  boxes: Map<string, BoxMark>;
  arrows: Map<string, ArrowMark>;
  legend: LegendItem[];
  /** Figures for programs, which the canvas gives as data attributes. */
  totals?: Record<string, number>;
}
