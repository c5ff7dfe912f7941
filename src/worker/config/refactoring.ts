// The blocks that speak of state: moved, import and removed.

import type { Address } from '../address/address';
import { Moves } from '../address/moves';
import type { KeyPolicy } from '../address/parse';
import { AddressError } from '../address/scan';
import { type Block, findAttribute } from '../syntax/ast';
import type { Module, Root } from './model';
import { addressIn } from './tokens';

function endpoint(module: Module, block: Block, name: string, policy: KeyPolicy): Address | undefined {
  const attribute = findAttribute(block, name);
  const address = attribute ? addressIn(attribute.value, policy) : new AddressError(`It needs a "${name}" argument.`);
  if (!(address instanceof AddressError)) return address;
  if (!block.broken && attribute?.value.kind !== 'invalid') {
    const summary = `Invalid address in ${block.type} block`;
    module.diagnostics.push(block.file.diagnose(attribute?.value ?? block, 'error', summary, address.message));
  }
  return undefined;
}

export function addMoved(module: Module, block: Block): void {
  const from = endpoint(module, block, 'from', 'known');
  const to = endpoint(module, block, 'to', 'known');
  if (!from || !to) return;
  if (Boolean(from.resource) === Boolean(to.resource)) module.moved.push({ block, from, to });
  else {
    const detail = '"from" and "to" must both be resources, or both be module calls.';
    module.diagnostics.push(block.file.diagnose(block, 'error', 'Invalid moved block', detail));
  }
}

export function addImport(module: Module, block: Block): void {
  const target = endpoint(module, block, 'to', 'expressions');
  if (target) module.imports.push({ block, target });
}

export function addRemoved(module: Module, block: Block): void {
  const target = endpoint(module, block, 'from', 'none');
  if (target) module.removed.push({ block, target });
}

/** The `moved` blocks of a root, at every depth. */
export const movesOf = (root: Root): Moves =>
  new Moves(
    root.scopes.flatMap(({ path, module }) => module.moved.map(({ from, to }) => ({ module: path, from, to }))),
  );
