// The notation of the catalog's tables. Entries are parted by semicolons or line ends, and leave out the provider's name.
import type { Category } from '../protocol/view';

/**
 * An entry is `Title (name): start start`: the types that start so belong to that service. The name and the start
 * default to the title. A `~` marks what mostly serves another resource, as a role does a function.
 */
export type ServiceTable = Partial<Record<Category, string>>;

/** How much a resource says about a group that holds it, from an instance down to the attachment of a policy. */
export type Rank = 'main' | 'notable' | 'supporting' | 'rule' | 'detail';

/** An entry is `noun: type type`. The type defaults to the noun, and may end in `*`. */
export type NounTable = Partial<Record<Rank, string>>;

export interface ProviderTables {
  services: ServiceTable;
  nouns: NounTable;
}

interface Entry<Key> {
  key: Key;
  title: string;
  name: string;
  starts: string[];
  isSupporting: boolean;
}

const ENTRY = /^(~?)([^(:]+?)(?: \((.+)\))?(?:: (.+))?$/;

export function entriesOf<Key extends string>(table: Partial<Record<Key, string>>): Entry<Key>[] {
  return (Object.entries(table) as [Key, string][]).flatMap(([key, text]) =>
    text.split(/\s*[;\n]\s*/).map((entry) => {
      const [, mark, title = '', name, starts] = ENTRY.exec(entry) ?? [];
      const joined = (joint: string): string => title.toLowerCase().replaceAll(' ', joint);
      return {
        key,
        title,
        name: name ?? joined('-'),
        starts: starts?.split(' ') ?? [joined('_'), joined('')],
        isSupporting: mark === '~',
      };
    }),
  );
}
