import { spend } from '../../budget';
import { objectType, STRING } from '../../values/types';
import { listValue, objectValue, stringValue, type Value } from '../../values/value';
import { refuse } from '../define';

/** A quoted or a bare field, and what ends it. */
const FIELD = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n|$)/y;

function readRows(source: string): string[][] {
  const text = source.replace(/\r(?=\n|$)/g, '');
  const rows: string[][] = [];
  for (let at = 0; at < text.length; ) {
    if (text[at] === '\n') {
      at++;
      continue;
    }
    const row: string[] = [];
    for (let hasMore = true; hasMore; at = FIELD.lastIndex) {
      spend(1);
      FIELD.lastIndex = at;
      const [, quoted, bare = '', end] = FIELD.exec(text) ?? refuse('The CSV has a quote out of place.');
      row.push(quoted?.replaceAll('""', '"') ?? bare);
      hasMore = end === ',';
    }
    rows.push(row);
  }
  return rows;
}

export function valueFromCsv(text: string): Value {
  const [names, ...rows] = readRows(text);
  if (!names) refuse('The CSV has no header line.');
  if (new Set(names).size < names.length) refuse('Two columns have the same name.');
  const records = rows.map((row) => {
    if (row.length !== names.length) refuse('A line has more or fewer fields than the header.');
    return objectValue(new Map(names.map((name, at) => [name, stringValue(row[at] ?? '')])));
  });
  return listValue(objectType(new Map(names.map((name) => [name, STRING]))), records);
}
