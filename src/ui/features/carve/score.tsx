import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { Score, ScoreTerm } from '../../../worker/protocol/carve';
import type { PartPreview } from '../../../worker/protocol/parts';
import { LinkButton } from '../../kit/button';
import { Badge } from '../../kit/status';
import { setPanels } from '../../state/store';
import styles from './carve.module.css';
import { GRADES } from './wording';

const TERMS: Record<ScoreTerm['name'], (count: number) => string> = {
  inbound: (count) => `${count.toLocaleString('en')} inbound`,
  outbound: (count) => `${count.toLocaleString('en')} outbound`,
  outputs: (count) => counted(count, 'output'),
  dynamic: () => 'dynamic',
  instances: (count) => counted(count, 'extra instance'),
};

function Arithmetic({ score: { value, grade, terms, instances } }: { score: Score }): ReactNode {
  const costs = terms.filter(({ count }) => count > 0);
  const isRepeated = costs.some(({ name }) => name === 'dynamic');
  return (
    <div className={styles.score} data-testid="carve-score">
      <p>
        <strong>{value}</strong>
        <Badge tone={GRADES[grade].tone}>{GRADES[grade].label}</Badge>
      </p>
      <dl>
        <dt>Score starts at</dt>
        <dd>100</dd>
        {costs.map(({ name, count, weight }) => [
          <dt key={name} title={name === 'dynamic' ? 'It has count or for_each, or reads a data source.' : undefined}>
            {TERMS[name](count)}
            {name !== 'dynamic' && ` × ${weight}`}
          </dt>,
          <dd key={`${name} cost`}>−{(count * weight).toLocaleString('en')}</dd>,
        ])}
        {isRepeated && instances === null && (
          <>
            <dt>instances not known</dt>
            <dd>0</dd>
          </>
        )}
        {value === 0 && (
          <>
            <dt>never below</dt>
            <dd>0</dd>
          </>
        )}
      </dl>
    </div>
  );
}

/** The same in a line, under an inspector that needs the room. */
export function CompactFigures({
  part: { score, members, inbound, outbound, outputs },
}: {
  part: PartPreview;
}): ReactNode {
  const crossings = inbound.total + outbound.total + outputs.total;
  return (
    <p className={styles.compact}>
      {score && (
        <Badge tone={GRADES[score.grade].tone} title={GRADES[score.grade].label}>
          Score {score.value}
        </Badge>
      )}
      {counted(members.total, 'block')} · cuts {counted(crossings, 'dependency', 'dependencies')}
      <LinkButton onClick={() => setPanels({ isPreviewOpen: true })}>Details</LinkButton>
    </p>
  );
}

/** The score of one block with its companions, or else the carve's counts. */
export function Figures({ part }: { part: PartPreview }): ReactNode {
  const { score, members, inbound, outbound, outputs } = part;
  if (score) return <Arithmetic score={score} />;
  const counts = { Blocks: members, Inbound: inbound, Outbound: outbound, Outputs: outputs };
  return (
    <dl className={styles.counts} data-testid="carve-counts">
      {Object.entries(counts).map(([label, { total }]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{total.toLocaleString('en')}</dd>
        </div>
      ))}
    </dl>
  );
}
