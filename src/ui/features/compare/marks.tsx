import type { ReactNode } from 'react';
import { CHANGES } from '../../../worker/drawing/signs';
import type { ChangeDetail } from '../../../worker/protocol/compare';
import type { Change } from '../../../worker/protocol/project';
import { ChangeSign } from '../../kit/status';

export const LABELS: Record<Change, string> = {
  added: 'Added',
  removed: 'Removed',
  changed: 'Changed',
  moved: 'Moved',
};

export function Sign({ change }: { change: Change }): ReactNode {
  return <ChangeSign {...CHANGES[change]} label={LABELS[change]} />;
}

export function titleOf({ entry: { change, movedFrom }, attributes }: ChangeDetail): string {
  if (change !== 'changed') return LABELS[change];
  if (attributes.length === 0) return 'Only ignored changes';
  return movedFrom.length > 0 ? 'Moved and changed' : 'Changed';
}
