// A comparison as the page and the Markdown show it. The picture and the JSON export need none of this.

import type { ChangeDetail, ChangeReport, LookAlike } from '../../protocol/compare';
import type { Change } from '../../protocol/project';
import type { Secrets } from '../../secrets/secrets';
import { changedEdges, newCycles, TOO_MANY_EDGES } from '../changes/dependencies';
import { type FoundChange, rootFolder, type Sides } from '../changes/model';
import type { Compared } from '../compare';
import { diffDeclarations } from '../diff';
import { detailOf } from './detail';
import { entryOf, listChanges } from './entries';
import { valueRemover } from './given-values';
import { secretsOfBoth } from './secrets';

/** In a module that is called many times, one `moved` block serves all calls. */
const distinct = (lookAlikes: LookAlike[]): LookAlike[] =>
  [...new Map(lookAlikes.toReversed().map((each) => [each.movedBlock ?? each.from, each])).values()].reverse();

/** Instance keys may be secrets, and a block with masks in their place would move nothing. */
function withoutSecretKeys(lookAlike: LookAlike, secrets: Secrets): LookAlike {
  const { movedBlock, note } = lookAlike;
  if (!movedBlock || secrets.hide(movedBlock) === movedBlock) return { ...lookAlike, note: note && secrets.hide(note) };
  return { ...lookAlike, movedBlock: undefined, note: 'Its keys are secrets, so Kerf offers no moved block.' };
}

export class Reporter {
  readonly report: ChangeReport;
  readonly withoutValues: (path: string) => string;
  readonly #list: ReturnType<typeof listChanges>;
  readonly #found: Map<string, FoundChange>;
  readonly #lookAlikes = new Map<string, LookAlike>();

  static async of(compared: Compared): Promise<Reporter> {
    const { revisions, found, lookAlikes } = compared;
    const alike = lookAlikes.map(({ from, to }) => ({
      before: revisions.before.graph.byAddress.get(from),
      after: revisions.after.graph.byAddress.get(to),
    }));
    return new Reporter(compared, await secretsOfBoth(revisions, [...found, ...alike]));
  }

  private constructor(
    compared: Compared,
    readonly secrets: Sides<Secrets>,
  ) {
    const { revisions, found, pairing, union, comparison, ignorings } = compared;
    const lookAlikes = compared.lookAlikes.map((each) => withoutSecretKeys(each, secrets.after));
    const { before, after } = revisions;
    for (const each of lookAlikes) for (const address of [...each.others, each.to]) this.#lookAlikes.set(address, each);
    for (const each of lookAlikes) this.#lookAlikes.set(each.from, each);
    this.withoutValues = valueRemover(compared);
    this.#list = listChanges(found);
    this.#found = new Map(found.map((each) => [each.address, each]));
    // An edit in a module counts once, however often the module is called.
    const ignored = [...new Set(found.flatMap(({ differences }) => differences))].flatMap(
      ({ ignoredBy }) => ignoredBy ?? [],
    );
    const count = (change: Change): number =>
      comparison[change].length + found.filter((each) => each.isSettings && each.change === change).length;
    const dependencies = changedEdges(union, before.graph.nodes, after.graph.nodes);
    this.report = {
      baselineName: before.project.source.details?.revision?.name ?? before.project.name,
      baselineRoot: before.graph.root.scope.module.files.length > 0 ? rootFolder(before) : null,
      counts: { added: count('added'), removed: count('removed'), changed: count('changed'), moved: count('moved') },
      entries: this.#list.listed.map(({ entry }) => entry),
      lookAlikes: distinct(lookAlikes),
      dependencies: dependencies ?? { added: 0, removed: 0, listed: [] },
      cycles: newCycles(union, pairing),
      ignored: ignored.length,
      rules: ignorings.map((rule, position) =>
        typeof rule === 'string'
          ? { ignored: 0, error: rule }
          : { ignored: ignored.filter((by) => by === position).length },
      ),
      caveats: dependencies ? compared.caveats : [...compared.caveats, TOO_MANY_EDGES],
    };
  }

  async detail(address: string): Promise<ChangeDetail | null> {
    const found = this.#found.get(address);
    if (!found) return null;
    const listed = this.#list.byAddress.get(address);
    const others = listed?.places.filter((place) => place !== found) ?? [];
    const entry = {
      ...entryOf(found),
      alsoAt: others.map((place) => place.address),
      contents: listed?.entry.contents ?? 0,
    };
    const lookAlike = this.#lookAlikes.get(address);
    const places = [found, ...others].map((place) => this.#withLookAlike(place));
    return { entry, ...detailOf(places, this.secrets), lookAlike };
  }

  #withLookAlike(found: FoundChange): FoundChange {
    const { from = '', to = '' } = this.#lookAlikes.get(found.address) ?? {};
    const [before, after] = [this.#found.get(from)?.before, this.#found.get(to)?.after];
    if (!before || !after || from === to || ![from, to].includes(found.address)) return found;
    return { ...found, before, after, differences: diffDeclarations(before.declaration, after.declaration) };
  }
}
