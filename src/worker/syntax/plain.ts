// Many values are plain: literals and dotted names, in a few levels of lists, objects and calls. A pattern checks one
// whole, and runs as machine code from its second use, long before a loop over characters would.
import type { Mentions } from './ast';
import { Char } from './scanner';

const { raw } = String;

/** The levels of brackets in a plain operand. The pattern triples in size with each. */
const LEVELS = 3;
/** Those, and an interpolation. */
export const PLAIN_NESTING = LEVELS + 1;

// Every repeated group has a bound, because the pattern engine keeps a note of each round on a stack that can overflow.
const NAME = raw`[A-Za-z_][\w-]*`;
const KEYWORD = raw`(?:true|false|null)(?![\w-])`;
const DOTTED_NAMES = raw`(?!${KEYWORD})${NAME}(?:\.${NAME}){0,8}(?![\w(-])`;
const TEXT = raw`[^"\\$%\r\n]*`;
const BLANKS = raw`[ \t\n]*(?:\r\n[ \t]*)?`;
const NOT_FOR = raw`(?!for(?![\w-]))`;
const LEAF = raw`"${TEXT}(?:\$\{${DOTTED_NAMES}\}${TEXT}){0,8}"|\d+(?![\d.eE])|${DOTTED_NAMES}|${KEYWORD}`;

function operandPattern(levels: number): string {
  if (levels === 0) return LEAF;
  const inner = `(?:${operandPattern(levels - 1)})`;
  const items = (closer: string): string =>
    `${BLANKS}${NOT_FOR}(?:${inner}${BLANKS}(?:,${BLANKS}|(?=${closer}))){0,24}${closer}`;
  const pairs = raw`${BLANKS}${NOT_FOR}(?:${NAME} *= *${inner} *(?:(?:,|\r?\n)${BLANKS}|(?=\}))){0,24}\}`;
  // The second argument of `convert` is a type, in which nothing is a reference.
  return raw`${LEAF}|\{${pairs}|\[${items('\\]')}|(?!convert\()${NAME}\(${items('\\)')}`;
}

export const PLAIN_OPERAND = new RegExp(operandPattern(LEVELS), 'y');

const TEXT_AFTER_INTERPOLATION = raw`\}(?<=\$\{[\w.-]+\})${TEXT}"?`;
const NO_REFERENCE = raw`[^A-Za-z_"$]+|"${TEXT}"?|${NAME}(?: *=|\()|${KEYWORD}`;
const TO_NEXT_REFERENCE = new RegExp(raw`(?:${TEXT_AFTER_INTERPOLATION})?(?:${NO_REFERENCE})*(?:\$\{)?`, 'y');
const ONE_OR_TWO_NAMES = new RegExp(raw`${NAME}(?:\.${NAME})?`, 'y');
const MORE_NAMES = /[\w.-]*/y;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Adds the names that are read by `operand`, which matches `PLAIN_OPERAND` and stands at `offset` in its file. */
export function addPlainMentions(operand: string, offset: number, into: Mentions): void {
  const { length } = operand;
  for (let end = 0; end < length; ) {
    const start = endOf(TO_NEXT_REFERENCE, operand, end);
    if (start === length) return;
    const secondEnd = endOf(ONE_OR_TWO_NAMES, operand, start);
    const hasMore = secondEnd < length && operand.charCodeAt(secondEnd) === Char.Dot;
    end = hasMore ? endOf(MORE_NAMES, operand, secondEnd) : secondEnd;
    into.push(offset + start, offset + secondEnd, offset + end);
  }
}
