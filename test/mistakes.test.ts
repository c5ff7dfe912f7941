import { expect, test } from 'vitest';
import { engineWith } from './support/engine';
import { estateOf } from './support/estates';

const resource = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const reads = (expression) => resource('reader', `input = ${expression}`);
const moved = (from, to) => `moved {\nfrom = terraform_data.${from}\nto = terraform_data.${to}\n}\n`;

async function problems(files) {
  const engine = await engineWith(estateOf(files));
  return JSON.parse(await (await engine.exportJson([])).text()).diagnostics;
}

test.each([
  ['Reference to count outside its block', resource('a', 'for_each = { k = 1 }\ninput = count.index')],
  ['Reference to each outside its block', reads('each.key')],
  ['Missing instance key', resource('a', 'count = 2') + reads('terraform_data.a.id')],
  ['No such instance', resource('a', 'for_each = { k = 1 }') + reads('terraform_data.a.id')],
  ['The call to list fails', reads('"${list("a")}"')],
  ['Both count and for_each', resource('a', 'count = 1\nfor_each = {}')],
  ['Output without a value', 'output "o" {}'],
  ['Reference to undeclared provider', resource('a', 'provider = aws.west') + resource('b', 'provider = aws.west')],
  ['Reference to undeclared provider', 'module "m" {\nsource = "a/b/c"\nproviders = { aws = aws.west }\n}'],
  ['Source of a moved block is still declared', resource('a') + resource('b') + moved('a', 'b')],
  ['Source of a removed block is still declared', `${resource('a')}removed {\nfrom = terraform_data.a\n}`],
  ['Unexpected block in locals', `locals {\nx {\n}\n}\n${reads('local.x')}`],
  ['Invalid variable block', `variable "x" "y" {}\n${reads('var.x')}`],
  ['Nothing to override', { 'main.tf': reads('local.x'), 'override.tf': 'locals { x = 1 }' }],
])('one mistake gives one message: %s', async (summary, files) => {
  expect((await problems(files)).map((each) => each.summary)).toEqual([summary]);
});

test.each([
  [
    'a block that gains or loses count',
    resource('a', 'count = 1') + moved('a', 'a[0]') + resource('b') + moved('b[0]', 'b'),
  ],
  ['a type as the argument of convert', reads('convert([1], set(string))')],
  ['a missing instance inside try', resource('a', 'for_each = {}') + reads('try(terraform_data.a["k"].id, null)')],
  ['an alias that is declared', `provider "aws" { alias = "west" }\n${resource('a', 'provider = aws.west')}`],
  [
    'an alias that a shared module expects from its callers',
    `terraform {\nrequired_providers {\naws = { configuration_aliases = [aws.west] }\n}\n}\n${resource('a', 'provider = aws.west')}`,
  ],
])('%s is no mistake', async (_, files) => {
  expect(await problems(files)).toEqual([]);
});

test('any text is safe as the name of an output of a module with a syntax error', async () => {
  const found = await problems({
    'main.tf': `module "m" { source = "./m" }\n${reads('module.m["a("]')}`,
    'm/main.tf': 'locals {\nx = = \n}',
  });
  expect(found.map(({ summary }) => summary)).toEqual(['Invalid expression', 'Unknown module output']);
});

test('a syntax error that names a second place is given in full', async () => {
  const [{ detail }] = await problems(resource('a', 'input = 1\ninput = 2'));
  expect(detail).toMatch(/already set at line 2\. \w+/);
});
