import { describe, expect, test } from 'vitest';
import { parseNative } from './parse';
import { SourceFile } from './source-file';

const parse = (text) => parseNative(new SourceFile('main.tf', text));
const expressionOf = (source) => parse(`a = ${source}\n`).body.attributes[0].value;
const errorLines = ({ diagnostics }) => diagnostics.map(({ place }) => place.line);
const names = ({ body }) => body.blocks.map(({ labels }) => labels.at(-1));

describe('expressions', () => {
  test.each([
    ['"a\\n\\u00e9\\U0001F600\\""', 'a\né😀"'],
    ['"$${a} %%{b} $ % $$"', '${a} %{b} $ % $$'],
    ['<<EOT\n  a\\n\nEOT', '  a\\n\n'],
    ['<<-EOT\n    a\n\n      b\n  EOT', 'a\n\n  b\n'],
    ['<<EOT\r\na\r\nEOT\r', 'a\r\n'],
  ])('%j is the string %j', (source, value) => {
    expect(expressionOf(source)).toMatchObject({ kind: 'string', value });
  });

  test('operators bind by precedence, and a chain is one list', () => {
    expect(expressionOf('1 + 2 * 3 - 4')).toMatchObject({
      first: { text: '1' },
      rest: [{ operator: '+', operand: { kind: 'operation' } }, { operator: '-' }],
    });
  });

  test('a traversal ends at its first computed key', () => {
    const { source, steps } = expressionOf('a.b[0]["k"][c].d');
    expect([source.steps.length, steps.length]).toEqual([3, 2]);
  });

  test('a full splat takes later indexes, and a legacy splat does not', () => {
    expect(expressionOf('a[*].b[0]').steps).toMatchObject([
      { kind: 'splat', steps: [{ name: 'b' }, { kind: 'index' }] },
    ]);
    expect(expressionOf('a.*.b[0]').steps).toMatchObject([
      { kind: 'splat', steps: [{ name: 'b' }] },
      { kind: 'index' },
    ]);
  });

  test('ranges are exact after a BOM and other scripts', () => {
    const { file, body } = parse('\ufeffa = "😀é"\r\nbé = f(x.y, 1) # c\r\n');
    expect(file.slice(body.attributes[1].value)).toBe('f(x.y, 1)');
    expect(file.place(body.attributes[1].value)).toMatchObject({ line: 2, column: 6 });
  });
});

describe('errors', () => {
  const block = (name, inside) => `r "${name}" {\n  ${inside}\n  after = 1\n}\n`;

  test('each broken block gives one message, and every block is kept', () => {
    const parsed = parse(block('a', 'x = [1 2]') + block('b', 'x = 1') + block('c', 'x = "open'));
    expect(errorLines(parsed)).toEqual([2, 10]);
    expect(names(parsed)).toEqual(['a', 'b', 'c']);
    expect(parsed.diagnostics[0].excerpt).toBe('  x = [1 2]');
  });

  test('the rest of a broken block is still read', () => {
    const [broken] = parse(block('a', 'x = (')).body.blocks;
    expect(broken.attributes.map(({ name }) => name)).toEqual(['x', 'after']);
  });

  test('a missing brace is reported where its block starts, and swallows nothing', () => {
    const parsed = parse(`r "a" {\n  x = 1\n\n${block('b', 'x = 1')}${block('c', 'x = 1')}`);
    expect(parsed.diagnostics).toMatchObject([{ summary: 'Unclosed block', place: { line: 1 } }]);
    expect(names(parsed)).toEqual(['a', 'b', 'c']);
  });

  test('a heredoc without an end loses only its own block', () => {
    const parsed = parse(block('a', 'x = <<EOT') + block('b', 'x = 1'));
    expect([errorLines(parsed), names(parsed)]).toEqual([[2], ['a', 'b']]);
  });

  test.each([
    ['brackets', (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`],
    ['templates', (depth) => `${'"${'.repeat(depth)}1${'}"'.repeat(depth)}`],
    ['directives', (depth) => `"${'%{if a}'.repeat(depth)}${'%{endif}'.repeat(depth)}"`],
    ['negations', (depth) => `${'!'.repeat(depth)}a`],
    ['splats', (depth) => `a${'[*]'.repeat(depth)}`],
  ])('%s nest to the limit, and past it the limit is named', (_, nest) => {
    expect(parse(`a = ${nest(256)}\n`).diagnostics).toEqual([]);
    expect(parse(`a = ${nest(50_000)}\n`).diagnostics).toMatchObject([{ detail: expect.stringContaining('256') }]);
  });

  test('long chains are no nesting', () => {
    expect(parse(`a = 1${' + b[c].d'.repeat(50_000)}\nb = a${'[i]'.repeat(50_000)}\n`).diagnostics).toEqual([]);
  });
});
