// The references in a body, read from the source alone.
import { AddressError, type Token } from '../address/scan';
import { parseSubject, type Subject } from '../address/subject';
import type { Declaration } from '../config/model';
import { appendTokens } from '../config/tokens';
import { type Attribute, type Body, findAttribute, type Traversal } from '../syntax/ast';
import { forEachFreeTraversal } from '../syntax/walk';
import { iteratorOf } from './scope/arguments';

export interface Read {
  attribute: Attribute;
  traversal: Traversal;
  subject: Subject;
  /** What follows the subject, computed keys and splats included. */
  rest: Token[];
}

export function readsIn(body: Body, bound: readonly string[] = [], found: Read[] = []): Read[] {
  for (const attribute of body.attributes) {
    if (attribute.name === 'ignore_changes' && 'type' in body && body.type === 'lifecycle') continue;
    forEachFreeTraversal(attribute.value, bound, (traversal, following) => {
      const tokens = appendTokens(appendTokens([traversal.root], traversal.steps), following);
      const subject = parseSubject(tokens);
      if (!(subject instanceof AddressError))
        found.push({ attribute, traversal, subject, rest: tokens.slice(subject.length) });
    });
  }
  for (const block of body.blocks)
    readsIn(block, block.type === 'dynamic' ? [...bound, iteratorOf(block)] : bound, found);
  return found;
}

/** The steps after the instance key. */
export function stepsWithin({ rest }: Read, { body }: Declaration): Token[] {
  const [first] = rest;
  const hasEach = findAttribute(body, 'for_each') !== undefined;
  const isKey =
    typeof first === 'string' ? hasEach : hasEach || first?.kind === 'wildcard' || findAttribute(body, 'count');
  return isKey ? rest.slice(1) : rest;
}

/** The attribute or output that a step names. Undefined for an index, a splat or a computed key. */
export function nameOf(token: Token | undefined): string | undefined {
  const name = typeof token === 'object' && token.kind === 'known' ? token.value : token;
  return typeof name === 'string' ? name : undefined;
}
