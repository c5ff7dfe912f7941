// Why one block changes: the changes upstream that its changing arguments read, and what lies with the block itself.
import type { GraphNode } from '../../graph/model';
import { capped } from '../../lib/capped';
import { groupBy } from '../../lib/group-by';
import type { Cause, PlanAction, Reason } from '../../protocol/plan';
import { type ChangedPath, formatPath, overlaps, type PlannedInstance, type Step } from '../model';
import type { PlanOverlay } from '../overlay';
import { ENGINE_REASONS } from './engine-reasons';
import { argumentsAt, type Source, type Trace, traceAllArguments, traceArguments, traceRepetition } from './trace';
import { type Upstream, upstreamOf } from './upstream';

export interface Explanation {
  reasons: Reason[];
  causes: (Cause & { node: GraphNode })[];
}

/** The instances of one block rarely differ in more paths than this. */
const MOST_PATHS_TRACED = 200;
const MOST_NAMED = 6;

const FORCED = 'Replacement is forced by';
const UNWRITTEN = 'Not set in the source, so it was removed or the provider decides it';
const UNKNOWN_INPUTS = 'Kerf cannot know whether these changed, since a plan lacks their earlier values';

const isInput = ({ node: { kind } }: Source): boolean => kind === 'variable' || kind === 'data' || kind === 'ephemeral';

/** Each path once, however many instances have it. */
const distinct = (paths: ChangedPath[]): ChangedPath[] =>
  [...groupBy(paths, ({ steps, unknown }) => JSON.stringify([steps, !unknown])).values()].map(
    (same) => same.find(({ forces }) => forces) ?? (same[0] as ChangedPath),
  );

class Explainer {
  readonly #reasons = new Map<string, Set<string>>();
  readonly #causes = new Map<string, Explanation['causes'][number]>();

  constructor(
    readonly overlay: PlanOverlay,
    readonly node: GraphNode,
    readonly instances: readonly PlannedInstance[],
  ) {}

