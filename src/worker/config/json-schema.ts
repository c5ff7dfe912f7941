// Which properties of a .tf.json file are blocks. A provider's own nested blocks are read as objects,
// which gives the same references, unless they hold a `dynamic` block.
import { type JsonNode, type JsonSchema, jsonProperties } from '../syntax/json';
import type { StringMode } from '../syntax/json-string';

type Shape = { labels: number; schema: JsonSchema };

interface Rules {
  blocks?: Record<string, Shape>;
  expressions?: string[];
  literals?: string[];
  otherwise?: StringMode;
  /** The provider defines the rest of this body. */
  open?: boolean;
}

function isDynamic(name: string, value: JsonNode): boolean {
  const hasContent = (block: JsonNode): boolean => jsonProperties(block).some((inner) => inner.name === 'content');
  return name === 'dynamic' && jsonProperties(value).some((labelled) => hasContent(labelled.value));
}

const holdsDynamic = (node: JsonNode): boolean =>
  jsonProperties(node).some(({ name, value }) => isDynamic(name, value) || holdsDynamic(value));

function shape(labels: number, rules: Rules = {}): Shape {
  const blocks = new Map(Object.entries(rules.blocks ?? {}));
  const schema: JsonSchema = {
    block(name, value) {
      if (blocks.has(name) || !rules.open) return blocks.get(name);
      if (isDynamic(name, value)) return DYNAMIC;
      return holdsDynamic(value) ? NESTED : undefined;
    },
    stringMode(name) {
      if (rules.expressions?.includes(name)) return 'expression';
      return rules.literals?.includes(name) ? 'literal' : (rules.otherwise ?? 'template');
    },
  };
  return { labels, schema };
}

const PLAIN = shape(0);
const NESTED = shape(0, { open: true });
const DYNAMIC = shape(1, { blocks: { content: NESTED }, expressions: ['iterator'] });
const PROVISIONER = shape(1, { blocks: { connection: PLAIN }, expressions: ['when', 'on_failure'] });
const LIFECYCLE = shape(0, {
  blocks: {
    precondition: PLAIN,
    postcondition: PLAIN,
    action_trigger: shape(0, { expressions: ['events', 'actions'] }),
  },
  expressions: ['ignore_changes', 'replace_triggered_by'],
});
const RESOURCE = shape(2, {
  blocks: { lifecycle: LIFECYCLE, provisioner: PROVISIONER, connection: PLAIN },
  expressions: ['depends_on', 'provider'],
  open: true,
});
const SETTINGS = shape(0, {
  blocks: {
    backend: shape(1, { otherwise: 'literal' }),
    cloud: shape(0, { blocks: { workspaces: PLAIN }, otherwise: 'literal' }),
    required_providers: shape(0, { otherwise: 'literal' }),
    provider_meta: shape(1),
  },
  otherwise: 'literal',
});

export const CONFIGURATION_SCHEMA: JsonSchema = shape(0, {
  blocks: {
    resource: RESOURCE,
    data: RESOURCE,
    ephemeral: RESOURCE,
    action: shape(2, { blocks: { config: NESTED }, expressions: ['provider'] }),
    module: shape(1, { blocks: { lifecycle: PLAIN }, expressions: ['depends_on', 'providers'] }),
    variable: shape(1, { blocks: { validation: PLAIN }, expressions: ['type'], otherwise: 'literal' }),
    output: shape(1, {
      blocks: { precondition: PLAIN },
      expressions: ['depends_on', 'type'],
      literals: ['description'],
    }),
    provider: shape(1, { literals: ['alias', 'version'], open: true }),
    locals: PLAIN,
    terraform: SETTINGS,
    check: shape(1, { blocks: { data: RESOURCE, assert: PLAIN } }),
    moved: shape(0, { otherwise: 'expression' }),
    import: shape(0, { expressions: ['to', 'provider'] }),
    removed: shape(0, {
      blocks: { lifecycle: PLAIN, provisioner: PROVISIONER, connection: PLAIN },
      expressions: ['from', 'provider'],
    }),
  },
  otherwise: 'literal',
}).schema;

/** A .tfvars.json file: arguments only, and strings are not templates. */
export const VALUES_SCHEMA: JsonSchema = shape(0, { otherwise: 'literal' }).schema;
