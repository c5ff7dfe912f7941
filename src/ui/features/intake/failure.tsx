import type { ReactNode } from 'react';
import type { Diagnostic } from '../../../worker/protocol/diagnostic';
import { DiagnosticView } from '../../kit/diagnostic';
import styles from './intake.module.css';
import { OpenButtons } from './open-buttons';

export function Failure({ failure }: { failure: Diagnostic }): ReactNode {
  return (
    <div className={styles.screen}>
      <div className={styles.failure} role="alert">
        <DiagnosticView diagnostic={failure} />
      </div>
      <OpenButtons />
    </div>
  );
}
