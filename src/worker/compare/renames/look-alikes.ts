// Finds the renames that lack a `moved` block, of blocks and of their instances, and writes those blocks.

import { type Address, formatAddress, hasKey, withoutKeys } from '../../address/address';
import { type Move, Moves } from '../../address/moves';
import { codeFolderOf } from '../../config/model';
import { movesOf } from '../../config/refactoring';
import { closureOf } from '../../graph/closure';
import { addressOfNode, type GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { someOf } from '../../lib/wording';
import type { LookAlike } from '../../protocol/compare';
import { type ChangeFinder, targetsIn } from '../changes/find-changes';
import { isRootVariable, repetitionLinks, sourcesOf } from '../changes/inputs';
import { type FoundChange, type RevisionSide, SIDES, type Sides } from '../changes/model';
import { type InstanceChange, instanceChange, keyRuleOf, repetitionOf } from './instances';
import { likenessOf, type Match, Matcher } from './match';
import { changesProvider } from './providers';
import { findSameObjects } from './same-objects';

const MOST_NAMED = 4;
const LEAST_ACROSS_TYPES = 0.8;

const STILL_DESTROYED =
  'An import block adopts the new one, but the old one is still destroyed. If they are one object, add a removed block with destroy = false.';
const OTHER_PROVIDER =
  'Its provider configuration differs too, so Kerf offers no moved block. In another account or region, a move would create the object again and leave the old one unmanaged.';

const named = (names: readonly string[]): string => someOf(names.slice(0, MOST_NAMED), names.length);
const keyIn = (address: string): string | undefined => /\[[^[]*\]$/.exec(address)?.[0];
const isMovable = ({ kind }: GraphNode): boolean => kind === 'resource' || kind === 'module';
const callsAround = ({ parent }: GraphNode): GraphNode[] => (parent ? [...callsAround(parent), parent] : []);

function hasOtherKeyRule(before: GraphNode, after: GraphNode): boolean {
  const [older, newer] = [keyRuleOf(before), keyRuleOf(after)];
  return older !== undefined && newer !== undefined && older !== newer;
}

function movedBlocks(folder: string, moves: InstanceChange['moves']): string {
  const heading = folder === '.' ? 'the root module' : folder.replace(/\p{Cc}/gu, ' ');
  return `# In ${heading}\n${moves.map(({ from, to }) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`).join('\n')}`;
}

class LookAlikes {
  readonly #matcher: Matcher;
  /** The revision's own moves, and then those of the calls that were renamed. */
  #moves: Moves;

  constructor(
    readonly finder: ChangeFinder,
    readonly found: readonly FoundChange[],
  ) {
    const { revisions, pairing } = finder;
    // A removed block with a note is forgotten, and so not destroyed.
    const lone = (change: FoundChange['change']): Set<GraphNode> =>
      new Set(
        found.flatMap((each) =>
          each.change === change && !each.isSettings && (change === 'added' || !each.note)
            ? (each.after ?? each.before ?? [])
            : [],
        ),
      );
    const graphs = { before: revisions.before.graph, after: revisions.after.graph };
    this.#matcher = new Matcher(graphs, pairing, { before: lone('removed'), after: lone('added') });
    this.#moves = movesOf(graphs.after.root);
  }

  async find(): Promise<LookAlike[]> {
    const matches = this.#matcher.match().filter(({ from }) => isMovable(from));
    const lookAlikes: LookAlike[] = [];
    for (const match of matches.sort((first, second) => first.from.id - second.from.id))
      lookAlikes.push(await this.#renamed(match));
    const reached = this.#reached();
    for (const { before, after } of reached) {
      if (repetitionOf(before) !== repetitionOf(after) || repetitionOf(after) === 'for_each')
        lookAlikes.push(...(await this.#rekeyed(before, after)));
    }
    const [wasImported, isImported] = SIDES.map((side) =>
      targetsIn(this.finder.revisions[side].graph, ({ imports }) => imports),
    );
    const isNewlyImported = ({ from, to }: LookAlike): boolean =>
      from !== to && Boolean(isImported?.has(to)) && !wasImported?.has(from);
    return [...(await this.#withSameObjects(lookAlikes, reached)), ...this.#retyped(matches)].map((each) => {
      const note = isNewlyImported(each) ? STILL_DESTROYED : this.#changesProvider(each) && OTHER_PROVIDER;
      return note ? { ...each, movedBlock: undefined, note } : each;
    });
  }

  #changesProvider({ from, to, movedBlock }: LookAlike): boolean {
    if (!movedBlock) return false;
    const { before, after } = this.finder.revisions;
    const [older, newer] = [before.graph.byAddress.get(from), after.graph.byAddress.get(to)];
    return older !== undefined && newer !== undefined && changesProvider(older, newer);
  }

  /** Adds what only evaluation shows. A physical name also outweighs a likeness in the source. */
  async #withSameObjects(lookAlikes: LookAlike[], reached: readonly Sides<GraphNode>[]): Promise<LookAlike[]> {
    const { revisions, pairing } = this.finder;
    const told = new Set(lookAlikes.flatMap(({ from, to, others }) => [from, to, ...others]));
    const resources = (side: RevisionSide): GraphNode[] =>
      [...new Set([...this.#matcher.lone[side], ...reached.map((each) => each[side])])].filter(
        (node) => node.kind === 'resource' && !callsAround(node).some(({ address }) => told.has(address)),
      );
    const nodes = { before: resources('before'), after: resources('after') };
    const found = (await findSameObjects(revisions, nodes, movesOf(revisions.after.graph.root))).filter(
      ({ from, to, isByName }) => isByName || !(told.has(from.address) || told.has(to.address)),
    );
    const pairOf = ({ from, to }: LookAlike): string => `${from} ${to}`;
    const same = found.map(({ from, to, moves, obstacle }): LookAlike => {
      const fate = pairing.fates.get(from);
      return {
        from: (fate === to ? to : from).address,
        to: to.address,
        likeness: likenessOf(this.#matcher.profileOf('before', from), this.#matcher.profileOf('after', to)),
        folder: codeFolderOf(revisions.after.graph.root.scope.module),
        others: [],
        staysDeclared: fate !== undefined,
        ...(obstacle
          ? { note: obstacle }
          : this.#withKeys(from, to, { moves, rekeyed: moves.length, lost: [], gained: [] })),
      };
    });
    const rekeyed = new Set(same.filter((_, at) => found[at]?.moves.some(({ from, to }) => keyIn(from) !== keyIn(to))));
    const [pairs, ends] = [groupBy(same, pairOf), new Set(same.flatMap(({ from, to }) => [from, to]))];
    const kept = lookAlikes.filter((each) => {
      const [byValues] = pairs.get(pairOf(each)) ?? [];
      if (!byValues) return each.from === each.to || !(ends.has(each.from) || ends.has(each.to));
      // A move of the whole block keeps every key, which is wrong if the objects changed places.
      return each.movedBlock && (each.movedBlock.includes('[') || !rekeyed.has(byValues));
    });
    const confirmed = new Set(kept.map(pairOf));
    return [...kept, ...same.filter((each) => !confirmed.has(pairOf(each)))];
  }

  /** The address of a baseline node, under the names that the calls around it have now. */
  #presentAddress(node: GraphNode): Address {
    const own = addressOfNode(node);
    const outer = node.parent && (this.#matcher.presentOf(node.parent) ?? node.parent);
    const calls = !outer ? [] : (outer === node.parent ? this.#presentAddress(outer) : addressOfNode(outer)).calls;
    return own.resource ? { calls, resource: own.resource } : { calls: [...calls, ...own.calls.slice(-1)] };
  }

  async #renamed({ from, to, likeness, others }: Match): Promise<LookAlike> {
    const root = codeFolderOf(this.finder.revisions.after.graph.root.scope.module);
    const pair = { from: from.address, to: to.address, likeness, folder: root, others: [] };
    if (others) {
      const note = 'Neither what reads them nor what they read says which is which, so Kerf offers no moved block.';
      return { ...pair, others: others.map(({ address }) => address), note };
    }
    // The block belongs in the innermost module that holds both ends, unless that one was downloaded.
    const older = this.#presentAddress(from);
    const shared = callsAround(to);
    const around = older.resource ? older.calls : older.calls.slice(0, -1);
    const parting = shared.findIndex(({ declaration }, at) => declaration.name !== around[at]?.name);
    if (parting >= 0) shared.length = parting;
    const folderOf = (call: GraphNode): string => call.scope.children.get(call.declaration.name)?.module.folder ?? '';
    const downloaded = shared.findIndex((call) => folderOf(call).includes('.terraform/'));
    const depth = downloaded < 0 ? shared.length : downloaded;
    const folder = depth > 0 ? folderOf(shared[depth - 1] as GraphNode) : root;
    const within = ({ calls, resource }: Address): Address => ({ calls: calls.slice(depth), resource });
    const move: Move = { module: to.scope.path.slice(0, depth), from: within(older), to: within(addressOfNode(to)) };
    const isInRepeatedCall = [from, to].some((node) =>
      callsAround(node)
        .slice(depth)
        .some(({ declaration }) => declaration.isRepeated),
    );
    const isPlain = !isInRepeatedCall && repetitionOf(from) === repetitionOf(to);
    const isKeyed = !isPlain || repetitionOf(to) === 'for_each';
    const nodes = { before: from, after: to };
    const instances = isKeyed ? await instanceChange(this.finder.revisions, nodes, this.#moves, true) : undefined;
    if (from.kind === 'module') this.#moves = new Moves([...this.#moves.moves, move]);
    if (isPlain && !instances?.rekeyed) {
      const movedBlock = movedBlocks(folder, [{ from: formatAddress(move.from), to: formatAddress(move.to) }]);
      return { ...pair, folder, movedBlock };
    }
    return { ...pair, ...this.#withKeys(from, to, instances) };
  }

  /** Keys may differ from call to call, so these blocks go in the root, with whole addresses. */
  #withKeys(from: GraphNode, to: GraphNode, instances: InstanceChange | undefined): Partial<LookAlike> {
    if (!instances)
      return { note: 'Its instance keys change, and Kerf does not know them. Each instance needs a moved block.' };
    const { revisions, varFiles } = this.finder;
    const { moves, lost, gained } = instances;
    const isGiven = (node: GraphNode): boolean =>
      isRootVariable(node) &&
      SIDES.some(
        (side) =>
          varFiles[side].inUse.has(node.declaration.name) || revisions[side].inputs.typed?.has(node.declaration.name),
      );
    const hasKeysFromValues = sourcesOf([from, to].flatMap(repetitionLinks)).some(isGiven);
    const isOpen = lost.length > 0 && gained.length > 0;
    const open = hasKeysFromValues
      ? 'Of some instances, nothing says'
      : `${named(lost)} would go, and ${named(gained)} come. Nothing says`;
    return {
      movedBlock:
        moves.length > 0 ? movedBlocks(codeFolderOf(revisions.after.graph.root.scope.module), moves) : undefined,
      hasKeysFromValues,
      note: isOpen ? `${open} which is which, so Kerf offers no moved block for them.` : undefined,
    };
  }

  /** Blocks of both revisions whose instances a change may have reached. */
  #reached(): Sides<GraphNode>[] {
    const changed = this.found.flatMap(({ after, isSettings }) => (after && !isSettings ? after : []));
    const reached = closureOf(changed, ({ readBy }) => readBy.map(({ from }) => from));
    return [...reached]
      .sort((first, second) => first.id - second.id)
      .flatMap((after) => {
        const [before, merged] = (isMovable(after) && this.finder.pairing.origins.get(after)) || [];
        return before && !merged ? { before, after } : [];
      });
  }

  async #rekeyed(before: GraphNode, after: GraphNode): Promise<LookAlike[]> {
    const { revisions } = this.finder;
    const instances = await instanceChange(revisions, { before, after }, this.#moves, false);
    const kinds = [repetitionOf(before), repetitionOf(after)];
    const isImplied = after.kind === 'resource' && !kinds.includes('for_each');
    const hasKeyedMove = (): boolean =>
      this.#moves.moves.some(
        ({ module, from, to }) =>
          (hasKey(from) || hasKey(to)) &&
          [...module.map((name) => `module.${name}`), formatAddress(withoutKeys(to))].join('.') === after.address,
      );
    const isLost = instances
      ? instances.rekeyed > 0 || (instances.lost.length > 0 && instances.gained.length > 0)
      : (kinds[0] !== kinds[1] || hasOtherKeyRule(before, after)) && !isImplied && !hasKeyedMove();
    if (!isLost) return [];
    const pair = {
      from: after.address,
      to: after.address,
      likeness: 1,
      folder: codeFolderOf(revisions.after.graph.root.scope.module),
      others: [],
    };
    return [{ ...pair, ...this.#withKeys(before, after, instances) }];
  }

  /** A resource that keeps its name and arguments under another type, as with a `_v1` suffix. */
  #retyped(matches: readonly Match[]): LookAlike[] {
    const { lone } = this.#matcher;
    const matched = new Set(matches.flatMap(({ from, to, others = [] }) => [from, to, ...others]));
    const free = (nodes: ReadonlySet<GraphNode>): GraphNode[] =>
      [...nodes].filter((node) => node.kind === 'resource' && !matched.has(node) && !this.#matcher.isPaired(node));
    const placeOf = ({ scope, declaration }: GraphNode): string => scope.prefix + declaration.name;
    const added = groupBy(free(lone.after), placeOf);
    return free(lone.before).flatMap((from) => {
      const older = this.#matcher.profileOf('before', from);
      const fits = (added.get(placeOf(from)) ?? []).map((to) => ({
        to,
        likeness: likenessOf(older, this.#matcher.profileOf('after', to)),
      }));
      const stem = ({ declaration }: GraphNode): string => declaration.type.replace(/_v\d\w*$/, '');
      const provider = ({ declaration }: GraphNode): string | undefined => declaration.type.split('_')[0];
      const fit = fits.find(
        ({ to, likeness }) =>
          stem(to) === stem(from) ||
          (provider(to) === provider(from) && older.features.length > 0 && likeness >= LEAST_ACROSS_TYPES),
      );
      if (!fit || fit.to.declaration.type === from.declaration.type) return [];
      const note =
        'Its type differs. A moved block works only if the provider allows it; otherwise use a removed block and an import block.';
      return {
        from: from.address,
        to: fit.to.address,
        likeness: fit.likeness,
        folder: codeFolderOf(fit.to.scope.module),
        others: [],
        note,
      };
    });
  }
}

export const findLookAlikes = (finder: ChangeFinder, found: readonly FoundChange[]): Promise<LookAlike[]> =>
  new LookAlikes(finder, found).find();
