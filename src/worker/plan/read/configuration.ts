// The code that a plan was made from, as its `configuration` gives it.
import { formatResource } from '../../address/address';
import { type Json, listIn, objectIn, textIn } from '../../facts/json-file';
import { LIMITS } from '../../lib/limits';

export const rootModuleOf = ({ configuration }: Json): Json => objectIn(objectIn(configuration).root_module);

/** The resources and calls of one module, by their addresses in it. */
export function blocksIn({ resources, module_calls: calls }: Json): [string, Json][] {
  const managed = listIn(resources)
    .map(objectIn)
    .filter(({ mode }) => mode === 'managed');
  return [
    ...managed.map((each): [string, Json] => [formatResource('managed', textIn(each.type), textIn(each.name)), each]),
    ...Object.entries(objectIn(calls)).map(([name, call]): [string, Json] => [`module.${name}`, objectIn(call)]),
  ];
}

export function declaredIn(json: Json): string[] {
  const declared: string[] = [];
  const modules = [{ prefix: '', depth: 0, module: rootModuleOf(json) }];
  for (const { prefix, depth, module } of modules) {
    for (const [address, block] of blocksIn(module)) {
      declared.push(prefix + address);
      if (block.module && depth < LIMITS.moduleDepth)
        modules.push({ prefix: `${prefix}${address}.`, depth: depth + 1, module: objectIn(block.module) });
    }
  }
  return declared;
}
