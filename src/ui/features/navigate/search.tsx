import { SearchIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Keys } from '../../kit/keys';
import { useShortcut } from '../../kit/shortcuts';
import styles from './search.module.css';
import { SearchDialog } from './search-dialog';

export function Search(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useShortcut({ keys: ['/', 'mod+k'], label: 'Search', group: 'Explore' }, () => setOpen(true));
  return (
    <div className={styles.slot}>
      <button type="button" className={styles.trigger} aria-label="Search" onClick={() => setOpen(true)}>
        <SearchIcon aria-hidden />
        <span className={styles.prompt}>Search</span>
        <span className={styles.key} aria-hidden>
          <Keys keys="/" />
        </span>
      </button>
      {isOpen && <SearchDialog onClose={() => setOpen(false)} />}
    </div>
  );
}
