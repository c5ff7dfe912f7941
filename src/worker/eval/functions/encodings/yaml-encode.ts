// The engine's exact layout, which no library's options reproduce: results are compared and hashed as text.
import { joinText, spend, spendOnEach } from '../../budget';
import { Unknowable } from '../../failure';
import { valueToJson } from '../../values/json';
import { sortedEntries } from '../../values/order';
import { hasParts, isMapping, isSequence, type Value } from '../../values/value';
import { utf8Bytes } from './bytes';

const FOLD_COLUMN = 80;
const LONGEST_KEY = 128;
const UNPRINTABLE = /[^\n -~\u00a0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const ESCAPED = new RegExp(`["\\\\\\n\\u2028\\u2029]|${UNPRINTABLE.source}`, 'u');
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029'].map((found, at) => [found, '0abtnvfre"\\NLP'[at]]),
);

function escaped(character: string): string {
  if (!ESCAPED.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${SHORT_ESCAPES.get(character) ?? letter + code.toString(16).toUpperCase().padStart(width, '0')}`;
}

/** Folds at the first space past the line's width. */
function quoted(text: string, startColumn: number, indent: number): string {
  spend(text.length);
  if (text.startsWith('\ufeff')) throw new Unknowable('YAML for text that starts with a byte order mark');
  const characters = [...text];
  let result = '"';
  let column = startColumn + 1;
  for (const [at, character] of characters.entries()) {
    const isInner = at > 0 && at < characters.length - 1;
    const folds = character === ' ' && column > FOLD_COLUMN && isInner && characters[at - 1] !== ' ';
    const piece = folds ? ' '.repeat(indent) + (characters[at + 1] === ' ' ? '\\' : '') : escaped(character);
    result += folds ? `\n${piece}` : piece;
    column = (folds ? 0 : column) + piece.length;
  }
  return `${result}"`;
}

function block(text: string, indent: number): string {
  if (/[\u2028\u2029]/.test(text)) throw new Unknowable('YAML for text with unusual line ends');
  const keeps = text === '\n' || text.endsWith('\n\n');
  const header = `|${/^[ \n]/.test(text) ? '2' : ''}${keeps ? '+' : text.endsWith('\n') ? '' : '-'}`;
  const lines = text.replace(/\n$/, '').split('\n');
  const margin = ' '.repeat(indent);
  return joinText([header, ...lines.map((line) => line && margin + line)], '\n');
}

function scalar(value: Value, column: number, indent: number): string {
  if (value.kind !== 'string') return valueToJson(value);
  const text = value.value;
  spendOnEach(text.length);
  const isBlock = text.includes('\n') && !UNPRINTABLE.test(text) && !/ (?:\n|$)/.test(text);
  return isBlock ? block(text, indent) : quoted(text, column, indent);
}

function entry(key: string, value: Value, indent: number): string {
  if (/[\n\r\x85\u2028\u2029]/.test(key) || utf8Bytes(key).length > LONGEST_KEY) {
    throw new Unknowable('YAML for a very long key, or one with a line end');
  }
  const label = `${quoted(key, Number.NEGATIVE_INFINITY, 0)}:`;
  if (!hasParts(value)) return `${label} ${scalar(value, indent + label.length + 1, indent + 2)}`;
  const inner = isMapping(value) ? indent + 2 : indent;
  return `${label}\n${' '.repeat(inner)}${node(value, inner)}`;
}

/** The text of a value that starts at column `indent`. */
function node(value: Value, indent: number): string {
  spend(1);
  const separator = `\n${' '.repeat(indent)}`;
  if (isSequence(value) && hasParts(value))
    return joinText(
      value.items.map((item) => `- ${node(item, indent + 2)}`),
      separator,
    );
  if (isMapping(value) && hasParts(value)) {
    return joinText(
      sortedEntries(value).map(([key, part]) => entry(key, part, indent)),
      separator,
    );
  }
  return scalar(value, indent, Math.max(indent, 2));
}

export function valueToYaml(value: Value): string {
  const text = `${node(value, 0)}\n`;
  const isOpenEnded = value.kind === 'number' || value.kind === 'bool' || value.kind === 'null';
  return isOpenEnded ? `${text}...\n` : text;
}
