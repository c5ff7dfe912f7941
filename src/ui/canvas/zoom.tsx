import { Maximize, Minus, Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Picture } from '../../worker/protocol/picture';
import { IconButton } from '../kit/button';
import { useShortcut } from '../kit/shortcuts';
import { overview, zoomedBy } from './camera';
import styles from './canvas.module.css';
import type { Renderer } from './renderer';

const STEP = 1.3;

export const Zoom = memo(function Zoom({ renderer, picture }: { renderer: Renderer; picture: Picture }): ReactNode {
  const zoomIn = (): void => renderer.glideTo(zoomedBy(STEP, renderer.camera, renderer.room));
  const zoomOut = (): void => renderer.glideTo(zoomedBy(1 / STEP, renderer.camera, renderer.room));
  const fit = (): void => renderer.glideTo(overview(picture, renderer.room));
  useShortcut({ keys: ['+', '='], label: 'Zoom in', group: 'Explore' }, zoomIn);
  useShortcut({ keys: ['-'], label: 'Zoom out', group: 'Explore' }, zoomOut);
  useShortcut({ keys: ['0'], label: 'Fit the picture', group: 'Explore' }, fit);
  return (
    <div className={styles.zoom}>
      <IconButton size="small" icon={Minus} label="Zoom out" keys="-" onClick={zoomOut} />
      <IconButton size="small" icon={Plus} label="Zoom in" keys="+" onClick={zoomIn} />
      <IconButton size="small" icon={Maximize} label="Fit the picture" keys="0" onClick={fit} />
    </div>
  );
});
