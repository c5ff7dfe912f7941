// A picture as Cytoscape elements. Each carries its whole look as data, so that only those that change are restyled.
import type { ElementDefinition, Singular, StylesheetJson } from 'cytoscape';
import { bodyOf, DASHED_BORDER } from '../../worker/drawing/faces';
import { STRIP_RADIUS, STRIPS } from '../../worker/drawing/hubs';
import { type Marks, UNMARKED } from '../../worker/drawing/marks';
import type { Palette } from '../../worker/drawing/palette';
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

const LAYERS = { edge: 1000, markedEdge: 1001, card: 2000 };
/** Cytoscape's arrowhead at a scale of 1, on any line up to 3 pixels wide. */
const HEAD_LENGTH = 8.7;

/** Unlike `data(…)`, a function lets Cytoscape skip the values that are unchanged. */
function fromData(name: string): (element: Singular) => unknown {
  const key = name.replaceAll('-', '_');
  return (element) => element.data()[key];
}

const mapped = (names: string[]): Record<string, unknown> =>
  Object.fromEntries(names.map((name) => [name, fromData(name)]));

const SHARED = { 'z-index-compare': 'manual', ...mapped(['z-index', 'width']) };

/** Each property that an element is given takes time, so those that are seldom needed have rules of their own. */
export const STYLESHEET = [
  { selector: 'core', style: { 'active-bg-opacity': 0 } },
  { selector: ':active', style: { 'overlay-opacity': 0 } },
  { selector: '[opacity < 1]', style: mapped(['opacity']) },
  {
    selector: 'node',
    style: {
      ...SHARED,
      shape: 'round-rectangle',
      ...mapped(['height', 'corner-radius', 'background-color', 'border-color', 'border-width']),
    },
  },
  { selector: 'node[background_opacity < 1]', style: mapped(['background-opacity']) },
  { selector: 'node[?is_dashed]', style: { 'border-style': 'dashed', 'border-dash-pattern': DASHED_BORDER } },
  { selector: 'node[?is_strip]', style: { events: 'no' } },
  {
    selector: 'edge',
    style: { ...SHARED, ...mapped(['line-color', 'arrow-scale', 'source-endpoint', 'target-endpoint', 'curve-style']) },
  },
  {
    selector: 'edge[curve_style = "round-segments"]',
    style: {
      'edge-distances': 'endpoints',
      'segment-radii': CORNER_RADIUS,
      ...mapped(['segment-weights', 'segment-distances']),
    },
  },
  { selector: 'edge[line_dash_pattern != ""]', style: { 'line-style': 'dashed', ...mapped(['line-dash-pattern']) } },
  ...['source', 'target'].flatMap((end) => [
    {
      selector: `edge[${end}_arrow_shape != "none"]`,
      style: { [`${end}-arrow-color`]: fromData('line-color'), ...mapped([`${end}-arrow-shape`]) },
    },
    { selector: `edge[?${end}_is_hollow]`, style: { [`${end}-arrow-fill`]: 'hollow', [`${end}-arrow-width`]: 1.4 } },
  ]),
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
    is_dashed: body.isDashed,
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
    ...{ background_color: fill, background_opacity: 1, border_color: fill, border_width: 0 },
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
    segment_weights: corners.map(({ x, y }) => (x * dx + y * dy) / length ** 2).join(' '),
    segment_distances: corners.map(({ x, y }) => (y * dx - x * dy) / length).join(' '),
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
      line_dash_pattern: stroke.dash.join(' '),
      arrow_scale: headLength(stroke) / Math.max(HEAD_LENGTH, stroke.width * 2.8),
      [`${head}_arrow_shape`]: 'triangle',
      [`${head}_is_hollow`]: stroke.isHeadHollow,
      [`${tail}_arrow_shape`]: stroke.hasTailDot && route.sharedEnd !== 'both' ? 'circle' : 'none',
      [`${tail}_is_hollow`]: false,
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
