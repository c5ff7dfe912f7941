// What is written over the graph or the matrix.
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty, Spinner } from '../kit/status';
import { useIsMapShown } from '../state/map';
import { useProject } from '../state/project';
import styles from './canvas.module.css';

export function Nothing({ caption }: { caption: string }): ReactNode {
  const hasBlocks = useProject(({ summary }) => summary?.blocks !== 0);
  const nothing = useIsMapShown()
    ? 'This folder has no roots.'
    : 'This root has no resources, module calls or outputs.';
  const reason = hasBlocks ? 'The filters hide everything.' : nothing;
  return (
    <div className={styles.nothing}>
      <Empty icon={SearchX} title="Nothing to draw">
        {caption || reason}
      </Empty>
    </div>
  );
}

export function Notes({ notes, isDrawing }: { notes: readonly string[]; isDrawing: boolean }): ReactNode {
  return (
    <div className={styles.notes} role="status">
      {isDrawing && (
        <p className={styles.working}>
          <Spinner /> Drawing
        </p>
      )}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
