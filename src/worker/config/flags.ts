import { type Body, type Expression, findAttribute } from '../syntax/ast';

function isPlainlyFalse(value: Expression): boolean {
  if (value.kind === 'parentheses' || value.kind === 'wrap') return isPlainlyFalse(value.inner);
  return (value.kind === 'keyword' || value.kind === 'string') && String(value.value) === 'false';
}

/**
 * A `sensitive`, `nullable` or like argument. Undefined if it is absent. Whatever is not plainly false counts
 * as set, which masks a value that may be meant as a secret.
 */
export function flagOf(body: Body, name: string): boolean | undefined {
  const given = findAttribute(body, name);
  return given && !isPlainlyFalse(given.value);
}

/** Whether a variable or output is sensitive or ephemeral. */
export const isMarkedSecret = (body: Body): boolean => Boolean(flagOf(body, 'sensitive') || flagOf(body, 'ephemeral'));
