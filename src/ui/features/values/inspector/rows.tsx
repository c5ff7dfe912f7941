import { Link2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { FieldInfo, ShownArgument, ShownValue, Wait } from '../../../../worker/protocol/facts';
import { LinkButton } from '../../../kit/button';
import { Badge } from '../../../kit/status';
import { Note } from '../../../kit/text';
import { selectNode } from '../../../state/selection';
import styles from './facts.module.css';

const MOST_WAITS = 3;

export function Waits({ waits }: { waits: Wait[] }): ReactNode {
  if (waits.length === 0) return null;
  return (
    <Note>
      Waits for{' '}
      {waits.slice(0, MOST_WAITS).map(({ text, address }, at) => (
        <Fragment key={text}>
          {at > 0 && ', '}
          {address ? <LinkButton onClick={() => selectNode(address)}>{text}</LinkButton> : text}
        </Fragment>
      ))}
      {waits.length > MOST_WAITS && ' and more'}
    </Note>
  );
}

export function ValueText({ value: { text, waitsFor } }: { value: ShownValue }): ReactNode {
  const isBare = text === '(unknown)' && waitsFor.length > 0;
  return (
    <>
      {!isBare && <pre className={styles.value}>{text}</pre>}
      <Waits waits={waitsFor} />
    </>
  );
}

function Traits({ field: { type, usage, sensitive, deprecated } }: { field: FieldInfo }): ReactNode {
  return (
    <>
      <Note inline>{usage === 'computed' ? type : `${usage} ${type}`}</Note>
      {sensitive && <Badge tone="warning">sensitive</Badge>}
      {deprecated && <Badge tone="danger">deprecated</Badge>}
    </>
  );
}

function Description({ field }: { field: FieldInfo | undefined }): ReactNode {
  if (!field?.description) return null;
  return (
    <p className={styles.description} title={field.description}>
      {field.description}
    </p>
  );
}

export function ArgumentRow({ argument }: { argument: ShownArgument }): ReactNode {
  const { label, field, isReference, text, waitsFor } = argument;
  const isShort = waitsFor.length === 0 && !text.includes('\n');
  return (
    <li className={styles.row}>
      <div className={styles.line}>
        <span className={styles.label} title={field?.path}>
          {label}
        </span>
        {isReference && (
          <Link2 className={styles.reference} role="img" aria-label="Filled by a reference">
            <title>Filled by a reference</title>
          </Link2>
        )}
        {field && <Traits field={field} />}
        {isShort && <code className={styles.short}>{text}</code>}
      </div>
      {!isShort && <ValueText value={argument} />}
      <Description field={field} />
    </li>
  );
}

export function FieldRow({ field }: { field: FieldInfo }): ReactNode {
  return (
    <li className={styles.row}>
      <div className={styles.line}>
        <span className={styles.label}>{field.path}</span>
        <Traits field={field} />
      </div>
      <Description field={field} />
    </li>
  );
}
