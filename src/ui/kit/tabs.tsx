import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import styles from './controls.module.css';

interface TabsProps<Id> {
  label: string;
  value: Id;
  onChange(id: Id): void;
  /** Only the open tab's content is mounted. It is a column that scrolls. */
  tabs: { id: Id; label: ReactNode; content: ReactNode }[];
}

export function Tabs<Id extends string>({ label, value, onChange, tabs }: TabsProps<Id>): ReactNode {
  return (
    <Radix.Root className={styles.tabs} value={value} onValueChange={(id) => onChange(id as Id)}>
      <Radix.List className={styles.tabList} aria-label={label}>
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} className={styles.tab} value={tab.id}>
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} className={styles.tabPanel} value={tab.id}>
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
