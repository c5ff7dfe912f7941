// Finds where a value ends and which names it reads, without building its tree. It knows the common forms, and
// hands the others to the parser. It never words an error: whoever catches its fault asks the parser.
import type { Expression, Mentions } from './ast';
import { parseOperand, parseSteps, peekOperator } from './expression';
import { Char, isDigit, type Scanner } from './scanner';
import { plainTextEnd } from './template';
import { forEachFreeTraversal, forEachKey } from './walk';

export function addMentions(expression: Expression, into: Mentions): void {
  forEachFreeTraversal(expression, [], (traversal, following) => into.push({ traversal, following }));
}

const giveUp = (scanner: Scanner): never => scanner.fail('Not skimmed', '');

/** Adds to the scanner's mentions, and gives the end of the expression. The scanner stops at what follows it. */
export function skimExpression(scanner: Scanner): number {
  for (;;) {
    const end = skimOperand(scanner);
    const code = scanner.code();
    if (code === Char.LineFeed || code === Char.Comma || code === Char.CloseBrace) return end;
    if (code === Char.CloseBracket || code === Char.CloseParen) return end;
    if (code === Char.Question) return skimBranches(scanner);
    const operator = peekOperator(scanner);
    if (!operator) return end;
    scanner.at += operator.length;
  }
}

function skimBranches(scanner: Scanner): number {
  scanner.at++;
  const outer = scanner.enter(scanner.skipsNewlines);
  skimExpression(scanner);
  if (!scanner.takeSeparator(Char.Colon)) giveUp(scanner);
  const end = skimExpression(scanner);
  scanner.leave(outer);
  return end;
}

function skimOperand(scanner: Scanner): number {
  const code = scanner.peek();
  const start = scanner.at;
  let isSkimmed: boolean;
  if (code === Char.Quote) isSkimmed = skimQuoted(scanner);
  else if (code === Char.OpenBrace) isSkimmed = skimObject(scanner);
  else if (code === Char.OpenBracket) isSkimmed = skimList(scanner, Char.CloseBracket);
  else if (isDigit(code)) isSkimmed = skimWholeNumber(scanner);
  else isSkimmed = skimNamed(scanner);
  if (!isSkimmed) return parseInstead(scanner, start);
  const end = scanner.at;
  const next = scanner.peek();
  return next === Char.Dot || next === Char.OpenBracket ? parseKeys(scanner, end) : end;
}

function parseInstead(scanner: Scanner, start: number): number {
  scanner.at = start;
  const operand = parseOperand(scanner);
  addMentions(operand, scanner.mentions);
  return operand.end;
}

/** Reads the steps after a term that ends at `end`, and gives the end of both. */
function parseKeys(scanner: Scanner, end: number): number {
  const steps = parseSteps(scanner);
  forEachKey(steps, (key) => addMentions(key, scanner.mentions));
  return steps.at(-1)?.end ?? end;
}

// Each of the following moves to the end of its form, or gives false before it has added a mention.

function skimWholeNumber(scanner: Scanner): boolean {
  while (isDigit(scanner.code())) scanner.at++;
  const next = scanner.code();
  return next !== Char.Dot && next !== Char.SmallE && next !== Char.CapitalE;
}

/** A call, a keyword, or names joined by dots. */
function skimNamed(scanner: Scanner): boolean {
  const { text, at: start } = scanner;
  if (!scanner.skipName()) return false;
  if (scanner.code() === Char.OpenParen) {
    // The second argument of convert is a type, in which nothing is a reference.
    return !text.startsWith('convert(', start) && skimList(scanner, Char.CloseParen);
  }
  const isValue = isKeyword(text, start, scanner.at);
  let secondEnd = 0;
  while (!isValue && scanner.code() === Char.Dot) {
    scanner.at++;
    if (!scanner.skipName()) return false;
    secondEnd ||= scanner.at;
  }
  const end = scanner.at;
  const next = scanner.peek();
  if (next === Char.Dot || next === Char.OpenBracket || next === Char.OpenParen) return false;
  if (next === Char.Colon && scanner.code(1) === Char.Colon) return false;
  if (!isValue) scanner.mentions.push(start, secondEnd || end, end);
  scanner.at = end;
  return true;
}

function isKeyword(text: string, start: number, end: number): boolean {
  if (end - start === 4) return text.startsWith('true', start) || text.startsWith('null', start);
  return end - start === 5 && text.startsWith('false', start);
}

/** A tuple, or the arguments of a call. */
function skimList(scanner: Scanner, closer: Char): boolean {
  scanner.at++;
  const outer = scanner.enter(true);
  const isPlain = closer === Char.CloseParen || !scanner.takeKeyword('for');
  while (isPlain && !scanner.take(closer)) {
    skimExpression(scanner);
    const next = scanner.code();
    if (next === Char.Comma) scanner.at++;
    else if (next !== closer && !(closer === Char.CloseParen && endsExpanded(scanner))) giveUp(scanner);
  }
  scanner.leave(outer);
  return isPlain;
}

const endsExpanded = (scanner: Scanner): boolean => scanner.takeText('...') && scanner.peek() === Char.CloseParen;

function skimObject(scanner: Scanner): boolean {
  scanner.at++;
  const outer = scanner.enter(true);
  const isPlain = !scanner.takeKeyword('for');
  scanner.skipsNewlines = false;
  while (isPlain && scanner.peekPastNewlines() !== Char.CloseBrace) {
    const start = scanner.at;
    // A bare name as a key is a string, not a reference.
    if (!scanner.skipName() || !takeKeySeparator(scanner)) {
      scanner.at = start;
      skimExpression(scanner);
      if (!takeKeySeparator(scanner)) giveUp(scanner);
    }
    skimExpression(scanner);
    const next = scanner.code();
    if (next === Char.LineFeed || next === Char.Comma) scanner.at++;
    else if (next !== Char.CloseBrace) giveUp(scanner);
  }
  scanner.at++;
  scanner.leave(outer);
  return isPlain;
}

const takeKeySeparator = (scanner: Scanner): boolean =>
  scanner.takeSeparator(Char.Equals) || scanner.takeSeparator(Char.Colon);

/** Text and `${…}`. Escapes and directives are the parser's, and after an interpolation so is the whole value. */
function skimQuoted(scanner: Scanner): boolean {
  for (let isFirst = true; ; isFirst = false) {
    scanner.at = plainTextEnd(scanner.text, scanner.at + 1);
    const code = scanner.code();
    if (code === Char.Quote) break;
    if (code !== Char.Dollar || scanner.code(1) !== Char.OpenBrace) return isFirst ? false : giveUp(scanner);
    scanner.at += 2;
    const outer = scanner.enter(true);
    skimExpression(scanner);
    scanner.leave(outer);
    if (scanner.code() !== Char.CloseBrace) giveUp(scanner);
  }
  scanner.at++;
  return true;
}
