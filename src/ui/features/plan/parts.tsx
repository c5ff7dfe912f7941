import type { ReactNode } from 'react';
import { PLAN_ACTIONS } from '../../../worker/drawing/signs';
import { causeLead, causeName, reasonText, toDo } from '../../../worker/lib/plan-wording';
import { counted } from '../../../worker/lib/wording';
import type { Capped } from '../../../worker/protocol/capped';
import type { BlockChange, PlanAction } from '../../../worker/protocol/plan';
import { LongList } from '../../kit/long-list';
import { ChangeSign } from '../../kit/status';
import { AddressText, breakable } from '../../kit/text';
import { selectNode, useSelectedAddress } from '../../state/selection';
import styles from './plan.module.css';

const MOST_CAUSES_IN_A_ROW = 2;

/** With no action, it only changed outside the engine. */
export function Sign({ action }: { action: PlanAction | undefined }): ReactNode {
  return <ChangeSign {...(action ? PLAN_ACTIONS[action] : { sign: '≠', hue: 'neutral' })} label={action ?? 'drift'} />;
}

function remarksOn({ counts, reasons, causes }: BlockChange): string {
  const isPlain = counts.length <= 1 && (counts[0]?.[1] ?? 1) === 1;
  const named = causes.items.slice(0, MOST_CAUSES_IN_A_ROW);
  return [
    ...(isPlain ? [] : [`${counts.map(toDo).join(', ')}.`]),
    ...named.map((cause) => `${causeLead(cause)} ${causeName(cause)}.`),
    ...(causes.total > named.length ? [`And ${counted(causes.total - named.length, 'more cause')}.`] : []),
    ...reasons.map((reason) => reasonText(reason)),
  ].join(' ');
}

function Row({ change }: { change: BlockChange }): ReactNode {
  const { address, counts, effects } = change;
  const isSelected = useSelectedAddress() === address;
  return (
    <button type="button" className={styles.row} aria-current={isSelected} onClick={() => selectNode(address)}>
      <Sign action={counts[0]?.[0]} />
      <AddressText address={address} />
      <span className={styles.remarks}>{breakable(remarksOn(change))}</span>
      {effects.total > 0 && <span className={styles.effects}>{counted(effects.total, 'change')} downstream</span>}
    </button>
  );
}

export function ChangeList({ changes: { items, total } }: { changes: Capped<BlockChange> }): ReactNode {
  return (
    <LongList items={items} total={total} first={30} className={styles.rows}>
      {(change) => (
        <li key={change.address}>
          <Row change={change} />
        </li>
      )}
    </LongList>
  );
}
