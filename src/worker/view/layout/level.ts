// Lays out one level, top to bottom, in the shape that best fits a stage.
import { STRIP_HEADING, STRIP_MARGIN } from '../../drawing/hubs';
import type { Size, Strip } from '../../protocol/picture';
import { arrange } from './arrange';
import type { Pin, Wire } from './bundles';
import { type Dealt, dealRows, type Ranked } from './rows';
import { type Grid, gridOf, type Junction, LANE_GAP, type PlacedSlot, widthOfRow } from './slots';
import { straighten } from './straighten';
import { assignTracks, type Trunk } from './tracks';

const PLAIN_GAP = 24;
const TRACK_GAP = 8;
/** Between a row and the nearest track: for the marks under a box, and for an arrowhead over one. */
const UNDER_ROW = 13;
const FOOT = 4;
const OVER_ROW = 16;
const BY_BORDER = 6;
/** What a `slack` of 1 adds to each of those. */
const SLACK = { plain: 12, track: 3, row: 8 };
/** A level may be this much wider than its widest row, for edges to run straight. */
const PLAY = 90;
/** A level of up to this many screens keeps to the stage's width. A larger one grows both ways. */
const MOST_SCREENS_IN_A_COLUMN = 3;
/** The widths to try for a row, as shares of the level's. The lanes of edges come on top of them. */
const NARROW_SHARES = [1, 0.96, 0.92, 0.87, 0.82, 0.72];
const WIDE_SHARES = [1, 0.86, 0.72];

/** What a level holds, and what its frame asks of it. */
export interface Contents {
  ranked: Ranked[];
  wires: readonly Wire[];
  /** The pins of the frame. */
  border: readonly Pin[];
  /** What the frame's heading takes at its two ends. Edges pass between them. */
  heading: [number, number];
  /** Between the border and the first or last row. */
  padding: number;
  /** Its boxes keep their order, one to a row. */
  isOrdered: boolean;
}

export interface LayoutRow {
  y: number;
  height: number;
  /** From left to right. */
  slots: PlacedSlot[];
  strip?: Strip['kind'];
  /** How far over it its strip starts, if it is the first row of one. */
  heading: number;
}

/** The room between two rows. */
export interface Channel {
  junctions: Map<Wire, Junction>;
  trunks: Map<Junction, Trunk>;
  /** Of the first track, and from one to the next. */
  y: number;
  pitch: number;
}

export interface Level extends Size {
  /** The first and the last hold the frame's own pins, and have no height. */
  rows: LayoutRow[];
  /** Each lies under the row with its index. */
  channels: Channel[];
  terminals: Grid['terminals'];
}

interface Wired extends Grid {
  width: number;
  tracks: ReturnType<typeof assignTracks>[];
  looseRows: number;
}

/** Takes away what is left empty at the sides. Gives the width that remains. */
function trim({ rows, channels, terminals }: Grid, [before, after]: [number, number], least: number): number {
  const extents = rows.flatMap((row, at) =>
    row.map(({ x, width }) => (at === 0 ? [x - before, x + after] : [x - width / 2, x + width / 2])),
  );
  const min = extents.reduce((found, [left = 0]) => Math.min(found, left), extents[0]?.[0] ?? 0);
  const max = extents.reduce((found, [, right = 0]) => Math.max(found, right), min);
  const shift = Math.max(0, Math.floor((least - max + min) / 2)) - min;
  const ends = channels.flatMap((channel) =>
    [...channel.values()].flatMap(({ uppers, lowers }) => [...uppers, ...lowers]),
  );
  for (const each of new Set([...rows.flat(), ...ends, ...[...terminals.values()].map(({ terminal }) => terminal)]))
    each.x += shift;
  return Math.max(least, max - min);
}

function wire({ rows, looseRows }: Dealt, { wires, border, heading }: Contents, room: number): Wired {
  const grid = gridOf(rows, wires, border);
  const [before, after] = heading;
  const least = before + after + Math.max(0, (grid.rows[0]?.length ?? 0) - 1) * LANE_GAP;
  const widthNow = (): number => {
    const needed = grid.rows.reduce((most, row) => Math.max(most, widthOfRow(row)), least);
    return Math.max(needed, Math.min(needed + PLAY, Math.floor(room)));
  };
  arrange(grid.rows, widthNow(), heading);
  // The order decides which gaps a row has, so its width may have changed.
  straighten(grid, widthNow(), heading);
  const trimmed = trim(grid, heading, least);
  return { ...grid, width: trimmed, looseRows, tracks: grid.channels.map((each) => assignTracks(each.values())) };
}

