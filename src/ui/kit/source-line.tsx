import type { ReactNode } from 'react';
import type { MarkedLine } from '../../worker/protocol/inspect';
import styles from './source-line.module.css';
import type { Tone } from './theme';

/** One line of source, with the part that matters underlined. */
export function SourceLine({ line, tone = 'accent' }: { line: MarkedLine; tone?: Tone }): ReactNode {
  if (!(line.before + line.marked + line.after).trim()) return null;
  return (
    <pre className={styles.line} data-tone={tone}>
      {line.before}
      <mark>{line.marked || ' '}</mark>
      {line.after}
    </pre>
  );
}
