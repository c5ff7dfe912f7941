// Finds the references in a block. It depends on the source alone, so a folder that is called many times is walked once.

import { AddressError } from '../address/scan';
import { parseSubject } from '../address/subject';
import type { Declaration, Module } from '../config/model';
import { tokensOf } from '../config/tokens';
import {
  type Attribute,
  type Block,
  type Body,
  type Expression,
  findAttribute,
  type Mention,
  type Span,
} from '../syntax/ast';
import { firstNamesOf, mentionsOf, parseMention } from '../syntax/attribute';
import { parseExpressionText } from '../syntax/parse';
import { SyntaxFault } from '../syntax/scanner';
import type { SourceFile } from '../syntax/source-file';
import { forEachChild, forEachFreeTraversal } from '../syntax/walk';
import { Reference, type Role, type Site } from './reference';

export interface Malformed {
  file: SourceFile;
  span: Span;
  message: string;
  /** The name, if the reference is only one word. */
  word: string | undefined;
}

export interface Found {
  references: Reference[];
  malformed: Malformed[];
}

export interface FoundInModule extends Found {
  /** Where the references of each declaration start, by its index; then those of each import block; then their end. */
  starts: number[];
}

type Reading = Role | 'nothing' | 'keys';

/** Arguments that are not plain expressions, by the path of block types that leads to them. */
const RESOURCE_RULES: Record<string, Reading> = {
  depends_on: 'order',
  provider: 'keys',
  'lifecycle/ignore_changes': 'nothing',
  'lifecycle/replace_triggered_by': 'trigger',
  'lifecycle/action_trigger/events': 'nothing',
  'lifecycle/action_trigger/on_failure': 'nothing',
  'lifecycle/action_trigger/actions': 'action',
  'provisioner/when': 'nothing',
  'provisioner/on_failure': 'nothing',
};
const RULES = new Map(
  Object.entries<Record<string, Reading>>({
    resource: RESOURCE_RULES,
    data: RESOURCE_RULES,
    ephemeral: RESOURCE_RULES,
    action: RESOURCE_RULES,
    module: { depends_on: 'order', providers: 'keys' },
    output: { depends_on: 'order', type: 'nothing' },
    variable: { type: 'nothing', default: 'nothing' },
    import: { to: 'keys', provider: 'keys' },
    moved: { from: 'nothing', to: 'nothing' },
    removed: { ...RESOURCE_RULES, from: 'nothing' },
    terraform: { experiments: 'nothing', language: 'nothing' },
  }).map(([type, rules]) => [type, new Map(Object.entries(rules))]),
);

const NONE: readonly string[] = [];

/** The engines still take an address in quotes, as 0.11 wrote it. Each of its parts stands for the whole string. */
function unquoted(entry: Expression): Expression {
  const inner = entry.kind === 'string' && parseExpressionText(entry.value);
  if (!inner || inner instanceof SyntaxFault || inner.kind !== 'traversal') return entry;
  const { start, end } = entry;
  return { ...inner, start, end, steps: inner.steps.map((step) => ({ ...step, start, end })) };
}

class Finder {
  readonly references: Reference[] = [];
  readonly malformed: Malformed[] = [];
  #type = '';
  #rules: Map<string, Reading> | undefined;

  constructor(readonly declarations?: Module['declarations']) {}

  /** Gives the number of references found so far. */
  read(type: string, body: Body): number {
    this.#rules = RULES.get(type);
    this.#type = type;
    this.#readBody(body, '', undefined, NONE);
    return this.references.length;
  }

  #readBody(body: Body, path: string, via: string | undefined, bound: readonly string[]): void {
    for (const attribute of body.attributes) this.#readAttribute(attribute, path, via ?? attribute.name, bound);
    for (const block of body.blocks) {
      if (block.type === 'dynamic') this.#readDynamic(block, via ?? block.labels[0] ?? block.type, bound);
      else if (path || !isReadElsewhere(this.#type, block)) {
        // The "_" block holds arguments whose names would clash with meta-arguments.
        this.#readBody(block, `${path}${block.type}/`, block.type === '_' ? via : (via ?? block.type), bound);
      }
    }
  }

