// The groups that explain a level best: the owner's names where they say something, and services where they do not.
import { basename } from 'pathe';
import { CONFIGURATION } from '../../config/file-names';
import { CATEGORIES } from '../../drawing/categories';
import type { GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { buildersIn, type Holding, holdingsOf, isMajor, mainOf } from '../../purpose/holdings';
import { FILLER } from '../../purpose/words';
import type { Group, Item, Limits } from '../../view/diagram';
import { byKey, byPrefix, type Division, SCREENFUL, sharedWords } from '../../view/tree/partition';
import { filesOrPrefixes, pathOf } from './files';
import { categoryOf, serviceOf } from './keys';

type Part = Group<GraphNode>;

/** More boxes than this, and the minor ones are gathered. */
const ROOMY = 12;
const MOST_FILES = 16;
/** A module is seen among other things, so it gets groups sooner than the root. */
const MOST_UNGROUPED_IN_CALL = 9;
const MOST_LOOSE_BESIDE_CALLS = 3;
/** Fewer groups than this explain nothing, and nor does one that holds more than this share. */
const LEAST_PARTS = 3;
const MOST_IN_ONE = 0.6;

const sizeOf = (nodes: readonly GraphNode[]): number => nodes.reduce((sum, node) => sum + buildersIn(node).length, 0);
const stemOf = (label: string): string =>
  basename(label)
    .replace(CONFIGURATION, '')
    .replace(/[-_.]?\*$/, '');
const saysNothing = ({ label }: Part): boolean => FILLER.test(stemOf(label));

const holdingsIn = ({ nodes }: Part): Holding[] => holdingsOf(nodes.flatMap(buildersIn));

const hasMajor = ({ nodes }: Part): boolean =>
  nodes.some((node) => buildersIn(node).some((each) => isMajor(mainOf(each))));

/** A lone role or tag, or nothing but utilities. The name of a module call tells more than that. */
const isStray = (part: Part): boolean =>
  !hasMajor(part) &&
  part.nodes.every(({ kind }) => kind === 'resource') &&
  (part.nodes.length === 1 || holdingsIn(part).every(({ service }) => !service.category));

const byCategory = (nodes: GraphNode[]): Part[] =>
  byKey(nodes, 'category', categoryOf).parts.map((part) =>
    part.label === CATEGORIES.other.label ? { ...part, basis: 'other' } : part,
  );

function isEven(parts: readonly Part[]): boolean {
  const sizes = parts.map(({ nodes }) => nodes.length);
  return parts.length >= LEAST_PARTS && Math.max(...sizes) <= MOST_IN_ONE * sizes.reduce((sum, size) => sum + size);
}

/** Each of `parts` goes whole to the key of what it is mainly about. One that finds no company stays as it is. */
function gather(parts: Part[], basis: 'service' | 'category'): Part[] {
  const keyOf = (part: Part): string => {
    const { nodes } = part;
    const main = holdingsIn(part)[0]?.nodes[0];
    const about = nodes.length > 1 && main ? main : (nodes[0] as GraphNode);
    return basis === 'service' ? serviceOf(about) : categoryOf(about);
  };
  return [...groupBy(parts, keyOf)].flatMap(([label, same]) =>
    same.length > 1 && label !== CATEGORIES.other.label
      ? { label, basis, nodes: same.flatMap(({ nodes }) => nodes) }
      : same,
  );
}

/** For blocks of which their file's name says nothing. */
function byNameOrService(nodes: GraphNode[]): Part[] {
  const names = byPrefix(nodes, 'name', ({ declaration }) => declaration.name).parts;
  const telling = names.filter((part) => part.nodes.length > 1 && !saysNothing(part) && hasMajor(part));
  const isNamed = telling.length >= LEAST_PARTS && sizeOf(telling.flatMap((part) => part.nodes)) * 2 >= sizeOf(nodes);
  if (!isNamed) return byKey(nodes, 'service', serviceOf).parts;
  const rest = names.filter((part) => !telling.includes(part)).flatMap((part) => part.nodes);
  if (rest.length <= ROOMY) return [...telling, ...byKey(rest, 'service', serviceOf).parts];
  // What is left around a VPC is better called that than Network.
  const categories = byCategory(rest).map((part): Part => {
    const [main] = holdingsIn(part);
    return main?.noun.rank === 'main' ? { ...part, basis: 'service', title: main.service.title } : part;
  });
  return [...telling, ...categories];
}

/** Without the extension, and without the words that they all start with. */
function withTitles(parts: Part[]): Part[] {
  const isOwn = ({ basis }: Part): boolean => basis === 'file' || basis === 'files' || basis === 'name';
  const stems = parts.filter(isOwn).map(({ label }) => stemOf(label));
  const skipped = stems.length >= LEAST_PARTS ? sharedWords(stems).length : 0;
  const uses = groupBy(stems, (stem) => stem);
  return parts.map((part) =>
    isOwn(part) && !saysNothing(part) && uses.get(stemOf(part.label))?.length === 1
      ? { ...part, title: stemOf(part.label).slice(skipped) }
      : part,
  );
}

function byOwnNames(nodes: GraphNode[], room: number): Part[] {
  const files = filesOrPrefixes(nodes, MOST_FILES).parts;
  const isVague = (part: Part): boolean =>
    files.length === 1 || (saysNothing(part) && part.nodes.length > Math.min(ROOMY, nodes.length / 3));
  let parts = [
    ...files.filter((part) => !isVague(part)),
    ...byNameOrService(files.filter(isVague).flatMap((part) => part.nodes)),
  ];
  const major = new Set(parts.filter((part) => part.nodes.length > 1 && hasMajor(part)));
  if (major.size > SCREENFUL.parts) return parts;
  for (const basis of ['service', 'category'] as const) {
    if (parts.length <= (basis === 'service' ? room : 1.5 * room)) break;
    const isKept = (part: Part): boolean => major.has(part) && part.basis !== basis;
    const fewer = [
      ...parts.filter(isKept),
      ...gather(
        parts.filter((part) => !isKept(part)),
        basis,
      ),
    ];
    if (isEven(fewer)) parts = fewer;
  }
  const strays = parts.filter(isStray);
  if (parts.length <= room || strays.length < 2 || !isEven(parts) || strays.length * 2 > parts.length)
    return withTitles(parts);
  const supporting: Part = { label: 'Supporting', basis: 'other', nodes: strays.flatMap((part) => part.nodes) };
  return withTitles([...parts.filter((part) => !strays.includes(part)), supporting]);
}

/** A local or a data source goes with the blocks of its file, if those are together. */
function divisionOf(parts: Part[]): Division<GraphNode> {
  const ofFile = new Map<string, Part | undefined>();
  for (const part of parts)
    for (const path of part.nodes.map(pathOf))
      ofFile.set(path, ofFile.has(path) && ofFile.get(path) !== part ? undefined : part);
  return { parts, partOf: (node) => ofFile.get(pathOf(node)) };
}

/** Undefined where nothing tells the blocks apart but their names. */
export function automatic(
  blocks: GraphNode[],
  { depth, basis }: Item,
  limits: Limits,
): Division<GraphNode> | undefined {
  const calls = blocks.filter(({ kind }) => kind === 'module');
  const loose = blocks.filter(({ kind }) => kind !== 'module');
  const few = blocks[0]?.parent && depth === 0 ? Math.min(MOST_UNGROUPED_IN_CALL, limits.ungrouped) : limits.ungrouped;
  const isAboutCalls = depth === 0 && calls.length > 0 && calls.length <= ROOMY && sizeOf(calls) >= loose.length;
  if (blocks.length <= (isAboutCalls ? Math.min(few, ROOMY) : few)) return undefined;
  const alone = (nodes: GraphNode[]): Part[] =>
    nodes.map((node) => ({ label: node.address, basis: 'name', nodes: [node] }));
  if (isAboutCalls) {
    const room = Math.max(LEAST_PARTS, MOST_UNGROUPED_IN_CALL - calls.length);
    const parts = [
      ...alone(calls),
      ...(loose.length > MOST_LOOSE_BESIDE_CALLS ? byOwnNames(loose, room) : alone(loose)),
    ];
    return parts.length <= limits.parts ? divisionOf(parts) : undefined;
  }
  const services = basis === 'category' ? byKey(blocks, 'service', serviceOf).parts : [];
  if (services.length > 1 && services.length <= limits.parts) return divisionOf(services);
  const parts = byOwnNames(blocks, ROOMY);
  if (parts.length <= limits.parts)
    return parts.length >= (parts[0]?.basis === 'service' ? LEAST_PARTS : 2) ? divisionOf(parts) : undefined;
  const categories = byCategory(blocks);
  return isEven(categories) && categories.length <= limits.parts ? divisionOf(categories) : undefined;
}
