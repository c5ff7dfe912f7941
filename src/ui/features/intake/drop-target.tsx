import { FolderDown } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { showError } from '../../kit/toast';
import styles from './intake.module.css';
import { takeDrop } from './take-drop';

/** Makes the whole page take drops, and shows that it does. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    // The pointer enters a child before it leaves the parent, so entries are counted.
    let depth = 0;
    const listening = new AbortController();
    const listen = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      react: (transfer: DataTransfer) => void,
    ): void => {
      const onEvent = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        react(event.dataTransfer);
        setOver(depth > 0);
      };
      addEventListener(type, onEvent, { signal: listening.signal });
    };
    listen('dragenter', () => depth++);
    listen('dragleave', () => depth--);
    listen('dragover', (transfer) => {
      transfer.dropEffect = 'copy';
    });
    listen('drop', (transfer) => {
      depth = 0;
      takeDrop(transfer).catch(showError);
    });
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div className={styles.dropTarget}>
      <FolderDown aria-hidden />
      <strong>Drop to open</strong>
      <p>A Terraform folder, or for the open root a plan, a state file, a provider schema or a Kerf export</p>
    </div>
  );
}