  #readDynamic(block: Block, via: string, bound: readonly string[]): void {
    const named = findAttribute(block, 'iterator');
    const [iterator = block.labels[0]] = (named && tokensOf(named.value)) ?? [];
    const inner = [...bound, String(iterator)];
    for (const attribute of block.attributes) {
      if (attribute !== named)
        this.#readAttribute(attribute, 'dynamic/', via, attribute.name === 'for_each' ? bound : inner);
    }
    for (const content of block.blocks) this.#readBody(content, 'dynamic/', via, inner);
  }

  #readAttribute(attribute: Attribute, path: string, via: string, bound: readonly string[]): void {
    const reading = this.#rules?.get(path + attribute.name) ?? 'value';
    if (reading === 'nothing') return;
    const site: Site = { attribute, via, role: 'value', inActionTrigger: path === 'lifecycle/action_trigger/' };
    if (reading === 'value') for (const mention of mentionsOf(attribute)) this.#add(site, mention, bound);
    else if (reading === 'keys') this.#readKeys(site, attribute.value);
    else this.#readAddresses(site, reading);
  }

  #readAddresses(keySite: Site, role: Role): void {
    const site = { ...keySite, role };
    const { value } = site.attribute;
    for (const entry of value.kind === 'tuple' ? value.items : [value]) {
      this.#addAllIn(site, entry.kind === 'access' ? entry.source : unquoted(entry));
      if (entry.kind === 'access') this.#readKeys(keySite, entry);
    }
  }

  /** An address that is no reference can still have a computed key that holds some. */
  #readKeys(site: Site, value: Expression): void {
    if (value.kind === 'object') for (const item of value.items) this.#readKeys(site, item.value);
    else if (value.kind === 'wrap') this.#readKeys(site, value.inner);
    else if (value.kind === 'access')
      forEachChild(value, (child) => child !== value.source && this.#addAllIn(site, child));
  }

  #addAllIn(site: Site, expression: Expression): void {
    forEachFreeTraversal(expression, NONE, (traversal, following) => this.#add(site, { traversal, following }, NONE));
  }

  #add(site: Site, mention: Mention, bound: readonly string[]): void {
    const { file } = site.attribute;
    const names = firstNamesOf(file, mention);
    if (bound.includes(names[0] as string)) return;
    const subject = parseSubject(names);
    if (subject instanceof AddressError) {
      const { traversal, following } = parseMention(file, mention);
      const word = traversal.steps.length + following.length === 0 ? traversal.root : undefined;
      this.malformed.push({ file, span: traversal, message: subject.message, word });
    } else {
      const target = this.declarations?.get(subject.address);
      this.references.push(new Reference(site, mention, subject.length, target));
    }
  }
}

/** The references in the body of a top-level block of `type`, such as `resource` or `import`. */
export function findReferences(type: string, body: Body): Found {
  const finder = new Finder();
  finder.read(type, body);
  return finder;
}

export const referencesOf = ({ kind, body }: Declaration): Found => findReferences(kind, body);

/** Every reference of a module's declarations and import blocks, each with its target. */
export function referencesIn({ declarations, imports }: Module): FoundInModule {
  const finder = new Finder(declarations);
  const { references, malformed } = finder;
  const starts = [0];
  declarations.forEach(({ kind, body }) => void starts.push(finder.read(kind, body)));
  for (const { block } of imports) starts.push(finder.read('import', block));
  return { references, malformed, starts };
}

/** A check's data source is a declaration of its own, and provider requirements hold no references. */
const isReadElsewhere = (type: string, block: Block): boolean =>
  (type === 'check' && block.type === 'data') || (type === 'terraform' && block.type === 'required_providers');

/** The one output that a reference to a call depends on. Undefined if it depends on all of the module. */
export function outputNamed({ rest, staticLength }: Reference): string | undefined {
  const at = typeof rest[0] === 'string' ? 0 : 1;
  const token = at < staticLength ? rest[at] : undefined;
  return typeof token === 'string' ? token : undefined;
}
