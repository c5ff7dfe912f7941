import type { ReactNode } from 'react';
import styles from './text.module.css';

const IS_MAC = /Mac|iP/.test(navigator.platform);
const NAMES: Record<string, string> = { mod: IS_MAC ? '⌘' : 'Ctrl', escape: 'Esc' };

/** A key combination, written as for `useShortcut`. */
export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className={styles.keys}>
      {keys.split(/\+(?=.)/).map((key) => (
        <kbd key={key}>{NAMES[key] ?? key.charAt(0).toUpperCase() + key.slice(1)}</kbd>
      ))}
    </span>
  );
}
