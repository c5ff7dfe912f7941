// What a comparison says of one root of the map.
import type { ReactNode } from 'react';
import { ROOT_CHANGES } from '../../../worker/drawing/signs';
import type { RemovedRoot, RootChange } from '../../../worker/protocol/affected';
import type { ProjectMap } from '../../../worker/protocol/map';
import { LinkButton } from '../../kit/button';
import { DetailsHeader } from '../../kit/details';
import details from '../../kit/details.module.css';
import { KindIcon } from '../../kit/kind';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Badge, ChangeSign, Notice } from '../../kit/status';
import { breakable, Note } from '../../kit/text';
import { enterRoot, useAffected } from '../../state/map';
import { select, showTab } from '../../state/selection';
import styles from './map.module.css';
import { FolderText, RootList } from './rows';

export function RootSign({ change }: { change: RootChange }): ReactNode {
  return <ChangeSign {...ROOT_CHANGES[change]} label={change} />;
}

function showChangesOf(folder: string): void {
  enterRoot(folder);
  showTab('changes');
}

export function RootReasons({ folder }: { folder: string }): ReactNode {
  const affected = useAffected();
  if (!affected) return null;
  const root = affected.roots.find((each) => each.folder === folder);
  const mark = root && (
    <span className={styles.mark}>
      <RootSign change={root.change} />
      {root.change}
    </span>
  );
  return (
    <Section title={root ? 'Why it needs a plan' : 'Against the baseline'} actions={mark}>
      {!root && <Note>No change reaches it.</Note>}
      <LongList items={root?.reasons ?? []} first={4} className={styles.list}>
        {({ path, text, certain }) => (
          <li key={path} className={styles.folder}>
            {!certain && <Badge tone="warning">In doubt</Badge>} {breakable(text)}
          </li>
        )}
      </LongList>
      {root && root.change !== 'affected' && (
        <p className={styles.propose}>
          <LinkButton onClick={() => showChangesOf(folder)}>Show its changes</LinkButton>
        </p>
      )}
    </Section>
  );
}

export function RemovedDetails({
  map,
  root: { folder, kind, readers },
}: {
  map: ProjectMap;
  root: RemovedRoot;
}): ReactNode {
  return (
    <>
      <DetailsHeader
        icon={<KindIcon kind={kind === 'terragrunt' ? 'unit' : 'root'} />}
        caption="Removed root"
        onClose={() => select(undefined)}
      >
        <h2 className={details.title}>
          <FolderText folder={folder} />
        </h2>
        <Notice tone="warning" title="It cannot be planned">
          Only the baseline has it. Its resources stay until they are destroyed or moved.
        </Notice>
      </DetailsHeader>
      <Section title="Was read by" count={readers.length}>
        {readers.length === 0 ? <Note>No root read it.</Note> : <RootList folders={readers} roots={map.roots} />}
      </Section>
    </>
  );
}