  get explanation(): Explanation {
    const reasons = [...this.#reasons].map(([text, names]) => ({
      text,
      names: names.size > 0 ? capped([...names], String, MOST_NAMED) : undefined,
    }));
    return {
      reasons,
      causes: [...this.#causes.values()].sort((one, other) => Number(other.isSure) - Number(one.isSure)),
    };
  }

  #say(text: string, name?: string): void {
    const names = this.#reasons.get(text) ?? new Set();
    this.#reasons.set(text, name ? names.add(name) : names);
  }

  #blame({ node, attribute, isSure }: Pick<Upstream, 'node' | 'attribute' | 'isSure'>, argument: string): void {
    const key = JSON.stringify([node.id, argument]);
    if (node !== this.node && !this.#causes.get(key)?.isSure)
      this.#causes.set(key, { node, address: node.address, argument, attribute, isSure });
  }

  #with(...wanted: PlanAction[]): PlannedInstance[] {
    return this.instances.filter(({ actions, isDeposed }) => !isDeposed && wanted.includes(actions[0] as PlanAction));
  }

  /** An unknown value upstream would make the argument unknown, so it explains no argument that is known. */
  #blameUpstream({ sources, isWhole }: Trace, argument: string, isUnknown: boolean): Upstream[] {
    const all = sources.flatMap((source) =>
      source.node === this.node ? [] : (upstreamOf(this.overlay, source) ?? []),
    );
    const found = all.filter(({ unknown }) => isUnknown || unknown !== 'all');
    const unknowns = new Set(found.flatMap(({ node, unknown }) => (unknown ? node : [])));
    const isOnlyUnknown = ({ node }: Upstream): boolean =>
      isUnknown && unknowns.size === 1 && unknowns.has(node) && !node.opaque;
    const blamed = found.map((each) => ({ ...each, isSure: each.isSure || isOnlyUnknown(each) }));
    for (const each of blamed) this.#blame(each, argument);
    if (!isWhole) this.#say('Kerf cannot know all causes, since too much is read by', argument);
    return blamed;
  }

  #sayInputs({ sources }: Trace): void {
    for (const { node } of sources.filter(isInput))
      if (!this.overlay.instances.has(node)) this.#say(UNKNOWN_INPUTS, node.address);
    for (const { node } of sources)
      if (node.opaque && node !== this.node)
        this.#say('Kerf cannot know what a module that is not loaded gives it', node.address);
  }

  #explainPath({ steps, unknown, forces }: ChangedPath, drifted: readonly Step[][]): 'unwritten' | undefined {
    const name = formatPath(steps);
    const written = steps.length > 0 ? argumentsAt(this.node.declaration.body, steps) : [];
    const hasDrifted = drifted.some((each) => overlaps(each, steps));
    if (written.length === 0) {
      if (forces) this.#say(FORCED, name);
      if (forces) this.#say(UNWRITTEN, name);
      return unknown || forces || hasDrifted ? undefined : 'unwritten';
    }
    const trace = traceArguments(this.overlay, this.node, written);
    const upstream = this.#blameUpstream(trace, name, unknown !== undefined);
    const isOwn = !hasDrifted && upstream.length === 0;
    if (isOwn && !unknown) this.#say(forces ? 'A new value forces the replacement' : 'Gets a new value', name);
    else if (forces) this.#say(FORCED, name);
    if (hasDrifted || upstream.some(({ isSure }) => isSure)) return undefined;
    if (isOwn && unknown) this.#say('Kerf cannot know why this is unknown until the apply', name);
    if (unknown !== 'all') this.#sayInputs(trace);
    return undefined;
  }

  #explainUpdates(): void {
    const changing = this.#with('update', 'replace');
    const drifted = distinct(changing.flatMap(({ drift }) => (Array.isArray(drift) ? drift : []))).map(
      ({ steps }) => steps,
    );
    const paths = distinct(changing.flatMap((each) => each.paths));
    const traced = paths.filter(({ forces }, at) => forces || at < MOST_PATHS_TRACED).slice(0, 2 * MOST_PATHS_TRACED);
    if (traced.length < paths.length)
      this.#say('Kerf cannot know all causes, since too many of its attributes change.');
    const unwritten = traced.filter((path) => this.#explainPath(path, drifted));
    if (changing.length === 0 || this.#reasons.size + this.#causes.size > 0 || drifted.length > 0) return;
    if (changing.every(({ reason }) => reason)) return;
    for (const { steps } of unwritten) this.#say(UNWRITTEN, formatPath(steps));
    if (unwritten.length === 0) this.#say('Kerf cannot know why: the plan shows no argument that changes.');
  }

  #explainTriggers(): void {
    if (!this.instances.some(({ reason }) => reason === 'replace_by_triggers')) return;
    const written = argumentsAt(this.node.declaration.body, ['lifecycle', 'replace_triggered_by']);
    const { sources } = traceArguments(this.overlay, this.node, written);
    const changing = sources.flatMap((source) => upstreamOf(this.overlay, source) ?? []);
    for (const each of changing)
      this.#blame({ ...each, isSure: each.isSure || changing.length === 1 }, 'replace_triggered_by');
  }

  /** A count is known when the plan is made. A new instance is no effect of what its other arguments read. */
  #explainRepetition(): void {
    const isRepetition = ({ reason }: PlannedInstance): boolean => /count_index|each_key|no_module/.test(reason ?? '');
    const created = this.#with('create').filter(({ drift }) => !drift);
    if (created.length > 0) this.#say('It is not in the state yet.');
    if (created.length === 0 && !this.instances.some(isRepetition)) return;
    const trace = traceRepetition(this.overlay, this.node);
    // What is new itself reads a new block's count as a matter of course.
    const changing = trace.sources.filter(
      ({ node }) => !this.overlay.instances.get(node)?.every(isCreated) || !this.instances.every(isCreated),
    );
    this.#blameUpstream({ ...trace, sources: changing }, 'count or for_each', false);
    if (created.length === 0) this.#sayInputs(trace);
  }

  /** A data source also waits for the resources that it, or a call around it, depends on directly. */
  #explainRead(): void {
    if (this.#with('read').length === 0) return;
    this.#blameUpstream(traceAllArguments(this.overlay, this.node), '', true);
    if (!this.instances.some(({ reason }) => reason === 'read_because_dependency_pending')) return;
    const awaited = new Set([this.node]);
    for (const { reads } of awaited) {
      for (const { to, kind, reference } of reads) {
        const isPending =
          to.kind === 'resource' && this.overlay.instances.get(to)?.some(({ actions }) => actions.length > 0);
        if (isPending)
          this.#blame({ node: to, attribute: '', isSure: true }, reference?.role === 'order' ? 'depends_on' : '');
        else if (kind === 'gate' || kind === 'contents' || (to.kind === 'module' && reference?.role === 'order'))
          awaited.add(to);
      }
    }
  }

  #explainHidden(): void {
    this.#say('Kerf cannot know the causes inside, since the module is not loaded.');
    const paths = this.#with('update', 'replace').flatMap((each) => each.paths);
    for (const { steps, forces } of paths) if (forces) this.#say(FORCED, formatPath(steps));
    if (paths.length === 0) return;
    const { sources } = traceAllArguments(this.overlay, this.node);
    for (const each of sources.flatMap((source) => upstreamOf(this.overlay, source) ?? []))
      this.#blame({ ...each, isSure: false }, '');
  }

  #sayWhatThePlanSays(): void {
    const isGone = this.overlay.gone.has(this.node);
    for (const { actions, reason, drift, isDeposed, movedFrom } of this.instances) {
      const given = ENGINE_REASONS.get(reason ?? '');
      if (isDeposed) this.#say('An earlier replacement left a deposed object.');
      else if (actions[0] === 'forget') this.#say('It leaves the state, and is not destroyed.');
      else if (given) this.#say(given);
      else if (actions[0] === 'delete' && this.overlay.plan.scope === 'destroy')
        this.#say('The plan destroys everything.');
      else if (actions[0] === 'delete')
        this.#say(isGone ? 'It is no longer in the source.' : 'The plan gives no reason for the delete.');
      if (isGone && ['create', 'update', 'replace', 'read'].includes(actions[0] ?? ''))
        this.#say('Kerf cannot know why: the source does not have this block.');
      if (movedFrom) this.#say('Moved from', movedFrom);
      if (actions.includes('import')) this.#say('An import block brings it into the state.');
      if (drift === 'deleted') this.#say('It was deleted outside Terraform.');
      else for (const { steps } of drift ?? []) this.#say('Changed outside Terraform', formatPath(steps));
    }
  }

  explain(): Explanation {
    if (this.node.opaque) this.#explainHidden();
    else if (!this.overlay.gone.has(this.node)) {
      this.#explainUpdates();
      this.#explainTriggers();
      this.#explainRead();
    }
    this.#sayWhatThePlanSays();
    if (!this.node.opaque && !this.overlay.gone.has(this.node)) this.#explainRepetition();
    return this.explanation;
  }
}

const isCreated = ({ actions }: PlannedInstance): boolean => actions[0] === 'create';

export const explainBlock = (overlay: PlanOverlay, node: GraphNode): Explanation =>
  new Explainer(overlay, node, overlay.instances.get(node) ?? []).explain();
