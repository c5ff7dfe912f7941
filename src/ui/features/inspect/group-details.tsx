import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { TreeItem } from '../../../worker/protocol/view';
import { Button } from '../../kit/button';
import details from '../../kit/details.module.css';
import { KindIcon, purposeText } from '../../kit/kind';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import type { Selection } from '../../state/page/model';
import { useQuery } from '../../state/query';
import { select } from '../../state/selection';
import { setGroupOpen, useOpenGroups, useTreeOptions } from '../../state/view';
import styles from './inspector.module.css';
import { KeepControl } from './keep-control';
import { Header, NodeRow } from './parts';

const FIRST_ROWS = 20;

function ItemRow({ item: { id, kind, basis, label, detail, blocks, purpose } }: { item: TreeItem }): ReactNode {
  if (kind !== 'group') return <NodeRow node={{ address: id, kind, purpose }} />;
  return (
    <li className={styles.row}>
      <KindIcon kind={kind} basis={basis} label={label} purpose={purpose} />
      <button type="button" className={styles.name} onClick={() => select({ kind, id, label, blocks })}>
        {label}
      </button>
      <span className={styles.aside}>{detail}</span>
    </li>
  );
}

export function GroupDetails({
  group: { id, label, blocks },
}: {
  group: Extract<Selection, { kind: 'group' }>;
}): ReactNode {
  const { data: items } = useQuery('treeChildren', [useTreeOptions(), id]);
  const own = useQuery('treePath', [useTreeOptions(), id]).data?.at(-1);
  const isOpen = useOpenGroups().has(id);
  const resources = items?.reduce((sum, item) => sum + item.resources, 0) ?? 0;
  const [first] = blocks;
  return (
    <>
      <Header
        icon={<KindIcon kind="group" basis={own?.basis} label={label} purpose={own?.purpose} />}
        caption={[
          resources > 0 ? `Group of ${counted(resources, 'resource')}` : 'Group',
          own?.purpose && purposeText(own.purpose),
        ]
          .filter(Boolean)
          .join(' · ')}
      >
        <h2 className={details.title}>{label}</h2>
        {own?.contents && (
          <p
            className={details.facts}
          >{`${own.basis === 'roots' ? 'Reads' : 'In the source'}: ${own.contents.join(', ')}`}</p>
        )}
        <div className={details.actions}>
          {first && (
            <KeepControl blocks={blocks}>
              {`Keep ${blocks.length === 1 ? first : counted(blocks.length, 'block')} in carve`}
            </KeepControl>
          )}
          <span className={details.buttons}>
            <Button size="small" onClick={() => setGroupOpen(id, !isOpen)}>
              {isOpen ? 'Close group' : 'Open group'}
            </Button>
          </span>
        </div>
      </Header>
      {items && items.length > 0 && (
        <Section title="Holds" count={items.length}>
          <LongList key={id} items={items} first={FIRST_ROWS} className={styles.list}>
            {(item) => <ItemRow key={item.id} item={item} />}
          </LongList>
        </Section>
      )}
    </>
  );
}
