// Reports references and module arguments that name nothing. Each folder is checked once.

import { didYouMean } from '../config/did-you-mean';
import { callsOf } from '../config/load-root';
import { type Declaration, definitionsOf, type Module, type ModuleScope, type Root } from '../config/model';
import { passedProviders, providerNameOf, resolveProvider, USES_PROVIDER } from '../config/providers';
import { LINK_HINT } from '../config/sources';
import { attributeRead } from '../config/tokens';
import { remembered } from '../lib/remembered';
import type { Diagnostic } from '../protocol/diagnostic';
import { findAttribute, findBlocks } from '../syntax/ast';
import { hasGuard } from '../syntax/walk';
import type { Reference } from './reference';
import type { Found, Malformed } from './references';

const META_ARGUMENTS = new Set(['source', 'version', 'count', 'for_each', 'depends_on', 'providers']);
/** Each suggestion compares with every name, so a module with very many mistakes gets only the first ones. */
const MOST_SUGGESTIONS = 100;
const NOUNS = new Map([
  ['var', 'variable'],
  ['local', 'local value'],
  ['module', 'module'],
  ['data', 'data source'],
]);

const LABEL_OR_ARGUMENT = /"([\p{ID_Continue}-]+)|^[ \t]*([\p{ID_Continue}-]+)[ \t]*=/gmu;
const namesInDoubt = new WeakMap<Module, Set<string | undefined>>();

/** Whether an error that is already reported may have hidden the declaration of `name`. */
function mayBeLost(module: Module, name: string): boolean {
  const inFaultyFiles = remembered(namesInDoubt, module, () => {
    const faulty = module.files.filter(({ diagnostics }) => diagnostics.some((each) => each.hidesReferences));
    const found = faulty.flatMap(({ file }) => [...file.text.matchAll(LABEL_OR_ARGUMENT)]);
    return new Set(found.map(([, label, argument]) => label ?? argument));
  });
  return module.lacksFiles || module.refusedNames.has(name) || inFaultyFiles.has(name);
}

const lastName = (address: string): string => address.slice(address.lastIndexOf('.') + 1);

function namesOf(module: Module, kind: Declaration['kind']): string[] {
  return [...module.declarations.values()].filter((each) => each.kind === kind).map(({ name }) => name);
}

function describeMalformed(module: Module, { file, span, message, word }: Malformed): Diagnostic {
  const meant = word && [`var.${word}`, `local.${word}`].find((address) => module.declarations.has(address));
  const hint = meant ? ` Did you mean "${meant}"?` : '';
  return { ...file.diagnose(span, 'error', 'Invalid reference', message + hint), hidesReferences: true };
}

function describeUndeclared(
  module: Module,
  { file, span, subject }: Reference,
  uses: number,
  suggests: boolean,
): Diagnostic {
  const { address } = subject;
  const noun = NOUNS.get(address.slice(0, address.indexOf('.'))) ?? 'resource';
  const name = lastName(address);
  const lookalike = [`data.${address}`, `var.${name}`, `local.${name}`].find((each) => module.declarations.has(each));
  const near = lookalike
    ? ` Did you mean "${lookalike}"?`
    : suggests && didYouMean(address, module.declarations.keys());
  const others = uses > 1 ? ` It is read in ${uses} places.` : '';
  const detail = `${address} is not declared in this module.${others}${near || LINK_HINT}`;
  return { ...file.diagnose(span, 'error', `Reference to undeclared ${noun}`, detail), hidesReferences: true };
}

function checkModule(
  module: Module,
  { references, malformed }: Found,
  children: Map<Declaration, Set<Module>>,
): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const undeclared = new Map<string, { first: Reference; uses: number }>();
  for (const each of malformed) diagnostics.push(describeMalformed(module, each));
  for (const reference of references.filter(({ target }) => !target || target.kind === 'module')) {
    const { target } = reference;
    if (target) {
      for (const child of children.get(target) ?? []) checkOutput(reference, target, child, diagnostics);
    } else if (reference.subject.kind !== 'context') {
      remembered(undeclared, reference.subject.address, () => ({ first: reference, uses: 0 })).uses++;
    }
  }
  [...undeclared].forEach(([address, { first, uses }], index) => {
    if (mayBeLost(module, lastName(address))) return;
    diagnostics.push(describeUndeclared(module, first, uses, index < MOST_SUGGESTIONS));
  });
  return diagnostics;
}

function checkOutput(reference: Reference, call: Declaration, child: Module, diagnostics: Diagnostic[]): void {
  const name = attributeRead(reference, call);
  if (name === undefined || child.declarations.has(`output.${name}`) || mayBeLost(child, name)) return;
  const detail = `${child.folder} has no output "${name}".${didYouMean(name, namesOf(child, 'output'))}`;
  // Terraform finds this only on evaluation, where try() or a call with no instances lets it pass.
  const isGuarded = call.isRepeated || hasGuard(reference.attribute);
  diagnostics.push(
    reference.file.diagnose(reference.span, isGuarded ? 'warning' : 'error', 'Unknown module output', detail),
  );
}

