/** Where a variable's value comes from. */
export function originText(origin: string | undefined): string {
  if (origin === undefined) return 'No value';
  if (origin === 'typed') return 'Typed by you';
  return origin === 'default' ? 'Its default' : `From ${origin}`;
}
