import { ArrowLeftRight, ChevronDown, ClipboardCopy, EyeOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { ChangeReport } from '../../../worker/protocol/compare';
import type { Change } from '../../../worker/protocol/project';
import { Button } from '../../kit/button';
import { copyMarkdown } from '../../kit/copy-markdown';
import { Menu, MenuHeading, MenuItem } from '../../kit/menu';
import { Notice } from '../../kit/status';
import { useAction } from '../../kit/use-action';
import { chooseBaselineRoot, swapSides } from '../../state/comparison';
import { askRoot, downloadName } from '../../state/project';
import { useQuery } from '../../state/query';
import styles from './compare.module.css';
import { IgnoreDialog } from './ignore-dialog';
import { LABELS, Sign } from './marks';

const copyChanges = async (): Promise<void> =>
  copyMarkdown(await askRoot('changesAsMarkdown'), downloadName('changes.md'));

function BaselineRoot({ report: { baselineName, baselineRoot } }: { report: ChangeReport }): ReactNode {
  const roots = useQuery('baselineRoots', []).data ?? [];
  const pathOf = (root: string | null): string => (root && root !== '.' ? `${baselineName}/${root}` : baselineName);
  const name = <strong className={styles.sentence}>{pathOf(baselineRoot)}</strong>;
  const trigger = (
    <button type="button" className={styles.rootChoice} title="Choose the root to compare with">
      {name}
      <ChevronDown aria-hidden />
    </button>
  );
  return (
    <div className={styles.against}>
      <span className={styles.muted}>Against</span>
      {roots.some((root) => root !== baselineRoot) ? (
        <Menu trigger={trigger}>
          <MenuHeading>Root in the baseline</MenuHeading>
          {roots.map((root) => (
            <MenuItem key={root} checked={root === baselineRoot} onSelect={() => chooseBaselineRoot(root)}>
              {pathOf(root)}
            </MenuItem>
          ))}
        </Menu>
      ) : (
        name
      )}
    </div>
  );
}

export function Summary({ report }: { report: ChangeReport }): ReactNode {
  const [showsRules, setShowsRules] = useState(false);
  const copy = useAction(copyChanges);
  const { baselineRoot } = report;
  const faulty = report.rules.filter(({ error }) => error).length;
  return (
    <div className={styles.summary}>
      <BaselineRoot report={report} />
      <ul className={styles.counts} data-testid="change-counts">
        {(Object.keys(LABELS) as Change[]).map((change) => (
          <li key={change}>
            <span aria-hidden>
              <Sign change={change} />
            </span>
            <strong>{report.counts[change].toLocaleString('en')}</strong> {change}
          </li>
        ))}
      </ul>
      <div className={styles.actions}>
        <Button size="small" icon={ClipboardCopy} busy={copy.busy} onClick={copy.run}>
          Copy Markdown
        </Button>
        <Button size="small" icon={EyeOff} onClick={() => setShowsRules(true)}>
          {report.rules.length > 0 ? `${report.ignored.toLocaleString('en')} ignored` : 'Ignore…'}
        </Button>
        {baselineRoot !== null && (
          <Button size="small" icon={ArrowLeftRight} onClick={() => swapSides(baselineRoot)}>
            Swap sides
          </Button>
        )}
      </div>
      {baselineRoot === null && (
        <Notice tone="warning" title="The baseline lacks this root">
          So all of it shows as added. If it had another path, choose that above.
        </Notice>
      )}
      {faulty > 0 && <Notice tone="warning">Kerf cannot read {counted(faulty, 'ignore rule')}.</Notice>}
      {report.caveats.map((caveat) => (
        <Notice key={caveat} tone="warning">
          {caveat}
        </Notice>
      ))}
      {showsRules && <IgnoreDialog results={report.rules} onClose={() => setShowsRules(false)} />}
    </div>
  );
}
