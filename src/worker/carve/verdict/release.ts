// In release mode, whatever survivors read must be had from a provider's data source.
import type { Facts } from '../../facts/facts';
import type { Finding } from '../../protocol/split';
import type { Cut } from './cut';
import { blocker, listed } from './finding';
import { lookupOf } from './lookups';
import { type Read, readsAlong } from './reads';

/** Types whose values exist only in state, or whose data source would not give them back. */
const STATE_ONLY = /^(terraform_data$|null_|random_|time_|tls_)/;

function obstacle({ block, names }: Read, facts: Facts | undefined): string | undefined {
  const { kind, type } = block.declaration;
  if (kind === 'module') return 'It is a module call, and no data source gives the outputs of one.';
  if (STATE_ONLY.test(type)) return `The values of a ${type} exist only in state.`;
  const lookup = lookupOf(type);
  const lacks = (name: string): boolean =>
    !lookup?.renamed.has(name) && (lookup?.lacks.has(name) || facts?.dataSourceHas(block, name) === false);
  const missing = (names ?? ['id']).filter(lacks);
  return missing.length > 0 ? `No data source ${type} gives ${listed(missing)}.` : undefined;
}

export function lookupBlockers(cut: Cut, facts: Facts | undefined): Finding[] {
  return readsAlong(cut.intoCarve).flatMap((read) => {
    const reason = obstacle(read, facts);
    if (!reason) return [];
    const { block, links } = read;
    const readers = links.map(({ from }) => from.top);
    const detail = `${block.address} is read by ${listed(readers.map(({ address }) => address))}. ${reason} Keep it, or split it into a root of its own.`;
    const add = readers.every((reader) => cut.isSurvivor(reader)) ? readers : [];
    const about = { chain: links.slice(0, 1), add, remove: [block] };
    return blocker('no-data-source', 'A released block cannot be looked up', detail, about);
  });
}
