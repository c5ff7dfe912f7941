import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { someOf } from '../../../worker/lib/wording';
import type { Crossing, CrossingValue } from '../../../worker/protocol/carve';
import type { PartPreview } from '../../../worker/protocol/parts';
import { LinkButton } from '../../kit/button';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Badge } from '../../kit/status';
import { AddressText, breakable, Note, PlaceLink } from '../../kit/text';
import { inspectNode, select, showSource } from '../../state/selection';
import styles from './carve.module.css';

const LISTS = [
  {
    side: 'inbound',
    title: 'Inbound',
    alone: 'the rest depends on the carve',
    among: 'other roots depend on it',
    tone: 'inbound',
  },
  {
    side: 'outbound',
    title: 'Outbound',
    alone: 'the carve depends on the rest',
    among: 'it depends on other roots',
    tone: 'outbound',
  },
  {
    side: 'outputs',
    title: 'Outputs',
    alone: 'root outputs read the carve',
    among: 'root outputs read it',
    tone: 'inbound',
  },
] as const;

type Side = (typeof LISTS)[number]['side'];

function needOf({ carries }: Crossing, side: Side, { direction, mode }: PartPreview, isAlone: boolean): string {
  if (carries === 'order') return 'Nothing: the depends_on entry is dropped';
  if (carries === 'trigger') return 'Both blocks in one root';
  if (mode === 'release')
    return side === 'outbound' ? 'Its new owner to supply the value' : 'A data source that looks it up';
  if (!isAlone) return 'An output of the root that owns the value';
  if (side === 'outputs' && direction !== 'inbound' && direction !== 'none') return 'To move to the new root';
  return `A remote-state output in the ${side === 'outbound' ? 'old' : 'new'} root`;
}

function ValueRead({ value: { name, sensitive, inDataSource } }: { value: CrossingValue }): ReactNode {
  const known = [
    sensitive === false && 'not sensitive',
    inDataSource !== null && (inDataSource ? 'a data source has it' : 'no data source has it'),
  ].filter(Boolean);
  return (
    <span className={styles.value}>
      <code>{name}</code>
      {sensitive && (
        <Badge tone="warning">
          <KeyRound aria-hidden />
          sensitive
        </Badge>
      )}
      {known.length > 0 && <Note inline>{known.join(', ')}</Note>}
    </span>
  );
}

function CrossingRow({ crossing, need, tone }: { crossing: Crossing; need: string; tone: string }): ReactNode {
  const { from, to, carries, values, whole, via, through, place } = crossing;
  const route = through.total > 0 ? `through ${someOf(through.items, through.total)}` : 'direct';
  return (
    <li className={styles.crossing} data-tone={tone}>
      <AddressText address={from} onClick={() => inspectNode(from)} />
      <dl className={styles.facts}>
        <dt>{{ value: 'Reads', order: 'After', trigger: 'Trigger' }[carries]}</dt>
        <dd>
          <AddressText address={to} onClick={() => inspectNode(to)} />
          {values.map((value) => (
            <ValueRead key={value.name} value={value} />
          ))}
          {whole && <span className={styles.value}>the whole object</span>}
        </dd>
        <dt>In</dt>
        <dd>
          <code>{via.join(', ')}</code> · <PlaceLink place={place} onOpen={showSource} />
        </dd>
        <dt>Route</dt>
        <dd>
          <LinkButton title="Show each hop" onClick={() => select({ kind: 'edge', from, to, pairs: [{ from, to }] })}>
            {breakable(route)}
          </LinkButton>
        </dd>
        <dt>Needs</dt>
        <dd>{need}</dd>
      </dl>
    </li>
  );
}

export function Crossings({ part, isAlone }: { part: PartPreview; isAlone: boolean }): ReactNode {
  return LISTS.filter(({ side }) => part[side].total > 0).map(({ side, title, alone, among, tone }) => (
    <Section
      key={side}
      title={title}
      count={part[side].total}
      startsClosed={!isAlone}
      actions={<Note inline>{isAlone ? alone : among}</Note>}
    >
      <LongList {...part[side]} first={6} className={styles.stack}>
        {(crossing) => (
          <CrossingRow
            key={`${crossing.from} ${crossing.to}`}
            crossing={crossing}
            need={needOf(crossing, side, part, isAlone)}
            tone={tone}
          />
        )}
      </LongList>
    </Section>
  ));
}
