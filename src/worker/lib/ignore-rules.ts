// An ignore rule as text: its address, a space, and its path.
import type { IgnoreRule } from '../protocol/compare';

export function ruleFrom(text: string): IgnoreRule {
  const [address = '', ...path] = text.trim().split(' ');
  return { address, path: path.join(' ') };
}
