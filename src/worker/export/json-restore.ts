// Reads the carve back from an export, into a root that may have changed since.

import * as z from 'zod/mini';
import { parsePattern, rootBlockOf } from '../address/pattern';
import { AddressError } from '../address/scan';
import { patternsFor, resolveCarve } from '../carve/preview/members';
import { movesOf } from '../config/refactoring';
import { type Graph, type GraphNode, isBlock } from '../graph/model';
import type { RestoredCarve } from '../protocol/carve';
import { FORMAT, VERSION } from './json';

const Heading = z.object({ format: z.literal(FORMAT), version: z.number() });
const Version1 = z.object({
  version: z.literal(1),
  root: z.string(),
  carve: z.nullable(z.object({ members: z.array(z.string()), patterns: z.optional(z.array(z.string())) })),
});

const MARK = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`);
const DAMAGED = 'This Kerf export is damaged or cut short, so its carve cannot be read.';

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Where each exported member is now. One that was moved into a module stands for that module's call. */
function locate(graph: Graph, addresses: string[]): Map<string, GraphNode | undefined> {
  const moves = movesOf(graph.root).forBlocks();
  return new Map(
    addresses.map((address) => {
      const present = graph.byAddress.get(address);
      const pattern = parsePattern(address);
      if (present || pattern instanceof AddressError)
        return [address, present && isBlock(present) ? present : undefined];
      return [address, graph.byAddress.get(rootBlockOf(moves.follow(pattern.address)))];
    }),
  );
}

/** Null if `text` is not an export at all. */
export function restoreCarve(graph: Graph, text: string): RestoredCarve | null {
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
  if (!exported.carve) return { failure: 'This export holds no carve.' };

  const located = [...locate(graph, exported.carve.members)];
  const members = new Set(located.flatMap(([, block]) => block ?? []));
  const moved = located.flatMap(([from, block]) =>
    block && block.address !== from ? { from, to: block.address } : [],
  );
  const gone = located.flatMap(([address, block]) => (block ? [] : address));
  // The patterns are kept as they were typed only while they still mean the same blocks.
  const { patterns = [] } = exported.carve;
  const today = resolveCarve(graph, patterns).members;
  const isSame = gone.length === 0 && today.size === members.size && [...today].every((block) => members.has(block));
  return { patterns: isSame ? patterns : patternsFor(members), root: exported.root, blocks: members.size, moved, gone };
}
