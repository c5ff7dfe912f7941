// The roots find what was let go through the provider's data sources.
import { quote } from '../../../address/address';
import { providerNameIn } from '../../../config/providers';
import type { Facts } from '../../../facts/facts';
import type { GraphNode } from '../../../graph/model';
import type { Finding } from '../../../protocol/split';
import { type Expression, findAttribute, stringArgument } from '../../../syntax/ast';
import { parseExpressionText } from '../../../syntax/parse';
import { SyntaxFault } from '../../../syntax/scanner';
import { listed, warning } from '../../model/finding';
import { type Form, required } from '../../model/form';
import { lookupOf } from '../../model/lookups';
import { canBeOff, hides, type Read } from '../../model/reads';
import type { EvaluatedModel } from '../../model/split-model';
import { attributeOf, blockOf, braced, commentOf, fileOf, identifierFrom, keyOf, type Names } from '../text/hcl';
import type { Substitutes } from './bridge';
import { asBlock, instancesOf, perInstance, projection } from './projection';

type Repetition = 'count' | 'for_each' | undefined;

/** By instance key. A block that is not repeated has the one key ''. */
type Identities = Map<string, string>;

/** Arguments that say where to look. A data source takes them as its resource does. */
const SCOPING = ['region', 'project'];

const repetitionOf = ({ declaration }: GraphNode): Repetition =>
  (['count', 'for_each'] as const).find((name) => findAttribute(declaration.body, name));

function printed(identities: Identities, repetition: Repetition): string {
  if (!repetition) return identities.get('') ?? '';
  if (repetition === 'count') return `[${[...identities.values()].map(quote).join(', ')}]`;
  return braced([...identities].map(([key, value]) => `${keyOf(key)} = ${quote(value)}`));
}

function parsed(text: string, repetition: Repetition): Identities | undefined {
  if (!repetition) return text ? new Map([['', text]]) : undefined;
  const expression = parseExpressionText(text);
  if (expression instanceof SyntaxFault) return undefined;
  const plain = (each: Expression): string => (each.kind === 'string' ? each.value : '');
  let pairs: [string, string][] | undefined;
  if (expression.kind === 'tuple' && repetition === 'count')
    pairs = expression.items.map((item, index) => [`${index}`, plain(item)]);
  if (expression.kind === 'object' && repetition === 'for_each')
    pairs = expression.items.map(({ key, value }) => [plain(key), plain(value)]);
  return pairs?.every(([key, value]) => key && value) ? new Map(pairs) : undefined;
}

function askKeys(form: Form, facts: Facts, block: GraphNode): ReadonlyMap<string, string> {
  const { address, declaration } = block;
  const known = lookupOf(declaration.type)?.keys;
  if (known) return known;
  const help = `The arguments by which the data source ${declaration.type} finds one object, such as name or id, separated by commas. See the provider's documentation.`;
  const namesIn = (answer: string): string[] => answer.split(/\s*,\s*/);
  function findProblem(answer: string): string | undefined {
    const wrong = namesIn(answer).find(
      (name) => !/^[a-z_]\w*$/.test(name) || facts.dataSourceHas(block, name) === false,
    );
    return required(answer) ?? (wrong === undefined ? undefined : `"${wrong}" is not an argument of the data source.`);
  }
  const answer = form.ask({ id: `lookup.${address}`, group: address, label: 'Looked up by', help }, '', findProblem);
  return new Map(findProblem(answer) ? [] : namesIn(answer).map((name) => [name, name]));
}

function askIdentities(
  form: Form,
  facts: Facts,
  block: GraphNode,
  [argument, attribute]: [string, string],
): Identities {
  const repetition = repetitionOf(block);
  const known = facts.identities(block, attribute);
  const suggested = known
    ? printed(new Map(known.map(({ key = '', value }) => [`${key}`, value ?? ''])), repetition)
    : '';
  const shape = repetition === 'count' ? 'a list in order, such as ["a", "b"]' : 'a map by key, such as { blue = "a" }';
  const help = repetition ? `The ${attribute} of each instance, as ${shape}.` : `The ${attribute} of the real object.`;
  const field = { id: `identity.${block.address}.${argument}`, group: block.address, label: argument, help };
  const problem = repetition
    ? `Give ${shape}, with no value left empty.`
    : 'Kerf does not know it. Type it, or add the state.';
  const answer = form.ask({ ...field, kind: repetition ? 'lines' : 'text' }, suggested, (text) =>
    parsed(text, repetition) ? undefined : problem,
  );
  return parsed(answer, repetition) ?? new Map();
}

function lookupLines(form: Form, facts: Facts, block: GraphNode): string[] {
  const repetition = repetitionOf(block);
  const keys = [...askKeys(form, facts, block)].map((key) => ({
    argument: key[0],
    identities: askIdentities(form, facts, block, key),
  }));
  const [first] = keys;
  if (!repetition || !first)
    return keys.map(({ argument, identities }) => `${argument} = ${quote(printed(identities, undefined))}`);
  const head =
    repetition === 'count' ? `count = ${first.identities.size}` : `for_each = ${printed(first.identities, repetition)}`;
  const lines = keys.map(({ argument, identities }, index) => {
    if (repetition === 'for_each' && index === 0) return `${argument} = each.value`;
    // With no instances, a list with no elements would be an error to index.
    const values = identities.size > 0 ? printed(identities, repetition) : '[""]';
    return `${argument} = ${values}[${repetition === 'count' ? 'count.index' : 'each.key'}]`;
  });
  return [head, '', ...lines];
}

