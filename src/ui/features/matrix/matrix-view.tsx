// The view as a matrix, in the canvas's place. It asks for the picture too: that decides which groups are open.
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { matrixLegend } from '../../../worker/drawing/matrix';
import canvas from '../../canvas/canvas.module.css';
import { LegendList } from '../../canvas/legend';
import { Notes, Nothing } from '../../canvas/notes';
import { useLook } from '../../canvas/use-look';
import { markDrawn } from '../../state/project';
import { useQuery } from '../../state/query';
import { measureStage, useView } from '../../state/view';
import { Grid } from './grid';
import styles from './matrix.module.css';

export function MatrixView(): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      measureStage(entry.contentRect);
      setWidth(entry.contentRect.width);
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, []);

  const { look, isDrawing, isSettled } = useLook(undefined);
  const request = useView(({ drawn }) => drawn?.request);
  const { data: matrix, isPending } = useQuery('drawMatrix', request ? [request] : null);
  // The height that the view was asked for: the source comes and goes below, and must not resize the cells.
  const height = request?.stage.height;
  const room = useMemo(() => (width && height ? { width, height } : undefined), [width, height]);
  const isShown = matrix !== undefined;
  useEffect(() => {
    if (isShown) markDrawn();
  }, [isShown]);
  const isBusy = isDrawing || isPending;

  return (
    <div className={styles.whole}>
      <div ref={stage} className={styles.stage} data-testid="matrix" aria-busy={!isSettled || !isShown || isPending}>
        {look && matrix && room && matrix.rows.length > 0 && <Grid {...{ matrix, look, room, isBusy }} />}
        {look && matrix?.rows.length === 0 && <Nothing caption={look.picture.caption} />}
        <Notes notes={look?.picture.notes ?? []} isDrawing={isShown && isBusy} />
      </div>
      <div className={`${canvas.footer} ${styles.footer}`}>
        {look && matrix && (
          <LegendList
            entries={matrixLegend(
              matrix,
              [...look.picture.edgeCounts].flatMap(([kind, count]) => (count > 0 ? kind : [])),
              look.marks.legend,
            )}
            edgeCounts={look.picture.edgeCounts}
          />
        )}
      </div>
    </div>
  );
}
