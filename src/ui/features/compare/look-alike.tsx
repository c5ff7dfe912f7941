import type { ReactNode } from 'react';
import type { LookAlike } from '../../../worker/protocol/compare';
import { Notice } from '../../kit/status';
import { AddressText, CodeBlock, CopyButton } from '../../kit/text';
import { selectNode } from '../../state/selection';
import styles from './compare.module.css';
import { Sign } from './marks';

const likenessOf = ({ likeness }: LookAlike): string =>
  likeness === 1 ? 'the same arguments' : `${Math.floor(likeness * 100)}% the same arguments`;

export function LookAlikeRow({ lookAlike }: { lookAlike: LookAlike }): ReactNode {
  const { from, to, movedBlock } = lookAlike;
  return (
    <div className={styles.withAction}>
      <button type="button" className={styles.row} onClick={() => selectNode(to)}>
        <Sign change="removed" />
        <AddressText address={from} />
        <Sign change="added" />
        <AddressText address={to} />
        <span className={styles.remarks}>{likenessOf(lookAlike)}</span>
      </button>
      <CopyButton text={movedBlock} label="Copy the moved block" />
    </div>
  );
}

/** Speaks of the block at `address`, which is either of the two. */
export function LookAlikeNotice({ lookAlike, address }: { lookAlike: LookAlike; address: string }): ReactNode {
  const { from, to, movedBlock, folder, note } = lookAlike;
  return (
    <>
      <Notice tone="warning" title="Would be destroyed and recreated">
        {address === to ? 'The removed' : 'The added'} <AddressText address={address === to ? from : to} /> has{' '}
        {likenessOf(lookAlike)}. If they are one object, add this {folder === '.' ? 'to the root' : `in ${folder}`}.{' '}
        {note}
      </Notice>
      <CodeBlock text={movedBlock.trimEnd()} />
    </>
  );
}
