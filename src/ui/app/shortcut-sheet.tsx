import type { ReactNode } from 'react';
import { groupBy } from '../../worker/protocol/group-by';
import { Dialog } from '../kit/dialog';
import { Keys } from '../kit/keys';
import { useShortcuts } from '../kit/shortcuts';
import styles from './app.module.css';

export function ShortcutSheet({ onClose }: { onClose(): void }): ReactNode {
  const groups = groupBy(useShortcuts(), ({ group }) => group);
  return (
    <Dialog title="Keyboard shortcuts" width={820} onClose={onClose}>
      <div className={styles.sheet}>
        {[...groups].map(([group, shortcuts]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {shortcuts.map(({ keys, label }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {keys.map((each) => (
                      <Keys key={each} keys={each} />
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
