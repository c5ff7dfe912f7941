// An ignore rule as text: its address, a space, and its path.
import type { IgnoreRule } from '../protocol/compare';

export const ruleText = ({ address, path }: IgnoreRule): string => `${address} ${path}`;

export function ruleFrom(text: string): IgnoreRule {
  const [address = '', ...path] = text.trim().split(' ');
  return { address, path: path.join(' ') };
}
