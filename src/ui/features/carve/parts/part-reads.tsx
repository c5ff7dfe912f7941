import type { ReactNode } from 'react';
import { partAddress } from '../../../../worker/drawing/parts';
import { counted } from '../../../../worker/lib/wording';
import type { PartRead, SplitPreview } from '../../../../worker/protocol/parts';
import { DetailsHeader } from '../../../kit/details';
import { LongList } from '../../../kit/long-list';
import { PartName } from '../../../kit/part-mark';
import { Badge } from '../../../kit/status';
import { AddressText, Note } from '../../../kit/text';
import type { Selection } from '../../../state/page/model';
import { select } from '../../../state/selection';
import { useSplitPreview } from '../../../state/split';
import styles from '../carve.module.css';
import { nameOf } from '../wording';

const VERBS: Record<PartRead['kind'], string> = { bridge: 'reads', order: 'waits for', lookup: 'looks up' };

function Read({ read, preview, first }: { read: PartRead; preview: SplitPreview; first: number }): ReactNode {
  const { from, to, kind, values } = read;
  return (
    <section className={styles.summary} data-compact>
      <h3>
        <PartName part={from}>{nameOf(preview, from)}</PartName> {VERBS[kind]}{' '}
        <PartName part={to}>{nameOf(preview, to)}</PartName>{' '}
        <Badge>{counted(values.total, kind === 'order' ? 'block' : 'value')}</Badge>
      </h3>
      <LongList {...values} first={first} className={styles.small}>
        {(value) => (
          <li key={value}>
            <AddressText address={value} />
          </li>
        )}
      </LongList>
    </section>
  );
}

/** The inspector's page for a box or an arrow among the roots to be. */
export function PartReads({ selection }: { selection: Selection }): ReactNode {
  const { preview } = useSplitPreview();
  if (!preview) return null;
  const isArrow = selection.kind === 'edge';
  const reads = preview.reads.filter((read) => {
    const [from, to] = [partAddress(read.from), partAddress(read.to)];
    if (selection.kind === 'node') return from === selection.address || to === selection.address;
    return isArrow && from === selection.from && to === selection.to;
  });
  return (
    <>
      <DetailsHeader caption="Dependencies between roots" onClose={() => select(undefined)}>
        {reads.length === 0 && <Note>It reads no other root, and none reads it.</Note>}
      </DetailsHeader>
      {reads.map((read) => (
        <Read key={`${read.from} ${read.to}`} read={read} preview={preview} first={isArrow ? 40 : 3} />
      ))}
    </>
  );
}
