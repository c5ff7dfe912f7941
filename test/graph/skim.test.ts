import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findReferences } from '../../src/worker/graph/references';
import { parseExpression } from '../../src/worker/syntax/expression';
import { parseNative } from '../../src/worker/syntax/parse';
import { Scanner, SyntaxFault } from '../../src/worker/syntax/scanner';
import { skimExpression } from '../../src/worker/syntax/skim';
import { SourceFile } from '../../src/worker/syntax/source-file';
import { open } from '../support/estates';
import { expression, mutated, RUNS } from './random-source';

const described = ({ span, subjectSpan, subject, rest, staticLength }) => ({
  span,
  subjectSpan,
  subject,
  rest,
  staticLength,
});

const parsedBody = ({ attributes, blocks }) => ({
  attributes: attributes.map((attribute) => ({ ...attribute, value: attribute.value })),
  blocks: blocks.map((block) => ({ ...block, ...parsedBody(block) })),
});

function endOf(read, text) {
  try {
    return read(new Scanner(text, text.indexOf('=') + 1));
  } catch (fault) {
    if (fault instanceof SyntaxFault) return undefined;
    throw fault;
  }
}

const sources = fc.oneof(
  mutated,
  expression.map((each) => `a = ${each}\n`),
);

test('what is skimmed is valid, and ends where the parser ends it', () => {
  let skimmed = 0;
  const agrees = (text) => {
    const end = endOf(skimExpression, text);
    if (end === undefined) return;
    skimmed++;
    expect(endOf((scanner) => parseExpression(scanner).end, text)).toBe(end);
  };
  fc.assert(fc.property(sources, agrees), { seed: 5, numRuns: 2000 * RUNS });
  expect(skimmed).toBeGreaterThan(1000);
});

test('a skimmed value has the references of its tree', () => {
  const agrees = (text) => {
    const { body } = parseNative(new SourceFile('main.tf', text));
    const [skimmed, parsed] = [body, parsedBody(body)].map((each) => {
      const { references, malformed } = findReferences('', each);
      return [references.map(described), malformed.map(({ span, message }) => [span.start, span.end, message])];
    });
    expect(skimmed).toEqual(parsed);
  };
  fc.assert(fc.property(sources, agrees), { seed: 6, numRuns: 1000 * RUNS });
});

test('a reference to a declaration has the parts that the address grammar gives it', async () => {
  const { graph } = await open(`
    resource "t" "a" {}
    data "t" "a" {}
    variable "v" {}
    output "o" { value = [t.a, t.a.x.y, resource.t.a.x, data.t.a.x, var.v.x, convert(t.a.z, string), output.o] }
  `);
  const { reads, declaration } = graph.byAddress.get('output.o');
  expect(reads.map(({ to }) => to.address)).toEqual(['t.a', 't.a', 't.a', 'data.t.a', 'var.v', 't.a']);
  expect(reads.map(({ reference }) => described(reference))).toEqual(
    findReferences('output', parsedBody(declaration.body)).references.map(described),
  );
  expect(graph.diagnostics).toMatchObject([{ summary: 'Invalid reference' }]);
});
