import { IDENTIFIER } from '../lib/identifier';
import type { Key } from './address';

/** A name between dots, or a key in brackets. */
export type Token = string | Key;

export class AddressError {
  constructor(readonly message: string) {}
}

const NAME_PATTERN = /[\p{ID_Start}_*][\p{ID_Continue}*-]*/uy;
const KEY = /\[\s*(?:(\*)|(\d+)|"((?:[^"\\]|\\.)*)")\s*\]/suy;
const ESCAPE = /\\(?:u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5}|0010[0-9a-fA-F]{4})|(.))|([$%])\4\{/gs;
const SIMPLE_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

const unquote = (quoted: string): string =>
  quoted.replace(ESCAPE, (_, short?: string, long?: string, simple?: string, sigil?: string) => {
    if (sigil) return `${sigil}{`;
    if (simple) return SIMPLE_ESCAPES[simple] ?? simple;
    return String.fromCodePoint(Number.parseInt(short ?? long ?? '', 16));
  });

/** Splits text into names and keys. With `globs`, names may hold `*`. */
export function scanSteps(text: string, globs: boolean): Token[] | AddressError {
  const tokens: Token[] = [];
  const name = globs ? NAME_PATTERN : IDENTIFIER;
  let at = 0;
  do {
    if (at > 0 && text[at] === '[') {
      KEY.lastIndex = at;
      const [, star, digits, quoted = ''] = KEY.exec(text) ?? [];
      if (KEY.lastIndex === 0) return new AddressError('A key is a whole number or a quoted string, in brackets.');
      tokens.push(star ? { kind: 'wildcard' } : { kind: 'known', value: digits ? Number(digits) : unquote(quoted) });
      at = KEY.lastIndex;
      continue;
    }
    if (at > 0 && text[at++] !== '.') return new AddressError(`Unexpected "${text[at - 1]}" at character ${at}.`);
    name.lastIndex = at;
    const word = name.exec(text)?.[0];
    if (!word) return new AddressError(`Expected a name at character ${at + 1}.`);
    tokens.push(word);
    at += word.length;
  } while (at < text.length);
  return tokens;
}
