// What the inspector's pages for a node, an edge and a group have in common.
import { type ComponentProps, type ReactNode, useState } from 'react';
import type { NodeName } from '../../../worker/protocol/inspect';
import { DetailsHeader } from '../../kit/details';
import { KindIcon } from '../../kit/kind';
import { raisedLimit } from '../../kit/long-list';
import { AddressText } from '../../kit/text';
import { select, selectNode } from '../../state/selection';
import styles from './inspector.module.css';

export function Header(props: ComponentProps<typeof DetailsHeader>): ReactNode {
  return <DetailsHeader {...props} onClose={() => select(undefined)} />;
}

/** A node in a list. `children` stand under its address, and `aside` at the end of the line. */
export function NodeRow({
  node,
  aside,
  children,
}: {
  node: NodeName;
  aside?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <li className={styles.row}>
      <KindIcon kind={node.kind} purpose={node.purpose} />
      <AddressText address={node.address} onClick={() => selectNode(node.address)} />
      <span className={styles.aside}>{aside}</span>
      {children && <p className={styles.detail}>{children}</p>}
    </li>
  );
}

/** How much of a list is shown. It starts again from `first` when `subject` changes. */
export function useLimit(subject: string, first: number): { limit: number; raise(): void } {
  const [raised, setRaised] = useState({ subject, limit: first });
  const limit = raised.subject === subject ? raised.limit : first;
  return { limit, raise: () => setRaised({ subject, limit: raisedLimit(limit) }) };
}
