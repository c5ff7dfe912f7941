// Carries values from one root to the other: an output for each block that is read, and terraform_remote_state.
import { quote } from '../../../address/address';
import type { GraphNode } from '../../../graph/model';
import { describeBridge } from '../../verdict/blockers';
import { type Marks, UNMARKED } from '../../verdict/marks';
import { canBeOff, hides, markDepth, type Read } from '../../verdict/reads';
import { blockOf, braced, commentOf, fileOf, identifierFrom, type Names } from '../text/hcl';
import { asBlock, instancesOf, perInstance, projection } from './projection';
import { findMarks, restoreMarks } from './sensitivity';

/** How a root gets at the blocks that are no longer in it. */
export interface Substitutes {
  /** What stands for a block at the start of a reference. */
  nameOf(block: GraphNode): string;
  /** The file that declares what stands for these blocks. */
  fileFor(blocks: ReadonlySet<GraphNode>): string;
}

export interface Bridge extends Substitutes {
  /** The producer's file. */
  outputs: string;
  findsMarks: boolean;
}

interface Ends {
  producer: string;
  consumer: string;
  /** The terraform_remote_state block of the given name. */
  remoteState(name: string): string;
}

interface Carried {
  name: string;
  exported: string;
  imported?: string;
}

const RESTORING = commentOf(
  'Each of these stands for a block of that root. Remote state loses sensitivity, so they put it back.',
);

function carry(read: Read, depth: number, state: string, consumer: string, names: Names): Carried {
  const { declaration, address } = read.block;
  const output = names.claim('output.', identifierFrom(address));
  const remote = `data.terraform_remote_state.${state}.outputs.${output}`;
  const head = `output ${quote(output)}`;
  const description = `description = ${quote(describeBridge(consumer, address))}`;
  const value = projection(read, instancesOf(declaration, address));
  function throughLocal(exported: string, instances: string): Carried {
    const local = names.claim('local.', output);
    return { name: `local.${local}`, exported, imported: `${local} = ${asBlock(declaration, instances)}` };
  }
  if (depth === UNMARKED) {
    const exported = blockOf(head, [description, `value = ${value}`]);
    const isDirect = !canBeOff(declaration) && !read.links.some((link) => hides(link, 'data'));
    return isDirect ? { name: remote, exported } : throughLocal(exported, remote);
  }
  const sent = names.claim('local.', `exported_${output}`);
  const marks = perInstance(declaration, `local.${sent}`, (instance) => findMarks(instance, depth));
  const packed = braced([`value = local.${sent}`, `marks = ${marks}`]);
  const unpacked = perInstance(declaration, `${remote}.value`, (instance, key) =>
    restoreMarks(instance, `${remote}.marks${key}`, depth),
  );
  const marked = blockOf(head, [description, 'sensitive = true', `value = ${packed}`]);
  return throughLocal(`${blockOf('locals', [`${sent} = ${value}`])}\n\n${marked}`, unpacked);
}

export function buildBridge(
  reads: Read[],
  marks: Marks,
  names: Names,
  { producer, consumer, remoteState }: Ends,
): Bridge {
  const state = names.claim('data.terraform_remote_state.', identifierFrom(producer));
  const carried = new Map(
    reads.map((read) => [read.block, carry(read, markDepth(marks, read), state, consumer, names)]),
  );
  const findsMarks = reads.some((read) => markDepth(marks, read) !== UNMARKED);
  const heading = commentOf(
    `The ${consumer} root reads these outputs from this root's state.`,
    ...(findsMarks ? ['Remote state loses sensitivity, so "marks" says which parts of a value have it.'] : []),
  );
  return {
    outputs: fileOf([heading, ...[...carried.values()].map(({ exported }) => exported)]),
    findsMarks,
    nameOf: (block) => carried.get(block)?.name ?? block.address,
    fileFor(blocks: ReadonlySet<GraphNode>): string {
      const locals = [...carried].flatMap(([block, { imported }]) => (blocks.has(block) && imported) || []);
      return fileOf([
        `${commentOf(`What this root reads from the ${producer} root. Apply that one first.`)}\n${remoteState(state)}`,
        ...(locals.length > 0 ? [`${RESTORING}\n${blockOf('locals', [locals.join('\n\n')])}`] : []),
      ]);
    },
  };
}
