// Reads the parts back from an export, into a root that may have changed since.
import { basename, dirname } from 'pathe';
import * as z from 'zod/mini';
import { parsePattern, rootBlockOf } from '../address/pattern';
import { AddressError } from '../address/scan';
import { assignExactly, movesBetween } from '../carve/model/assign';
import { Partition, partitionOf } from '../carve/model/partition';
import { SplitModel } from '../carve/model/split-model';
import { movesOf } from '../config/refactoring';
import { type Graph, type GraphNode, isBlock } from '../graph/model';
import type { PartRequest, RestoredSplit } from '../protocol/parts';
import type { ResolvedRoot } from '../resolve/resolved-root';
import { FORMAT, VERSION } from './json';

const Heading = z.object({ format: z.literal(FORMAT), version: z.number(), root: z.optional(z.unknown()) });
const Texts = z.array(z.string());
const Part = z.object({
  name: z.nullish(z.string()),
  folder: z.nullish(z.string()),
  mode: z.nullish(z.enum(['split', 'release'])),
  members: Texts,
  patterns: z.optional(Texts),
});
const Version1 = z.object({
  version: z.literal(1),
  carve: z.nullable(z.object({ members: Texts, patterns: z.optional(Texts), newRoot: z.nullish(z.string()) })),
  split: z.nullish(z.object({ parts: z.array(Part) })),
});

type ExportedPart = z.infer<typeof Part>;

const MARK = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`);
const DAMAGED = 'This Kerf export is damaged or cut short, so its carve cannot be read.';

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Where an exported member is now. One that was moved into a module stands for that module's call. */
function locator(graph: Graph): (address: string) => GraphNode | undefined {
  const moves = movesOf(graph.root).forBlocks();
  return (address) => {
    const present = graph.byAddress.get(address);
    const pattern = parsePattern(address);
    if (present || pattern instanceof AddressError) return present && isBlock(present) ? present : undefined;
    return graph.byAddress.get(rootBlockOf(moves.follow(pattern.address)));
  };
}

/** A name or folder that Kerf would choose anyway stays Kerf's, so that it follows later edits. */
function withChoices(root: ResolvedRoot, parts: PartRequest[], exported: ExportedPart[]): PartRequest[] {
  const homesOf = (requests: PartRequest[]): { title: string; folder: string }[] => {
    const model = new SplitModel(root, partitionOf(root.graph, requests));
    return model.partition.parts.map((part) => model.homeOf(part));
  };
  const [unnamed] = homesOf(parts);
  const named = parts.map((part, index) => {
    const { name, folder } = exported[index] ?? {};
    const followsFolder = folder && name === basename(folder) && dirname(folder) !== dirname(unnamed?.folder ?? '');
    return name && (parts.length > 1 || (name !== unnamed?.title && !followsFolder)) ? { name, ...part } : part;
  });
  const usual = homesOf(named);
  return named.map((part, index) => {
    const folder = exported[index]?.folder;
    return folder && folder !== usual[index]?.folder ? { ...part, folder } : part;
  });
}

function restoreParts(root: ResolvedRoot, exported: ExportedPart[]): Exclude<RestoredSplit, { failure: string }> {
  const { graph } = root;
  const locate = locator(graph);
  const located = exported.flatMap(({ members }, part) => members.map((from) => ({ from, block: locate(from), part })));
  const owners = new Map(located.flatMap(({ block, part }) => (block ? [[block, part]] : [])));
  const gone = located.flatMap(({ from, block }) => (block ? [] : from));
  const typed = exported.map(
    ({ patterns = [], mode }): PartRequest => ({ patterns, ...(mode === 'release' && { mode }) }),
  );
  const blank = partitionOf(
    graph,
    typed.map((part) => ({ ...part, patterns: [] })),
  );
  // The patterns are kept as they were typed only while they still mean the same blocks.
  const isSame =
    gone.length === 0 &&
    movesBetween(partitionOf(graph, typed), new Partition(graph, blank.request, owners)).size === 0;
  return {
    parts: withChoices(root, isSame ? typed : assignExactly(blank, owners), exported),
    blocks: owners.size,
    moved: located.flatMap(({ from, block }) => (block && block.address !== from ? { from, to: block.address } : [])),
    gone,
  };
}

export function exportedRoot(text: string): string | null {
  const root = MARK.test(text) && Heading.safeParse(parse(text)).data?.root;
  return typeof root === 'string' ? root : null;
}

/** Null if `text` is not an export at all. */
export function restoreSplit(root: ResolvedRoot, text: string): RestoredSplit | null {
  if (!MARK.test(text)) return null;
  const document = parse(text);
  if (document === undefined) return { failure: DAMAGED };
  const heading = Heading.safeParse(document).data;
  if (!heading) return null;
  if (heading.version > VERSION) {
    return {
      failure: `This export has format version ${heading.version}, and this Kerf reads up to version ${VERSION}. Update Kerf to open it.`,
    };
  }
  const exported = Version1.safeParse(document).data;
  if (!exported) return { failure: DAMAGED };
  const { carve, split } = exported;
  const parts =
    split?.parts.filter(({ name }) => name !== null) ?? (carve ? [{ ...carve, folder: carve.newRoot }] : []);
  if (parts.length === 0) return { failure: 'This export holds no carve.' };
  const restored = restoreParts(root, parts);
  if (typeof heading.root !== 'string' || heading.root === root.folder) return restored;
  // A folder that was chosen beside another root would be the wrong place here.
  return { ...restored, parts: restored.parts.map(({ folder: _, ...part }) => part) };
}