function checkInputs(call: Declaration, child: Module, diagnostics: Diagnostic[]): void {
  const given = call.body.attributes.filter(({ name }) => !META_ARGUMENTS.has(name));
  const inputs = [...given, ...findBlocks(call.body, '_').flatMap(({ attributes }) => attributes)];
  const unknown = inputs.filter(({ name }) => !child.declarations.has(`var.${name}`));
  for (const input of unknown.filter(({ name }) => !mayBeLost(child, name))) {
    const hint = didYouMean(input.name, namesOf(child, 'variable')) || LINK_HINT;
    const detail = `${child.folder} has no variable "${input.name}".${hint}`;
    diagnostics.push(input.file.diagnose(input, 'error', 'Unknown module input', detail));
  }
  // A misspelt input is also a missing one, and one message is enough.
  if (unknown.length > 0 || 'broken' in call.definition) return;
  const set = new Set(inputs.map(({ name }) => name));
  const missing = [...child.declarations.values()].filter(
    ({ kind, name, body }) =>
      kind === 'variable' && !set.has(name) && !findAttribute(body, 'default') && !('broken' in body),
  );
  if (missing.length === 0) return;
  const detail = `${child.folder} requires ${missing.map(({ name }) => `"${name}"`).join(', ')}.`;
  diagnostics.push(call.definition.file.diagnose(call.definition, 'error', 'Missing module input', detail));
}

/** Without its provider block, whatever that block reads is missing from a resource's dependencies. */
function checkProviders(scope: ModuleScope): Diagnostic[] {
  const { module } = scope;
  // A shared module that is opened as a root gets these from its callers.
  const expected = [...module.requiredProviders.values()].map(({ attribute }) => attribute.file.slice(attribute));
  const missing = new Map<string, Diagnostic>();
  module.declarations.forEach((declaration) => {
    const isCall = declaration.kind === 'module';
    const at =
      USES_PROVIDER.has(declaration.kind) || isCall
        ? findAttribute(declaration.body, isCall ? 'providers' : 'provider')
        : undefined;
    if (!at) return;
    const wanted = isCall ? passedProviders(declaration).map(({ outside }) => outside) : [providerNameOf(declaration)];
    for (const { name, alias } of wanted) {
      const written = `${name}.${alias}`;
      if (!alias || missing.has(written) || resolveProvider(scope, { name, alias })) continue;
      if (mayBeLost(module, alias) || expected.some((text) => text.includes(written))) continue;
      const declared = [...module.declarations.keys()].filter((address) => address.startsWith('provider.'));
      const hint = didYouMean(
        written,
        declared.map((address) => address.slice('provider.'.length)),
      );
      const detail = `No provider "${name}" block in this module has the alias "${alias}".${hint || LINK_HINT}`;
      missing.set(written, {
        ...at.file.diagnose(at, 'error', 'Reference to undeclared provider', detail),
        hidesReferences: true,
      });
    }
  });
  return [...missing.values()];
}

const asUnevaluated = (diagnostic: Diagnostic): Diagnostic => ({
  ...diagnostic,
  severity: 'warning',
  detail: `${diagnostic.detail.replace(LINK_HINT, '')} Terraform accepts this for as long as nothing uses the provider block.`,
  hidesReferences: false,
});

/** The engines never evaluate the provider blocks that are `unused`, so a fault in one stops nothing. */
export function checkReferences(root: Root, foundIn: (module: Module) => Found, unused: Declaration[]): Diagnostic[] {
  const idle = unused.flatMap(definitionsOf);
  const isIdle = ({ file, span }: Reference | Malformed): boolean =>
    idle.some((block) => block.file === file && block.start <= span.start && span.end <= block.end);
  const children = new Map<Declaration, Set<Module>>();
  for (const { caller, module } of root.scopes) {
    if (caller) children.set(caller.call, (children.get(caller.call) ?? new Set<Module>()).add(module));
  }
  const diagnostics = checkProviders(root.scope);
  for (const module of root.modules) {
    const found = foundIn(module);
    const check = (inIdle: boolean): Diagnostic[] => {
      const isChecked = (each: Reference | Malformed): boolean => isIdle(each) === inIdle;
      const { references, malformed } = found;
      return checkModule(
        module,
        { references: references.filter(isChecked), malformed: malformed.filter(isChecked) },
        children,
      );
    };
    const faults =
      idle.length > 0 ? [...check(false), ...check(true).map(asUnevaluated)] : checkModule(module, found, children);
    for (const fault of faults) diagnostics.push(fault);
    for (const call of callsOf(module))
      for (const child of children.get(call) ?? []) checkInputs(call, child, diagnostics);
  }
  return diagnostics;
}
