import { describe, expect, test } from 'vitest';
import { identifyFile } from '../../src/worker/facts/load-state-and-schemas';
import { dropped, factsOf, stateOf } from './support';

const object = (attributes, more = {}) => ({ attributes, ...more });
const marked = (...names) => ({ sensitive_attributes: names.map((value) => [{ type: 'get_attr', value }]) });
const ONE = stateOf([[undefined, 'a_b', 'c', [object({ id: 'first' })]]]);

describe('reading', () => {
  test.each([
    ['Encrypted state', { serial: 1, lineage: 'x', meta: {}, encrypted_data: 'AAAA', encryption_version: 'v0' }],
    ['Older state format', { version: 3, lineage: 'x', modules: [] }],
    ['Newer state format', { version: 5, lineage: 'x' }],
    ['Backend settings, not a state', { version: 3, lineage: 'x', backend: { type: 's3' }, modules: [] }],
    ['A plan, not a state', { format_version: '1.2', planned_values: {} }],
    ['A plan, not a state', 'PK\u0003\u0004tfplan'],
    ['A zip, not JSON', 'PK\u0003\u0004'],
    ['Not a state or a schema', { name: 'package', version: 4 }],
    ['Not JSON', 'resource "a_b" "c" {}'],
    ['Empty file', '\n'],
    ['Damaged JSON', '{ "version": 4, "secret": hunter2'],
    ['Damaged state', stateOf([['not a module', 'a_b', 'c', [object({})]]])],
  ])('%s is named as such', async (summary, content) => {
    const verdict = await identifyFile(dropped(content));
    expect(verdict.summary).toBe(summary);
    expect(verdict.detail).not.toContain('hunter2');
  });

  test('a BOM and the UTF-16 of PowerShell are read', async () => {
    const text = `\ufeff${JSON.stringify(ONE, null, 2).replaceAll('\n', '\r\n')}`;
    for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
      expect((await factsOf('resource "a_b" "c" {}', { state: dropped(bytes) })).identity('a_b.c')).toBe('first');
    }
  });

  test('a long numeric id keeps every digit', async () => {
    const text = JSON.stringify(
      stateOf([[undefined, 'a_b', 'c', [object({ note: '": 12345678901234567890,', id: 'ID' })]]]),
    );
    const { identity } = await factsOf('resource "a_b" "c" {}', {
      state: dropped(text.replace('"ID"', '9007199254740993')),
    });
    expect(identity('a_b.c')).toBe('9007199254740993');
  });

  test('the local state is that of the workspace, and never the one in .terraform', async () => {
    const named = (id) => JSON.stringify(ONE).replace('first', id);
    const files = {
      'main.tf': 'resource "a_b" "c" {}',
      'terraform.tfstate': named('default'),
      'terraform.tfstate.d/prod/terraform.tfstate': named('prod'),
      '.terraform/terraform.tfstate': named('settings'),
    };
    const choices = [
      {},
      { workspace: 'prod' },
      { workspace: 'new' },
      { ignoresLocalState: true },
      { state: dropped(ONE) },
    ];
    const found = await Promise.all(choices.map(async (inputs) => (await factsOf(files, inputs)).identity('a_b.c')));
    expect(found).toEqual(['default', 'prod', null, null, 'first']);
  });

  test('an unusable local state is a warning, and the counts stay', async () => {
    const { count, problems } = await factsOf({
      'main.tf': 'resource "a_b" "c" { count = 2 }',
      'terraform.tfstate': '{"encrypted_data":""}',
    });
    expect([count('a_b.c'), await problems()]).toEqual([2, ['warning: Encrypted state']]);
  });
});

test('objects follow moved blocks, and what is left on either side is listed', async () => {
  const instances = (...keys) => keys.map((index_key) => object({ id: `id-${index_key}` }, { index_key }));
  const state = stateOf([
    ['module.old["a"]', 'a_b', 'before', [...instances(0, 1), object({}, { index_key: 1, deposed: 'ab' })]],
    ['module.old["b"]', 'a_b', 'before', instances(0)],
    ['module.remote', 'a_b', 'hidden', instances(undefined)],
    [undefined, 'a_b', 'counted', instances(undefined)],
    [undefined, 'a_b', 'forgotten', instances(undefined)],
    [undefined, 'a_b', 'stray', instances('k')],
  ]);
  const { count, describe, facts } = await factsOf(
    {
      'main.tf': `variable "keys" {}
        module "new" {\nsource = "./m"\nfor_each = var.keys\n}
        module "remote" { source = "acme/remote/aws" }
        resource "a_b" "counted" { count = 1 }
        resource "a_b" "fresh" {}
        resource "a_b" "off" { count = 0 }
        moved {\nfrom = module.old\nto = module.new\n}
        removed { from = a_b.forgotten }`,
      'm/main.tf': 'resource "a_b" "after" { count = 2 }\nmoved {\nfrom = a_b.before\nto = a_b.after\n}',
    },
    { state: dropped(state) },
  );
  expect([count('module.new'), count('module.new.a_b.after')]).toEqual([2, 3]);
  expect(describe('module.new.a_b.after').keys.at(-1)).toMatchObject({
    address: 'module.new["b"].a_b.after[0]',
    id: 'id-0',
  });
  expect(describe('a_b.counted').keys).toMatchObject([
    { address: 'a_b.counted[0]', id: 'id-undefined', drift: undefined },
  ]);
  expect((await facts.describeInputs()).state).toMatchObject({
    notInState: ['a_b.fresh'],
    inNoBlock: ['a_b.stray["k"]'],
  });
});

