// The words in names that say what something is for.
import { basename } from 'pathe';
import type { GraphNode } from '../graph/model';
import { stringArgument } from '../syntax/ast';

/** Words that say nothing of what a block is for. */
export const FILLER =
  /^(main|this|default|resources?|modules?|terraform|tf|data|locals|variables|outputs|misc|allow|read|write|ingress|egress|aws|azurerm|gcp|my|\d+)$/i;
/** Words that only tell things of one type apart. */
export const QUALIFIER =
  /^(private|public|internal|external|primary|secondary|example|test|new|old|all|extra|shared)$/i;
const JOINING = /^(.|to|from|for|via|and|of|in|on|with|by)$/;

export const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '_')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !FILLER.test(word) && !QUALIFIER.test(word) && !JOINING.test(word));

/** The type without its provider, or the name of the module that is called. */
export function kindOf({ declaration: { kind, type, body } }: GraphNode): string {
  if (kind === 'resource') return type.replace(/^(?!random|null|terraform)[^_]+_/, '');
  const [source = ''] = (stringArgument(body, 'source') ?? '').split('?');
  const registered = /^(?:[^/]+\.[^/]+\/)?[\w-]+\/([\w-]+)\/[a-z\d]+$/.exec(source)?.[1];
  return (registered ?? basename(source)).replace(/^terraform-[a-z\d]+-|\.git$|^\.+$/g, '');
}
