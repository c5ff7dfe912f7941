// What stands inside a box: its icon, its name, and its type or what it holds.
import { Lock, Package } from 'lucide';
import type { Box, BoxMark } from '../protocol/picture';
import { CATEGORIES } from './categories';
import { iconOf } from './glyphs';
import { iconShape, tileShapes } from './icons';
import {
  CARD_TEXT_START,
  CHIP_TEXT_START,
  DETAIL_SIZE,
  FRAME_HEADER,
  LINE_HEIGHT,
  linesOf,
  MOST_CHIP_TEXT,
  roomForText,
  shorten,
  TITLE_MIDDLE,
  TITLE_SIZE,
  textWidth,
} from './metrics';
import { type Ink, type Shape, textShape } from './shape';

const TILE = 26;
const SMALL_ICON = 12;

/** A marked box has the mark's colour and no other. Its icon still tells its category. */
function inksOf({ purpose, kind }: Box, { hue, outline }: BoxMark): [ink: Ink, fill: Ink] {
  if (hue) return [hue, 'surface'];
  if (purpose && !outline) return [`category-${purpose.category}`, `category-${purpose.category}-tint`];
  return kind === 'root' || kind === 'unit' ? ['accent', 'accent-tint'] : ['text-muted', 'surface-hover'];
}

function titleShape(text: string, x: number, y: number, { isStruck }: BoxMark): Shape {
  const title = textShape(text, { x, y }, TITLE_SIZE, 'text', 600);
  if (isStruck) title.attributes['text-decoration'] = 'line-through';
  return title;
}

function headerShapes(box: Box, mark: BoxMark): Shape[] {
  const [label, y] = [shorten(box.label, TITLE_SIZE, true), box.y + FRAME_HEADER / 2];
  if (box.basis === 'side') return [titleShape(label, box.x + 12, y, mark)];
  const start = box.x + CARD_TEXT_START;
  const after = { x: start + textWidth(label, TITLE_SIZE, true) + 8, y };
  return [
    ...tileShapes(iconOf(box), { x: box.x + 20, y: y + 1 }, TILE - 4, ...inksOf(box, mark)),
    titleShape(label, start, y, mark),
    textShape(shorten(box.detail, DETAIL_SIZE), after, DETAIL_SIZE, 'text-muted'),
  ];
}

function cardShapes(box: Box, mark: BoxMark): Shape[] {
  const { x, y, width, kind, basis, opaque, mix = [] } = box;
  const room = roomForText(box);
  const count = linesOf(box).length;
  // The card was sized before evaluation, which may bring up a sort with a longer name.
  const fitting = mark.contents?.filter((line, at) => at === 0 || textWidth(line, DETAIL_SIZE) <= room.lastLine);
  const lines = linesOf({ ...box, contents: fitting ?? box.contents }).slice(0, count);
  const middleOf = (line: number): number => y + TITLE_MIDDLE + 1 + LINE_HEIGHT * line;
  const isCall = opaque || ((kind === 'module' || basis === 'call') && box.purpose);
  const isMarked = mark.hue ?? mark.outline;
  return [
    ...tileShapes(iconOf(box), { x: x + 20, y: y + 22 }, TILE, ...inksOf(box, mark)),
    ...(count > 1 ? mix : []).map((category, at, { length }) => {
      const middle = { x: x + 20 + (at - (length - 1) / 2) * (SMALL_ICON + 2), y: middleOf(count) + 1 };
      return iconShape(CATEGORIES[category].icon, middle, SMALL_ICON, isMarked ? 'text-muted' : `category-${category}`);
    }),
    titleShape(shorten(box.label, TITLE_SIZE, true, room.title), x + CARD_TEXT_START, y + TITLE_MIDDLE, mark),
    ...lines.map((line, at) => {
      const text = shorten(line, DETAIL_SIZE, false, at === count - 1 ? room.lastLine : room.line);
      const ink = at === 0 && box.contents ? 'text' : 'text-muted';
      return textShape(text, { x: x + CARD_TEXT_START, y: middleOf(at + 1) }, DETAIL_SIZE, ink);
    }),
    ...(isCall
      ? [iconShape(opaque ? Lock : Package, { x: x + width - 13, y: middleOf(count) }, SMALL_ICON, 'text-muted')]
      : []),
  ];
}

export function labelShapes(box: Box, mark: BoxMark): Shape[] {
  if (box.shape !== 'chip') {
    const { purpose = box.purpose, mix = box.mix } = mark;
    return box.shape === 'card' ? cardShapes({ ...box, purpose, mix }, mark) : headerShapes(box, mark);
  }
  const y = box.y + box.height / 2;
  const label = shorten(box.label, DETAIL_SIZE, false, MOST_CHIP_TEXT);
  return [
    iconShape(iconOf(box), { x: box.x + 15, y }, 13, 'text-muted'),
    textShape(label, { x: box.x + CHIP_TEXT_START, y }, DETAIL_SIZE, 'text'),
  ];
}