test('an id or name that is a secret, or holds one, is withheld', async () => {
  const state = stateOf([
    [undefined, 'a_b', 'marked', [object({ id: 'hunter2', name: 'hunter2' }, marked('name'))]],
    [undefined, 'a_b', 'built', [object({ id: 'x/hunter2', prefix: 'hunter2' }, marked('prefix'))]],
    [undefined, 'a_b', 'unmarked', [object({ id: 'admin:hunter2', password: 'hunter2' })]],
    [undefined, 'a_b', 'since', [object({ id: 'hunter2', name: 'hunter2' })]],
    [undefined, 'random_string', 'text', [object({ id: 'hunter2', result: 'hunter2' })]],
  ]);
  const { graph, describe } = await factsOf(
    `resource "a_b" "marked" { name = "hunter2" }
     resource "a_b" "built" {}
     resource "a_b" "unmarked" {}
     resource "a_b" "since" { name = sensitive("hunter2") }
     resource "random_string" "text" {}`,
    { state: dropped(state) },
  );
  const shown = graph.blocks.map(({ address }) => describe(address));
  expect(shown.map(({ inState }) => inState)).toEqual([1, 1, 1, 1, 1]);
  expect(JSON.stringify(shown)).not.toContain('hunter2');
});

test('an older state cannot show that the provider leaves an attribute unmarked', async () => {
  const resources = [[undefined, 'a_b', 'c', [object({ plain: '', secret: '' }, marked('secret'))]]];
  const { sensitive } = await factsOf('resource "a_b" "c" {}', { state: dropped(stateOf(resources, '1.5.7')) });
  expect([sensitive('a_b.c', 'secret'), sensitive('a_b.c', 'plain')]).toEqual([true, null]);
});

test('instances with different marks are sensitive, and have no one list of paths', async () => {
  const instances = [
    object({ input: '' }, { index_key: 0, ...marked('input') }),
    object({ input: '' }, { index_key: 1 }),
  ];
  for (const state of [undefined, dropped(stateOf([[undefined, 'terraform_data', 'c', instances]]))]) {
    const text = 'resource "terraform_data" "c" {\ncount = 2\ninput = [sensitive("a"), "b"][count.index]\n}';
    const { facts, node, sensitive } = await factsOf(text, { state });
    expect([sensitive('terraform_data.c', 'input'), facts.marks(node('terraform_data.c'), 'input')]).toEqual([
      true,
      {
        paths: [[]],
        isExact: false,
        byKey: new Map([
          [0, [[]]],
          [1, []],
        ]),
      },
    ]);
  }
});

test('an unmarked secret in an old state that was pulled by a new engine is not called plain', async () => {
  const state = dropped(stateOf([[undefined, 'random_password', 'p', [object({ id: 'none', result: 'x' })]]]));
  const { sensitive } = await factsOf('resource "random_password" "p" {}', { state });
  expect([sensitive('random_password.p', 'result'), sensitive('random_password.p', 'id')]).toEqual([true, false]);
});

test("one bare password shows that a state lacks the providers' marks, whatever version it claims", async () => {
  const isSensitive = async (marks) => {
    const state = stateOf([
      [undefined, 'a_b', 'c', [object({ id: 'first', license: 'x' })]],
      [undefined, 'a_b', 'd', [object({ id: 'second', password: 'y' }, marks)]],
    ]);
    const { sensitive } = await factsOf('resource "a_b" "c" {}\nresource "a_b" "d" {}', { state: dropped(state) });
    return sensitive('a_b.c', 'license');
  };
  expect(await isSensitive(marked('password'))).toBe(false);
  expect(await isSensitive({})).toBeNull();
});
