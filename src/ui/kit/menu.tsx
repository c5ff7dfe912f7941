import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './overlay.module.css';

interface FloatingProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'start', children }: FloatingProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={styles.floating} align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  disabled?: boolean;
  /** For a setting of the other items. */
  staysOpen?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, checked, staysOpen, onSelect, children, ...rest }: MenuItemProps): ReactNode {
  const choice = checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': checked };
  const select = (event: Event): void => {
    if (staysOpen) event.preventDefault();
    onSelect();
  };
  return (
    <DropdownMenu.Item className={styles.item} onSelect={select} {...choice} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
      {checked !== undefined && <span className={styles.check}>{checked && <Check aria-hidden />}</span>}
    </DropdownMenu.Item>
  );
}

export function MenuHeading({ children }: { children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className={styles.heading}>{children}</DropdownMenu.Label>;
}

interface PopoverProps extends FloatingProps {
  label: string;
  open?: boolean;
  onOpenChange?(open: boolean): void;
}

export function Popover({ trigger, align = 'start', label, children, ...state }: PopoverProps): ReactNode {
  return (
    <RadixPopover.Root {...state}>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className={styles.floating}
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
