// The patterns of `fileset` as RE2 expressions. Glob libraries give "!", "(" and "+" meanings that they lack here.
import { RE2JS } from 're2js';
import { Unknowable } from '../failure';

const TOKEN = /(?<=^|\/)\*\*(?:\/|$)|\*+|\[[^\]]*\]|./gsu;
const PLAIN_CLASS = /^\[\^?(?:\w-\w|[\w.])+\]$/;
const EMPTY_BRACES = /\{,*\}/;

const isPlainClass = (token: string): boolean =>
  PLAIN_CLASS.test(token) && [...token.matchAll(/(\w)-(\w)/g)].every(([, from = '', to = '']) => from <= to);

export const hasWildcard = (text: string): boolean => /[*?[\]{}\\]/.test(text);

function unusual(): never {
  throw new Unknowable('a file pattern that engines read differently', 'file');
}

export function globExpression(pattern: string): string {
  if (EMPTY_BRACES.test(pattern)) unusual();
  let inBraces = false;
  const expression = pattern.replace(TOKEN, (token, at: number) => {
    if (token === '**/') return inBraces ? unusual() : '(?:[^/]+/)*';
    if (token === '**' && at + 2 === pattern.length && (at === 0 || pattern[at - 1] === '/')) return '.+';
    if (token.startsWith('*')) return token.length > 1 && /[{,}]/.test(pattern) ? unusual() : '[^/]*';
    if (token === '?') return '[^/]';
    if (token.startsWith('[')) return isPlainClass(token) ? token.replace('[^', '[^/') : unusual();
    if (token === '{' || token === '}') {
      if (inBraces === (token === '{')) unusual();
      inBraces = !inBraces;
      return inBraces ? '(?:' : ')';
    }
    if (token === '\\' || (token === '/' && inBraces)) unusual();
    return token === ',' && inBraces ? '|' : RE2JS.quote(token);
  });
  return inBraces ? unusual() : `(?s)${expression}`;
}
