// Remote state strips sensitivity, and too few marks and too many both plan an update. So the producer
// notes where the marks are as it runs, and the consumer puts exactly those back.

/** The parts of `value` that are or hold something sensitive, down to `depth` further levels. */
export function findMarks(value: string, depth: number, level = 1): string {
  const [key, part] = [`k${level}`, `v${level}`];
  const inner = depth > 0 && findMarks(`nonsensitive(${part})`, depth - 1, level + 1);
  const mark = inner ? `{\nwhole = issensitive(${part})\nparts = try(${inner}, {})\n}` : 'true';
  return `{\nfor ${key}, ${part} in ${value} : ${key} => ${mark} if issensitive(jsonencode(${part}))\n}`;
}

/** The marked parts of `value`, by key, with their marks on. */
function markedParts(value: string, marks: string, depth: number, level: number): string {
  const [key, mark] = [`k${level}`, `m${level}`];
  const part = `${value}[${key}]`;
  if (depth === 0) return `{\nfor ${key} in keys(${marks}) : ${key} => sensitive(${part})\n}`;
  // A conditional would take the marks of both its branches, so these choose by index.
  const lines = [
    `for ${key}, ${mark} in ${marks} : ${key} => one([`,
    `for parts in [${markedParts(part, `${mark}.parts`, depth - 1, level + 1)}] : one([`,
    'for value in [try(',
    `[${part}][length(parts)],`,
    `merge(${part}, parts),`,
    `[for index, item in ${part} : try(parts[index], item)],`,
    `)] : [value, sensitive(value)][${mark}.whole ? 1 : 0]`,
    '])',
    '])',
  ];
  return `{\n${lines.join('\n')}\n}`;
}

export const restoreMarks = (object: string, marks: string, depth: number): string =>
  `merge(${object}, ${markedParts(object, marks, depth, 1)})`;
