import { type ReactNode, useState } from 'react';
import type { FieldInfo, NodeFacts, ShownArgument } from '../../../../worker/protocol/facts';
import { LinkButton } from '../../../kit/button';
import { LongList } from '../../../kit/long-list';
import { Section } from '../../../kit/section';
import { Note } from '../../../kit/text';
import { useQuery } from '../../../state/query';
import { openValues } from '../dialog-state';
import { originText } from '../wording';
import styles from './facts.module.css';
import { Instances } from './instances';
import { ArgumentRow, FieldRow, ValueText } from './rows';

/** Says which instance the values below are of, if there is a choice. */
function OfInstance({ facts }: { facts: NodeFacts }): ReactNode {
  if (facts.configured === 1 || !facts.instance) return null;
  return (
    <Note>
      {facts.instance.includes('[*]') ? (
        'In every instance'
      ) : (
        <>
          In <code>{facts.instance}</code>
        </>
      )}
    </Note>
  );
}

function Arguments({ title, items, facts }: { title: string; items: ShownArgument[]; facts: NodeFacts }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section title={title} count={items.length}>
      <OfInstance facts={facts} />
      <LongList items={items} first={4}>
        {(argument) => <ArgumentRow key={argument.label} argument={argument} />}
      </LongList>
    </Section>
  );
}

function Fields({ title, fields }: { title: string; fields: FieldInfo[] }): ReactNode {
  if (fields.length === 0) return null;
  return (
    <Section title={title} count={fields.length} startsClosed>
      <LongList items={fields}>{(field) => <FieldRow key={field.path} field={field} />}</LongList>
    </Section>
  );
}

function Missing({ facts }: { facts: NodeFacts }): ReactNode {
  const lacksState = facts.inState === undefined;
  if (!facts.takesSchema || (!lacksState && facts.otherFields)) return null;
  return (
    <div className={styles.missing}>
      {lacksState && (
        <p>
          <LinkButton onClick={() => openValues('state')}>Add a state</LinkButton> for ids and drift.
        </p>
      )}
      {!facts.otherFields && (
        <p>
          <LinkButton onClick={() => openValues('schema')}>Add a provider schema</LinkButton> for descriptions and
          observed attributes.
        </p>
      )}
    </div>
  );
}

export function FactSections({ address }: { address: string }): ReactNode {
  const [index, setIndex] = useState(0);
  const { data: facts } = useQuery('nodeFacts', [address, index]);
  if (!facts) return null;
  const { value, otherFields = [] } = facts;
  const isRootVariable = address.startsWith('var.');
  return (
    <div data-testid="node-facts">
      <Instances facts={facts} address={address} onPick={setIndex} />
      {value && (
        <Section title="Value">
          <OfInstance facts={facts} />
          <ValueText value={value} />
          {(value.origin || isRootVariable) && (
            <Note>
              {originText(value.origin)}.{' '}
              {isRootVariable && (
                <LinkButton onClick={() => openValues('variables', address.slice('var.'.length))}>
                  Type a value
                </LinkButton>
              )}
            </Note>
          )}
        </Section>
      )}
      <Arguments title="Arguments" items={facts.arguments} facts={facts} />
      <Arguments title="Outputs" items={facts.outputs} facts={facts} />
      <Fields title="Observed attributes" fields={otherFields.filter(({ usage }) => usage === 'computed')} />
      <Fields title="Arguments not set" fields={otherFields.filter(({ usage }) => usage !== 'computed')} />
      <Missing facts={facts} />
    </div>
  );
}
