// Holds Kerf's results against a real console: value, type and sensitivity, for many expressions in one process.
import { valueToJson } from '../../src/worker/eval/values/json';
import { holdsSensitive, isSensitive } from '../../src/worker/eval/values/marks';
import { compareText } from '../../src/worker/eval/values/order';
import { displayValue } from '../../src/worker/eval/values/print';
import { isMapping, isSequence, isWhollyKnown, PERHAPS_SENSITIVE, typeOf } from '../../src/worker/eval/values/value';
import { scratchFolder, tryRun } from '../support/engines';
import { run } from './kerf';

/** What Kerf claims of an expression. */
export const claims = (text, names = {}, extra = {}) => ({
  ...run(text, names, extra),
  cannotFail: run(`can(${text})`, names, extra).value.value === true,
});

const DESCRIBE = `[for one in local.cases : try(nonsensitive(sensitive(base64encode(jsonencode(
  length(one) == 1 ? [jsonencode(one[0]), issensitive(one[0]), issensitive(jsonencode(one[0]))] : []
)))), "")]`;

/** For each expression: `failed`, `{ json, type, sensitive, holdsSensitive }`, or undefined if the engine has no value. */
function askEngine(engine, expressions, files = {}) {
  // The outer `try` catches the engine's panics.
  const cases = expressions.map((text) => `try(try([\n${text}\n], []), [1, 2]),`).join('\n');
  const folder = scratchFolder({ ...files, 'main.tf': `locals {\ncases = [\n${cases}\n]\nanswers = ${DESCRIBE}\n}\n` });
  const ask = (input) => {
    const { status, stdout, stderr } = tryRun(folder, engine, ['console', '-no-color'], { input });
    if (status !== 0 || stderr.includes('Error')) throw new Error(stderr.slice(0, 3000));
    return stdout;
  };
  const answers = ask('local.answers').match(/^ {2}["(].*,$/gm);
  const types = ask('type([for one in local.cases : { next_case = one }])').split('next_case:').slice(1);
  if (answers.length !== expressions.length || types.length !== expressions.length)
    throw new Error(`Of ${expressions.length} cases, ${answers.length} have a value and ${types.length} a type`);
  return answers.map((line, at) => {
    if (!/^ {2}".+",$/.test(line)) return undefined;
    const [json, sensitive, deep] = JSON.parse(Buffer.from(line.slice(3, -2), 'base64').toString());
    const type = types[at].replace(/\s/g, '').replace(/^tuple\(\[|,\]\),\}\),(?:object\(\{|\]\))$/g, '');
    return json === undefined
      ? 'failed'
      : { json, type, sensitive: String(sensitive) === 'true', holdsSensitive: String(deep) === 'true' };
  });
}

function typePattern(type) {
  const list = (parts) => parts.map((part) => `${part},`).join('');
  if (type.kind === 'undecided') return '.+';
  if (type.kind === 'tuple') return `tuple\\(\\[${list(type.elements.map(typePattern))}\\]\\)`;
  if (type.kind === 'object') {
    const attributes = [...type.attributes].sort(([left], [right]) => compareText(left, right));
    const label = (name) =>
      name.replace(/\s/g, '').replace(/[^\w]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return `object\\(\\{${list(attributes.map(([name, part]) => `${label(name)}:${typePattern(part)}`))}\\}\\)`;
  }
  return type.element ? `${type.kind}\\(${typePattern(type.element)},?\\)` : type.kind.replace('any', 'dynamic');
}

/** Whether all that Kerf claims to know of a value holds for this data. */
function fits(value, data) {
  if (value.kind === 'unknown') {
    const { notNull, prefix, outline, attribute } = value.hints;
    if (notNull && data === null) return false;
    if (prefix && !data.normalize('NFD').startsWith(prefix.normalize('NFD'))) return false;
    if (
      attribute &&
      !['a', 'b', 'c'].every((name) => !attribute(name) || !(name in data) || fits(attribute(name), data[name]))
    )
      return false;
    return !outline || fits(outline, data) || valueToJson(outline) === data;
  }
  if (isSequence(value))
    return (
      Array.isArray(data) && data.length === value.items.length && value.items.every((item, at) => fits(item, data[at]))
    );
  if (!isMapping(value)) return JSON.parse(valueToJson(value)) === data;
  const isRecord = data !== null && typeof data === 'object' && !Array.isArray(data);
  return (
    isRecord &&
    Object.keys(data).length === value.entries.size &&
    [...value.entries].every(([key, part]) => Object.hasOwn(data, key) && fits(part, data[key]))
  );
}

function difference({ value, diagnostics, cannotFail }, answer, hasUnknowns, hidesSecret) {
  if (diagnostics.some(({ severity }) => severity !== 'note')) return answer && answer !== 'failed' && 'a false error';
  // Where something is unknown, Kerf says what the value is if there is one. Only `can` says that there is one.
  if (answer === 'failed') return cannotFail && 'a missed error';
  if (!answer) return isWhollyKnown(value) && !hasUnknowns && 'a value where the engine has none';
  if (isWhollyKnown(value) ? valueToJson(value) !== answer.json : !fits(value, JSON.parse(answer.json)))
    return 'a wrong value';
  if (!new RegExp(`^${typePattern(typeOf(value))}$`).test(answer.type))
    return `a wrong type, ${typePattern(typeOf(value)).replaceAll('\\', '')}`;
  if (answer.holdsSensitive && !holdsSensitive(value) && !hidesSecret && !isWhollyKnown(value)) return 'a lost mark';
  // Kerf makes no claim about the marks of such a value. Another test shows that no secret gets into it unmarked.
  if (value.deep & PERHAPS_SENSITIVE) return false;
  return (isSensitive(value) !== answer.sensitive || holdsSensitive(value) !== answer.holdsSensitive) && 'wrong marks';
}

/** Each case is `{ text, result }`, with `concrete` text for the engine if `text` reads unknowns. */
export function disagreements(engine, cases, files) {
  const answers = askEngine(
    engine,
    cases.map(({ text, concrete }) => concrete ?? text),
    files,
  );
  return cases.flatMap(({ text, concrete, result }, at) => {
    const found = difference(result, answers[at], concrete !== undefined, concrete?.includes('sensitive("s")'));
    const ours = result.diagnostics[0]?.detail ?? displayValue(result.value).replace(/\s+/g, ' ');
    return found
      ? [
          `${text}${concrete ? `\n   as ${concrete}` : ''}\n   ${found}: ${ours}\n   ${engine}: ${JSON.stringify(answers[at])}`,
        ]
      : [];
  });
}

/** Calls of functions that only the other engine has. */
export const ONLY_IN_OTHER = { tofu: /\bconvert\(/, terraform: /\b(?:base64gunzip|cidrcontains|urldecode)\(/ };
