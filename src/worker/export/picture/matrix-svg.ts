// The headings and cells of a matrix, for an SVG file.
import { categoryEntries } from '../../drawing/legend';
import { type Marks, UNMARKED } from '../../drawing/marks';
import {
  backdropShapes,
  cellShapes,
  columnHeadingShapes,
  describeCell,
  headingWidth,
  matrixLegend,
  nameWidth,
  rowHeadingShapes,
} from '../../drawing/matrix';
import { PICTURE_MARGIN } from '../../drawing/metrics';
import type { Palette } from '../../drawing/palette';
import { rectShape } from '../../drawing/shape';
import type { Matrix, MatrixRow } from '../../protocol/matrix';
import type { BoxMark } from '../../protocol/picture';
import { classesOf, group, movedTo } from './markup';
import { type Drawing, itemsInUse } from './svg';

const CELL = 26;
const MOST_LEFT = 560;
const MOST_TOP = 260;

export function matrixDrawing(matrix: Matrix, notes: string[], marks: Marks, colour: Palette): Drawing {
  const { rows, cells } = matrix;
  const markOf = ({ id }: MatrixRow): BoxMark => marks.boxes.get(id) ?? UNMARKED;
  const left = Math.min(MOST_LEFT, Math.max(0, ...rows.map((row) => headingWidth(row, markOf(row)))));
  const top = Math.min(MOST_TOP, Math.max(0, ...rows.map(nameWidth)) + 12);
  const sizes = { cell: CELL, left, top };
  const side = rows.length * CELL;
  const corner = { x: PICTURE_MARGIN + left, y: PICTURE_MARGIN / 2 + top };
  const sheet = { x: PICTURE_MARGIN, y: corner.y - top, width: left + side, height: top + side };
  const headings = rows.flatMap((row) => {
    const [mark, name] = [markOf(row), row.address ?? row.label];
    const beside = movedTo({ x: sheet.x, y: corner.y + row.y * CELL });
    const above = movedTo({ x: corner.x + row.x * CELL, y: sheet.y });
    return [
      group(colour, `${classesOf(['row'], mark)} ${beside}`, rowHeadingShapes(row, mark, sizes), name),
      group(colour, `${classesOf(['column'], mark)} ${above}`, columnHeadingShapes(row, mark, sizes), name),
    ];
  });
  const numbers = cells.map((cell) => {
    const mark = marks.arrows.get(cell.id) ?? UNMARKED;
    const place = { x: corner.x + cell.column * CELL, y: corner.y + cell.row * CELL };
    const classes = classesOf(['cell', cell.kind, ...(cell.ring ? ['ring'] : [])], mark);
    return group(colour, classes, cellShapes(cell, mark, CELL, place), describeCell(matrix, cell, mark));
  });
  const table = rectShape({ ...corner, width: side, height: side }, 0, 'canvas');
  return {
    width: sheet.width + 2 * PICTURE_MARGIN,
    height: sheet.height + PICTURE_MARGIN,
    elements: [
      group(colour, 'class="sheet"', [rectShape(sheet, 0, 'surface', 'border'), table]),
      group(colour, movedTo(corner), backdropShapes(matrix, CELL)),
      ...headings,
      ...numbers,
    ],
    legend: [
      ...categoryEntries({ boxes: rows.map((row) => ({ ...row, mix: [] })) }),
      ...matrixLegend(matrix, [...new Set(cells.map(({ kind }) => kind))], itemsInUse(marks, cells)),
    ],
    notes,
  };
}
