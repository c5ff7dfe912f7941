// The words that the page and the Markdown share. `quote` marks a name as the format wants it.
import type { Cause, PlanAction, Reason } from '../protocol/plan';
import { someOf } from './wording';

export const toDo = ([action, count]: [PlanAction, number]): string => `${count.toLocaleString('en')} to ${action}`;

export const reasonText = ({ text, names }: Reason, quote: (name: string) => string = String): string =>
  names ? `${text}: ${someOf(names.items.map(quote), names.total)}.` : text;

/** The words that stand before the name of what is read. */
export function causeLead({ argument, isSure }: Cause, quote: (name: string) => string = String): string {
  return `${argument ? quote(argument) : 'It'} ${isSure ? 'follows' : 'may follow'}`;
}

export const causeName = ({ address, attribute }: Cause): string => (attribute ? `${address}.${attribute}` : address);
