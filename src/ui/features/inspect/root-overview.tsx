import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import details from '../../kit/details.module.css';
import { Keys } from '../../kit/keys';
import { KIND_NAMES } from '../../kit/kind';
import { Section } from '../../kit/section';
import { Note } from '../../kit/text';
import { useProject } from '../../state/project';
import { useQuery } from '../../state/query';
import styles from './inspector.module.css';
import { NodeRow } from './parts';

/** What the inspector shows while nothing is selected. */
export function RootOverview({ children }: { children: ReactNode }): ReactNode {
  const { data } = useQuery('rootOverview', []);
  const name = useProject(({ folder, summary }) => (summary?.root === '.' ? folder?.name : summary?.root));
  const files = useProject(({ summary }) => summary?.files.length ?? 0);
  const unit = useProject(({ summary }) => summary?.unit);
  return (
    <>
      <div className={details.header}>
        <p className={details.caption}>{`${unit ? 'Terragrunt unit' : 'Root'} of ${counted(files, 'file')}`}</p>
        <h2 className={details.title}>{name}</h2>
        {unit?.sourceFolder && (
          <Note>
            Its module is <code>{unit.sourceFolder}</code>.
          </Note>
        )}
        <ul className={styles.counts}>
          {data?.counts.map(({ kind, count }) => (
            <li key={kind}>
              <strong>{count.toLocaleString('en')}</strong> {KIND_NAMES[kind].toLowerCase() + (count === 1 ? '' : 's')}
            </li>
          ))}
        </ul>
        <Note>
          Click a node or an edge, or search with <Keys keys="/" />
        </Note>
      </div>
      {children}
      {data && data.mostRead.length > 0 && (
        <Section title="Most read" actions={<Note inline>direct readers</Note>}>
          <ul className={styles.list}>
            {data.mostRead.map((node) => (
              <NodeRow key={node.address} node={node} aside={node.readers.toLocaleString('en')} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
