// A picture as Cytoscape elements. Each carries its whole look as data, so that only those that change are restyled.
import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { bodyOf, DASHED_BORDER } from '../../worker/drawing/faces';
import { STRIP_RADIUS, STRIPS } from '../../worker/drawing/hubs';
import { type Marks, UNMARKED } from '../../worker/drawing/marks';
import type { Ink } from '../../worker/drawing/shape';
import { CORNER_RADIUS, headLength, lineOf, type Stroke, strokeOfArrow } from '../../worker/drawing/strokes';
import type { Arrow, Box, Layer, Picture, Point, Strip } from '../../worker/protocol/picture';
import { centreOf } from './camera';

/** A picture with all that is laid over it. */
export interface Look {
  picture: Picture;
  /** Those of all layers. */
  marks: Marks;
  /** The layer of the carve or split. */
  parts: Layer | undefined;
  /** The ids of the box or arrow that is selected, and of the one that is pointed at. */
  selected: string | undefined;
  pointed: string | undefined;
}

export type Palette = (ink: Ink) => string;

const LAYERS = { edge: 1000, markedEdge: 1001, card: 2000 };
/** Cytoscape's arrowhead at a scale of 1, on any line up to 3 pixels wide. */
const HEAD_LENGTH = 8.7;
const mapped = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `data(${name.replaceAll('-', '_')})`]));

const SHARED = { 'z-index-compare': 'manual', 'overlay-opacity': 0, ...mapped(['opacity', 'z-index']) };

export const STYLESHEET = [
  { selector: 'core', style: { 'active-bg-opacity': 0 } },
  {
    selector: 'node',
    style: {
      ...SHARED,
      shape: 'round-rectangle',
      'border-dash-pattern': DASHED_BORDER,
      ...mapped(['width', 'height', 'corner-radius', 'background-color', 'background-opacity']),
      ...mapped(['border-color', 'border-width', 'border-style']),
    },
  },
  { selector: 'node[?is_strip]', style: { events: 'no' } },
  {
    selector: 'edge',
    style: {
      ...SHARED,
      'edge-distances': 'endpoints',
      'segment-radii': CORNER_RADIUS,
      'source-arrow-color': 'data(line_color)',
      'target-arrow-color': 'data(line_color)',
      'source-arrow-width': 1.4,
      'target-arrow-width': 1.4,
      ...mapped(['width', 'line-color', 'line-style', 'line-dash-pattern', 'arrow-scale']),
      ...mapped(['source-arrow-shape', 'source-arrow-fill', 'target-arrow-fill']),
      ...mapped(['target-arrow-shape', 'source-endpoint', 'target-endpoint', 'curve-style']),
      ...mapped(['segment-weights', 'segment-distances']),
    },
  },
] as unknown as StylesheetJson;

function nodeOf(box: Box, at: number, { marks }: Look, colour: Palette): ElementDefinition {
  const body = bodyOf(box, marks.boxes.get(box.id) ?? UNMARKED);
  const data = {
    id: box.id,
    label: box.label,
    width: box.width,
    height: box.height,
    corner_radius: body.radius,
    background_color: colour(body.fill),
    background_opacity: body.fillOpacity,
    border_color: colour(body.stroke),
    border_width: body.strokeWidth,
    border_style: body.isDashed ? 'dashed' : 'solid',
    opacity: body.opacity,
    z_index: box.shape === 'frame' ? Math.min(at + 1, LAYERS.edge - 1) : LAYERS.card,
  };
  return { group: 'nodes', data, position: centreOf(box), grabbable: false, pannable: true, selectable: false };
}

/** It lies over the frame that holds it, and under those that it holds. */
function stripOf(strip: Strip, at: number, { boxes }: Picture, colour: Palette): ElementDefinition {
  const { x, y, width, height, kind } = strip;
  const around = boxes.findLastIndex(
    (box) => box.x < x && box.y < y && box.x + box.width > x + width && box.y + box.height > y + height,
  );
  const fill = colour(STRIPS[kind].fill);
  const data = {
    ...{ id: `\nstrip ${at}`, is_strip: true, width, height, corner_radius: STRIP_RADIUS, opacity: 1 },
    ...{ background_color: fill, background_opacity: 1, border_color: fill, border_width: 0, border_style: 'solid' },
    z_index: Math.min(around + 1.5, LAYERS.edge - 1),
  };
  return { group: 'nodes', data, position: centreOf(strip), grabbable: false, selectable: false };
}

