import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge } from './status';
import styles from './text.module.css';

interface SectionProps {
  title: string;
  count?: number;
  actions?: ReactNode;
  startsClosed?: boolean;
  children: ReactNode;
}

/** A part of a side panel, which its heading folds away. */
export function Section({ title, count, actions, startsClosed, children }: SectionProps): ReactNode {
  const [isOpen, setOpen] = useState(!startsClosed);
  return (
    <section className={styles.section}>
      <div className={styles.sectionHeader}>
        <h3>
          <button type="button" className={styles.sectionTitle} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
            {title}
            {count !== undefined && <Badge>{count.toLocaleString('en')}</Badge>}
          </button>
        </h3>
        {actions}
      </div>
      {isOpen && <div className={styles.sectionBody}>{children}</div>}
    </section>
  );
}
