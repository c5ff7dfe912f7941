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

/** An action that reads as a link within text. */
export function LinkButton({ className, ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={clsx(styles.link, className)} {...rest} />;
}
