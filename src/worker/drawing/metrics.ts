// Sizes, in pixels at a zoom of 1. The worker has no font to measure with, so text widths are close upper estimates.
import { counted } from '../lib/wording';
import type { Box, Size } from '../protocol/picture';

export const TITLE_SIZE = 13;
export const DETAIL_SIZE = 12;
/** The smallest text is 11 pixels high at this zoom. */
export const READABLE_ZOOM = 11 / DETAIL_SIZE + 0.001;
/** Around a picture, for its badges and its outermost edges. */
export const PICTURE_MARGIN = 20;
export const FRAME_HEADER = 32;
export const TOGGLE_WIDTH = 24;
export const CARD_TEXT_START = 40;
export const CHIP_TEXT_START = 27;
/** From a card's top to the middle of its title, and from each line to the next. */
export const TITLE_MIDDLE = 14;
export const LINE_HEIGHT = 15;
export const MOST_CHIP_TEXT = 260;
const TEXT_END = 9;
/** What a card needs beside its lines. */
const CARD_PADDING = 29;
const MOST_LINES = 2;
/** In resources. */
const LARGE = 30;
/** Evaluation may add a digit and a plural. */
const ROOM_FOR_COUNT = 12;
/** A first picture is mostly closed groups, and one long name must not take a row of it. */
const MOST_GROUP_TITLE = 190;
const CHIP_HEIGHT = 26;
const MOST_TEXT_WIDTH = 340;

/** In ems, for Inter. */
function advanceOf(character: string): number {
  if (character > '\u2e7f') return 1.15;
  if ("ijlI.,:;'|!· ".includes(character)) return 0.28;
  if ('ftr1()[]/'.includes(character)) return 0.39;
  if ('_-*'.includes(character)) return 0.47;
  if ('mwMW@%…'.includes(character)) return 0.9;
  if ('acekszvxy?–'.includes(character)) return 0.56;
  return character >= 'a' && character <= 'z' ? 0.61 : character <= '9' ? 0.63 : 0.74;
}

export function textWidth(text: string, size: number, isBold = false): number {
  let ems = 0;
  for (const character of text) ems += advanceOf(character);
  return Math.ceil(ems * size * (isBold ? 1.03 : 1));
}

/** Names tend to differ at their ends, so a long one loses its middle. */
export function shorten(text: string, size: number, isBold = false, room = MOST_TEXT_WIDTH): string {
  const characters = [...text];
  let shown = text;
  for (let kept = Math.min(characters.length - 1, 64); kept > 2 && textWidth(shown, size, isBold) > room; kept--) {
    shown = `${characters.slice(0, kept >> 1).join('')}…${characters.slice((kept >> 1) - kept).join('')}`;
  }
  return shown;
}

type Labelled = Pick<
  Box,
  'shape' | 'kind' | 'label' | 'detail' | 'contents' | 'names' | 'resources' | 'expandable' | 'basis'
>;

/** Under a card's title. A large one ends with its size, so that the two sorts that it names do not pass for all. */
export function linesOf({ kind, contents, detail, names, resources }: Labelled): string[] {
  if (!contents) return [detail];
  const named = names ? [...contents.slice(0, 1), names] : contents.slice(0, MOST_LINES);
  return resources >= LARGE && kind !== 'root' ? [...named, `${counted(resources, 'block')} in all`] : named;
}

/** The title ends at the toggle, and a call's last line at its sign. */
function besideText({ expandable, kind, basis }: Labelled): Record<'title' | 'line' | 'lastLine', number> {
  const [short, long] = [CARD_TEXT_START + TEXT_END, CARD_TEXT_START + TOGGLE_WIDTH];
  return {
    title: expandable ? long : short,
    line: short,
    lastLine: kind === 'module' || basis === 'call' ? long : short,
  };
}

export function roomForText(box: Box): ReturnType<typeof besideText> {
  const { title, line, lastLine } = besideText(box);
  const left = (taken: number): number => Math.min(MOST_TEXT_WIDTH, box.width - taken);
  return { title: left(title), line: left(line), lastLine: left(lastLine) };
}

const widthOf = (text: string, size: number, isBold = false, room = MOST_TEXT_WIDTH): number =>
  textWidth(shorten(text, size, isBold, room), size, isBold);

export function sizeOfBox(box: Labelled): Size {
  const { shape, label, detail, contents, basis } = box;
  if (shape === 'chip')
    return { width: CHIP_TEXT_START + widthOf(label, DETAIL_SIZE, false, MOST_CHIP_TEXT) + 11, height: CHIP_HEIGHT };
  const title = widthOf(label, TITLE_SIZE, true, contents && shape === 'card' ? MOST_GROUP_TITLE : MOST_TEXT_WIDTH);
  if (basis === 'side') return { width: title + 20 + TOGGLE_WIDTH, height: FRAME_HEADER };
  if (shape === 'frame')
    return { width: CARD_TEXT_START + title + widthOf(detail, DETAIL_SIZE) + 12 + TOGGLE_WIDTH, height: FRAME_HEADER };
  const [beside, lines] = [besideText(box), linesOf(box)];
  const widths = lines.map((line, at) => {
    const count = contents && at < MOST_LINES && /^\d/.test(line) ? ROOM_FOR_COUNT : 0;
    return widthOf(line, DETAIL_SIZE) + count + (at === lines.length - 1 ? beside.lastLine : beside.line);
  });
  return {
    width: Math.max(beside.title + Math.max(title, 48), ...widths),
    height: CARD_PADDING + LINE_HEIGHT * lines.length,
  };
}
