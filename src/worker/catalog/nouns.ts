// What people call a resource of some type, and how much it says about a group that holds it.
import { remembered } from '../lib/remembered';
import { isGrant, serviceOfType } from './catalog';
import { PROVIDERS } from './providers/all';
import { OTHER_NOUNS } from './providers/others';
import { entriesOf, type NounTable, type Rank } from './table';

export interface Noun {
  /** The same for types that are counted together. */
  key: string;
  one: string;
  many: string;
  rank: Rank;
}

const ACRONYMS =
  /\b(acl|api|cdn|cidr|db|dhcp|dns|http|https|iam|ip|kms|nat|sns|sql|sqs|ecr|ecs|eks|efs|ssh|ssl|tls|url|vm|vpc|vpn|waf)\b/g;
/** Types that only join or adjust other resources. */
const JOINS = /_(association|attachment|binding|member|membership|permission|assignment|propagation|mapping|link)$/;
const ADJUSTS = /_(configuration|config|settings?|options|version|identity|exclusion|authorization|parameter_group)$/;
const RULES = /_(rules?|policy|record|route|collection)$/;
/** A card has no room for more. */
const LONGEST_NOUN = 20;

function pluralOf(noun: string): string {
  if (/(ss|us|ias|x|ch|sh)$/.test(noun)) return `${noun}es`;
  return noun.endsWith('s') ? noun : `${noun.replace(/(?<![aeou])y$/, 'ie')}s`;
}

export const nounFrom = (one: string, rank: Rank): Noun => ({ key: `${rank} ${one}`, one, many: pluralOf(one), rank });

const indexes = new Map<NounTable, Map<string, Noun>>();

function listed(table: NounTable | undefined, type: string): Noun | undefined {
  if (!table) return undefined;
  const index = remembered(indexes, table, () => {
    const entries = entriesOf(table).flatMap(({ key, title, starts }) =>
      starts.map((start) => [start, nounFrom(title, key)] as const),
    );
    return new Map(entries);
  });
  let noun = index.get(type);
  for (let end = type.length; !noun && end > 0; end--) noun = index.get(`${type.slice(0, end)}*`);
  return noun;
}

/** The last words of a type say what it is, and the first ones whose. */
function fromWords(words: readonly string[]): string {
  const kept = words.filter((_, at) => at === words.length - 1 || words.slice(at).join(' ').length <= LONGEST_NOUN);
  return kept.join(' ').replace(ACRONYMS, (word) => word.toUpperCase());
}

export function nounOfType(type: string): Noun {
  if (isGrant(type)) return nounFrom('IAM grant', 'rule');
  // Kubernetes has each type once more for each version of its API.
  const [provider = '', ...words] = type.replace(/_v\d\w{0,6}$/, '').split('_');
  const tables = PROVIDERS.get(provider);
  const known = listed(tables?.nouns, words.join('_')) ?? listed(OTHER_NOUNS, type);
  if (known) return known;
  if (words.length === 0) return nounFrom('resource', 'notable');
  if (JOINS.test(type)) return nounFrom(fromWords(words.slice(-1)), 'detail');
  if (ADJUSTS.test(type)) return nounFrom('setting', 'detail');
  const isMinor = RULES.test(type) || serviceOfType(type).isSupporting;
  return nounFrom(
    fromWords(words.slice(tables && words.length > 2 ? 1 : 0)),
    isMinor ? 'rule' : tables ? 'supporting' : 'notable',
  );
}
