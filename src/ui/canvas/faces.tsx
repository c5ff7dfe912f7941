// Labels, icons and badges, as real text over the boxes that Cytoscape draws. It takes no pointer events.
import { memo, type ReactNode } from 'react';
import { bodyOf, faceOf } from '../../worker/drawing/faces';
import { stripLabel } from '../../worker/drawing/hubs';
import { UNMARKED } from '../../worker/drawing/marks';
import { signOf } from '../../worker/drawing/strokes';
import type { Box, BoxMark } from '../../worker/protocol/picture';
import styles from './canvas.module.css';
import type { Look } from './elements';
import { dataAttributes, Shapes } from './shapes';

const RING_GAP = 4;

/** It is drawn again only when its own mark changes. */
const Face = memo(
  function Face({ box, mark }: { box: Box; mark: BoxMark }): ReactNode {
    const { x, y, width, height } = box;
    return (
      <g opacity={bodyOf(box, mark).opacity}>
        <rect
          {...{ x, y, width, height }}
          fill="none"
          data-box={box.id}
          data-shape={box.shape}
          {...dataAttributes(mark.tags)}
        />
        <Shapes shapes={faceOf(box, mark)} />
      </g>
    );
  },
  (before, after) => before.box === after.box && JSON.stringify(before.mark) === JSON.stringify(after.mark),
);

function Ring({ box, className }: { box: Box | undefined; className: string | undefined }): ReactNode {
  if (!box) return null;
  const { radius } = bodyOf(box, UNMARKED);
  const more = 2 * RING_GAP + (box.expandable && box.shape === 'card' ? 2 : 0);
  return (
    <rect
      className={className}
      x={box.x - RING_GAP}
      y={box.y - RING_GAP}
      width={box.width + more}
      height={box.height + more}
      rx={radius + RING_GAP}
    />
  );
}

export const Faces = memo(function Faces({ look }: { look: Look }): ReactNode {
  const { picture, marks, selected, pointed } = look;
  const boxAt = (id: string | undefined): Box | undefined => picture.boxes.find((box) => box.id === id);
  const signs = picture.arrows.flatMap((arrow) => signOf(arrow, marks.arrows.get(arrow.id) ?? UNMARKED));
  return (
    <>
      <Shapes shapes={[...picture.strips.flatMap(stripLabel), ...signs]} />
      <Ring box={pointed === selected ? undefined : boxAt(pointed)} className={styles.pointed} />
      <Ring box={boxAt(selected)} className={styles.selected} />
      {picture.boxes.map((box) => (
        <Face key={box.id} box={box} mark={marks.boxes.get(box.id) ?? UNMARKED} />
      ))}
    </>
  );
});
