// The map's comparison: the roots to plan, wave by wave.
import { CircleCheck, ClipboardCopy } from 'lucide-react';
import type { ReactNode } from 'react';
import { ROOT_CHANGES } from '../../../worker/drawing/signs';
import { counted, someOf } from '../../../worker/lib/wording';
import type { Affected, RootChange } from '../../../worker/protocol/affected';
import type { MapRequest } from '../../../worker/protocol/map';
import { worker } from '../../client/client';
import { Button } from '../../kit/button';
import { copyMarkdown } from '../../kit/copy-markdown';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Empty, Notice, Spinner } from '../../kit/status';
import { breakable, Muted, Note } from '../../kit/text';
import { useAction } from '../../kit/use-action';
import { nameOfBaseline } from '../../state/comparison';
import { useAffected, useMapRequest } from '../../state/map';
import { downloadName } from '../../state/project';
import { selectNode } from '../../state/selection';
import { usePage } from '../../state/store';
import styles from './map.module.css';
import { RootSign } from './root-changes';
import { FolderText } from './rows';

const NAMED_ROOTS = 2;

interface Listed {
  folder: string;
  change: RootChange;
}

function Rows({ roots }: { roots: readonly Listed[] }): ReactNode {
  return (
    <LongList items={roots} first={12} className={styles.list}>
      {({ folder, change }) => (
        <li key={folder} className={styles.row}>
          <RootSign change={change} />
          <FolderText folder={folder} onClick={() => selectNode(folder)} />
        </li>
      )}
    </LongList>
  );
}

function Summary({ all, affected, request }: { all: Listed[]; affected: Affected; request: MapRequest }): ReactNode {
  const name = usePage(
    ({ baseline }) => baseline && (baseline.isSwapped ? 'your own folder' : nameOfBaseline(baseline)),
  );
  const copy = useAction(async () =>
    copyMarkdown(await worker.call('mapChangesAsMarkdown', request), downloadName('changes.md')),
  );
  const { reachOutside } = affected;
  return (
    <div className={styles.summary}>
      <p className={styles.folder}>
        <Muted>Against</Muted> <strong>{name}</strong>
      </p>
      <ul className={styles.counts} data-testid="change-counts">
        {(Object.keys(ROOT_CHANGES) as RootChange[]).map((change) => (
          <li key={change} className={styles.mark}>
            <span aria-hidden>
              <RootSign change={change} />
            </span>
            <strong>{all.filter((root) => root.change === change).length.toLocaleString('en')}</strong> {change}
          </li>
        ))}
      </ul>
      <p>
        <Button size="small" icon={ClipboardCopy} busy={copy.busy} onClick={copy.run}>
          Copy Markdown
        </Button>
      </p>
      {request.environment && <Note>This list is of all environments.</Note>}
      {reachOutside.length > 0 && (
        <Notice
          tone="warning"
          title={`${counted(reachOutside.length, 'root uses', 'roots use')} files outside this folder`}
        >
          Kerf sees no change there for {breakable(someOf(reachOutside.slice(0, NAMED_ROOTS), reachOutside.length))}.
          Open a folder that holds those files too.
        </Notice>
      )}
    </div>
  );
}

export function MapChanges(): ReactNode {
  const [affected, request] = [useAffected(), useMapRequest()];
  if (!affected || !request) {
    return (
      <p className={`${styles.summary} ${styles.mark}`} role="status">
        <Spinner /> Comparing…
      </p>
    );
  }
  const removed = affected.removed.map(({ folder }): Listed => ({ folder, change: 'removed' }));
  const byFolder = new Map(affected.roots.map((root) => [root.folder, root]));
  return (
    <>
      <Summary all={[...affected.roots, ...removed]} affected={affected} request={request} />
      {byFolder.size + removed.length === 0 && <Empty icon={CircleCheck} title="No root needs a plan" />}
      {removed.length > 0 && (
        <Section title="Removed" count={removed.length}>
          <Rows roots={removed} />
        </Section>
      )}
      {affected.waves.map((folders, at) => (
        <Section key={at} title={at === 0 ? 'To plan first' : 'Then'} count={folders.length}>
          <Rows roots={folders.flatMap((folder) => byFolder.get(folder) ?? [])} />
        </Section>
      ))}
    </>
  );
}
