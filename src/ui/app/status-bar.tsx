import { EyeOff, Keyboard, Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../worker/lib/wording';
import { useProgress } from '../client/client';
import { MatrixOffer } from '../features/explore/form-switch';
import { useShortcut } from '../kit/shortcuts';
import { Spinner, ToneIcon } from '../kit/status';
import { Tooltip } from '../kit/tooltip';
import { MAP } from '../state/page/model';
import { useProblems } from '../state/problems';
import { useProject } from '../state/project';
import { useQuery } from '../state/query';
import { showTab } from '../state/selection';
import { usePage } from '../state/store';
import styles from './app.module.css';
import { ShortcutSheet } from './shortcut-sheet';

function SyntaxCheck(): ReactNode {
  const { data, isPending } = useQuery('verifySyntax', []);
  const progress = useProgress(({ verify }) => verify);
  if (!data || isPending) {
    return (
      <span>
        <Spinner /> Checking the syntax
        {progress && `: ${progress.done} of ${counted(progress.total, 'file')}`}
      </span>
    );
  }
  const doubts = data.disagreements + data.unconfirmed;
  const tone = doubts > 0 ? 'warning' : 'good';
  const outcome =
    data.disagreements > 0
      ? `Syntax in doubt in ${counted(data.disagreements, 'file')}`
      : `Syntax not checked in ${counted(doubts, 'file')}`;
  return (
    <Tooltip text="HashiCorp's own parser reads every file again, to confirm Kerf's blocks and syntax errors">
      <button type="button" data-tone={tone} onClick={() => showTab('problems')}>
        <ToneIcon tone={tone} /> {doubts > 0 ? outcome : `Syntax checked in ${counted(data.files, 'file')}`}
      </button>
    </Tooltip>
  );
}

/** Errors leave gaps in the picture, which must be said while the tab that lists them is out of sight. */
function Errors(): ReactNode {
  const errors = useProblems().problems.filter(({ severity }) => severity === 'error').length;
  if (!errors) return null;
  return (
    <button type="button" data-tone="danger" onClick={() => showTab('problems')}>
      <ToneIcon tone="danger" /> {counted(errors, 'error')}
    </button>
  );
}

function NamesLeftOut(): ReactNode {
  if (!useProject(({ folder }) => folder?.details?.mayLackNames)) return null;
  return (
    <Tooltip text="Chromium hides aux.tf, con.tf and names with a colon in a picked or recent folder. Drop it to list them.">
      <button type="button" onClick={() => showTab('problems')}>
        <EyeOff aria-hidden /> Names like aux.tf are left out
      </button>
    </Tooltip>
  );
}

export function StatusBar(): ReactNode {
  const summary = useProject((state) => state.summary);
  const task = useProject(({ tasks }) => tasks[0]);
  const isSideOpen = usePage((state) => state.isSideOpen);
  const [showsSheet, setShowsSheet] = useState(false);
  useShortcut({ keys: ['?'], label: 'Show this sheet', group: 'General' }, () => setShowsSheet(true));
  // The canvas is measured before the root is read.
  if (!summary) return <div className={styles.statusBar} />;
  const isMap = summary.root === MAP;
  const counts = [counted(summary.blocks, isMap ? 'root' : 'block'), counted(summary.resources, 'resource')];
  if (summary.opaqueCalls > 0) counts.push(`${counted(summary.opaqueCalls, 'module')} not loaded`);
  return (
    <div className={styles.statusBar}>
      <span>{counts.join(' · ')}</span>
      {!isSideOpen && !isMap && <Errors />}
      {!isMap && <SyntaxCheck />}
      <NamesLeftOut />
      {task && (
        <span>
          <Spinner /> {task}
        </span>
      )}
      <MatrixOffer />
      <span className={styles.privacy}>
        <Lock aria-hidden /> Nothing leaves this browser
      </span>
      <button type="button" onClick={() => setShowsSheet(true)}>
        <Keyboard aria-hidden /> Shortcuts
      </button>
      {showsSheet && <ShortcutSheet onClose={() => setShowsSheet(false)} />}
    </div>
  );
}
