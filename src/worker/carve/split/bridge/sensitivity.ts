// Remote state strips sensitivity, and too few marks and too many both plan an update. So the producer
// notes where the marks are as it runs, and the consumer puts exactly those back.

/** The parts of `value` that are or hold something sensitive, down to `depth` further levels. */
export function findMarks(value: string, depth: number, level = 1): string {
  const [key, part] = [`k${level}`, `v${level}`];
  const inner = depth > 0 && findMarks(`nonsensitive(${part})`, depth - 1, level + 1);
  const mark = inner ? `{\nwhole = issensitive(${part})\nparts = try(${inner}, {})\n}` : 'true';
  return `{\nfor ${key}, ${part} in ${value} : ${key} => ${mark} if issensitive(jsonencode(${part}))\n}`;
}

const MERGED = 'merge(it.plain, it.parts)';
const LISTED = '[for index, item in it.plain : try(it.parts[index], item)]';

/**
 * The first of these that does not fail is the plain value with its marked parts in it, and of the same type: as it is,
 * or a map, an object, a list or a tuple. They choose by index, as a conditional takes the marks of both its branches.
 */
const REBUILT = [
  '[it.plain][length(it.parts)],',
  `[tomap(${MERGED})][it.plain == tomap(it.plain) ? 0 : 1],`,
  `${MERGED},`,
  `[tolist(${LISTED})][it.plain == tolist(it.plain) ? 0 : 1],`,
  `${LISTED},`,
];

/** The marked parts of `value`, by key, with their marks on. */
function markedParts(value: string, marks: string, depth: number, level: number): string {
  const [key, mark] = [`k${level}`, `m${level}`];
  const part = `${value}[${key}]`;
  if (depth === 0) return `{\nfor ${key} in keys(${marks}) : ${key} => sensitive(${part})\n}`;
  const lines = [
    `for ${key}, ${mark} in ${marks} : ${key} => [`,
    'for it in [{',
    `plain = ${part}`,
    `parts = ${markedParts(part, `${mark}.parts`, depth - 1, level + 1)}`,
    '}] : [',
    'for value in [try(',
    ...REBUILT,
    `)] : [value, sensitive(value)][${mark}.whole ? 1 : 0]`,
    '][0]',
    '][0]',
  ];
  return `{\n${lines.join('\n')}\n}`;
}

export const restoreMarks = (object: string, marks: string, depth: number): string =>
  `merge(${object}, ${markedParts(object, marks, depth, 1)})`;
