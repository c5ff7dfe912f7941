// The flow of uses through a root, and through a file that is judged as if it were part of it.
import type { Module, ModuleScope, Root } from '../config/model';
import { groupBy } from '../lib/group-by';
import { remembered } from '../lib/remembered';
import { findCompared } from './comparisons';
import { type MarkSources, nameUsesOf, secretUsesOf } from './destinations';
import { Flow } from './flow';
import { itemsIn, type SecretsItem } from './items';
import { findSigns, type SignListener } from './signs';
import type { Use } from './use';

/** A use of the thing at an address. */
export type Seed = [address: string, use: Use];

/** What the items' own source shows to be secret, which is the same in every call: what they read, and themselves. */
interface Signs {
  reached: Parameters<Flow['reach']>[];
  parts: Parameters<Flow['addPart']>[];
  reads: Seed[];
  own: Seed[];
}

const byModule = new WeakMap<Module, { all: SecretsItem[]; byAddress: Map<string, SecretsItem[]> }>();

function itemsOf(module: Module): { all: SecretsItem[]; byAddress: Map<string, SecretsItem[]> } {
  return remembered(byModule, module, () => {
    const all = module.files.flatMap(({ body }) => itemsIn(body));
    return { all, byAddress: groupBy(all, ({ address }) => address) };
  });
}

function reachCompared(flow: Flow, scope: ModuleScope, items: readonly SecretsItem[]): void {
  if (!flow.uses.has(scope)) return;
  for (const item of items) findCompared(item, (address) => flow.usesAt(scope, address), flow.reach.bind(flow));
}

function reachSigns(flow: Flow, { reached, parts }: Signs): void {
  for (const each of reached) flow.reach(...each);
  for (const each of parts) flow.addPart(...each);
}

export class RootFlow {
  readonly flow = new Flow((scope, address) => itemsOf(scope.module).byAddress.get(address) ?? []);

  /** `seeds` are further uses, by the prefix of their scope. `found` keeps signs for another flow of this root. */
  constructor(
    readonly root: Root,
    readonly knowledge: MarkSources,
    readonly seeds?: ReadonlyMap<string, readonly Seed[]>,
    readonly found = new Map<Module, Signs>(),
  ) {
    const { flow } = this;
    const met = new Set<Module>();
    for (const scope of root.scopes) {
      const { all } = itemsOf(scope.module);
      const signs = remembered(found, scope.module, () => this.#findSigns(scope, all));
      if (!met.has(scope.module)) reachSigns(flow, signs);
      met.add(scope.module);
      this.#start(flow, scope, all, signs, seeds?.get(scope.prefix) ?? []);
    }
    flow.settle();
    for (const scope of root.scopes) reachCompared(flow, scope, itemsOf(scope.module).all);
    // Only an ingredient can be cleared by a name, and many roots have none.
    if (!flow.hasIngredients) return;
    for (const scope of root.scopes) {
      for (const item of itemsOf(scope.module).all)
        for (const use of nameUsesOf(item)) flow.add(scope, item.address, use);
    }
    flow.settle();
  }

  /** The flow among items that are no part of the root, as if they stood in these calls. */
  among(items: readonly SecretsItem[], scopes: readonly ModuleScope[], seeds: readonly Seed[] = []): Flow {
    const byAddress = groupBy(items, ({ address }) => address);
    const flow = new Flow((scope, address) => (scopes.includes(scope) && byAddress.get(address)) || []);
    const signs = this.#findSigns(scopes[0] ?? this.root.scope, items);
    reachSigns(flow, signs);
    for (const scope of scopes) {
      const known = [...byAddress.keys()].flatMap((at) => this.flow.usesAt(scope, at).map((use): Seed => [at, use]));
      this.#start(flow, scope, items, signs, [...known, ...seeds]);
    }
    flow.settle();
    for (const scope of scopes) reachCompared(flow, scope, items);
    return flow;
  }

  #findSigns(scope: ModuleScope, items: readonly SecretsItem[]): Signs {
    const signs: Signs = { reached: [], parts: [], reads: [], own: [] };
    const listener: SignListener = {
      read: (address, use) => void signs.reads.push([address, use]),
      own: ({ address }, use) => void signs.own.push([address, use]),
      reach: (file, expression, use) => void signs.reached.push([file, expression, use]),
      within: (file, literal, span) => void signs.parts.push([file, literal, span]),
      template: (path) => this.knowledge.readTemplate(scope, path),
    };
    for (const item of items) {
      const isDescribed = item.kind !== 'other' && item.type !== '' && this.knowledge.providerMarks(scope, item);
      findSigns(item, Boolean(isDescribed), listener);
    }
    return signs;
  }

  #start(
    flow: Flow,
    scope: ModuleScope,
    items: readonly SecretsItem[],
    { reads, own }: Signs,
    seeds: readonly Seed[],
  ): void {
    for (const item of items)
      for (const use of secretUsesOf(scope, item, this.knowledge)) flow.add(scope, item.address, use);
    for (const [address, use] of reads) flow.read(scope, address, use);
    for (const [address, use] of [...own, ...seeds]) flow.add(scope, address, use);
  }
}
