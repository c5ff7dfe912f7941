import { FolderOpen, GitCompareArrows, ListTree, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, WideLabel } from '../../kit/button';
import { FolderInput } from '../../kit/folder-input';
import { Menu, MenuHeading, MenuItem } from '../../kit/menu';
import { Tooltip } from '../../kit/tooltip';
import { closeBaseline, nameOfBaseline, openBaseline } from '../../state/comparison';
import { useProject } from '../../state/project';
import { showTab } from '../../state/selection';
import { usePage, useWork } from '../../state/store';
import styles from './compare.module.css';
import { ReviewDialog } from './review-dialog';
import { RevisionDialog } from './revision-dialog';

export function BaselineButton(): ReactNode {
  const baseline = usePage((state) => state.baseline);
  const reviewed = useWork((work) => work.reviewedChange);
  const repository = useProject((state) => state.repository);
  const [isChoosing, setChoosing] = useState(false);
  const label = baseline ? 'Comparing' : 'Compare';
  const button = (onClick?: () => void) => (
    <Button
      variant="quiet"
      icon={GitCompareArrows}
      className={baseline && styles.active}
      aria-label={label}
      onClick={onClick}
    >
      <WideLabel>{label}</WideLabel>
    </Button>
  );
  const control = (choose: () => void): ReactNode =>
    baseline ? (
      <Menu trigger={button()} align="end">
        <MenuHeading>Baseline: {nameOfBaseline(baseline)}</MenuHeading>
        <MenuItem icon={ListTree} onSelect={() => showTab('changes')}>
          Show the changes
        </MenuItem>
        <MenuItem icon={FolderOpen} onSelect={choose}>
          Open another baseline…
        </MenuItem>
        <MenuItem icon={X} onSelect={closeBaseline}>
          Stop comparing
        </MenuItem>
      </Menu>
    ) : (
      <Tooltip text="Open an earlier revision of this folder, and see what changed">{button(choose)}</Tooltip>
    );
  return (
    <>
      <FolderInput testId="open-baseline" onPick={openBaseline}>
        {(pick) => (
          <>
            {control(repository ? () => setChoosing(true) : pick)}
            {repository && isChoosing && (
              <RevisionDialog repository={repository} onPickFolder={pick} onClose={() => setChoosing(false)} />
            )}
          </>
        )}
      </FolderInput>
      {reviewed !== undefined && <ReviewDialog address={reviewed} />}
    </>
  );
}
