// What a group or a module call holds, with what matters first, and so what it is mainly about.
import { type Service, serviceNamedBy, serviceOfType } from '../catalog/catalog';
import { type Noun, nounFrom, nounOfType } from '../catalog/nouns';
import type { Rank } from '../catalog/table';
import type { GraphNode } from '../graph/model';
import { groupBy } from '../lib/group-by';
import { remembered } from '../lib/remembered';
import type { Purpose } from '../protocol/view';
import { kindOf, wordsOf } from './words';

interface Sort {
  noun: Noun;
  service: Service;
}

/** The blocks of one sort. */
export interface Holding extends Sort {
  nodes: GraphNode[];
  weight: number;
}

const WEIGHTS: Record<Rank, number> = { main: 1, notable: 0.45, supporting: 0.1, rule: 0.045, detail: 0.005 };
/** Any number of one sort weighs at most this much more than one, so that rules do not bury what they serve. */
const CROWD = 1.2;
/** What this many files read is why its group matters, though its type is only a supporting one. */
const WIDELY_READ = { files: 6, weight: 0.8 };
/** What the name of a group or module speaks of weighs this many times more. */
const NAMED = 3;

const UNKNOWN: Service = { name: '', title: 'Modules', category: undefined, isSupporting: false };

const named = new Map<string, Service | undefined>();
/** The last word says what a thing is, as in `instance-alarms`, unless it fits any service. */
const serviceIn = (name: string): Service | undefined =>
  remembered(named, name, () => {
    const words = wordsOf(name);
    const telling = words.filter((word) => !/^(cluster|instances?)$/.test(word));
    const [last] = telling.flatMap((_, at) => serviceNamedBy(telling.slice(-1 - at)) ?? []);
    return last ?? serviceNamedBy(words);
  });

const serviceOfName = (call: GraphNode): Service | undefined =>
  serviceIn(kindOf(call)) ?? serviceIn(call.declaration.name);

const sorts = new Map<string, Sort>();

function sortOf(node: GraphNode): Sort {
  const { type } = node.declaration;
  if (!node.opaque) return remembered(sorts, type, () => ({ noun: nounOfType(type), service: serviceOfType(type) }));
  const service = serviceOfName(node);
  if (!service) return { noun: nounFrom('module', 'supporting'), service: UNKNOWN };
  const word = /^[A-Z\d]+$/.test(service.title) ? service.title : service.category;
  const isMinor = service.isSupporting || service.category === 'observability';
  return { noun: nounFrom(`${word} module`, isMinor ? 'rule' : 'notable'), service };
}

const isWidelyRead = ({ readBy }: GraphNode): boolean =>
  readBy.length >= WIDELY_READ.files &&
  new Set(readBy.map(({ reader }) => reader.declaration.definition.file)).size >= WIDELY_READ.files;

/** What builds something itself, as far as Kerf can see. */
export const isBuilder = ({ kind, opaque }: GraphNode): boolean => kind === 'resource' || opaque !== undefined;

/** Something that a root is built for, unlike roles, rules and the like. */
export const isMajor = ({ noun: { rank } }: Sort): boolean => rank === 'main' || rank === 'notable';

const weightiestFirst = (first: Holding, second: Holding): number => second.weight - first.weight;

/** The weightiest first. `names` are those of what holds the nodes. */
export function holdingsOf(nodes: readonly GraphNode[], names: readonly string[] = []): Holding[] {
  const byNoun = new Map<string, Holding>();
  for (const node of nodes) {
    const { noun, service } = sortOf(node);
    const known = byNoun.get(noun.key);
    if (known) known.nodes.push(node);
    else byNoun.set(noun.key, { noun, service, nodes: [node], weight: 0 });
  }
  const categories = new Set([...byNoun.values()].flatMap(({ service }) => service.category ?? []));
  const spoken = (categories.size > 1 ? names : []).flatMap((name) => serviceIn(name)?.category ?? []);
  for (const holding of byNoun.values()) {
    const isNamed = spoken.some((category) => category === holding.service.category);
    const crowd = 1 + CROWD * (1 - holding.nodes.length ** -0.5);
    holding.weight = WEIGHTS[holding.noun.rank] * crowd * (isNamed ? NAMED : 1);
  }
  const holdings = [...byNoun.values()].sort(weightiestFirst);
  for (const [head] of groupBy(holdings, ({ service }) => service.title).values()) {
    const isRead = head?.noun.rank === 'supporting' && head.nodes.some(isWidelyRead);
    if (isRead) head.weight = Math.max(head.weight, WIDELY_READ.weight);
  }
  return holdings.sort(weightiestFirst);
}

const builders = new WeakMap<GraphNode, GraphNode[]>();

/** A resource itself, or those in a call at any depth. */
export function buildersIn(node: GraphNode): GraphNode[] {
  if (isBuilder(node)) return [node];
  if (node.kind !== 'module') return [];
  // As deep as modules nest, which has a limit.
  return remembered(builders, node, () =>
    node.reads.flatMap(({ kind, to }) => (kind === 'contents' ? buildersIn(to) : [])),
  );
}

export const namesOfCall = (call: GraphNode): string[] => [kindOf(call), call.declaration.name];

const mains = new WeakMap<GraphNode, Sort>();

/** What a resource is, or what a call is mainly about. */
export function mainOf(block: GraphNode): Sort {
  if (block.kind !== 'module' || block.opaque) return sortOf(block);
  return remembered(mains, block, () => {
    const [main] = holdingsOf(buildersIn(block), namesOfCall(block));
    return main ?? { noun: nounFrom('module', 'detail'), service: serviceOfName(block) ?? UNKNOWN };
  });
}

export const purposeOfService = ({ title, category = 'other' }: Service): Purpose => ({ service: title, category });

/** Undefined for all but resources, and calls of which something tells it. */
export function purposeOf(node: GraphNode): Purpose | undefined {
  const service = node.kind === 'resource' || node.kind === 'module' ? mainOf(node).service : UNKNOWN;
  return service === UNKNOWN ? undefined : purposeOfService(service);
}
