import type { Diagnostic, Place, Severity } from '../protocol/diagnostic';
import type { Span } from './ast';

const EXCERPT_LENGTH = 240;

/** A file's exact text, and the way from offsets to lines. */
export class SourceFile {
  #lineStarts: number[] | undefined;

  constructor(
    /** Relative to the opened folder. */
    readonly path: string,
    readonly text: string,
  ) {}

  get isJson(): boolean {
    return this.path.endsWith('.json');
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  /** The line that holds `offset`, counting from 1. */
  lineAt(offset: number): number {
    const starts = this.#lines();
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** A line, without its line end. */
  lineSpan(line: number): Span {
    const starts = this.#lines();
    const start = starts[line - 1] ?? this.text.length;
    const end = (starts[line] ?? this.text.length + 1) - 1;
    return { start, end: end > start && this.text[end - 1] === '\r' ? end - 1 : end };
  }

  place({ start, end }: Span): Place {
    const line = this.lineAt(start);
    return { file: this.path, line, column: Math.max(1, start - this.lineSpan(line).start + 1), start, end };
  }

  diagnose(span: Span, severity: Severity, summary: string, detail: string): Diagnostic {
    return { severity, summary, detail, place: this.place(span) };
  }

  /** The line at `offset`, or its beginning if it is very long. */
  excerpt(offset: number): string {
    return this.slice(this.lineSpan(this.lineAt(offset))).slice(0, EXCERPT_LENGTH);
  }

  #lines(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [bomLength(this.text)];
      for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return this.#lineStarts;
  }
}

export const bomLength = (text: string): number => (text.charCodeAt(0) === 0xfeff ? 1 : 0);
