// What the names and the type of a block say about its purpose.
import { type Service, serviceNamedBy, serviceOfType } from '../../catalog/catalog';
import { CONFIGURATION } from '../../config/file-names';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import { kindOf, wordsOf } from '../../purpose/words';
import { contentsOf, fileNameOf, perGraph } from '../model/objects';

/** A module call is worth this many resources. */
export const CALL_BULK = 3;
/** How much a role or a security group says about a group, where a database says 1. */
const SUPPORTING_WEIGHT = 0.1;
/** A word in the names of this share of a root's blocks sets nothing apart. */
const UBIQUITOUS = 0.8;
/** One in this share, like `service` in `service_backup`, counts only where there is no other. */
const COMMON = 0.45;
/** In a root with fewer, any word is that common. */
const FEW_BLOCKS = 20;

export const bulkOf = (block: GraphNode): number => (block.kind === 'module' ? CALL_BULK : 1);
export const stemOf = (block: GraphNode): string => fileNameOf(block).replace(CONFIGURATION, '');
export const labelOf = ({ declaration }: GraphNode): string => declaration.name;

export interface Traits {
  /** The telling words of its file's name, and of its own. */
  fileWords: string[];
  labelWords: string[];
  service: Service;
  /** How much it says about a group that holds it. */
  weight: number;
}

const weightOf = ({ isSupporting }: Service): number => (isSupporting ? SUPPORTING_WEIGHT : 1);

/** What the module's name speaks of, or else what most of its resources are. */
function serviceOfCall(graph: Graph, call: GraphNode): Service {
  const source = wordsOf(kindOf(call));
  const named = serviceNamedBy(source);
  if (named) return named;
  const resources = (contentsOf(graph).get(call) ?? []).filter(({ kind }) => kind === 'resource');
  const services = resources.map(({ declaration }) => serviceOfType(declaration.type));
  const [commonest] = [...groupBy(services, ({ name }) => name).values()]
    .map((same) => ({ service: same[0], weight: same.reduce((sum, each) => sum + weightOf(each), 0) }))
    .sort((first, second) => second.weight - first.weight);
  const unknown = { name: source.join('-'), title: '', category: undefined, isSupporting: false };
  return commonest?.service ?? serviceNamedBy(wordsOf(labelOf(call))) ?? unknown;
}

function tellingWords({ blocks }: Graph, nameOf: (block: GraphNode) => string): (block: GraphNode) => string[] {
  const known = new Map<string, string[]>();
  const all = (block: GraphNode): string[] =>
    remembered(known, nameOf(block), () => [...new Set(wordsOf(nameOf(block)))]);
  const uses = groupBy(blocks.flatMap(all), (word) => word);
  const rarerThan = (share: number, block: GraphNode): string[] =>
    all(block).filter((word) => (uses.get(word)?.length ?? 0) < share * blocks.length);
  return (block) => {
    const rare = rarerThan(blocks.length < FEW_BLOCKS ? UBIQUITOUS : COMMON, block);
    return rare.length > 0 ? rare : rarerThan(UBIQUITOUS, block);
  };
}

export const traitsIn = perGraph((graph): ((block: GraphNode) => Traits) => {
  const [ofFile, ofLabel] = [tellingWords(graph, stemOf), tellingWords(graph, labelOf)];
  const known = new Map<GraphNode, Traits>();
  return (block) =>
    remembered(known, block, () => {
      const service = block.kind === 'module' ? serviceOfCall(graph, block) : serviceOfType(block.declaration.type);
      return {
        fileWords: ofFile(block),
        labelWords: ofLabel(block),
        service,
        weight: weightOf(service) * bulkOf(block),
      };
    });
});
