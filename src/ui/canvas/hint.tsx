// The tooltip of the box that is pointed at: its whole name, and what its badges mean.
import type { ReactNode } from 'react';
import { counted } from '../../worker/lib/wording';
import type { Box, BoxMark } from '../../worker/protocol/picture';
import { purposeText } from '../kit/kind';
import styles from './canvas.module.css';
import { useViewport } from './use-camera';

const HALF_WIDTH = 170;
const GAP = 14;

/** Also what a screen reader hears of a box. */
export function factsOf(box: Box, mark: BoxMark | undefined): string[] {
  const { opaqueReason, hub, restsOn, impliedEdges, hiddenEdges, kind, detail } = box;
  const purpose = mark?.purpose ?? box.purpose;
  const facts = [
    ['group', 'module', 'root', 'unit'].includes(kind) && detail,
    kind !== 'root' && (mark?.contents ?? box.contents)?.join(', '),
    purpose && purposeText(purpose),
    opaqueReason,
    ...(mark?.facts ?? []),
    hub && `Read by ${counted(hub.readers, 'box', 'boxes')}${hub.sign ? `. Its mark is ${hub.sign}` : ''}`,
    restsOn.length > 0 && `Reads ${restsOn.map(({ label, sign }) => (sign ? `${label} (${sign})` : label)).join(', ')}`,
    impliedEdges > 0 && `${counted(impliedEdges, 'more edge')} that a longer route implies`,
    hiddenEdges > 0 && `${counted(hiddenEdges, 'edge')} not drawn`,
  ];
  return [...new Set(facts)].filter((fact): fact is string => typeof fact === 'string' && fact !== '');
}

export function Hint({ box, mark }: { box: Box; mark: BoxMark | undefined }): ReactNode {
  const { pan, zoom, room } = useViewport();
  const left = Math.max(HALF_WIDTH, Math.min(room.width - HALF_WIDTH, (box.x + box.width / 2) * zoom + pan.x));
  const top = box.y * zoom + pan.y;
  const under = top + (box.shape === 'frame' ? GAP * 2 : box.height) * zoom;
  const place = top > room.height / 4 ? { bottom: room.height - top + GAP } : { top: under + GAP };
  const action = box.shape === 'frame' ? 'close' : 'open';
  const tips = [
    box.expandable && box.basis !== 'side' && `Double-click to ${action}`,
    (box.kind === 'root' || box.kind === 'unit') && 'Double-click to go in',
    box.blocks.length > 0 && 'Shift-click to carve',
  ].filter(Boolean);
  return (
    <div className={styles.hint} style={{ left, ...place }} aria-hidden>
      <strong>{box.address ?? box.label}</strong>
      {factsOf(box, mark).map((fact) => (
        <span key={fact}>{fact}</span>
      ))}
      {tips.length > 0 && <small>{tips.join(' · ')}</small>}
    </div>
  );
}