const requestLines = ({ block, names }: Read): string[] =>
  [...(lookupOf(block.declaration.type)?.onRequest ?? [])].flatMap(([name, argument]) =>
    (names?.includes(name) ?? true) ? `${argument} = true` : [],
  );

function scopeLines(facts: Facts, { scope, declaration: { body } }: GraphNode): string[] {
  const chosen = findAttribute(body, 'provider');
  const provider = chosen && providerNameIn(chosen.value);
  const scoping = SCOPING.flatMap((name) => {
    const argument = findAttribute(body, name);
    const value = argument && (stringArgument(body, name) ?? facts.valueOf(scope, argument));
    return typeof value === 'string' ? `${name} = ${quote(value)}` : [];
  });
  return [...(provider ? [`provider = ${[provider.name, provider.alias].filter(Boolean).join('.')}`] : []), ...scoping];
}

/** For each released block that is read, the body of its data source. There is none for one that was switched off. */
export type Lookups = ReadonlyMap<GraphNode, string[]>;

export function lookupsOf(model: EvaluatedModel): Lookups {
  const { facts, partition } = model;
  return new Map(
    model
      .readsOf('released')
      .filter(({ block }) => !canBeOff(block.declaration) || facts.instances(block) !== 0)
      .map((read) => {
        const { block } = read;
        const form = model.formOf(partition.partOf(block));
        return [block, [...lookupLines(form, facts, block), ...requestLines(read), ...scopeLines(facts, block)]];
      }),
  );
}

/** What stands for a block, and the code that declares it. */
function lookUp(read: Read, lines: string[] | undefined, names: Names): { name: string; text: string } {
  const { block } = read;
  const { declaration } = block;
  function throughLocal(value: string, why: string, before = ''): { name: string; text: string } {
    const local = names.claim('local.', identifierFrom(block.address));
    return {
      name: `local.${local}`,
      text: `${before}${commentOf(why)}\n${blockOf('locals', [`${local} = ${value}`])}`,
    };
  }
  if (!lines) return throughLocal('null', `${block.address} was switched off.`);
  const label = names.claim(`data.${declaration.type}.`, declaration.name);
  const data = `data.${declaration.type}.${label}`;
  const text = blockOf(`data ${quote(declaration.type)} ${quote(label)}`, lines);
  const { renamed, converted } = lookupOf(declaration.type) ?? {};
  const changed = [...(renamed?.keys() ?? []), ...(converted?.keys() ?? [])].filter(
    (name) => read.names?.includes(name) ?? true,
  );
  if (changed.length === 0 && !read.links.some((link) => hides(link, 'data'))) return { name: data, text };
  function valueIn(instance: string, name: string): string {
    const given = attributeOf(instance, renamed?.get(name) ?? name);
    return converted?.get(name)?.(given) ?? given;
  }
  // Whoever takes whole objects may read any of them.
  const mended = (instance: string): string =>
    `merge(${instance}, ${braced(changed.map((name) => `${name} = ${valueIn(instance, name)}`))})`;
  const instances = instancesOf(declaration, data);
  const isWhole = !read.names && changed.length > 0;
  const value = asBlock(
    declaration,
    isWhole ? perInstance(declaration, instances, mended) : projection(read, instances, valueIn),
  );
  return throughLocal(
    value,
    "The data source's attributes, with the names and types that the resource had.",
    `${text}\n\n`,
  );
}

export function lookupsFor({ lookups }: EvaluatedModel, reads: Read[], names: Names): Substitutes {
  const found = new Map(reads.map((read) => [read.block, lookUp(read, lookups.get(read.block), names)]));
  return {
    editOf: ({ reference, to }) => ({ ...reference.subjectSpan, text: found.get(to.top)?.name ?? to.top.address }),
    print: (blocks) =>
      fileOf([
        commentOf('These objects are managed elsewhere now. This root only looks them up.'),
        ...[...found].flatMap(([block, { text }]) => (blocks.has(block) ? text : [])),
      ]),
  };
}

export function lookupWarnings(reads: Read[], facts: Facts): Finding[] {
  if (reads.length === 0) return [];
  const fixed = warning(
    'unchecked-lookup',
    'Names and ids are written into the code',
    'They are those of one workspace and one set of variables. If this root serves others, make them depend on those before you go on.',
  );
  const unchecked = reads.filter(({ block, names }) => !names || facts.dataSourceHas(block, 'id') === null);
  if (unchecked.length === 0) return [fixed];
  const detail = `Kerf has not checked that data sources give all that is read of ${listed(unchecked.map(({ block }) => block.address))}. With a provider schema it checks each named attribute. The plan of the hand-over shows any difference before the old root forgets anything.`;
  return [fixed, warning('unchecked-lookup', 'Data sources are not checked', detail)];
}
