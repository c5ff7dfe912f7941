import { MoveRight, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { ModuleReach, ProjectMap } from '../../../worker/protocol/map';
import { Button, LinkButton } from '../../kit/button';
import { DetailsHeader } from '../../kit/details';
import details from '../../kit/details.module.css';
import { Keys } from '../../kit/keys';
import { KindIcon } from '../../kit/kind';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Muted, Note } from '../../kit/text';
import { useAffected, useMap, useMapRequest } from '../../state/map';
import type { Selection } from '../../state/page/model';
import { useProject } from '../../state/project';
import { useQuery, useWorkerQuery } from '../../state/query';
import { select, selectNode, useSelectionPanel } from '../../state/selection';
import { useWork } from '../../state/store';
import { setGrouping, setGroupOpen, useLens, useOpenGroups, useTreeOptions } from '../../state/view';
import { LargestRoot } from './largest-root';
import { LinkDetails } from './link-details';
import styles from './map.module.css';
import { RemovedDetails } from './root-changes';
import { RootDetails } from './root-details';
import { FolderText, RootList, RootRow } from './rows';

const clear = (): void => select(undefined);

function Overview({ map: { roots, links, waves }, children }: { map: ProjectMap; children: ReactNode }): ReactNode {
  const name = useProject(({ folder }) => folder?.name);
  const isByWave = useTreeOptions().grouping === 'wave';
  const units = roots.filter(({ kind }) => kind === 'terragrunt').length;
  const counts = Object.entries({
    root: roots.length - units,
    unit: units,
    read: links.filter(({ kind }) => kind !== 'by-name').length,
    wave: waves.length,
  });
  return (
    <>
      <DetailsHeader caption="Map of roots">
        <h2 className={details.title}>{name}</h2>
        <p className={details.facts}>
          {counts.flatMap(([noun, count]) => (count > 0 || noun === 'read' ? counted(count, noun) : [])).join(' · ')}
        </p>
        <Note>
          Click a root or an arrow, or search with <Keys keys="/" />. Double-click a root to go in.
        </Note>
        {waves.length > 1 && (
          <p>
            <LinkButton onClick={() => setGrouping(isByWave ? 'auto' : 'wave')}>
              {isByWave ? 'Group by folder' : 'Draw the order of applies'}
            </LinkButton>
          </p>
        )}
      </DetailsHeader>
      <LargestRoot roots={roots} />
      {children}
      {waves.map((folders, at) => (
        <Section
          key={at}
          title={`Wave ${at + 1}`}
          count={folders.length}
          actions={at === 0 && <Note inline>applied first</Note>}
        >
          <RootList folders={folders} roots={roots} first={4} />
        </Section>
      ))}
    </>
  );
}

function ModuleDetails({ map, folder }: { map: ProjectMap; folder: string }): ReactNode {
  const request = useMapRequest();
  const reach = useWorkerQuery('moduleReach', request ? [request, folder] : null).data;
  return (
    <>
      <DetailsHeader icon={<KindIcon kind="module" />} caption="Shared module">
        <h2 className={details.title}>
          <FolderText folder={folder} />
        </h2>
        <Note>
          A change to it shows in the plans of the roots that use it, and may then reach those that read them.
        </Note>
      </DetailsHeader>
      {reach && <ReachLists map={map} {...reach} />}
    </>
  );
}

function ReachLists({ map, users, downstream }: ModuleReach & { map: ProjectMap }): ReactNode {
  return (
    <>
      <Section title="Used by" count={users.length}>
        <RootList folders={users} roots={map.roots} first={12} />
      </Section>
      <Section title="Downstream" count={downstream.length}>
        {downstream.length === 0 ? (
          <Note>No other root reads them.</Note>
        ) : (
          <RootList folders={downstream} roots={map.roots} first={12} />
        )}
      </Section>
    </>
  );
}

