/** "1 file", "1,200 files". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
