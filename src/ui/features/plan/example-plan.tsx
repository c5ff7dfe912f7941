import { ClipboardList } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/button';
import { Section } from '../../kit/section';
import { Note } from '../../kit/text';
import { useAction } from '../../kit/use-action';
import { examplePlanIn, openExamplePlan } from '../../state/example-plan';
import { usePlanName } from '../../state/plan';
import { useProject } from '../../state/project';
import styles from './plan-button.module.css';

/** Shown only in the example. */
export function ExamplePlan(): ReactNode {
  const isOffered = useProject(({ folder }) => examplePlanIn(folder) !== undefined);
  const hasPlan = usePlanName() !== undefined;
  const { run, busy } = useAction(openExamplePlan);
  if (!isOffered || hasPlan) return null;
  return (
    <Section title="Review a plan">
      <div className={styles.offer}>
        <Note>A small edit to the sandbox's network would replace its database. See why.</Note>
        <Button size="small" icon={ClipboardList} busy={busy} onClick={run}>
          Show the example's plan
        </Button>
      </div>
    </Section>
  );
}
