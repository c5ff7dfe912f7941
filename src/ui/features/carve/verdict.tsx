import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { SplitPreview } from '../../../worker/protocol/parts';
import { LinkButton } from '../../kit/button';
import { DiagnosticView } from '../../kit/diagnostic';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Notice } from '../../kit/status';
import { setMode } from '../../state/carve';
import { shownParts } from '../../state/page/model';
import { openReview } from '../../state/review';
import { inspectNode, showSource, showTab } from '../../state/selection';
import { workNow } from '../../state/store';
import styles from './carve.module.css';
import { DIRECTIONS, headlineOf } from './wording';

const VERDICTS = {
  ready: { tone: 'good', word: 'Ready' },
  checking: { tone: 'neutral', word: 'Checking' },
  blocked: { tone: 'danger', word: 'Blocked' },
} as const;

export function ProblemsLink(): ReactNode {
  return (
    <LinkButton inText onClick={() => showTab('problems')}>
      Show problems
    </LinkButton>
  );
}

function shapeOf({ parts, waves }: SplitPreview): { label: string; meaning: string } {
  const [only] = parts;
  if (only && parts.length === 1) {
    const meaning = 'The old root stops managing these blocks, and no new root is made.';
    return only.mode === 'release' ? { label: 'release', meaning } : DIRECTIONS[only.direction];
  }
  const released = parts.filter(({ mode, blocks }) => mode === 'release' && blocks > 0).length;
  const roots = parts.filter(({ folder }) => folder !== null).length;
  return {
    label: counted(roots, 'new root') + (released > 0 ? `, ${released} released` : ''),
    meaning: waves.length > 1 ? `Apply in ${waves.length} waves.` : 'Apply in any order.',
  };
}

export function Verdict({ preview, isCompact }: { preview: SplitPreview; isCompact?: boolean }): ReactNode {
  const { verdict, blockers, warnings, questions, hidingErrors, parts } = preview;
  const { label, meaning } = shapeOf(preview);
  const { tone, word } = VERDICTS[verdict];
  const reasons = [...new Set(blockers.items.map((finding) => `${headlineOf(finding, preview)}.`))];
  const open = questions.filter(({ problem }) => problem).length;
  return (
    <>
      <div role="status" data-testid="carve-verdict">
        <Notice tone={open > 0 ? 'warning' : tone} title={`${open > 0 ? 'Needs answers' : word} · ${label}`}>
          {!isCompact && (
            <p className={styles.small}>
              {verdict === 'blocked' ? reasons.join(' ') : meaning}
              {verdict === 'ready' && warnings?.total ? ` See ${counted(warnings.total, 'warning')} below. ` : ' '}
              {open > 0 && (
                <LinkButton inText onClick={openReview}>
                  Answer {counted(open, 'question')}
                </LinkButton>
              )}{' '}
              {parts.length === 1 && parts[0]?.mode === 'release' && (
                <LinkButton inText onClick={() => setMode(shownParts(workNow())[0]?.name ?? '', 'split')}>
                  Split instead
                </LinkButton>
              )}
            </p>
          )}
        </Notice>
      </div>
      {hidingErrors > 0 && !isCompact && (
        <Notice tone="warning" title="This preview may be incomplete">
          <p className={styles.small}>
            {counted(hidingErrors, 'error')} in this root could hide references. <ProblemsLink />
          </p>
        </Notice>
      )}
    </>
  );
}

export function Warnings({ preview: { warnings } }: { preview: SplitPreview }): ReactNode {
  if (!warnings?.total) return null;
  return (
    <Section title="Warnings" count={warnings.total}>
      <LongList {...warnings} first={5} className={styles.stack}>
        {(warning, index) => (
          <li key={`${index} ${warning.summary}`}>
            <DiagnosticView diagnostic={warning} onOpenPlace={showSource} onOpenNode={inspectNode} />
          </li>
        )}
      </LongList>
    </Section>
  );
}
