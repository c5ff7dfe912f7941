/** Made at once, so that its locale data is loaded before a folder opens. */
const NUMBERS = new Intl.NumberFormat('en');

/** "1 file", "1,200 files". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${NUMBERS.format(count)} ${count === 1 ? one : many}`;

export const dateAndTime = (time: string | number): string =>
  new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What stands in the place of a secret. */
export const HIDDEN = '(sensitive)';

/** "a, b and 5 more", from the first few of `total` names. */
export const someOf = (first: readonly string[], total: number, separator = ', '): string =>
  first.join(separator) + (total > first.length ? ` and ${NUMBERS.format(total - first.length)} more` : '');
