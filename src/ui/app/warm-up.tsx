// The first rendering takes several times as long as any other, while its code is compiled.
// So it is done while the page is still empty, and never painted.
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { drawUnseen } from '../canvas/warm-up';
import styles from './app.module.css';
import { Panels } from './panels';

/** A folder that comes sooner than this would only be held up. */
const PAUSE_MS = 300;

export function WarmUp(): ReactNode {
  const [isRendering, setRendering] = useState(false);
  useEffect(() => {
    const timers = [setTimeout(() => setRendering(true), PAUSE_MS), setTimeout(drawUnseen, 2 * PAUSE_MS)];
    return () => timers.forEach(clearTimeout);
  }, []);
  useLayoutEffect(() => {
    if (isRendering) setRendering(false);
  }, [isRendering]);
  return (
    isRendering && (
      <div className={styles.main} style={{ position: 'absolute', inset: 0 }}>
        <Panels />
      </div>
    )
  );
}
