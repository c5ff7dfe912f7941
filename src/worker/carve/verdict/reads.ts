// What is read across the cut, block by block.
import type { GraphNode, Link } from '../../graph/model';
import { attributeRead, isRepeated, type Reference } from '../../graph/references';
import { groupBy } from '../../protocol/group-by';
import { type Expression, findAttribute } from '../../syntax/ast';
import { forEachExpression } from '../../syntax/walk';
import { DEEPEST, type Marks, UNMARKED } from './marks';

export type Written = Link & { reference: Reference };

export const isWritten = (link: Link): link is Written => link.reference !== undefined;

export interface Read {
  block: GraphNode;
  links: Written[];
  /** The attributes or outputs that are read, sorted. Undefined if some reference takes whole objects. */
  names: string[] | undefined;
}

function nameRead({ reference, to }: Written): string | undefined {
  const { declaration } = to.top;
  const [first] = reference.rest;
  // A splat takes an object with for_each as one element, so the name that follows is an instance key.
  const isKey = typeof first === 'object' && first.kind === 'wildcard' && findAttribute(declaration.body, 'for_each');
  return isKey ? undefined : attributeRead(reference, declaration);
}

export function readsAlong(links: readonly Link[]): Read[] {
  const byBlock = groupBy(links.filter(isWritten), ({ to }) => to.top);
  const reads = [...byBlock].map(([block, into]): Read => {
    const names = into.map(nameRead);
    const isNamed = names.every((name) => name !== undefined);
    return { block, links: into, names: isNamed ? [...new Set(names)].sort() : undefined };
  });
  return reads.sort((first, second) => first.block.id - second.block.id);
}

/** Whether an error in the reference would be swallowed by try() or can(). */
export function isGuarded({ reference: { attribute, span } }: Written): boolean {
  let guarded = false;
  forEachExpression(attribute.value, (expression: Expression) => {
    const isGuard = expression.kind === 'call' && /^(core::)?(try|can)$/.test(expression.name);
    guarded ||= isGuard && expression.start <= span.start && span.end <= expression.end;
  });
  return guarded;
}

/** How far below the attributes of one instance the bridge must look for marks. */
export function markDepth(marks: Marks, { block, links, names }: Read): number {
  if (!names) return marks.ofAnyAttribute(block);
  const keys = isRepeated(block.declaration) ? 1 : 0;
  return links.reduce((most, link) => {
    const name = nameRead(link) ?? '';
    // A mark that nothing shows may be on the very part that is read.
    const further = marks.isUncharted(block, name) ? link.reference.rest.length - keys - 1 : UNMARKED;
    return Math.max(most, marks.ofAttribute(block, name), Math.min(further, DEEPEST));
  }, UNMARKED);
}
