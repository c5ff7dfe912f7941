import { IDENTIFIER } from '../lib/identifier';
import { LIMITS } from '../lib/limits';
import { hasStrayByte } from '../lib/text';
import type { Mention, Span } from './ast';

/** Thrown inside the parser only. It is no Error, because a stack trace costs more than the parse. */
export class SyntaxFault {
  constructor(
    readonly span: Span,
    readonly summary: string,
    readonly detail: string,
  ) {}
}

export enum Char {
  End = -1,
  Tab = 9,
  LineFeed = 10,
  Return = 13,
  Space = 32,
  Bang = 33,
  Quote = 34,
  Hash = 35,
  Dollar = 36,
  Percent = 37,
  Ampersand = 38,
  OpenParen = 40,
  CloseParen = 41,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Colon = 58,
  Less = 60,
  Equals = 61,
  Greater = 62,
  Question = 63,
  OpenBracket = 91,
  Backslash = 92,
  CloseBracket = 93,
  OpenBrace = 123,
  Pipe = 124,
  CloseBrace = 125,
  Tilde = 126,
}

export const TOO_DEEP = 'Nested too deeply';
export const NOT_UTF8 = {
  summary: 'Text is not UTF-8',
  detail: 'This line has a character in another encoding, such as Windows-1252. Save the file as UTF-8.',
};

/** A list that grew by `push` has room for 17 items. Most in a tree hold one or two, and a copy has no spare room. */
export const tight = <Item>(items: Item[]): Item[] => (items.length > 0 ? items.slice() : items);

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** A position in text, with HCL's rules for blanks, comments and names. There is no token stream: the parser asks. */
export class Scanner {
  /** Inside brackets a line end is a blank; in bodies and objects it ends an item. */
  skipsNewlines = false;
  depth = 0;
  /** What the value that is being skimmed reads. */
  readonly mentions: Mention[] = [];

  constructor(
    readonly text: string,
    public at = 0,
  ) {}

  code(offset = 0): number {
    const at = this.at + offset;
    return at < this.text.length ? this.text.charCodeAt(at) : Char.End;
  }

  /** Moves past blanks and comments, and gives the next character. Both line ends come as a line feed. */
  peek(): number {
    for (;;) {
      const code = this.code();
      if (code === Char.Space || code === Char.Tab) this.at++;
      else if (code > Char.Slash) return code;
      else if (code === Char.LineFeed) {
        if (!this.skipsNewlines) return code;
        this.at++;
      } else if (code === Char.Return && this.code(1) === Char.LineFeed) this.at++;
      else if (code === Char.Hash || (code === Char.Slash && this.code(1) === Char.Slash)) {
        const end = this.text.indexOf('\n', this.at);
        this.at = end < 0 ? this.text.length : end;
      } else if (code === Char.Slash && this.code(1) === Char.Star) {
        const end = this.text.indexOf('*/', this.at + 2);
        if (end < 0) this.fail('Unterminated comment', 'This comment has no closing "*/".');
        this.at = end + 2;
      } else return code;
    }
  }

  /** As `peek`, but line ends are skipped in any mode. */
  peekPastNewlines(): number {
    while (this.peek() === Char.LineFeed) this.at++;
    return this.code();
  }

  take(code: Char): boolean {
    if (this.peek() !== code) return false;
    this.at++;
    return true;
  }

  takeText(text: string): boolean {
    this.peek();
    if (!this.text.startsWith(text, this.at)) return false;
    this.at += text.length;
    return true;
  }

  /** Takes `=` or `:`, unless it starts a longer token. */
  takeSeparator(code: Char.Equals | Char.Colon): boolean {
    if (this.peek() !== code) return false;
    const next = this.code(1);
    if (next === code || (code === Char.Equals && next === Char.Greater)) return false;
    this.at++;
    return true;
  }

  /** Takes the name that starts exactly here. Gives '' if there is none. */
  name(): string {
    const start = this.at;
    this.skip(IDENTIFIER);
    return this.text.slice(start, this.at);
  }

  /** Moves past a match of a sticky pattern, if one starts exactly here. */
  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  expectName(summary: string, detail: string): string {
    this.peek();
    return this.name() || this.fail(summary, detail);
  }

  takeKeyword(word: string): boolean {
    if (this.peek() !== word.charCodeAt(0)) return false;
    const start = this.at;
    if (this.name() === word) return true;
    this.at = start;
    return false;
  }

  /** Goes one level deeper. Gives the newline mode that `leave` must restore. */
  enter(skipsNewlines: boolean): boolean {
    if (++this.depth > LIMITS.nesting) {
      this.fail(TOO_DEEP, `Kerf reads at most ${LIMITS.nesting} levels of nesting.`);
    }
    const outer = this.skipsNewlines;
    this.skipsNewlines = skipsNewlines;
    return outer;
  }

  leave(outer: boolean): void {
    this.depth--;
    this.skipsNewlines = outer;
  }

  fail(summary: string, detail: string, start = this.at): never {
    const span = { start, end: Math.min(start + 1, this.text.length) };
    const cause = hasStrayByte(this.text.charAt(start)) ? NOT_UTF8 : { summary, detail };
    throw new SyntaxFault(span, cause.summary, cause.detail);
  }
}
