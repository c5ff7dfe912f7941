import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './button.module.css';
import { Spinner } from './status';
import { Tooltip } from './tooltip';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'normal' | 'quiet' | 'primary' | 'carve';
  size?: 'small' | 'large';
  icon?: LucideIcon;
  /** Shows a spinner in place of the icon. */
  busy?: boolean;
}

export function Button({
  variant = 'normal',
  size,
  icon: Icon,
  busy,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[variant], size && styles[size], className)}
      aria-busy={busy}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  /** The accessible name and the tooltip. */
  label: string;
  keys?: string;
}

export function IconButton({ label, keys, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip text={label} keys={keys}>
      <Button variant="quiet" aria-label={label} className={clsx(styles.icon, className)} {...rest} />
    </Tooltip>
  );
}

/** A button's label that gives way in a narrow window. The button needs an `aria-label`. */
export function WideLabel({ children }: { children: string }): ReactNode {
  return <span className={styles.wideLabel}>{children}</span>;
}

/** An action that reads as a link. `inText` underlines it, since colour alone does not set it off in a sentence. */
export function LinkButton({ inText, className, ...rest }: ComponentProps<'button'> & { inText?: boolean }): ReactNode {
  return <button type="button" className={clsx(styles.link, inText && styles.inText, className)} {...rest} />;
}
