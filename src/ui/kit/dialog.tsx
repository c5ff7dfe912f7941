import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix, VisuallyHidden } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { Button } from './button';
import styles from './overlay.module.css';

interface DialogProps {
  title: string;
  description?: string;
  width?: number;
  /** Fixes the height, for a body that fills it and scrolls by itself. */
  tall?: boolean;
  /** `flush` has no padding. `bare` has no header either, as for a command palette. */
  layout?: 'padded' | 'flush' | 'bare';
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({
  title,
  description,
  width = 560,
  tall,
  layout = 'padded',
  footer,
  onClose,
  children,
}: DialogProps): ReactNode {
  const opener = useRef(document.activeElement);
  const giveFocusBack = (event: Event): void => {
    event.preventDefault();
    if (opener.current instanceof HTMLElement && document.activeElement === document.body) opener.current.focus();
  };
  const heading = (
    <div>
      <Radix.Title className={styles.title}>{title}</Radix.Title>
      <Radix.Description className={styles.description}>{description}</Radix.Description>
    </div>
  );
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim} />
        <Radix.Content
          className={styles.dialog}
          style={{ width, height: tall ? '86vh' : undefined }}
          onCloseAutoFocus={giveFocusBack}
        >
          {layout === 'bare' ? (
            <VisuallyHidden.Root asChild>{heading}</VisuallyHidden.Root>
          ) : (
            <div className={styles.header}>
              {heading}
              <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
            </div>
          )}
          <div className={clsx(styles.body, layout === 'padded' && styles.padded)}>{children}</div>
          {footer && <div className={styles.footer}>{footer}</div>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
