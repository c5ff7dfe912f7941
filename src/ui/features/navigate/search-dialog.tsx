import { Command } from 'cmdk';
import { FileCode, Shapes } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { SearchHit } from '../../../worker/protocol/inspect';
import command from '../../kit/command.module.css';
import { Dialog } from '../../kit/dialog';
import { Keys } from '../../kit/keys';
import { KindIcon, kindText } from '../../kit/kind';
import { AddressText } from '../../kit/text';
import { toggleCarve } from '../../state/carve';
import { enterRoot, showModule, useIsMapShown } from '../../state/map';
import { useQuery } from '../../state/query';
import { selectNode, showSource } from '../../state/selection';
import styles from './search.module.css';

function idOf(hit: SearchHit): string {
  if (hit.type === 'node') return hit.address;
  return [hit.type, 'folder' in hit && hit.folder, 'name' in hit && hit.name, 'path' in hit && hit.path]
    .filter(Boolean)
    .join(':');
}

/** For all but a node: its icon, its name, and what it is. */
function partsOf(hit: Exclude<SearchHit, { type: 'node' }>): [ReactNode, string, string] {
  switch (hit.type) {
    case 'type':
      return [
        <Shapes key="icon" aria-hidden color="var(--text-muted)" />,
        hit.name,
        `Type · list its ${counted(hit.count, 'block')}`,
      ];
    case 'file':
      return [<FileCode key="icon" aria-hidden color="var(--text-muted)" />, hit.path, 'File · show its source'];
    case 'root':
      return [
        <KindIcon key="icon" kind={hit.kind} />,
        hit.folder,
        `${kindText(hit)} · ${counted(hit.resources, 'resource')}`,
      ];
    case 'output':
      return [
        <KindIcon key="icon" kind="output" />,
        hit.name,
        `Output of ${hit.folder} · read by ${counted(hit.readers, 'root')}`,
      ];
    case 'module':
      return [<KindIcon key="icon" kind="module" />, hit.folder, `Module · used by ${counted(hit.users, 'root')}`];
  }
}

/** On the map, `isShifted` goes into a root. In a root it carves. */
function take(hit: Exclude<SearchHit, { type: 'type' }>, isShifted: boolean): void {
  if (hit.type === 'file') showSource({ file: hit.path, line: 1, column: 1, start: 0, end: 0 });
  else if (hit.type === 'module') showModule(hit.folder);
  else if (hit.type === 'output') enterRoot(hit.folder, `output.${hit.name}`);
  else selectNode(hit.type === 'root' ? hit.folder : hit.address);
  if (hit.type === 'node' && isShifted) toggleCarve([hit.address]);
  if (hit.type === 'root' && isShifted) enterRoot(hit.folder);
}

function HitView({ hit }: { hit: SearchHit }): ReactNode {
  if (hit.type === 'node') {
    const { file, line } = hit.place;
    return (
      <>
        <KindIcon kind={hit.kind} purpose={hit.purpose} />
        <span className={command.text}>
          <AddressText address={hit.address} />
          <small>{`${kindText(hit)} · ${file}:${line}`}</small>
        </span>
      </>
    );
  }
  const [icon, name, remark] = partsOf(hit);
  return (
    <>
      {icon}
      <span className={command.text}>
        {name}
        <small>{remark}</small>
      </span>
    </>
  );
}

const WORDS = {
  root: {
    prompt: 'Search addresses, types and files',
    nothing: 'Nothing in this root matches.',
    one: 'address',
    many: 'addresses',
    shifted: 'carves or takes out',
  },
  map: {
    prompt: 'Search roots, outputs and modules',
    nothing: 'Nothing on this map matches.',
    one: 'root',
    many: 'roots',
    shifted: 'goes into the root',
  },
};

export function SearchDialog({ onClose }: { onClose(): void }): ReactNode {
  const [query, setQuery] = useState('');
  const [pointed, setPointed] = useState('');
  const [entered, setEntered] = useState<{ isShifted: boolean }>();
  const { data, isPending } = useQuery('searchRoot', [query]);
  const words = WORDS[useIsMapShown() ? 'map' : 'root'];
  const hits = data?.hits ?? [];
  const current = hits.find((hit) => idOf(hit) === pointed) ?? hits[0];

  const choose = (hit: SearchHit | undefined, isShifted = false): void => {
    if (hit?.type === 'type') setQuery(`${idOf(hit)} `);
    else if (hit) {
      take(hit, isShifted);
      onClose();
    }
  };

  // Enter takes the best hit for all that was typed, so it waits for that answer.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (isPending) setEntered({ isShifted: event.shiftKey });
    else choose(current, event.shiftKey);
  };
  const onAnswer = useEffectEvent(() => {
    setPointed('');
    setEntered(undefined);
    if (entered) choose(hits[0], entered.isShifted);
  });
  useEffect(() => {
    if (!isPending) onAnswer();
  }, [isPending]);

  const shown = hits.filter(({ type }) => type === 'node' || type === 'root').length;
  return (
    <Dialog title="Search" layout="bare" width={620} onClose={onClose}>
      <Command
        label={words.prompt}
        shouldFilter={false}
        vimBindings={false}
        loop
        value={current ? idOf(current) : ''}
        onValueChange={setPointed}
        onKeyDown={onKeyDown}
      >
        <Command.Input className={command.input} placeholder={words.prompt} value={query} onValueChange={setQuery} />
        <Command.List className={`${command.list} ${styles.hits}`} hidden={hits.length === 0}>
          {hits.map((hit) => (
            <Command.Item key={idOf(hit)} className={command.item} value={idOf(hit)} onSelect={() => choose(hit)}>
              <HitView hit={hit} />
            </Command.Item>
          ))}
        </Command.List>
        {hits.length === 0 && (
          <p className={`${command.empty} ${styles.hits}`}>{data ? words.nothing : 'Searching…'}</p>
        )}
      </Command>
      <div className={styles.footer}>
        <span role="status">
          {data &&
            data.nodes > 0 &&
            `${shown < data.nodes ? `The best ${shown} of ` : ''}${counted(data.nodes, words.one, words.many)}`}
        </span>
        <Keys keys="enter" /> selects <Keys keys="shift+enter" /> {words.shifted}
      </div>
    </Dialog>
  );
}
