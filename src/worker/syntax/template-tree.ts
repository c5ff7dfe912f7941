import type { Expression, For, Span, StringLiteral } from './ast';
import { type Scanner, tight } from './scanner';

type ForHead = Pick<For, 'keyName' | 'valueName' | 'collection'>;

export type Content =
  | { kind: 'value'; value: Expression }
  | { kind: 'if'; condition: Expression }
  | { kind: 'for'; head: ForHead }
  | { kind: 'else' | 'endif' | 'endfor' };

/** What stands in `${ }` or `%{ }`. */
interface Sequence extends Span {
  kind: 'sequence';
  stripsBefore: boolean;
  stripsAfter: boolean;
  content: Content;
}

export type Piece = StringLiteral | Sequence;

class Nester {
  next = 0;

  constructor(
    readonly scanner: Scanner,
    readonly pieces: Piece[],
  ) {}

  /** The sequence that comes next, if one does. */
  get sequence(): Sequence | undefined {
    const piece = this.pieces[this.next];
    return piece?.kind === 'sequence' ? piece : undefined;
  }

  /** Reads up to a directive that divides or closes. */
  readParts(): Expression[] {
    const parts: Expression[] = [];
    let text: StringLiteral | undefined;
    for (let piece = this.pieces[this.next]; piece; piece = this.pieces[++this.next]) {
      if (piece.kind === 'sequence') {
        const { content } = piece;
        text = undefined;
        if (content.kind === 'value') parts.push(content.value);
        else if (content.kind === 'if') parts.push(this.readIf(piece, content.condition));
        else if (content.kind === 'for') parts.push(this.readFor(piece, content.head));
        else break;
      } else if (text) {
        text.value += piece.value;
        text.end = piece.end;
      } else {
        text = piece;
        parts.push(piece);
      }
    }
    return tight(parts);
  }

  /** Reads what follows the directive at `next`. */
  readBranch({ end: start }: Span): Expression {
    const outer = this.scanner.enter(this.scanner.skipsNewlines);
    this.next++;
    const parts = this.readParts();
    this.scanner.leave(outer);
    return { kind: 'template', start, end: this.sequence?.start ?? start, parts };
  }

  endOf(opener: Span, closer: 'endif' | 'endfor'): number {
    if (this.sequence?.content.kind === closer) return this.sequence.end;
    return this.scanner.fail(
      'Unclosed template directive',
      `This directive has no matching %{ ${closer} }.`,
      opener.start,
    );
  }

  readIf(opener: Span, condition: Expression): Expression {
    const whenTrue = this.readBranch(opener);
    const whenFalse: Expression =
      this.sequence?.content.kind === 'else'
        ? this.readBranch(this.sequence)
        : { kind: 'template', start: whenTrue.end, end: whenTrue.end, parts: [] };
    return {
      kind: 'conditional',
      start: opener.start,
      end: this.endOf(opener, 'endif'),
      condition,
      whenTrue,
      whenFalse,
    };
  }

  readFor(opener: Span, head: ForHead): Expression {
    const value = this.readBranch(opener);
    const whole = { start: opener.start, end: this.endOf(opener, 'endfor') };
    const loop: For = { kind: 'for', ...whole, ...head, key: undefined, value, condition: undefined, groups: false };
    return { kind: 'join', ...whole, loop };
  }
}

/** Nests the flat pieces of the template that runs from `start` to the scanner, by their `if` and `for` directives. */
export function buildTemplate(scanner: Scanner, pieces: Piece[], start: number): Expression {
  const end = scanner.at;
  const only = pieces.length === 1 ? pieces[0] : undefined;
  if (only?.kind === 'sequence' && only.content.kind === 'value')
    return { kind: 'wrap', start, end, inner: only.content.value };
  if (pieces.every((piece) => piece.kind === 'string')) {
    return { kind: 'string', start, end, value: pieces.map((piece) => piece.value).join('') };
  }
  const nester = new Nester(scanner, pieces);
  const parts = nester.readParts();
  const stray = nester.sequence;
  if (stray)
    scanner.fail(`Unexpected ${stray.content.kind} directive`, 'No open directive matches this one.', stray.start);
  return { kind: 'template', start, end, parts };
}
