import type { Expression, For, Span, StringLiteral } from './ast';
import type { Scanner } from './scanner';

type Sequence = Span & { stripsBefore: boolean; stripsAfter: boolean } & (
    | { kind: 'value'; value: Expression }
    | { kind: 'if'; condition: Expression }
    | { kind: 'for'; head: Pick<For, 'keyName' | 'valueName' | 'collection'> }
    | { kind: 'else' | 'endif' | 'endfor' }
  );

export type Piece = StringLiteral | Sequence;

/** Nests a template's flat pieces by their `if` and `for` directives. */
export function buildTemplate(scanner: Scanner, pieces: Piece[], span: Span): Expression {
  const [only] = pieces;
  if (pieces.length === 1 && only?.kind === 'value') return { kind: 'wrap', ...span, inner: only.value };
  if (pieces.every((piece) => piece.kind === 'string')) {
    return { kind: 'string', ...span, value: pieces.map((piece) => piece.value).join('') };
  }
  let next = 0;

  function readParts(): Expression[] {
    const parts: Expression[] = [];
    let text: StringLiteral | undefined;
    for (let piece = pieces[next]; piece; piece = pieces[next]) {
      if (piece.kind === 'else' || piece.kind === 'endif' || piece.kind === 'endfor') break;
      next++;
      if (piece.kind === 'string' && text) {
        text.value += piece.value;
        text.end = piece.end;
        continue;
      }
      text = piece.kind === 'string' ? piece : undefined;
      if (piece.kind === 'string') parts.push(piece);
      else if (piece.kind === 'value') parts.push(piece.value);
      else if (piece.kind === 'if') parts.push(readIf(piece, piece.condition));
      else if (piece.kind === 'for') parts.push(readFor(piece, piece.head));
    }
    return parts;
  }

  function readBranch(start: number): Expression {
    const outer = scanner.enter(scanner.skipsNewlines);
    const parts = readParts();
    scanner.leave(outer);
    return { kind: 'template', start, end: pieces[next]?.start ?? start, parts };
  }

  function close(opener: Span, closer: 'endif' | 'endfor'): number {
    const piece = pieces[next++];
    if (piece?.kind === closer) return piece.end;
    return scanner.fail('Unclosed template directive', `This directive has no matching %{ ${closer} }.`, opener.start);
  }

  function readIf(opener: Span, condition: Expression): Expression {
    const whenTrue = readBranch(opener.end);
    const divider = pieces[next]?.kind === 'else' ? pieces[next++] : undefined;
    const whenFalse = readBranch(divider?.end ?? whenTrue.end);
    return { kind: 'conditional', start: opener.start, end: close(opener, 'endif'), condition, whenTrue, whenFalse };
  }

  function readFor(opener: Span, head: Pick<For, 'keyName' | 'valueName' | 'collection'>): Expression {
    const value = readBranch(opener.end);
    const whole = { start: opener.start, end: close(opener, 'endfor') };
    const loop: For = { kind: 'for', ...whole, ...head, key: undefined, value, condition: undefined, groups: false };
    return { kind: 'join', ...whole, loop };
  }

  const parts = readParts();
  const stray = pieces[next];
  if (stray) scanner.fail(`Unexpected ${stray.kind} directive`, 'No open directive matches this one.', stray.start);
  return { kind: 'template', ...span, parts };
}
