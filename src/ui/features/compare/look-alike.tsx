import type { ReactNode } from 'react';
import type { LookAlike } from '../../../worker/protocol/compare';
import { AddressText, CodeBlock } from '../../kit/text';
import { selectNode } from '../../state/selection';
import styles from './compare.module.css';

export function LookAlikeView({ lookAlike }: { lookAlike: LookAlike }): ReactNode {
  const { from, to, likeness, movedBlock, folder, note } = lookAlike;
  return (
    <div className={styles.stack}>
      <p className={styles.sentence}>
        <AddressText address={from} onClick={() => selectNode(from)} /> is gone, and{' '}
        <AddressText address={to} onClick={() => selectNode(to)} />{' '}
        {likeness === 1 ? 'has the same arguments' : `shares ${Math.floor(likeness * 100)}% of its arguments`}.
      </p>
      <p className={styles.note}>
        If they are one object, add this {folder === '.' ? 'to the root' : `in ${folder}`}. {note}
      </p>
      <CodeBlock text={movedBlock.trimEnd()} />
    </div>
  );
}
