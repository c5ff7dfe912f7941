// The boxes and arrows of a picture, for an SVG file.
import { bodyOf, DASHED_BORDER, faceOf } from '../../drawing/faces';
import { stripBody, stripLabel } from '../../drawing/hubs';
import { legendOf } from '../../drawing/legend';
import { type Marks, UNMARKED } from '../../drawing/marks';
import type { Palette } from '../../drawing/palette';
import { rectShape } from '../../drawing/shape';
import { arrowShapes, signOf, strokeOfArrow } from '../../drawing/strokes';
import type { Arrow, Box, Picture } from '../../protocol/picture';
import { classesOf, group } from './markup';
import { type Drawing, itemsInUse } from './svg';

function elementsOf(picture: Picture, drawn: Arrow[], marks: Marks, colour: Palette): string[] {
  const boxMarkup = (box: Box, part: 'body' | 'face' | 'both'): string => {
    const mark = marks.boxes.get(box.id) ?? UNMARKED;
    const body = bodyOf(box, mark);
    const sheet = rectShape(box, body.radius, body.fill, body.stroke);
    Object.assign(sheet.attributes, { 'fill-opacity': body.fillOpacity, 'stroke-width': body.strokeWidth });
    if (body.isDashed) sheet.attributes['stroke-dasharray'] = DASHED_BORDER.join(' ');
    const shapes = [...(part === 'face' ? [] : [sheet]), ...(part === 'body' ? [] : faceOf(box, mark))];
    return group(colour, `${classesOf([box.shape], mark)} opacity="${body.opacity}"`, shapes, box.address ?? box.label);
  };
  const frames = picture.boxes.filter(({ shape }) => shape === 'frame');
  const arrows = drawn
    .map((arrow) => ({ arrow, mark: marks.arrows.get(arrow.id) ?? UNMARKED }))
    .sort((one, other) => +!!one.mark.hue - +!!other.mark.hue || +!!one.mark.isStrong - +!!other.mark.isStrong)
    .map(({ arrow, mark }) =>
      group(
        colour,
        classesOf(['edge', arrow.kind], mark),
        [...arrowShapes(mark.route ?? arrow, strokeOfArrow(arrow, mark)), ...signOf(arrow, mark)],
        `${arrow.from} → ${arrow.to}`,
      ),
    );
  return [
    ...frames.map((box) => boxMarkup(box, 'body')),
    ...picture.strips.map((strip) => group(colour, `class="${strip.kind}"`, [stripBody(strip)])),
    ...arrows,
    group(colour, 'class="strips"', picture.strips.flatMap(stripLabel)),
    ...picture.boxes.map((box) => boxMarkup(box, box.shape === 'frame' ? 'face' : 'both')),
  ];
}

export function graphDrawing(picture: Picture, marks: Marks, colour: Palette): Drawing {
  const { width, height, arrows } = picture;
  const drawn = arrows.filter(({ id, quiet }) => !quiet || marks.arrows.get(id)?.isRaised);
  const kinds = new Set(drawn.map(({ kind }) => kind));
  const implied = picture.boxes.some(({ impliedEdges }) => impliedEdges > 0);
  return {
    width,
    height,
    elements: elementsOf(picture, drawn, marks, colour),
    legend: legendOf(picture, itemsInUse(marks, drawn)).filter(({ kind }) => !kind || kinds.has(kind)),
    notes: [...picture.notes, ...(implied ? ['An edge is left out where a longer route leads to the same box.'] : [])],
  };
}
