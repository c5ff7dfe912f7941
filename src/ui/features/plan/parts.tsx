import type { ReactNode } from 'react';
import { DRIFT, PLAN_ACTIONS } from '../../../worker/drawing/signs';
import { reasonText, toDo } from '../../../worker/lib/plan-wording';
import { counted, someOf } from '../../../worker/lib/wording';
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
  return <ChangeSign {...(action ? PLAN_ACTIONS[action] : DRIFT)} label={action ?? 'drift'} />;
}

/** The inspector has the rest. */
function remarksOn({ counts, reasons, causes }: BlockChange): string {
  const isPlain = counts.length <= 1 && (counts[0]?.[1] ?? 1) === 1;
  const sure = causes.items.filter(({ isSure }) => isSure);
  const blocks = [...new Set((sure.length > 0 ? sure : causes.items).map(({ address }) => address))];
  const named = someOf(blocks.slice(0, MOST_CAUSES_IN_A_ROW), blocks.length);
  const why = named
    ? [`${sure.length > 0 ? 'Follows' : 'May follow'} ${named}.`]
    : reasons.map((each) => reasonText(each));
  return [...(isPlain ? [] : [`${counts.map(toDo).join(', ')}.`]), ...why].join(' ');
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
