// One link with its place in the source, and a chain of them.
import type { ReactNode } from 'react';
import type { ListedHop } from '../../../worker/protocol/inspect';
import { SourceLine } from '../../kit/source-line';
import { AddressText, breakable, Note, PlaceLink } from '../../kit/text';
import { useIsMapShown } from '../../state/map';
import { selectNode, showSource } from '../../state/selection';
import styles from './inspector.module.css';

/** What a module's contents wait for is no node that the user knows: its call stands for it. */
const asWritten = (address: string): string => address.replace(/ \(expand\)$/, '');

export function NodeLink({ address }: { address: string }): ReactNode {
  const shown = asWritten(address);
  return <AddressText address={shown} onClick={() => selectNode(shown)} />;
}

export function Hop({ hop, children }: { hop: ListedHop; children?: ReactNode }): ReactNode {
  const { via, place, line, reader, remark } = hop;
  const isMapShown = useIsMapShown();
  const isImplied = place && !line && !isMapShown;
  return (
    <div className={styles.hop}>
      <Note>
        {breakable(`↓ ${via}${isImplied ? ' (implied)' : ''}${place ? ' · ' : ''}`)}
        {place && <PlaceLink place={place} onOpen={() => showSource(place, isMapShown ? undefined : reader)} />}
      </Note>
      {line && <SourceLine line={line} />}
      {remark && <Note>{breakable(remark)}</Note>}
      {children}
    </div>
  );
}

export const keyOfHop = ({ from, to, place }: ListedHop): string => `${from} ${to} ${place?.file} ${place?.start}`;

export function Hops({ hops }: { hops: readonly ListedHop[] }): ReactNode {
  return (
    <ol className={styles.hops} aria-label="Hops">
      {hops.map((hop, index) => (
        <li key={keyOfHop(hop)}>
          {index === 0 && <NodeLink address={hop.reader} />}
          {index > 0 && hop.reader !== asWritten(hops[index - 1]?.to ?? '') && (
            <Note>
              is set by <NodeLink address={hop.reader} />
            </Note>
          )}
          <Hop hop={hop} />
          <NodeLink address={hop.to} />
        </li>
      ))}
    </ol>
  );
}
