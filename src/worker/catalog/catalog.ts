// What a resource type is for. It groups and names things for people, and no verdict depends on it.
import { remembered } from '../lib/remembered';
import type { Category } from '../protocol/view';
import { PROVIDERS } from './providers/all';
import { COMMON_WORDS, UTILITY, WHOLE_PROVIDERS } from './providers/others';
import { entriesOf, type ServiceTable } from './table';

export interface Service {
  /** Such as `database` or `load-balancer`. Like services of different providers have the same name. */
  name: string;
  /** As its provider calls it, such as RDS or Cloud SQL. For a type that the tables lack, the provider's name. */
  title: string;
  /** Undefined where nothing tells it. The name is then the first word of the type after the provider's. */
  category: Category | undefined;
  /** It mostly serves another resource, so it says little about a group that holds it. */
  isSupporting: boolean;
}

type Index = ReadonlyMap<string, Service>;

const indexes = new Map<ServiceTable, Index>();

function indexOf(table: ServiceTable): Index {
  return remembered(indexes, table, () => {
    const entries = entriesOf(table).flatMap(({ key: category, starts, ...service }) =>
      starts.map((start) => [start, { ...service, category }] as const),
    );
    return new Map(entries);
  });
}

export const UTILITIES: Service = { name: '', title: 'Utilities', category: undefined, isSupporting: true };
const GRANTS: Service = { name: 'iam', title: 'IAM', category: 'identity', isSupporting: true };

/** Google grants access with a type of its own for each kind of resource. */
export const isGrant = (type: string): boolean => /^google_.*_iam_(member|binding|policy)$/.test(type);

function byLongestStart(table: ServiceTable | undefined, words: readonly string[], least = 1): Service | undefined {
  for (let length = words.length; table && length >= least; length--) {
    const service = indexOf(table).get(words.slice(0, length).join('_'));
    if (service) return service;
  }
  return undefined;
}

function findService(type: string): Service {
  const [provider = '', ...words] = type.split('_');
  if (UTILITY.test(provider)) return UTILITIES;
  if (isGrant(type)) return GRANTS;
  const known = byLongestStart(PROVIDERS.get(provider)?.services, words) ?? indexOf(WHOLE_PROVIDERS).get(provider);
  const category = known ? undefined : serviceNamedBy(words)?.category;
  return known ?? { name: words[0] ?? provider, title: provider, category, isSupporting: false };
}

const services = new Map<string, Service>();

export const serviceOfType = (type: string): Service => remembered(services, type, () => findService(type));

/** Some service starts so, but alone in a name these rarely mean it. */
const EVERYDAY = /^(ai|arc|bot|connect|cost|env|extended|image|labels|location|maps|media|portal|relay|service)$/;
const NAMING = [COMMON_WORDS, ...[...PROVIDERS.values()].map(({ services }) => services), WHOLE_PROVIDERS];

/** The service that the words of a module's name speak of, as `rds` and `aurora` do. The earliest word decides. */
export function serviceNamedBy(words: readonly string[]): Service | undefined {
  for (const [at, word] of words.entries()) {
    for (const table of NAMING) {
      const service = byLongestStart(table, words.slice(at), EVERYDAY.test(word) ? 2 : 1);
      if (service) return service;
    }
  }
  return undefined;
}
