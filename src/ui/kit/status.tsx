import { CircleCheck, CircleX, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './status.module.css';
import type { Tone } from './theme';

const ICONS: Partial<Record<Tone, LucideIcon>> = { good: CircleCheck, warning: TriangleAlert, danger: CircleX };

/** A shape for each tone, so that no meaning rests on colour alone. */
export function ToneIcon({ tone, label }: { tone: Tone; label?: string }): ReactNode {
  const Icon = ICONS[tone] ?? Info;
  return label ? <Icon role="img" aria-label={label} /> : <Icon aria-hidden />;
}

export function Spinner(): ReactNode {
  return <LoaderCircle className={styles.spinner} aria-hidden />;
}

export function Badge({ tone = 'neutral', ...rest }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  return <span className={styles.badge} data-tone={tone} {...rest} />;
}

/** The sign of a change, as on the picture. */
export function ChangeSign({ sign, hue, label }: { sign: string; hue: string; label: string }): ReactNode {
  return (
    <span className={styles.sign} data-tone={hue} role="img" aria-label={label} title={label}>
      {sign}
    </span>
  );
}

export function Notice({
  tone = 'neutral',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={styles.notice} data-tone={tone}>
      <ToneIcon tone={tone} />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

/** What a panel shows while it has nothing to list. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon aria-hidden />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}
