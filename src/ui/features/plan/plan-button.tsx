import { ClipboardList, FileUp, ListTree, X } from 'lucide-react';
import { type ChangeEvent, type ReactElement, type ReactNode, useRef } from 'react';
import { Button, WideLabel } from '../../kit/button';
import { Menu, MenuHeading, MenuItem } from '../../kit/menu';
import { Tooltip } from '../../kit/tooltip';
import { closePlan, openPlan, showMarks, usePlanName } from '../../state/plan';
import { showTab } from '../../state/selection';
import styles from './plan-button.module.css';

function take({ target }: ChangeEvent<HTMLInputElement>): void {
  const file = target.files?.[0];
  // The input must not keep a file of secrets, and picking the same one again must count as a change.
  target.value = '';
  if (file) void openPlan(file.name, file);
}

function showPlan(): void {
  showMarks('plan');
  showTab('changes');
}

export function PlanButton(): ReactNode {
  const name = usePlanName();
  const input = useRef<HTMLInputElement>(null);
  const pick = (): void => input.current?.click();
  const button = (onClick?: () => void): ReactElement => (
    <Button variant="quiet" icon={ClipboardList} className={name && styles.active} aria-label="Plan" onClick={onClick}>
      <WideLabel>Plan</WideLabel>
    </Button>
  );
  return (
    <>
      <input ref={input} type="file" hidden data-testid="open-plan" onChange={take} />
      {name === undefined ? (
        <Tooltip text='Open the output of "terraform show -json PLAN", and see what changes and why'>
          {button(pick)}
        </Tooltip>
      ) : (
        <Menu trigger={button()} align="end">
          <MenuHeading>{name}</MenuHeading>
          <MenuItem icon={ListTree} onSelect={showPlan}>
            Show the plan
          </MenuItem>
          <MenuItem icon={FileUp} onSelect={pick}>
            Open another plan…
          </MenuItem>
          <MenuItem icon={X} onSelect={closePlan}>
            Remove the plan
          </MenuItem>
        </Menu>
      )}
    </>
  );
}