/** Cytoscape takes corners as a share of the way from end to end, and a distance to the side of it. */
function courseOf(points: Point[], source: Box, target: Box): Record<string, unknown> {
  const [start = source, end = target] = [points[0], points.at(-1)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy) || 1;
  const corners = points.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const endpoint = ({ x, y }: Point, box: Box): string => `${x - centreOf(box).x}px ${y - centreOf(box).y}px`;
  return {
    source_endpoint: endpoint(start, source),
    target_endpoint: endpoint(end, target),
    curve_style: corners.length > 0 ? 'round-segments' : 'straight',
    segment_weights: corners.map(({ x, y }) => (x * dx + y * dy) / length ** 2).join(' ') || '0.5',
    segment_distances: corners.map(({ x, y }) => (y * dx - x * dy) / length).join(' ') || '0',
  };
}

/** Undefined for a quiet edge that nothing calls up. */
function strokeInLook(arrow: Arrow, { marks, selected, pointed }: Look): Stroke | undefined {
  const mark = marks.arrows.get(arrow.id) ?? UNMARKED;
  const touches = (id: string | undefined): boolean => id === arrow.from || id === arrow.to || id === arrow.id;
  const isStressed = touches(pointed) || touches(selected);
  if (arrow.quiet && !isStressed && !mark.isRaised) return undefined;
  const stroke = strokeOfArrow(arrow, mark);
  if (!isStressed) return stroke;
  const isItself = arrow.id === selected || arrow.id === pointed;
  const ink = mark.hue ?? 'accent';
  return { ...stroke, ink, opacity: 1, width: stroke.width + (isItself ? 1.2 : 0.3) };
}

export function elementsOf(look: Look, colour: Palette): ElementDefinition[] {
  const { boxes, arrows, strips } = look.picture;
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const edges = arrows.flatMap((arrow): ElementDefinition[] => {
    const [from, to, stroke] = [byId.get(arrow.from), byId.get(arrow.to), strokeInLook(arrow, look)];
    if (!from || !to || !stroke) return [];
    // It starts at the shared end, so that the dashes of a bundle coincide.
    const route = look.marks.arrows.get(arrow.id)?.route ?? arrow;
    const isForwards = route.sharedEnd === 'from';
    const [source, target] = isForwards ? [from, to] : [to, from];
    const [head, tail] = isForwards ? ['target', 'source'] : ['source', 'target'];
    const data = {
      id: arrow.id,
      source: source.id,
      target: target.id,
      ...courseOf(isForwards ? lineOf(route) : lineOf(route).toReversed(), source, target),
      width: stroke.width,
      opacity: stroke.opacity,
      line_color: colour(stroke.ink),
      line_style: stroke.dash.length > 0 ? 'dashed' : 'solid',
      line_dash_pattern: stroke.dash.join(' ') || '1 0',
      arrow_scale: headLength(stroke) / Math.max(HEAD_LENGTH, stroke.width * 2.8),
      [`${head}_arrow_shape`]: 'triangle',
      [`${head}_arrow_fill`]: stroke.isHeadHollow ? 'hollow' : 'filled',
      [`${tail}_arrow_shape`]: stroke.hasTailDot && route.sharedEnd !== 'both' ? 'circle' : 'none',
      [`${tail}_arrow_fill`]: 'filled',
      z_index: stroke.ink === 'edge' || stroke.opacity < 1 ? LAYERS.edge : LAYERS.markedEdge,
    };
    return [{ group: 'edges', data, selectable: false }];
  });
  return [
    ...strips.map((strip, at) => stripOf(strip, at, look.picture, colour)),
    ...boxes.map((box, at) => nodeOf(box, at, look, colour)),
    ...edges,
  ];
}
