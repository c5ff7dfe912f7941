import { type ReactNode, useEffect } from 'react';
import { Suggestions } from '../features/carve/suggestions';
import { Outline } from '../features/navigate/outline';
import { Problems } from '../features/navigate/problems';
import { Badge } from '../kit/status';
import { Tabs } from '../kit/tabs';
import { useIsComparing } from '../state/comparison';
import type { SideTab } from '../state/page/model';
import { useMarks } from '../state/plan';
import { useProblems } from '../state/problems';
import { useQuery } from '../state/query';
import { offerTab, showTab } from '../state/selection';
import { usePage, useWork } from '../state/store';
import { ChangesTab } from './changes-tab';
import { usePanelKeys } from './panel-keys';

function ProblemCount(): ReactNode {
  const problems = useProblems().problems.filter(({ severity }) => severity !== 'note');
  if (problems.length === 0) return null;
  return (
    <Badge tone={problems[0]?.severity === 'error' ? 'danger' : 'warning'}>
      {problems.length > 99 ? '99+' : problems.length}
    </Badge>
  );
}

/** Errors leave gaps in the picture, so they are shown unasked: on opening, and when a changed file brings the first. */
function useProblemsOffer(): void {
  const hasErrors = useQuery('earlyDiagnostics', []).data?.[0]?.severity === 'error';
  useEffect(() => {
    if (hasErrors) offerTab('problems');
  }, [hasErrors]);
}

export function SideTabs(): ReactNode {
  useProblemsOffer();
  const isComparing = useIsComparing();
  const hasChanges = useMarks() !== undefined;
  const chosen = useWork(({ tab }) => tab);
  // A comparison or a plan is about changes, not carves, and a narrow panel holds three tabs.
  const second: SideTab = hasChanges ? 'changes' : 'suggestions';
  usePanelKeys(second);
  const isOpen = usePage(({ isSideOpen }) => isSideOpen);
  if (!isOpen) return null;
  const problems = (
    <>
      Problems
      <ProblemCount />
    </>
  );
  return (
    <Tabs<SideTab>
      label="Side panel"
      value={chosen === 'changes' || chosen === 'suggestions' ? second : chosen}
      onChange={showTab}
      tabs={[
        { id: 'outline', label: 'Outline', content: <Outline /> },
        hasChanges
          ? { id: 'changes', label: isComparing ? 'Changes' : 'Plan', content: <ChangesTab /> }
          : { id: 'suggestions', label: 'Suggestions', content: <Suggestions /> },
        { id: 'problems', label: problems, content: <Problems /> },
      ]}
    />
  );
}
