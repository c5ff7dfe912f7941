// A plan's changes in the order of their causes, for the panel, the inspector and the Markdown.
import { PLAN_ACTIONS } from '../drawing/signs';
import { Pace } from '../facts/pace';
import type { GraphNode } from '../graph/model';
import { capped } from '../lib/capped';
import { remembered } from '../lib/remembered';
import { byText } from '../lib/text-order';
import type { BlockChange, InstanceChange, PlanDetail, PlanReport, Reason } from '../protocol/plan';
import { countsOf, formatPath, isOutput, type PlannedInstance } from './model';
import type { PlanOverlay } from './overlay';
import { warningsOf } from './warnings';
import { ENGINE_REASONS } from './why/engine-reasons';
import { type Explanation, explainBlock } from './why/explain';

const MOST_LISTED = 500;
const MOST_NAMED = 20;
const MOST_INSTANCES = 5;

interface Entry extends Explanation {
  node: GraphNode;
  instances: readonly PlannedInstance[];
  upstream: Set<Entry>;
  downstream: Set<Entry>;
}

function reachFrom(start: Entry, side: 'upstream' | 'downstream'): Entry[] {
  const reached = new Set([start]);
  for (const entry of reached) for (const next of entry[side]) reached.add(next);
  return [...reached].slice(1);
}

const addressOf = ({ node }: Entry): string => node.address;
const isOrigin = ({ upstream }: Entry): boolean => upstream.size === 0;

const GRAVEST_FIRST = Object.keys(PLAN_ACTIONS);
const gravityOf = ({ actions: [action] }: PlannedInstance): number =>
  action ? GRAVEST_FIRST.indexOf(action) : GRAVEST_FIRST.length;

function showInstance(instance: PlannedInstance): InstanceChange {
  const { address, actions, paths, reason, movedFrom, createsFirst, isDeposed, drift } = instance;
  const [action] = actions;
  const order = createsFirst ? 'The new object is created first.' : 'The old object is deleted first.';
  const given = action !== 'forget' && ENGINE_REASONS.get(reason ?? '');
  const notes: (Reason | false | undefined)[] = [
    isDeposed && { text: 'This is a deposed object, and not the current one.' },
    action === 'replace' && { text: actions.includes('forget') ? 'The old object is left as it is.' : order },
    given ? { text: given } : undefined,
    movedFrom !== undefined && { text: 'Moved from', names: capped([movedFrom], String) },
    drift && { text: drift === 'deleted' ? 'It was deleted outside Terraform.' : 'It changed outside Terraform.' },
  ];
  const isCompared = (action === 'update' || action === 'replace') && !isOutput(instance);
  return {
    address,
    actions,
    notes: notes.filter((note): note is Reason => Boolean(note)),
    paths: (isCompared ? paths : []).map(({ steps, forces = false, unknown, isSensitive = false }) => ({
      path: formatPath(steps) || '(the whole object)',
      forcesReplacement: forces,
      isUnknown: unknown === 'all',
      isSensitive,
    })),
  };
}

export class PlanReporter {
  readonly #effects = new Map<Entry, Entry[]>();
  readonly #ordered: Entry[];

  private constructor(
    readonly overlay: PlanOverlay,
    /** The root's own graph, without what is gone. */
    readonly source: PlanOverlay['graph'],
    readonly entries: ReadonlyMap<GraphNode, Entry>,
  ) {
    for (const entry of entries.values()) {
      for (const { node } of entry.causes) {
        const cause = entries.get(node) as Entry;
        entry.upstream.add(cause);
        cause.downstream.add(entry);
      }
    }
    const rank = (entry: Entry): number =>
      isOrigin(entry) ? -this.#effectsOf(entry).length : 1 + entry.node.component;
    const gravity = ({ node, instances: [gravest] }: Entry): number =>
      node.kind === 'output' || !gravest ? GRAVEST_FIRST.length : gravityOf(gravest);
    this.#ordered = [...entries.values()]
      .map((entry) => ({ entry, rank: rank(entry), gravity: gravity(entry) }))
      .sort(
        (one, other) =>
          one.rank - other.rank || one.gravity - other.gravity || byText(addressOf(one.entry), addressOf(other.entry)),
      )
      .map(({ entry }) => entry);
  }

  static async of(overlay: PlanOverlay, source: PlanOverlay['graph']): Promise<PlanReporter> {
    const pace = new Pace();
    const entries = new Map<GraphNode, Entry>();
    for (const [node, own] of overlay.instances) {
      const instances = own.toSorted((one, other) => gravityOf(one) - gravityOf(other));
      if (pace.isDue) await pace.pause();
      entries.set(node, {
        ...explainBlock(overlay, node),
        node,
        instances,
        upstream: new Set(),
        downstream: new Set(),
      });
    }
    return new PlanReporter(overlay, source, entries);
  }

  #effectsOf(entry: Entry): Entry[] {
    return remembered(this.#effects, entry, () => reachFrom(entry, 'downstream'));
  }

  readonly #show = (entry: Entry): BlockChange => ({
    address: addressOf(entry),
    counts: countsOf(entry.instances),
    instances: capped(
      entry.instances.filter(({ address }) => address !== entry.node.address),
      ({ address, actions: [action] }) => ({ address, action }),
      MOST_INSTANCES,
    ),
    reasons: entry.reasons,
    causes: capped(entry.causes, ({ node, ...cause }) => cause, MOST_NAMED),
    effects: capped(isOrigin(entry) ? this.#effectsOf(entry) : [], addressOf, MOST_NAMED),
  });

  report(filter = ''): PlanReport {
    const { plan } = this.overlay;
    const wanted = filter.trim().toLowerCase();
    const fits = (text: string): boolean => text.toLowerCase().includes(wanted);
    const listed = this.#ordered.filter(({ instances }) =>
      instances.some(
        ({ address, actions, paths }) =>
          fits(address) || actions.some(fits) || paths.some(({ steps }) => fits(formatPath(steps))),
      ),
    );
    return {
      version: plan.version,
      time: plan.time,
      counts: countsOf(plan.instances.filter((each) => !isOutput(each))),
      outputs: plan.instances.filter(isOutput).length,
      warnings: warningsOf(this.source, plan),
      origins: capped(listed.filter(isOrigin), this.#show, MOST_LISTED),
      effects: capped(
        listed.filter((entry) => !isOrigin(entry)),
        this.#show,
        MOST_LISTED,
      ),
    };
  }

  detail(address: string): PlanDetail | null {
    const { graph, unchanged } = this.overlay;
    const node = graph.byAddress.get(address);
    const entry = node && this.entries.get(node);
    const inside =
      node?.kind === 'module' ? this.#ordered.filter((each) => addressOf(each).startsWith(`${address}.`)) : [];
    if (!entry && inside.length === 0) return null;
    return {
      address,
      change: entry && { ...this.#show(entry), effects: capped(this.#effectsOf(entry), addressOf) },
      instances: capped(entry?.instances ?? [], showInstance),
      unchanged: (node && unchanged.get(node)) ?? 0,
      origins: capped(entry ? reachFrom(entry, 'upstream').filter(isOrigin) : [], addressOf, MOST_NAMED),
      inside: capped(inside, this.#show),
    };
  }
}