function ArrowDetails({ map, edge: { pairs } }: { map: ProjectMap; edge: Selection & { kind: 'edge' } }): ReactNode {
  const title = ({ from, to }: (typeof pairs)[number]): ReactNode => (
    <>
      <FolderText folder={from} onClick={() => selectNode(from)} /> <Muted>reads</Muted>{' '}
      <FolderText folder={to} onClick={() => selectNode(to)} />
    </>
  );
  const [only] = pairs.length === 1 ? pairs : [];
  return (
    <>
      <DetailsHeader icon={<MoveRight aria-hidden />} caption="Arrow" onClose={clear}>
        <h2 className={details.title}>{only ? title(only) : `${counted(pairs.length, 'pair')} of roots`}</h2>
      </DetailsHeader>
      <Section title="What is read">
        <LongList items={pairs} first={5} className={styles.reads}>
          {(pair) => (
            <li key={`${pair.from} ${pair.to}`} className={styles.read}>
              {!only && <h4>{title(pair)}</h4>}
              {map.links
                .filter(({ from, to }) => from === pair.from && to === pair.to)
                .map((link, at) => (
                  <LinkDetails key={at} link={link} />
                ))}
            </li>
          )}
        </LongList>
      </Section>
    </>
  );
}

function GroupDetails({ group: { id, label } }: { group: Selection & { kind: 'group' } }): ReactNode {
  const items = useQuery('treeChildren', [useTreeOptions(), id]).data ?? [];
  const isOpen = useOpenGroups().has(id);
  return (
    <>
      <DetailsHeader icon={<KindIcon kind="group" />} caption="Group" onClose={clear}>
        <h2 className={details.title}>{label}</h2>
        <div className={details.actions}>
          <Button size="small" onClick={() => setGroupOpen(id, !isOpen)}>
            {isOpen ? 'Close' : 'Open'} on the map
          </Button>
        </div>
      </DetailsHeader>
      <Section title="Holds" count={items.length}>
        <ul className={styles.list}>
          {items.map(({ id, kind, label, detail, blocks }) =>
            kind === 'root' || kind === 'unit' ? (
              <RootRow key={id} folder={id} kind={kind} aside={detail} />
            ) : (
              <li key={id} className={styles.row}>
                <KindIcon kind="group" />
                <FolderText folder={label} onClick={() => select({ kind: 'group', id, label, blocks })} />
                <span className={styles.aside}>{detail}</span>
              </li>
            ),
          )}
        </ul>
      </Section>
    </>
  );
}

function Details({
  map,
  selection,
  children,
}: {
  map: ProjectMap;
  selection: Selection | undefined;
  children: ReactNode;
}): ReactNode {
  const lens = useLens();
  const affected = useAffected();
  if (!selection)
    return lens.kind === 'module' ? (
      <ModuleDetails map={map} folder={lens.folder} />
    ) : (
      <Overview map={map}>{children}</Overview>
    );
  if (selection.kind === 'edge') return <ArrowDetails map={map} edge={selection} />;
  if (selection.kind === 'group') return <GroupDetails group={selection} />;
  const root = map.roots.find(({ folder }) => folder === selection.address);
  if (root) return <RootDetails key={root.folder} map={map} root={root} />;
  const removed = affected?.removed.find(({ folder }) => folder === selection.address);
  if (removed) return <RemovedDetails map={map} root={removed} />;
  return (
    <DetailsHeader icon={<SearchX aria-hidden />} caption="Not on this map" onClose={clear}>
      <h2 className={details.title}>{selection.address}</h2>
    </DetailsHeader>
  );
}

/** `children` follow the overview's header, while nothing is selected. */
export function MapInspector({ children }: { children: ReactNode }): ReactNode {
  const map = useMap();
  const selection = useWork((work) => work.selection);
  const panel = useSelectionPanel();
  return (
    <div ref={panel} className={styles.panel} tabIndex={-1} data-testid="map-details">
      {map && (
        <Details map={map} selection={selection}>
          {children}
        </Details>
      )}
    </div>
  );
}
