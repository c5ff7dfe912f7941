import type { ReactNode } from 'react';
import { Changes } from '../features/compare/changes';
import { Segmented } from '../kit/controls';
import { onDemand } from '../kit/on-demand';
import { useIsComparing } from '../state/comparison';
import { showMarks, useMarks, usePlanName } from '../state/plan';
import styles from './app.module.css';

const PlanPanel = onDemand(async () => (await import('../features/plan/plan-panel')).PlanPanel);

/** The plan or the comparison, whichever marks the picture. */
export function ChangesTab(): ReactNode {
  const marks = useMarks() ?? 'baseline';
  const hasPlan = usePlanName() !== undefined;
  const isComparing = useIsComparing();
  return (
    <>
      {hasPlan && isComparing && (
        <div className={styles.marks}>
          <Segmented
            label="Marks on the picture"
            value={marks}
            options={[
              { value: 'plan', label: 'Plan' },
              { value: 'baseline', label: 'Comparison' },
            ]}
            onChange={showMarks}
          />
        </div>
      )}
      {marks === 'plan' ? <PlanPanel /> : <Changes />}
    </>
  );
}
