// Lays a plan over a root's graph. What the source no longer has gets a node of its own, with no links.
import { formatAddress } from '../address/address';
import { parseAddressText } from '../address/parse';
import { AddressError } from '../address/scan';
import type { Declaration, ModuleScope } from '../config/model';
import { buildModule } from '../config/module';
import { NO_LINKS } from '../graph/adjacency';
import { type Graph, type GraphNode, indexByAddress, opaqueCallAround } from '../graph/model';
import { groupBy } from '../lib/group-by';
import { parseNative } from '../syntax/parse';
import { SourceFile } from '../syntax/source-file';
import type { KeptPlan, PlannedInstance } from './model';

/** Grouping by file shows it. */
const STAND_IN_FILE = 'not in the source';

export interface PlanOverlay {
  plan: KeptPlan;
  /** The root's graph with the nodes that are gone. */
  graph: Graph;
  gone: ReadonlySet<GraphNode>;
  instances: ReadonlyMap<GraphNode, PlannedInstance[]>;
  /** How many instances the plan leaves as they are, where there are any. */
  unchanged: ReadonlyMap<GraphNode, number>;
}

/** The node of a block, or the opaque call that hides it. A unit's stand-in call hides all of its module. */
export function nodeFor({ byAddress, root }: Graph, block: string): GraphNode | undefined {
  const own = byAddress.get(block);
  if (own) return own;
  const address = parseAddressText(block, 'none');
  const call = address instanceof AddressError ? undefined : opaqueCallAround(byAddress, address);
  const standIn = root.scope.module.unit?.standIn;
  return call ?? (standIn && byAddress.get(`module.${standIn.name}`));
}

/** From the outermost call to the block itself: each one's address, and the heading that would declare it. */
function levelsOf(block: string): { address: string; heading: string }[] {
  const parsed = parseAddressText(block, 'none');
  if (parsed instanceof AddressError) return [{ address: block, heading: block.replace('.', ' ') }];
  const { calls, resource } = parsed;
  const levels = calls.map(({ name }, at) => ({
    address: formatAddress({ calls: calls.slice(0, at + 1) }),
    heading: `module ${name}`,
  }));
  const keyword = resource?.mode === 'managed' ? 'resource' : resource?.mode;
  return [...levels, { address: block, heading: `${keyword} ${resource?.type} ${resource?.name}` }];
}

class GoneNodes {
  readonly byAddress = new Map<string, GraphNode>();
  readonly #scopes = new Map<GraphNode, ModuleScope>();

  constructor(readonly graph: Graph) {}

  #scopeIn(call: GraphNode | undefined): ModuleScope {
    if (!call) return this.graph.root.scope;
    return call.scope.children.get(call.declaration.name) ?? (this.#scopes.get(call) as ModuleScope);
  }

  #add(address: string, heading: string, parent: GraphNode | undefined): GraphNode | undefined {
    const scope = this.#scopeIn(parent);
    const module = buildModule(scope.module.folder, [parseNative(new SourceFile(STAND_IN_FILE, `${heading} {}\n`))]);
    const [declaration]: Iterable<Declaration | undefined> = module.declarations.values();
    if (!declaration) return undefined;
    const id = this.graph.nodes.length + this.byAddress.size;
    const links = { reads: NO_LINKS, readBy: NO_LINKS, topReads: NO_LINKS, topReadBy: NO_LINKS };
    const node: GraphNode = {
      ...{ id, address, kind: declaration.kind, scope, declaration, parent, top: parent?.top as GraphNode },
      ...{
        ...links,
        impliedReads: NO_LINKS,
        impliedReadBy: NO_LINKS,
        opaque: undefined,
        dynamic: false,
        component: id,
      },
    };
    node.top ??= node;
    this.byAddress.set(address, node);
    if (node.kind === 'module') {
      this.#scopes.set(node, {
        module,
        path: [...scope.path, declaration.name],
        prefix: `${address}.`,
        pathFromRoot: undefined,
        caller: { scope, call: declaration },
        children: new Map(),
        opaque: new Map(),
      });
    }
    return node;
  }

  nodeAt(block: string): GraphNode | undefined {
    let node: GraphNode | undefined;
    for (const { address, heading } of levelsOf(block))
      node = this.graph.byAddress.get(address) ?? this.byAddress.get(address) ?? this.#add(address, heading, node);
    return node;
  }
}

export function overlayPlan(graph: Graph, plan: KeptPlan): PlanOverlay {
  const gone = new GoneNodes(graph);
  const instances = new Map<GraphNode, PlannedInstance[]>();
  for (const [block, own] of groupBy(plan.instances, (each) => each.block)) {
    const node = nodeFor(graph, block) ?? gone.nodeAt(block);
    const earlier = node && instances.get(node);
    if (earlier) for (const each of own) earlier.push(each);
    else if (node) instances.set(node, own);
  }
  const unchanged = new Map<GraphNode, number>();
  for (const [block, count] of plan.unchanged) {
    const node = nodeFor(graph, block);
    if (node) unchanged.set(node, (unchanged.get(node) ?? 0) + count);
  }
  const nodes = [...graph.nodes, ...gone.byAddress.values()];
  return {
    plan,
    graph: gone.byAddress.size > 0 ? { ...graph, nodes, byAddress: indexByAddress(nodes) } : graph,
    gone: new Set(gone.byAddress.values()),
    instances,
    unchanged,
  };
}
