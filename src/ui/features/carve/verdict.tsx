import type { ReactNode } from 'react';
import type { CarvePreview, Repair, RepairMethod } from '../../../worker/protocol/carve';
import { counted } from '../../../worker/protocol/wording';
import { LinkButton } from '../../kit/button';
import { DiagnosticView, HopList } from '../../kit/diagnostic';
import { Section } from '../../kit/section';
import { Badge, Notice } from '../../kit/status';
import { PlaceLink } from '../../kit/text';
import { inspectNode, keepCarve } from '../../state/carve';
import { useQuery } from '../../state/query';
import { showSource, showTab } from '../../state/selection';
import { CappedList } from './capped-list';
import styles from './carve.module.css';
import { DIRECTIONS, firstFew } from './wording';

const METHODS: Record<RepairMethod, string> = {
  fewest: 'Make the fewest changes',
  dependents: 'Take the dependents',
  dependencies: 'Take the dependencies',
  take: 'Take it along',
  leave: 'Leave it behind',
};
const NAMED = 3;
const LINKS = { onOpenPlace: showSource, onOpenNode: inspectNode };

function RepairButton({ repair }: { repair: Repair }): ReactNode {
  const { methods, added, removed, size, direction, remaining, patterns } = repair;
  const method = methods.at(-1) ?? 'fewest';
  const outcome = remaining ? `Still blocked: ${remaining}.` : `Then ready and ${DIRECTIONS[direction].label}.`;
  const changes = [
    { list: added, verb: 'Adds', sign: '+' },
    { list: removed, verb: 'Leaves', sign: '−' },
  ].filter(({ list }) => list.total > 0);
  return (
    <button type="button" className={styles.card} onClick={() => keepCarve(patterns)}>
      <span className={styles.cardTitle}>
        <strong>{METHODS[method]}</strong>
        {changes.map(({ list, sign }) => (
          <Badge key={sign} tone="carve">
            {sign + counted(list.total, 'block')}
          </Badge>
        ))}
      </span>
      {changes.map(({ list, verb }) => (
        <span key={verb} className={styles.note} title={firstFew(list.items, list.total, 40)}>
          {verb} {firstFew(list.items, list.total, NAMED)}.
        </span>
      ))}
      <span className={styles.note}>
        {outcome} {counted(size, 'block')} in all
        {method !== 'fewest' && methods.includes('fewest') && ', by the fewest changes'}.
      </span>
    </button>
  );
}

interface VerdictProps {
  patterns: string[];
  preview: CarvePreview;
  /** Whether `preview` is that of `patterns`. */
  isCurrent: boolean;
}

function Blockers({ patterns, preview: { blockers }, isCurrent }: VerdictProps): ReactNode {
  const { data, isPending } = useQuery('carveRepairs', isCurrent ? [patterns] : null);
  return (
    <CappedList list={blockers} first={3} className={styles.blockers}>
      {({ code, summary, detail, place, hops }, index) => {
        const repairs = isPending ? undefined : data?.filter(({ blocker }) => blocker === index);
        return (
          <li key={`${index} ${summary}`}>
            <h3>{summary}</h3>
            <p className={styles.note}>{detail}</p>
            {repairs?.map((repair) => (
              <RepairButton key={repair.methods.join()} repair={repair} />
            ))}
            {code === 'two-way' && repairs?.length === 0 && (
              <p className={styles.note}>Kerf found no one-way carve near this one, short of the whole root.</p>
            )}
            {hops ? <HopList hops={hops} {...LINKS} /> : place && <PlaceLink place={place} onOpen={showSource} />}
          </li>
        );
      }}
    </CappedList>
  );
}

export function Verdict(props: VerdictProps): ReactNode {
  const { direction, blockers, hidingErrors } = props.preview;
  const { label, meaning } = DIRECTIONS[direction];
  const isReady = blockers.total === 0;
  return (
    <>
      <div role="status" data-testid="carve-verdict">
        <Notice tone={isReady ? 'good' : 'danger'} title={`${isReady ? 'Ready' : 'Blocked'} · ${label}`}>
          {isReady && meaning}
        </Notice>
      </div>
      {hidingErrors > 0 && (
        <Notice tone="warning" title="This preview may be incomplete">
          {counted(hidingErrors, 'error')} in this root could hide references.{' '}
          <LinkButton className={styles.inText} onClick={() => showTab('problems')}>
            Show problems
          </LinkButton>
        </Notice>
      )}
      {!isReady && <Blockers {...props} />}
    </>
  );
}

export function Warnings({ preview: { warnings } }: { preview: CarvePreview }): ReactNode {
  if (!warnings?.total) return null;
  return (
    <Section title="Before you split" count={warnings.total}>
      <CappedList list={warnings} first={5}>
        {(warning, index) => (
          <li key={`${index} ${warning.summary}`}>
            <DiagnosticView diagnostic={warning} {...LINKS} />
          </li>
        )}
      </CappedList>
    </Section>
  );
}
