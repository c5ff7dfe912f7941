import type { Expression, Span } from './ast';
import { parseExpressionText, parseTemplateText } from './parse';
import { SyntaxFault } from './scanner';

/** What a JSON string holds: a template, plain text, or native syntax (as in `depends_on` and `type`). */
export type StringMode = 'template' | 'literal' | 'expression';

/** Reads the JSON string at `span`, whose decoded text is `value`. Inner spans point into the file. */
export function stringExpression(
  text: string,
  span: Span,
  value: string,
  mode: StringMode,
  faults: SyntaxFault[],
): Expression {
  if (mode === 'literal' || (mode === 'template' && !/[$%]\{/.test(value))) return { kind: 'string', ...span, value };
  // Generators such as CDKTF write "${a.b}" where a bare address belongs.
  const isTemplate = mode === 'template' || value.startsWith('${');
  const parsed = isTemplate ? parseTemplateText(value) : parseExpressionText(value);
  relocate(parsed, fileOffsets(text, span));
  if (parsed instanceof SyntaxFault) {
    faults.push(parsed);
    return { kind: 'invalid', ...span };
  }
  return isTemplate ? { ...parsed, ...span } : parsed;
}

/** For each offset in the decoded string, the offset in the file. */
function fileOffsets(text: string, { start, end }: Span): number[] {
  const offsets: number[] = [];
  for (let at = start + 1; at < end; at++) {
    offsets.push(at);
    if (text[at] === '\\') at += text[at + 1] === 'u' ? 5 : 1;
  }
  return offsets;
}

function relocate(node: object, offsets: number[]): void {
  const fields = node as Record<string, unknown>;
  for (const [name, value] of Object.entries(fields)) {
    if (name === 'start' || name === 'end') fields[name] = offsets[value as number] ?? offsets.at(-1);
    else if (value && typeof value === 'object') relocate(value, offsets);
  }
}
