import { clsx } from 'clsx';
import { Check, Minus } from 'lucide-react';
import { Checkbox as RadixCheckbox, Switch as RadixSwitch, ToggleGroup } from 'radix-ui';
import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './controls.module.css';
import type { Tone } from './theme';

export function Switch({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <label className={styles.row} htmlFor={id}>
      <RadixSwitch.Root id={id} className={styles.switch} checked={checked} onCheckedChange={onChange}>
        <RadixSwitch.Thumb className={styles.thumb} />
      </RadixSwitch.Root>
      {children}
    </label>
  );
}

interface CheckboxProps extends Omit<ComponentProps<typeof RadixCheckbox.Root>, 'onChange'> {
  tone?: Tone;
  onChange(checked: boolean): void;
}

/** Without children, give it an `aria-label`. */
export function Checkbox({ tone = 'accent', onChange, children, ...rest }: CheckboxProps): ReactNode {
  const id = useId();
  const box = (
    <RadixCheckbox.Root
      id={id}
      className={styles.checkbox}
      data-tone={tone}
      onCheckedChange={(state) => onChange(state === true)}
      {...rest}
    >
      {rest.checked === 'indeterminate' ? <Minus aria-hidden /> : rest.checked && <Check aria-hidden />}
    </RadixCheckbox.Root>
  );
  if (!children) return box;
  return (
    <label className={styles.row} htmlFor={id}>
      {box}
      {children}
    </label>
  );
}

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  options: { value: Value; label: ReactNode }[];
  onChange(value: Value): void;
}

export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className={styles.segmented}
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
    >
      {options.map((option) => (
        <ToggleGroup.Item key={option.value} className={styles.segment} value={option.value}>
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

// Spell checking may send what is typed to a service.
const PRIVATE = { spellCheck: false, autoComplete: 'off' };

export function TextInput({ mono, className, ...rest }: ComponentProps<'input'> & { mono?: boolean }): ReactNode {
  return <input className={clsx(styles.input, mono && styles.mono, className)} {...PRIVATE} {...rest} />;
}

export function TextArea({ className, ...rest }: ComponentProps<'textarea'>): ReactNode {
  return <textarea className={clsx(styles.input, styles.mono, className)} {...PRIVATE} {...rest} />;
}

/** A label above the input that it wraps, and a hint below. */
export function Field({
  label,
  hint,
  children,
}: {
  label: ReactNode;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.field}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className={styles.field}>
        <span className={styles.label}>{label}</span>
        {children}
      </label>
      {hint && <p className={styles.hint}>{hint}</p>}
    </div>
  );
}
