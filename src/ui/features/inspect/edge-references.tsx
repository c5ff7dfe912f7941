// The references that an edge, or a cell of the matrix, counts.
import type { ReactNode } from 'react';
import type { Capped } from '../../../worker/protocol/capped';
import type { EdgeReference } from '../../../worker/protocol/inspect';
import type { Pair } from '../../../worker/protocol/view';
import { ShowMore } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Note } from '../../kit/text';
import { useQuery } from '../../state/query';
import { useView } from '../../state/view';
import { Hop, keyOfHop, NodeLink } from './hops';
import styles from './inspector.module.css';
import { useLimit } from './parts';

const FIRST_REFERENCES = 6;

interface References {
  list: Capped<EdgeReference> | undefined;
  onMore(): void;
}

export function useReferences({ from, to }: Pair): References {
  const request = useView(({ drawn }) => drawn?.request);
  const { limit, raise } = useLimit(`${from} ${to}`, FIRST_REFERENCES);
  return { list: useQuery('edgeReferences', request ? [request, from, to, limit] : null).data, onMore: raise };
}

export function EdgeReferences({ list, onMore }: References): ReactNode {
  if (!list?.total) return null;
  return (
    <Section title="References" count={list.total}>
      <ul className={styles.hops} aria-label="References">
        {list.items.map((reference, index) => (
          <li key={keyOfHop(reference)}>
            {reference.reader !== list.items[index - 1]?.reader && <NodeLink address={reference.reader} />}
            <Hop hop={reference}>
              {(reference.target !== reference.to || !reference.line) && (
                <Note>
                  Leads to <NodeLink address={reference.target} />
                </Note>
              )}
            </Hop>
          </li>
        ))}
      </ul>
      <ShowMore left={list.total - list.items.length} onClick={onMore} />
    </Section>
  );
}
