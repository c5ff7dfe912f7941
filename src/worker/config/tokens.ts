// From syntax to the address parser's tokens.
import type { Address, Key } from '../address/address';
import { type KeyPolicy, parseAddress } from '../address/parse';
import { AddressError, type Token } from '../address/scan';
import type { Expression, Step } from '../syntax/ast';
import { parseExpressionText } from '../syntax/parse';
import { SyntaxFault } from '../syntax/scanner';

function keyOf(key: Expression): Key {
  if (key.kind === 'string') return { kind: 'known', value: key.value };
  if (key.kind === 'number' && Number.isSafeInteger(Number(key.text)))
    return { kind: 'known', value: Number(key.text) };
  return { kind: 'expression', expression: key };
}

export function appendTokens(tokens: Token[], steps: readonly Step[]): Token[] {
  for (const step of steps) {
    if (step.kind === 'attribute') tokens.push(step.name);
    else if (step.kind === 'index') tokens.push(keyOf(step.key));
    else {
      tokens.push({ kind: 'wildcard' });
      appendTokens(tokens, step.steps);
    }
  }
  return tokens;
}

/** The tokens of an expression that is a bare address. Terraform still takes one in quotes, as 0.11 wrote it. */
export function tokensOf(expression: Expression): Token[] | undefined {
  switch (expression.kind) {
    case 'traversal':
      return appendTokens([expression.root], expression.steps);
    case 'access': {
      const source = tokensOf(expression.source);
      return source && appendTokens(source, expression.steps);
    }
    case 'wrap':
    case 'parentheses':
      return tokensOf(expression.inner);
    case 'string': {
      const inner = parseExpressionText(expression.value);
      return inner instanceof SyntaxFault || inner.kind === 'string' ? undefined : tokensOf(inner);
    }
    default:
      return undefined;
  }
}

export function addressIn(expression: Expression, policy: KeyPolicy): Address | AddressError {
  const tokens = tokensOf(expression);
  return tokens ? parseAddress(tokens, policy) : new AddressError('Expected the address of a resource or module call.');
}
