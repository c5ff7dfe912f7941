import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import styles from './overlay.module.css';
import { ToneIcon } from './status';
import { dismissToast, type Toast, useToasts } from './toast';

function accept(toast: Toast): void {
  dismissToast(toast);
  toast.action?.run();
}

export function Toasts(): ReactNode {
  return (
    <div className={styles.toasts} role="status" aria-live="polite">
      {useToasts().map((toast) => (
        <div key={toast.text} className={styles.toast} data-tone={toast.tone ?? 'neutral'}>
          <ToneIcon tone={toast.tone ?? 'neutral'} />
          <p>{toast.text}</p>
          {toast.action && (
            <Button size="small" onClick={() => accept(toast)}>
              {toast.action.label}
            </Button>
          )}
          <Button variant="quiet" size="small" icon={X} aria-label="Dismiss" onClick={() => dismissToast(toast)} />
        </div>
      ))}
    </div>
  );
}
