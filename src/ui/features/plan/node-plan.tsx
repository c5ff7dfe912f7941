import type { ReactNode } from 'react';
import { causeLead, causeName, reasonText } from '../../../worker/lib/plan-wording';
import { counted } from '../../../worker/lib/wording';
import type { Capped } from '../../../worker/protocol/capped';
import type { BlockChange, InstanceChange, PathChange, PlanDetail } from '../../../worker/protocol/plan';
import { LinkButton } from '../../kit/button';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Badge } from '../../kit/status';
import { AddressText, breakable, Note } from '../../kit/text';
import { useQuery } from '../../state/query';
import { selectNode, useSelectedAddress } from '../../state/selection';
import { ChangeList, Sign } from './parts';
import styles from './plan.module.css';

function PathRow({ path: { path, forcesReplacement, isUnknown, isSensitive } }: { path: PathChange }): ReactNode {
  return (
    <li>
      <code>{breakable(path)}</code>
      {forcesReplacement && <Badge tone="danger">forces replacement</Badge>}
      {isSensitive && <Badge>sensitive</Badge>}
      {isUnknown && <Note inline>known after apply</Note>}
    </li>
  );
}

function Instance({ instance: { address, actions, notes, paths } }: { instance: InstanceChange }): ReactNode {
  const sentences = notes.map((note) => reasonText(note));
  const done = actions.join(', ').replace(/^./, (first) => first.toUpperCase());
  return (
    <li className={styles.instance}>
      <Sign action={actions[0]} />
      <span className={styles.address}>{breakable(address)}</span>
      <Note>{breakable([done && `${done}.`, ...sentences].join(' '))}</Note>
      <LongList items={paths} first={8} className={styles.paths}>
        {(path, index) => <PathRow key={index} path={path} />}
      </LongList>
    </li>
  );
}

function Addresses({ title, list: { items, total } }: { title: string; list: Capped<string> }): ReactNode {
  if (total === 0) return null;
  return (
    <div>
      <Note>{title}</Note>
      <LongList items={items} total={total} first={5}>
        {(address) => (
          <li key={address}>
            <AddressText address={address} onClick={() => selectNode(address)} />
          </li>
        )}
      </LongList>
    </div>
  );
}

function Why({ change, origins }: { change: BlockChange; origins: PlanDetail['origins'] }): ReactNode {
  const { causes, reasons, effects } = change;
  return (
    <Section title="Why is this changing?">
      <div className={styles.stack}>
        {reasons.map((reason) => (
          <p key={reason.text}>{breakable(reasonText(reason))}</p>
        ))}
        <LongList items={causes.items} total={causes.total} first={6} className={styles.stack}>
          {(cause, index) => (
            <li key={index}>
              {breakable(causeLead(cause))}{' '}
              <LinkButton inText onClick={() => selectNode(cause.address)}>
                {breakable(causeName(cause))}
              </LinkButton>
            </li>
          )}
        </LongList>
        {causes.items.some(({ isSure }) => !isSure) && (
          <Note>Where it says "may", only the values could tell, and Kerf keeps none.</Note>
        )}
        {causes.total === 0 && <Note>No change upstream causes it.</Note>}
        <Addresses title="It starts at" list={origins} />
        <Addresses title={`${counted(effects.total, 'change')} downstream`} list={effects} />
      </div>
    </Section>
  );
}

export function NodePlan(): ReactNode {
  const address = useSelectedAddress();
  const { data: detail } = useQuery('planDetail', address ? [address] : null);
  if (!detail || detail.address !== address) return null;
  const { change, instances, unchanged, origins, inside } = detail;
  return (
    <div key={address} data-testid="node-plan">
      <Section title="In the plan" count={instances.total + inside.total}>
        <LongList items={instances.items} total={instances.total} first={3} className={styles.stack}>
          {(instance, index) => <Instance key={index} instance={instance} />}
        </LongList>
        <ChangeList changes={inside} />
        {unchanged > 0 && <Note>{counted(unchanged, 'instance stays as it is', 'instances stay as they are')}.</Note>}
      </Section>
      {change && <Why change={change} origins={origins} />}
    </div>
  );
}
