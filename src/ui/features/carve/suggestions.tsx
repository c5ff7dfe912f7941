import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { Suggestion } from '../../../worker/protocol/carve';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Badge, Notice, Spinner } from '../../kit/status';
import { AddressText, breakable, Note } from '../../kit/text';
import { isSameCarve, previewCarve } from '../../state/carve';
import { useQuery } from '../../state/query';
import { selectNode, useSelectedAddress } from '../../state/selection';
import { useShownParts } from '../../state/split';
import styles from './carve.module.css';
import { ProblemsLink } from './verdict';
import { GRADES } from './wording';

const Waiting = (): ReactNode => (
  <p className={styles.actions} role="status">
    <Spinner />
    <Note inline>Looking…</Note>
  </p>
);

function SuggestionCard({ suggestion: { name, reason, patterns, blocks } }: { suggestion: Suggestion }): ReactNode {
  const isShown = isSameCarve(useShownParts()[0]?.patterns, patterns);
  return (
    <button
      type="button"
      className={styles.card}
      aria-pressed={isShown}
      onClick={() => previewCarve(isShown ? [] : patterns)}
    >
      <span className={styles.cardTitle}>
        <strong>{breakable(name)}</strong>
        <Badge tone={isShown ? 'carve' : 'neutral'}>{counted(blocks, 'block')}</Badge>
      </span>
      <Note inline>{breakable(reason)}</Note>
    </button>
  );
}

function SuggestedCarves(): ReactNode {
  const { data } = useQuery('suggestCarves', []);
  if (!data) return <Waiting />;
  const { items, blockedByErrors, obstacle } = data;
  if (items.length === 0) {
    const why = obstacle ? `The best group is blocked: ${obstacle}.` : 'No group of blocks comes out cleanly here.';
    return <Note>{why} Click a block to see what holds it, and how to repair that.</Note>;
  }
  return (
    <>
      {blockedByErrors && (
        <Notice tone="warning">
          <p className={styles.small}>
            These would be ready, but the root has errors that could hide references. <ProblemsLink />
          </p>
        </Notice>
      )}
      <LongList items={items} first={5} className={styles.stack}>
        {(suggestion) => (
          <li key={suggestion.name}>
            <SuggestionCard suggestion={suggestion} />
          </li>
        )}
      </LongList>
    </>
  );
}

function EasiestBlocks(): ReactNode {
  const { data } = useQuery('easiestBlocks', []);
  const selected = useSelectedAddress();
  if (!data) return <Waiting />;
  if (data.total === 0) return <Note>This root has no resources or module calls.</Note>;
  return (
    <LongList {...data} className={styles.rows} first={10}>
      {({ address, companions, score, grade, obstacle }) => (
        <li key={address}>
          <button
            type="button"
            className={styles.ranked}
            aria-current={address === selected}
            onClick={() => selectNode(address)}
          >
            <Badge tone={GRADES[grade].tone} title={GRADES[grade].label}>
              {score}
            </Badge>
            <span>
              <AddressText address={address} />
              {companions > 0 && <Note inline> with {counted(companions, 'companion')}</Note>}
              {obstacle && (
                <>
                  {' '}
                  <Badge>two-way</Badge>
                </>
              )}
            </span>
          </button>
        </li>
      )}
    </LongList>
  );
}

export function Suggestions(): ReactNode {
  return (
    <>
      <Section title="Suggested carves">
        <SuggestedCarves />
      </Section>
      <Section title="Easiest blocks">
        <EasiestBlocks />
      </Section>
    </>
  );
}
