// Seeded calls of the functions that read or write a notation of their own.
import { quoteString } from './kerf';

const WORDS = [
  'a',
  'b',
  'Z',
  ' ',
  ' ',
  '  ',
  '\n',
  '\n',
  '\r\n',
  '\t',
  '"',
  '\\',
  ',',
  'é',
  'e\u0301',
  '😀',
  'ß',
  '-',
  '_',
  '1',
  '${',
  '%',
  'a long run of words',
];
const YAML = [
  'a',
  'b',
  'y',
  '1',
  '0x1',
  '1.0',
  '~',
  '2024-1-2',
  ': ',
  ': ',
  ':',
  '\n',
  '\n',
  '\n  ',
  '\n- ',
  '- ',
  ' ',
  ' #c',
  '[',
  ']',
  '{',
  '}',
  ', ',
  '"',
  "'",
  '|\n  ',
  '>-\n  ',
  '&x ',
  '*x',
  '<<: ',
  '? ',
  '---\n',
  '\t',
  '\\',
  '!',
  '%',
  '@',
  'a: ',
  '\nb: ',
];
const CSV = ['a', 'b', ',', ',', '"', '""', '\n', '\n', '\r\n', '\r', ' '];
const PATTERN = [
  'a',
  'b',
  '.',
  '*',
  '+',
  '?',
  '|',
  '(',
  ')',
  '(a)',
  '(?P<n>b)',
  '(?i)',
  '(?s)',
  '^',
  '$',
  '\\b',
  '\\s',
  '\\w',
  '[^a]',
  '[',
  ']',
  '{2}',
  '{',
  '😀',
  '\\',
];

export function randomTextCall({ pick, below }) {
  const repeat = (most, make) => Array.from({ length: below(most + 1) }, make).join('');
  const text = (pieces, most) => quoteString(repeat(most, () => pick(pieces)));
  const digits = (most) => `${below(10)}${repeat(most, () => below(10))}`;
  const literal = () =>
    `${pick(['', '', '-'])}${digits(pick([0, 3, 30]))}${pick(['', `.${digits(pick([2, 20]))}`])}${pick(['', '', `e${below(80) - 40}`])}`;
  const number = () =>
    pick([
      literal,
      literal,
      () => `length(range(${below(99)}))`,
      () => `pow(${literal()}, ${below(7) - 2})`,
      () => `log(${digits(4)}, ${2 + below(9)})`,
    ])();
  const verb = () =>
    `%${repeat(2, () => pick([...'0#+- ']))}${pick(['', '', 1 + below(14)])}${pick(['', `.${below(9)}`])}${pick([...'vdxobeEfgGsq'])}`;
  const network = () =>
    pick([
      () => `"${pick([0, 10, 255])}.${below(256)}.${pick([0, 255])}.${below(256)}/${below(34)}"`,
      () =>
        `"${pick(['fd00', '0', 'FFFF'])}${repeat(8, () => pick([':0', ':0', ':a1', ':ffff', ':']))}${pick(['', '::'])}/${below(130)}"`,
    ])();
  const two = (limit) => String(below(limit)).padStart(2, '0');
  const time = () =>
    `"${pick(['1969', '2000', '2023', '0001'])}-${two(13)}-${two(32)}T${two(24)}:${two(60)}:${two(61)}${pick(['', '.5', '.9999999999'])}${pick(['Z', '+05:45', '-11:00'])}"`;
  return pick([
    () => `${number()} ${pick([...'+-*/%<', '==', '>='])} ${number()} ${pick([...'+*/'])} ${number()}`,
    () => `${pick(['ceil', 'floor', 'tostring'])}(${number()} / ${number()})`,
    () => `format("[${verb()}]", ${number()})`,
    () => `format("[${verb()}]", ${text(WORDS, 4)})`,
    () =>
      `${pick(['title', 'upper', 'strrev', 'length', 'chomp', 'trimspace', 'jsonencode', 'urlencode', 'tostring'])}(${text(WORDS, 8)})`,
    () => `substr(${text(WORDS, 5)}, ${below(9) - 4}, ${below(6) - 1})`,
    () => `toset([[${text(WORDS, 3)}], [${text(WORDS, 3)}], [${text(WORDS, 3)}]])`,
    () =>
      `yamlencode(${pick(['@', '[@]', '{ a = [{ b = @, c = [[@]] }] }', '{ (@) = 1 }']).replaceAll('@', () => text(WORDS, pick([4, 60])))})`,
    () => `yamldecode(${text(YAML, 7)})`,
    () => `yamldecode(${text(YAML, 12)})`,
    () => `csvdecode(${text(CSV, 10)})`,
    () => `regexall(${text(PATTERN, 4)}, ${text(WORDS, 6)})`,
    () => `replace(${text(WORDS, 6)}, "/\${${text(PATTERN, 4)}}/", ${text(['$', '1', 'n', '{', '}', '-', '0'], 4)})`,
    () => `cidrhost(${network()}, ${below(600) - 300})`,
    () => `cidrsubnet(${network()}, ${pick([below(9), below(70)])}, ${below(20)})`,
    () => `cidrsubnets(${network()}${repeat(5, () => `, ${1 + below(6)}`)})`,
    () =>
      `timeadd(${time()}, "${pick(['', '-'])}${repeat(2, () => `${digits(3)}${pick(['', `.${digits(5)}`])}${pick(['h', 'm', 's', 'ms'])}`)}")`,
    () => `formatdate(${text(['YYYY', 'M', 'MMM', 'D', 'EEE', 'H', 'aa', 'Z', "'", "'", ' ', '-'], 5)}, ${time()})`,
  ])();
}
