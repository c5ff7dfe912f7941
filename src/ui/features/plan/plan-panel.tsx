import { CircleCheck, ClipboardCopy, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, dateAndTime } from '../../../worker/lib/wording';
import type { PlanReport } from '../../../worker/protocol/plan';
import { Button, IconButton } from '../../kit/button';
import { TextInput } from '../../kit/controls';
import { copyMarkdown } from '../../kit/copy-markdown';
import { Section } from '../../kit/section';
import { Empty, Notice, Spinner } from '../../kit/status';
import { breakable, Note } from '../../kit/text';
import { useAction } from '../../kit/use-action';
import { closePlan, usePlanName } from '../../state/plan';
import { askRoot, downloadName } from '../../state/project';
import { useQuery } from '../../state/query';
import { ChangeList, Sign } from './parts';
import styles from './plan.module.css';

const FILTER_FROM = 15;

const copy = async (): Promise<void> => copyMarkdown(await askRoot('planAsMarkdown'), downloadName('plan.md'));

function Summary({ report: { version, time, counts, outputs, warnings } }: { report: PlanReport }): ReactNode {
  const name = usePlanName();
  const { run, busy } = useAction(copy);
  const madeAt = time && dateAndTime(time);
  return (
    <div className={styles.summary}>
      <div className={styles.file}>
        <strong>{name}</strong>
        <IconButton size="small" icon={X} label="Remove the plan" onClick={closePlan} />
        <Note>{[madeAt, version && `version ${version}`].filter(Boolean).join(' · ')}</Note>
      </div>
      <ul className={styles.counts} data-testid="plan-counts">
        {counts.map(([action, count]) => (
          <li key={action}>
            <span aria-hidden>
              <Sign action={action} />
            </span>
            <strong>{count.toLocaleString('en')}</strong> to {action}
          </li>
        ))}
      </ul>
      {outputs > 0 && <Note>{counted(outputs, 'output changes', 'outputs change')}.</Note>}
      <div>
        <Button size="small" icon={ClipboardCopy} busy={busy} onClick={run}>
          Copy Markdown
        </Button>
      </div>
      {warnings.map(({ severity, summary, detail }) => (
        <Notice key={summary} tone={severity === 'note' ? 'neutral' : 'warning'} title={summary}>
          <p>{breakable(detail)}</p>
        </Notice>
      ))}
    </div>
  );
}

function Changes({ whole }: { whole: PlanReport }): ReactNode {
  const [filter, setFilter] = useState('');
  const hasFilter = whole.origins.total + whole.effects.total >= FILTER_FROM;
  const { origins, effects } = useQuery('planReport', hasFilter && filter ? [filter] : null).data ?? whole;
  return (
    <>
      <div className={styles.why}>
        <h3>Why is this changing?</h3>
        {hasFilter && (
          <TextInput
            aria-label="Filter the plan"
            placeholder="Address, action or attribute"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
        {origins.total + effects.total === 0 && <Note>No change matches.</Note>}
      </div>
      {origins.total > 0 && (
        <Section title="No cause upstream" count={origins.total}>
          <ChangeList changes={origins} />
        </Section>
      )}
      {effects.total > 0 && (
        <Section title="Follows from other changes" count={effects.total}>
          <ChangeList changes={effects} />
        </Section>
      )}
    </>
  );
}

export function PlanPanel(): ReactNode {
  const { data: report } = useQuery('planReport', ['']);
  if (!report) {
    return (
      <p className={styles.waiting}>
        <Spinner /> Looking for causes…
      </p>
    );
  }
  return (
    <div data-testid="plan">
      <Summary report={report} />
      {report.origins.total + report.effects.total > 0 ? (
        <Changes whole={report} />
      ) : (
        <Empty icon={CircleCheck} title="No changes">
          This plan changes no resource and no output.
        </Empty>
      )}
    </div>
  );
}
