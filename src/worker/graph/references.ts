// Finds the references in a block. It depends on the source alone, so a folder that is called many times is walked once.
import { AddressError, type Token } from '../address/scan';
import { parseSubject, type Subject } from '../address/subject';
import type { Declaration } from '../config/model';
import { appendTokens, tokensOf } from '../config/tokens';
import { type Attribute, type Block, type Body, type Expression, findAttribute, type Span } from '../syntax/ast';
import { forEachTraversalIn } from '../syntax/attribute';
import { tight } from '../syntax/scanner';
import type { SourceFile } from '../syntax/source-file';
import { forEachChild, forEachFreeTraversal, type TraversalVisitor } from '../syntax/walk';

/**
 * `value`: the value is read. `order`: an entry of depends_on. `trigger`: an entry of replace_triggered_by.
 * `action`: an entry of an action trigger's actions.
 */
export type Role = 'value' | 'order' | 'trigger' | 'action';

export interface Reference {
  file: SourceFile;
  /** The name with its attributes and literal keys. */
  span: Span;
  /** Only the part that names the subject: `aws_subnet.a` of `aws_subnet.a[0].id`. */
  subjectSpan: Span;
  subject: Subject;
  /** What follows the subject, computed keys and splats included. */
  rest: Token[];
  /** How many of `rest` are part of the traversal, before any computed key or splat. */
  staticLength: number;
  role: Role;
  /** The top-level argument or block that it stands in. For a dynamic block, its label. */
  via: string;
  /** The argument that it stands in, at any depth. */
  attribute: Attribute;
  /** It stands in an action trigger, which Terraform evaluates apart from the resource. */
  inActionTrigger: boolean;
}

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
const NO_TOKENS: Token[] = [];

class Finder {
  readonly references: Reference[] = [];
  readonly malformed: Malformed[] = [];
  #inActionTrigger = false;

  constructor(readonly type: string) {}

  readBody(body: Body, path: string, via: string | undefined, bound: readonly string[]): void {
    for (const attribute of body.attributes) this.#readAttribute(attribute, path, via ?? attribute.name, bound);
    for (const block of body.blocks) {
      if (block.type === 'dynamic') this.#readDynamic(block, via ?? block.labels[0] ?? block.type, bound);
      else if (path || !isReadElsewhere(this.type, block)) {
        // The "_" block holds arguments whose names would clash with meta-arguments.
        this.readBody(block, `${path}${block.type}/`, block.type === '_' ? via : (via ?? block.type), bound);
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
    for (const content of block.blocks) this.readBody(content, 'dynamic/', via, inner);
  }

  #readAttribute(attribute: Attribute, path: string, via: string, bound: readonly string[]): void {
    this.#inActionTrigger = path === 'lifecycle/action_trigger/';
    const reading = RULES.get(this.type)?.get(path + attribute.name) ?? 'value';
    if (reading === 'value') forEachTraversalIn(attribute, bound, this.#adder(attribute, via, reading));
    else if (reading === 'keys') this.#readKeys(attribute, attribute.value, via);
    else if (reading !== 'nothing') this.#readAddresses(attribute, via, reading);
  }

  #readAddresses(attribute: Attribute, via: string, role: Role): void {
    const { value } = attribute;
    for (const entry of value.kind === 'tuple' ? value.items : [value]) {
      const quoted = entry.kind === 'string' && tokensOf(entry);
      if (quoted) this.#add(attribute, via, role, entry, quoted);
      forEachFreeTraversal(entry.kind === 'access' ? entry.source : entry, NONE, this.#adder(attribute, via, role));
      if (entry.kind === 'access') this.#readKeys(attribute, entry, via);
    }
  }

  /** An address that is no reference can still have a computed key that holds some. */
  #readKeys(attribute: Attribute, value: Expression, via: string): void {
    if (value.kind === 'object') for (const item of value.items) this.#readKeys(attribute, item.value, via);
    else if (value.kind === 'wrap') this.#readKeys(attribute, value.inner, via);
    else if (value.kind === 'access') {
      const add = this.#adder(attribute, via, 'value');
      forEachChild(value, (child) => child !== value.source && forEachFreeTraversal(child, NONE, add));
    }
  }

  #adder(attribute: Attribute, via: string, role: Role): TraversalVisitor {
    return (traversal, following) => {
      const tokens = appendTokens(appendTokens([traversal.root], traversal.steps), following);
      this.#add(attribute, via, role, traversal, tokens, traversal.steps);
    };
  }

  #add(attribute: Attribute, via: string, role: Role, span: Span, tokens: Token[], steps?: readonly Span[]): void {
    const { file } = attribute;
    const subject = parseSubject(tokens);
    if (subject instanceof AddressError) {
      const word = tokens.length === 1 ? String(tokens[0]) : undefined;
      this.malformed.push({ file, span, message: subject.message, word });
      return;
    }
    const end = steps?.[subject.length - 2]?.end ?? span.end;
    const rest = tokens.length > subject.length ? tokens.slice(subject.length) : NO_TOKENS;
    this.references.push({
      file,
      span,
      subjectSpan: end === span.end ? span : { start: span.start, end },
      subject,
      rest,
      staticLength: steps ? steps.length + 1 - subject.length : rest.length,
      role,
      via,
      attribute,
      inActionTrigger: this.#inActionTrigger,
    });
  }
}

/** The references in the body of a top-level block of `type`, such as `resource` or `import`. */
export function findReferences(type: string, body: Body): Found {
  const finder = new Finder(type);
  finder.readBody(body, '', undefined, NONE);
  return { references: tight(finder.references), malformed: finder.malformed };
}

/** A check's data source is a declaration of its own, and provider requirements hold no references. */
const isReadElsewhere = (type: string, block: Block): boolean =>
  (type === 'check' && block.type === 'data') || (type === 'terraform' && block.type === 'required_providers');

const cache = new WeakMap<Declaration, Found>();

export function referencesOf(declaration: Declaration): Found {
  let found = cache.get(declaration);
  if (!found) {
    found = findReferences(declaration.kind, declaration.body);
    cache.set(declaration, found);
  }
  return found;
}

export const isRepeated = ({ kind, body }: Declaration): boolean =>
  kind !== 'local' && body.attributes.some(({ name }) => name === 'count' || name === 'for_each');

/** The one output that a reference to a call depends on. Undefined if it depends on all of the module. */
export function outputNamed({ rest, staticLength }: Reference): string | undefined {
  const at = typeof rest[0] === 'string' ? 0 : 1;
  const token = at < staticLength ? rest[at] : undefined;
  return typeof token === 'string' ? token : undefined;
}
