// Finds the references in a block. It depends on the source alone, so a folder that is called many times is walked once.
import { AddressError, type Token } from '../address/scan';
import { parseSubject, type Subject } from '../address/subject';
import type { Declaration } from '../config/model';
import { appendTokens, tokensOf } from '../config/tokens';
import { type Attribute, type Block, type Body, type Expression, findAttribute, type Span } from '../syntax/ast';
import type { SourceFile } from '../syntax/source-file';
import { forEachChild, forEachFreeTraversal } from '../syntax/walk';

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

/** The references in the body of a top-level block of `type`, such as `resource` or `import`. */
export function findReferences(type: string, top: Body): Found {
  const found: Found = { references: [], malformed: [] };
  const rules = RULES.get(type);
  let inActionTrigger = false;

  function add(
    attribute: Attribute,
    via: string,
    role: Role,
    span: Span,
    tokens: Token[],
    steps?: readonly Span[],
  ): void {
    const { file } = attribute;
    const subject = parseSubject(tokens);
    if (subject instanceof AddressError) {
      const word = tokens.length === 1 ? String(tokens[0]) : undefined;
      found.malformed.push({ file, span, message: subject.message, word });
      return;
    }
    const subjectSpan = { start: span.start, end: steps?.[subject.length - 2]?.end ?? span.end };
    const rest = tokens.slice(subject.length);
    const staticLength = steps ? steps.length + 1 - subject.length : rest.length;
    found.references.push({
      file,
      span,
      subjectSpan,
      subject,
      rest,
      staticLength,
      role,
      via,
      attribute,
      inActionTrigger,
    });
  }

  function readExpression(
    attribute: Attribute,
    value: Expression,
    via: string,
    role: Role,
    bound: readonly string[],
  ): void {
    forEachFreeTraversal(value, bound, (traversal, following) => {
      const tokens = appendTokens(appendTokens([traversal.root], traversal.steps), following);
      add(attribute, via, role, traversal, tokens, traversal.steps);
    });
  }

  /** An address that is no reference can still have a computed key that holds some. */
  function readKeys(attribute: Attribute, value: Expression, via: string): void {
    if (value.kind === 'object') for (const item of value.items) readKeys(attribute, item.value, via);
    else if (value.kind === 'wrap') readKeys(attribute, value.inner, via);
    else if (value.kind === 'access') {
      forEachChild(value, (child) => child !== value.source && readExpression(attribute, child, via, 'value', NONE));
    }
  }

  function readAttribute(attribute: Attribute, path: string, via: string, bound: readonly string[]): void {
    const { value } = attribute;
    inActionTrigger = path === 'lifecycle/action_trigger/';
    const reading = rules?.get(path + attribute.name) ?? 'value';
    if (reading === 'keys') readKeys(attribute, value, via);
    else if (reading === 'value') readExpression(attribute, value, via, reading, bound);
    else if (reading !== 'nothing') {
      for (const entry of value.kind === 'tuple' ? value.items : [value]) {
        const quoted = entry.kind === 'string' && tokensOf(entry);
        if (quoted) add(attribute, via, reading, entry, quoted);
        else if (entry.kind === 'access') {
          readExpression(attribute, entry.source, via, reading, bound);
          readKeys(attribute, entry, via);
        } else readExpression(attribute, entry, via, reading, bound);
      }
    }
  }

  function readDynamic(block: Block, via: string, bound: readonly string[]): void {
    const named = findAttribute(block, 'iterator');
    const [iterator = block.labels[0]] = (named && tokensOf(named.value)) ?? [];
    const inner = [...bound, String(iterator)];
    for (const attribute of block.attributes) {
      if (attribute !== named) readAttribute(attribute, 'dynamic/', via, attribute.name === 'for_each' ? bound : inner);
    }
    for (const content of block.blocks) readBody(content, 'dynamic/', via, inner);
  }

  function readBody(body: Body, path: string, via: string | undefined, bound: readonly string[]): void {
    for (const attribute of body.attributes) readAttribute(attribute, path, via ?? attribute.name, bound);
    for (const block of body.blocks) {
      if (block.type === 'dynamic') readDynamic(block, via ?? block.labels[0] ?? block.type, bound);
      else if (path || !isReadElsewhere(type, block)) {
        // The "_" block holds arguments whose names would clash with meta-arguments.
        readBody(block, `${path}${block.type}/`, block.type === '_' ? via : (via ?? block.type), bound);
      }
    }
  }

  readBody(top, '', undefined, NONE);
  return found;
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

/** The attribute or module output that a reference reads from `target`. Undefined if it takes whole objects. */
export function attributeRead({ rest }: Reference, target: Declaration): string | undefined {
  const [first, second] = rest;
  if (first === undefined) return undefined;
  // On a block with for_each, a name is an instance key too: aws_subnet.this.blue.id.
  const isKey =
    typeof first === 'string'
      ? findAttribute(target.body, 'for_each')
      : first.kind === 'wildcard' || isRepeated(target);
  const token = isKey ? second : first;
  if (typeof token === 'string') return token;
  return token?.kind === 'known' && typeof token.value === 'string' ? token.value : undefined;
}

/** The one output that a reference to a call depends on. Undefined if it depends on all of the module. */
export function outputNamed({ rest, staticLength }: Reference): string | undefined {
  const at = typeof rest[0] === 'string' ? 0 : 1;
  const token = at < staticLength ? rest[at] : undefined;
  return typeof token === 'string' ? token : undefined;
}
