// The library reads the structure. Scalars are resolved here, because the engine mixes YAML 1.1 and 1.2 rules.
import { type Document, isAlias, isMap, isScalar, isSeq, parseAllDocuments, type Scalar, type YAMLMap } from 'yaml';
import { spend } from '../../budget';
import { Unknowable } from '../../failure';
import { primitiveText } from '../../values/equality';
import { NUMBER, STRING } from '../../values/types';
import { boolValue, integerValue, NULL, objectValue, stringValue, tupleValue, type Value } from '../../values/value';
import { converted, refuse } from '../define';
import { formatTimestamp, momentOf } from '../time';

const CORE_TAG = 'tag:yaml.org,2002:';
const KIND_BY_TAG = new Map(Object.entries({ int: 'number', float: 'number', bool: 'bool', null: 'null' }));
const TRUE = /^(?:[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON)$/;
const FALSE = /^(?:[nN]|[nN]o|NO|[fF]alse|FALSE|[oO]ff|OFF)$/;
const NOTHING = /^(?:|~|[nN]ull|NULL)$/;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;
/** Control characters, and those that end a line only in YAML 1.1. */
const DISPUTED_CHARACTER = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\u2028\u2029\ufffe\uffff]|(?!^)\ufeff/u;
const ANCHOR = /^[\w-]+$/;
const SURROGATE_ESCAPE = /\\(?:u|U0000)[dD][89a-fA-F]/;
const LONGEST_KEY = 1000;
const CHARACTERS_A_STEP = 2;

function disputed(): never {
  throw new Unknowable('YAML that parsers read differently, or that is not valid');
}

function timestampText(text: string): string | undefined {
  const [, year, month, day, separator, hour = '0', minute = '0', second = '0', zone] = TIMESTAMP.exec(text) ?? [];
  if (!year || (separator !== undefined && separator.startsWith(' ') === (zone !== undefined))) return undefined;
  const moment = momentOf([year, month, day, hour, minute, second].map(Number), zone ?? 'Z');
  return moment && formatTimestamp(moment);
}

function resolve(text: string): Value {
  if (NOTHING.test(text)) return NULL;
  if (TRUE.test(text) || FALSE.test(text)) return boolValue(TRUE.test(text));
  if (DECIMAL.test(text)) return converted(stringValue(text), NUMBER);
  if (/^(?:0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) return BigInt(text) >> 64n ? disputed() : integerValue(BigInt(text));
  if (/^(?:[-+]?\.(?:inf|nan)|\.\d+p[-+]?\d+)$/i.test(text)) disputed();
  return stringValue(timestampText(text) ?? text);
}

const isBlock = ({ type }: Scalar): boolean => type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED';

/** The engine resolves a block as it does a plain scalar, and then converts it to a string. */
function blockValue({ source = '', range, tag }: Scalar, text: string): Value {
  const lacksLineEnd = range?.[1] === text.length && !text.endsWith('\n');
  if (tag || (lacksLineEnd && text.slice(text.lastIndexOf('\n')).trim() === '')) disputed();
  return converted(resolve(lacksLineEnd ? source.replace(/\n$/, '') : source), STRING);
}

function scalarValue(scalar: Scalar, inFlow: boolean, text: string): Value {
  const { source = '', tag, type, range } = scalar;
  if (isBlock(scalar)) return blockValue(scalar, text);
  if (type === 'PLAIN' && inFlow && /^[?:]|[?]|:$/.test(source)) disputed();
  if (type === 'QUOTE_DOUBLE' && SURROGATE_ESCAPE.test(text.slice(range?.[0], range?.[1]))) disputed();
  if (tag === `${CORE_TAG}str`) return stringValue(source);
  const value = type === 'PLAIN' ? resolve(source) : stringValue(source);
  return tag === undefined || KIND_BY_TAG.get(tag.replace(CORE_TAG, '')) === value.kind ? value : disputed();
}

/** In braces too, the engine wants a key and its colon close together on one line. */
function isSimpleKey({ range }: Scalar, text: string): boolean {
  const [start, end] = range ?? [0, 0];
  return end - start < LONGEST_KEY && /^[ \t]*:/.test(text.slice(end)) && !text.slice(start, end).includes('\n');
}

class Reader {
  readonly #anchors = new Map<string, Value | undefined>();

  constructor(readonly text: string) {}

  read(node: unknown, inFlow: boolean): Value {
    spend(1);
    if (isAlias(node)) return this.#anchors.get(node.source) ?? disputed();
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return NULL;
    const { anchor, tag } = node;
    if (anchor) this.#anchors.set(ANCHOR.test(anchor) ? anchor : disputed(), undefined);
    let value: Value;
    if (isScalar(node)) value = scalarValue(node, inFlow, this.text);
    else if (tag && tag !== CORE_TAG + (isSeq(node) ? 'seq' : 'map')) disputed();
    else if (isSeq(node)) value = tupleValue(node.items.map((item) => this.read(item, node.flow === true)));
    else value = this.#mapping(node);
    if (anchor) this.#anchors.set(anchor, value);
    return value;
  }

  /** Later keys win, even over a merge, and a merge wins over the keys before it. */
  #mapping({ items, flow = false }: YAMLMap): Value {
    const entries = new Map<string, Value>();
    for (const { key, value } of items) {
      if (!isScalar(key) || key.anchor || (flow && value && !isSimpleKey(key, this.text))) disputed();
      const content = this.read(value, flow);
      if (key.source !== '<<') {
        entries.set(primitiveText(scalarValue(key, flow, this.text)) ?? refuse('A key of a mapping is null.'), content);
      } else if (content.kind === 'object' && !key.tag) {
        spend(content.entries.size);
        for (const [name, merged] of content.entries) entries.set(name, merged);
      } else disputed();
    }
    return objectValue(entries);
  }
}

/** Parsers differ on an end mark that ends nothing, and on how deep a block that is the whole document is indented. */
function isDisputed({ errors, contents, directives }: Document.Parsed): boolean {
  if (errors.length > 0) return true;
  if (!isScalar(contents)) return false;
  return isBlock(contents) || (directives.docEnd && !directives.docStart && contents.source === '');
}

export function valueFromYaml(text: string): Value {
  spend(text.length / CHARACTERS_A_STEP);
  // The engine's parser lacks the escape for a slash, allows tabs in fewer places, and is strict about
  // directives, explicit keys and bare tags.
  if (DISPUTED_CHARACTER.test(text) || /"[^"\n]*(?<!\\)\\\//.test(text) || /^(?:%|[ -]*(?:\t|[?!]\s))/m.test(text))
    disputed();
  const documents = parseAllDocuments(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'silent',
  });
  if (documents.some(isDisputed)) disputed();
  const [document, another] = documents;
  if (another) refuse('The YAML has more than one document.');
  return document ? new Reader(text).read(document.contents, false) : refuse('The YAML has no document.');
}
