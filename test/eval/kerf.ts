// Evaluates source text, as a scope of locals would.
import { evaluate } from '../../src/worker/eval/evaluate';
import { BUILTINS } from '../../src/worker/eval/functions/builtins';
import { scopeOf } from '../../src/worker/eval/scope';
import { withoutMarks } from '../../src/worker/eval/values/marks';
import { displayValue } from '../../src/worker/eval/values/print';
import { isWhollyKnown, stringValue } from '../../src/worker/eval/values/value';
import { parseExpressionText } from '../../src/worker/syntax/parse';
import { SyntaxFault } from '../../src/worker/syntax/scanner';
import { SourceFile } from '../../src/worker/syntax/source-file';

export function parsed(text, extra = {}) {
  const expression = parseExpressionText(text);
  if (expression instanceof SyntaxFault) throw new Error(`${text}: ${expression.summary}`);
  const diagnostics = [];
  const report = (diagnostic) => diagnostics.push(diagnostic);
  return {
    expression,
    diagnostics,
    context: { file: new SourceFile('main.tf', text), functions: BUILTINS, report, ...extra },
  };
}

export function run(text, names = {}, extra = {}) {
  const { expression, diagnostics, context } = parsed(text, extra);
  const scope = typeof names.lookup === 'function' ? names : scopeOf(new Map(Object.entries(names)));
  return { value: evaluate(expression, scope, context), diagnostics };
}

export const shown = (text, names = {}, extra = {}) => displayValue(run(text, names, extra).value);

/** Source text for a wholly known value, without its marks. */
export const literalText = (value) =>
  isWhollyKnown(value) ? displayValue(withoutMarks(value), Number.POSITIVE_INFINITY) : undefined;

export const quoteString = (text) => literalText({ ...stringValue(''), value: text });

/** A `Files` over `{ path: text or bytes }`, with the root at the top of the opened folder. */
export function filesOf(contents) {
  const bytes = new Map(Object.entries(contents).map(([path, content]) => [path, Buffer.from(content)]));
  const below = (directory) => {
    const prefix = directory === '.' ? '' : `${directory}/`;
    return [...bytes.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  };
  return {
    read: (path) =>
      path.startsWith('..') ? 'unknowable' : (bytes.get(path) ?? (below(path).length > 0 ? 'directory' : 'missing')),
    leadsThroughFile: (path) => [...bytes.keys()].some((file) => path.startsWith(`${file}/`)),
    list: (directory) => (directory.startsWith('..') ? 'unknowable' : below(directory)),
  };
}
