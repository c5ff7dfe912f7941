import type { Block, Body } from '../syntax/ast';

/** A `dynamic "x"` block stands for blocks of type x. */
export const effectiveType = (block: Block): string =>
  block.type === 'dynamic' ? (block.labels[0] ?? '') : block.type;

/** What an override cannot change. Terraform refuses or ignores these. */
const FIXED = new Set(['depends_on', 'validation', 'precondition', 'postcondition', 'replace_triggered_by']);

/**
 * Terraform's merge: an argument replaces its namesake, and nested blocks replace all of their type.
 * Only `lifecycle` is merged argument by argument.
 */
export function mergeBodies(base: Body, override: Body): Body {
  const attributes = override.attributes.filter(({ name }) => !FIXED.has(name));
  const blocks = override.blocks.filter(({ type }) => !FIXED.has(type));
  // JSON cannot tell a nested block from an argument, so either replaces both.
  const replaced = new Set([...attributes.map(({ name }) => name), ...blocks.map(effectiveType)]);
  const lifecycle = base.blocks.find(({ type }) => type === 'lifecycle');
  const merged = (block: Block): Block =>
    lifecycle && block.type === 'lifecycle' ? { ...lifecycle, ...mergeBodies(lifecycle, block) } : block;
  return {
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...attributes],
    blocks: [...base.blocks.filter((block) => !replaced.has(effectiveType(block))), ...blocks.map(merged)],
  };
}