function stack(wired: Wired, padding: number, slack: number): Level {
  const rows = wired.rows.map((slots, at): LayoutRow => {
    const isFoundation = slots.some(({ vertex }) => vertex?.tier !== undefined);
    const height = slots.reduce((most, { vertex }) => Math.max(most, vertex?.height ?? 0), 0);
    const isLoose = at > 0 && at <= wired.looseRows;
    return { y: 0, height, slots, heading: 0, strip: isFoundation ? 'foundations' : isLoose ? 'loose' : undefined };
  });
  const roomy = (least: number, more: number): number => Math.floor(least + slack * more);
  const channels = wired.channels.map((junctions, at): Channel => {
    const [upper, lower] = [rows[at], rows[at + 1]] as [LayoutRow, LayoutRow];
    const { trunks, count } = wired.tracks[at] ?? assignTracks([]);
    const [isFirst, isLast] = [at === 0, at === wired.channels.length - 1];
    const leaves = upper.strip && upper.strip !== lower.strip ? STRIP_MARGIN : 0;
    const enters = lower.strip && upper.strip !== lower.strip ? STRIP_HEADING : 0;
    // An edge between two boxes of a strip's first row runs inside the strip, under its heading.
    const isInside = enters > 0 && [...junctions.values()].some(({ lowers }) => lowers.some(({ pin }) => pin?.isLevel));
    const foot = upper.slots.some(({ vertex }) => vertex?.hasFoot) ? FOOT : 0;
    const under = isFirst ? BY_BORDER : Math.max(roomy(UNDER_ROW + foot, SLACK.row), leaves + BY_BORDER);
    const over = isLast ? 2 * BY_BORDER : roomy(OVER_ROW, SLACK.row);
    const [before, after] = isInside ? [under + enters, over] : [under, Math.max(over, enters + BY_BORDER)];
    const pitch = roomy(TRACK_GAP, SLACK.track);
    const isPassed = junctions.size > 0 && !isFirst && !isLast;
    const gap = Math.max(
      isFirst || isLast ? padding : roomy(PLAIN_GAP, SLACK.plain),
      leaves + enters + (isFirst || isLast ? padding / 3 : UNDER_ROW + foot),
      count > 0 ? before + (count - 1) * pitch + after : isPassed ? under + over - 4 : 0,
    );
    lower.heading = isInside ? gap - under : enters;
    lower.y = upper.y + upper.height + gap;
    return { junctions, trunks, y: upper.y + upper.height + before, pitch };
  });
  return { rows, channels, terminals: wired.terminals, width: wired.width, height: rows.at(-1)?.y ?? 0 };
}

/** How many times too large it is. */
export const overflow = ({ width, height }: Size, stage: Size): number =>
  Math.max(width / stage.width, height / stage.height);

/** Lower is better. Running off the sides cuts labels in every row, so it counts for more than running off the bottom. */
export function misfit(size: Size, stage: Size): number {
  const isTooWide = size.width > stage.width;
  return overflow(size, stage) * (isTooWide ? MOST_SCREENS_IN_A_COLUMN : 1);
}

/** The gaps give way only as far as that makes it fit. */
function fitted(wired: Wired, padding: number, stage: Size, slack: number): Level {
  const roomy = stack(wired, padding, slack);
  if (roomy.height <= stage.height) return roomy;
  const tight = stack(wired, padding, 0);
  const share = (stage.height - tight.height) / Math.max(1, roomy.height - tight.height);
  if (tight.height > stage.height * 1.3) return roomy;
  const between = stack(wired, padding, slack * Math.max(0, share));
  return between.height <= stage.height ? between : tight;
}

/** `slack` is how generous the gaps between rows are; 1 is usual. */
export function layOutLevel(contents: Contents, stage: Size, slack: number): Level {
  const { ranked, padding, isOrdered } = contents;
  const tried = new Set<string>();
  const attempt = (bound: number, isTight: boolean, room: number): Level | undefined => {
    const dealt = dealRows(ranked, bound, isTight);
    const shape = dealt.rows.map((row) => row.map(({ vertex }) => vertex.figure.item.id)).join('\n');
    if (tried.has(shape)) return undefined;
    tried.add(shape);
    return fitted(wire(dealt, contents, room), padding, stage, slack);
  };
  let best = attempt(stage.width * 0.94, false, stage.width) as Level;
  if (isOrdered || overflow(best, stage) <= 1) return best;
  const screens = (best.width * best.height) / (stage.width * stage.height);
  const isColumn = screens <= MOST_SCREENS_IN_A_COLUMN;
  const [width, cost] = isColumn ? [stage.width, misfit] : [stage.width * Math.sqrt(screens), overflow];
  for (const share of isColumn ? NARROW_SHARES : WIDE_SHARES) {
    const level = attempt(width * share, true, width);
    if (level && cost(level, stage) < cost(best, stage)) best = level;
    // Narrower rows only make room for lanes.
    if (overflow(best, stage) <= 1 || (level && level.width <= width)) break;
  }
  return best;
}
