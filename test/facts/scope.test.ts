import { describe, expect, test } from 'vitest';
import { factsOf } from './support';

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');

describe('variables', () => {
  const layers = [
    'terraform.tfvars',
    'terraform.tfvars.json',
    'a.auto.tfvars.json',
    'b.auto.tfvars',
    'z.tfvars',
    'y.tfvars',
  ];

  test('each source replaces those before it', async () => {
    const files = { 'main.tf': lines(8, (at) => `variable "v${at}" { default = "default" }`) };
    for (const [layer, path] of layers.entries()) {
      const names = Array.from({ length: 7 - layer }, (_, at) => `v${layer + 1 + at}`);
      files[path] = path.endsWith('.json')
        ? JSON.stringify(Object.fromEntries(names.map((name) => [name, path])))
        : names.map((name) => `${name} = "${path}"`).join('\n');
    }
    const { value } = await factsOf(files, { varFiles: ['z.tfvars', 'y.tfvars'], typed: { v7: 'typed' } });
    expect(lines(8, (at) => value(`var.v${at}`))).toBe(
      ['default', ...layers, 'typed'].map((each) => `"${each}"`).join('\n'),
    );
  });

  test('typed text is literal for primitive types and an expression for the others', async () => {
    const { value, problems } = await factsOf(
      `variable "bare" {}
       variable "number" { type = number }
       variable "object" { type = object({ a = number, b = optional(string, "b") }) }
       variable "bad" { type = list(string) }`,
      { typed: { bare: '[1]', number: '9007199254740993', object: '{ a = "1" }', bad: 'oops' } },
    );
    expect(['bare', 'number', 'object', 'bad'].map((name) => value(`var.${name}`))).toEqual([
      '"[1]"',
      '9007199254740993',
      '{ a = 1, b = "b" }',
      '(unknown)',
    ]);
    expect(await problems()).toEqual(['error: Invalid value for variable']);
  });

  test('null gives way to the default only where the variable is not nullable', async () => {
    const { value } = await factsOf({
      'main.tf': 'variable "a" { default = 1 }\nvariable "b" {\ndefault = 1\nnullable = false\n}',
      'terraform.tfvars': 'a = null\nb = null',
    });
    expect([value('var.a'), value('var.b')]).toEqual(['null', '1']);
  });

  test.each([
    ['a syntax error', 'size = [1,\n'],
    ['a block', 'size { a = 1 }'],
    ['a function call', 'size = max(1, 2)'],
    ['UTF-16', new Uint8Array([0xff, 0xfe, 0x61, 0])],
  ])('a var file with %s leaves the variable unknown, and not at its default', async (_, text) => {
    const { count, problems } = await factsOf({
      'main.tf': 'variable "size" { default = 1 }\nresource "a_b" "c" { count = var.size }',
      'terraform.tfvars': text,
    });
    expect(count('a_b.c')).toBeNull();
    expect(await problems()).toEqual([expect.stringMatching(/^error/)]);
  });

  test('a value for an undeclared variable gets a suggestion', async () => {
    const { facts } = await factsOf({ 'main.tf': 'variable "region" {}', 'terraform.tfvars': 'regoin = "eu"' });
    expect(await facts.diagnostics()).toMatchObject([
      { severity: 'warning', detail: expect.stringContaining('"region"') },
    ]);
  });

  test.each([
    'secret = hunter2',
    'secret = "hunter2',
    'secret = hunter2()',
    'secret = ["hunter2"]',
    'secret = "a" hunter2',
    'secret = "${hunter2}"',
  ])('no message quotes the value in %s', async (text) => {
    const { facts, problems } = await factsOf({
      'main.tf': 'variable "secret" {\ntype = string\nsensitive = true\n}',
      'terraform.tfvars': text,
    });
    expect(await problems()).toHaveLength(1);
    expect(JSON.stringify([await facts.diagnostics(), await facts.describeInputs()])).not.toContain('hunter2');
  });
});

describe('what is unknown', () => {
  test('a count says what it waits for, also through a call', async () => {
    const { count, waits, facts } = await factsOf({
      'main.tf': `variable "size" {}
        data "a_b" "zones" {}
        resource "a_b" "sized" { count = var.size }
        resource "a_b" "timed" { count = timestamp() == "" ? 1 : 2 }
        resource "a_b" "follows" { count = length(a_b.sized) }
        module "m" {
          source   = "./m"
          for_each = toset(data.a_b.zones.names)
        }`,
      'm/main.tf': 'resource "a_b" "on" {}\nresource "a_b" "off" { count = 0 }',
    });
    expect(
      ['a_b.sized', 'a_b.timed', 'a_b.follows', 'module.m.a_b.on'].map((each) => [count(each), ...waits(each)]),
    ).toEqual([
      [null, 'var.size'],
      [null, 'the result of timestamp()'],
      [null, 'var.size'],
      [null, 'data.a_b.zones'],
    ]);
    expect(count('module.m.a_b.off')).toBe(0);
    expect(await facts.describeInputs()).toMatchObject({
      counts: { known: 1, total: 5 },
      variables: [{ awaitedBy: 2 }],
    });
  });

  test('an attribute that a provider may change is not read from its argument', async () => {
    const { value } = await factsOf(`
      resource "aws_db_instance" "db" { identifier = "Shop" }
      resource "terraform_data" "ignored" {
        input = 1
        lifecycle { ignore_changes = [input] }
      }
      resource "random_integer" "n" { max = "5" }
      locals {
        normalised = aws_db_instance.db.identifier
        ignored    = terraform_data.ignored.output
        converted  = random_integer.n.max == 5
        exists     = can(aws_db_instance.db.nothing)
        here       = path.cwd
        outside    = fileexists("../elsewhere")
      }`);
    for (const name of ['normalised', 'ignored', 'converted', 'exists', 'here', 'outside'])
      expect(value(`local.${name}`), name).toBe('(unknown)');
  });

  test('a cloud block has no default workspace', async () => {
    const cloud = (setting) =>
      factsOf(`terraform {\ncloud {\nworkspaces { ${setting} }\n}\n}\nlocals { w = terraform.workspace }`);
    expect((await cloud('name = "prod"')).value('local.w')).toBe('"prod"');
    expect((await cloud('tags = ["a"]')).value('local.w')).toBe('(unknown)');
  });
});

describe('errors', () => {
  test('a failure is reported once at its own place, and its readers stay quiet', async () => {
    const { facts } = await factsOf({
      'main.tf': 'module "m" {\nsource = "./m"\ncount = 3\n}\noutput "o" { value = module.m[0].o + 1 }',
      'm/main.tf':
        'locals {\nbad = [1][2]\n}\nresource "a_b" "c" { count = local.bad }\noutput "o" { value = local.bad }',
    });
    expect(await facts.diagnostics()).toMatchObject([
      { summary: 'Invalid index', place: { file: 'm/main.tf', line: 2 } },
    ]);
  });

  test('nothing that may be switched off has errors', async () => {
    const { problems } = await factsOf({
      'main.tf': `variable "size" {}
        resource "a_b" "off" {\ncount = 0\nx = [][0]\n}
        resource "a_b" "perhaps" {\ncount = var.size\nx = [][0]\n}
        resource "a_b" "on" {\ndynamic "rule" {\nfor_each = []\ncontent { x = [][0] }\n}\n}
        module "off" {\nsource = "./m"\ncount = 0\n}
        module "perhaps" {\nsource = "./m"\ncount = var.size\n}`,
      'm/main.tf': 'locals { bad = [][0] }\nresource "a_b" "c" { count = -1 }',
    });
    expect(await problems()).toEqual([]);
  });

  test.each([
    'count = -1',
    'count = 1.5',
    'count = null',
    'count = "many"',
    'for_each = ["a"]',
    'for_each = toset([1])',
    'for_each = null',
    'for_each = sensitive({ a = 1 })',
  ])('%s is an error', async (line) => {
    const { count, problems } = await factsOf(`resource "a_b" "c" { ${line} }`);
    expect([count('a_b.c'), await problems()]).toEqual([null, [`error: Invalid ${line.split(' ')[0]}`]]);
  });

  test('a file that a build step may write is only a warning', async () => {
    const { problems } = await factsOf('resource "a_b" "c" { hash = filebase64sha256("lambda.zip") }');
    expect(await problems()).toEqual([expect.stringMatching(/^warning/)]);
  });
});

describe('budgets', () => {
  test('a chain of 20,000 locals is evaluated, and followed for sensitivity', async () => {
    const { count, sensitive } = await factsOf(`
      resource "terraform_data" "end" {\ncount = local.l20000\ninput = local.l20000\n}
      locals {\nl0 = 0\n${lines(20_000, (at) => `l${at + 1} = local.l${at} + 1`)}\n}`);
    expect([count('terraform_data.end'), sensitive('terraform_data.end', 'input')]).toEqual([20_000, false]);
  });

  test('a cycle of any length is unknown, and left to the graph to report', async () => {
    for (const length of [1, 3, 500]) {
      const { count, problems } = await factsOf(
        `resource "a_b" "c" { count = local.l0 }\nlocals {\n${lines(length, (at) => `l${at} = local.l${(at + 1) % length}`)}\n}`,
      );
      expect([count('a_b.c'), await problems()]).toEqual([null, []]);
    }
  });

  test('a huge count is known without listing its instances', async () => {
    const { count, describe, value } = await factsOf(
      'resource "terraform_data" "c" {\ncount = 1e12\ninput = count.index\n}\nlocals {\nall = terraform_data.c[*].input\none = terraform_data.c[7].input\n}',
    );
    expect([count('terraform_data.c'), describe('terraform_data.c').keys.length]).toEqual([1e12, 500]);
    expect([value('local.all'), value('local.one')]).toEqual(['(unknown)', '7']);
  });

  test('modules that multiply are counted, unless the count depends on the key', async () => {
    const call = (next) =>
      `variable "at" { default = 0 }\nmodule "m" {\nsource = "${next}"\ncount = 1000\nat = count.index\n}`;
    const { count, problems } = await factsOf({
      'main.tf': call('./a'),
      'a/main.tf': call('../b'),
      'b/main.tf': call('../c'),
      'c/main.tf': 'variable "at" {}\nresource "a_b" "two" { count = 2 }\nresource "a_b" "keyed" { count = var.at }',
    });
    expect(['two', 'keyed'].map((name) => count(`module.m.module.m.module.m.a_b.${name}`))).toEqual([2e9, null]);
    expect(await problems()).toEqual([]);
  });
});

describe('names and references', () => {
  test('the identity is the configured name of a lone instance, and never a secret', async () => {
    const { identity } = await factsOf(
      `
      resource "aws_s3_bucket" "a" { bucket = "logs-\${terraform.workspace}" }
      resource "aws_lambda_function" "a" {\nfor_each = toset(["f"])\nfunction_name = each.key\n}
      resource "aws_iam_role" "many" {\ncount = 2\nname = "r"\n}
      resource "aws_iam_role" "secret" { name = sensitive("r") }`,
      { workspace: 'prod' },
    );
    expect(
      ['aws_s3_bucket.a', 'aws_lambda_function.a', 'aws_iam_role.many', 'aws_iam_role.secret'].map(identity),
    ).toEqual(['logs-prod', 'f', null, null]);
  });

  test('arguments are listed through dynamic blocks, for the instance that is asked for', async () => {
    const { describe } = await factsOf(`resource "a_b" "c" {
      for_each = { x = [1], y = [2, 3] }
      dynamic "rule" {\nfor_each = each.value\niterator = port\ncontent { port = port.value }\n}
    }`);
    expect(describe('a_b.c', 1).arguments.map(({ label, text }) => `${label} ${text}`)).toEqual([
      'rule[0].port 2',
      'rule[1].port 3',
    ]);
  });

  test('a reference has a value in each instance of its module', async () => {
    const text =
      'variable "v" {}\nlocals {\nlist = [{ a = 1 }]\nb = [var.v, local.list[*].a, [for x in [0] : local.list[x]]]\n}';
    const { facts, graph } = await factsOf({
      'main.tf': 'module "m" {\nsource = "./m"\ncount = 2\nv = count.index\n}',
      'm/main.tf': text,
    });
    const at = (word) => facts.describeReference(graph.root.scopes[1], 'm/main.tf', text.indexOf(word));
    expect(at('var.v').values).toEqual([
      { instance: 'module.m[0]', text: '0' },
      { instance: 'module.m[1]', text: '1' },
    ]);
    expect(at('local.list[*]').values).toEqual([{ instance: '', text: '[1]' }]);
    expect(at('local.list[x]').values).toEqual([{ instance: '', text: '[{ a = 1 }]' }]);
    expect(at('locals')).toBeNull();
  });

  test('a source built from a variable follows the typed value, in a switched-off call too', async () => {
    const { graph } = await factsOf(
      {
        'main.tf': 'variable "cup" { default = "tall" }\nmodule "bar" {\nsource = "./bar"\ncount = 0\ncup = var.cup\n}',
        'bar/main.tf': 'variable "cup" {}\nmodule "drink" { source = "../${var.cup}" }',
        'short/main.tf': 'resource "a_b" "espresso" {}',
      },
      { typed: { cup: 'short' } },
    );
    expect(graph.byAddress.has('module.bar.module.drink.a_b.espresso')).toBe(true);
  });
});

test.each([
  ['"site", "**"', 1],
  ['"app", "*.json"', 1],
  ['"app", "**/*.json"', null],
  ['".", "site/**/*.html"', 1],
  ['".", "**"', null],
])('fileset(%s) is known only where no skipped folder can hold a match', async (args, expected) => {
  const main = `resource "a" "b" { for_each = fileset(${args}) }`;
  const { count } = await factsOf({ 'main.tf': main, 'site/a/index.html': '', 'app/package.json': '{}' });
  expect(count('a.b')).toBe(expected);
});

test('a file is no directory, and a folder that holds only folders is one', async () => {
  const { value } = await factsOf({
    'main.tf': 'locals { found = [for path in ["a", "a/b/c/d/e", "a/x/y"] : try(fileexists(path), "fails")] }',
    'a/b/c': '',
  });
  expect(value('local.found')).toBe('["fails", "fails", false]');
});

test('a fileset above the root would list a new file beside the root', async () => {
  const sources = { 'envs/prod/main.tf': 'locals { roots = fileset("..", "*/main.tf") }' };
  const { facts, node } = await factsOf(sources, { root: 'envs/prod' });
  const [{ listings }] = facts.filesUsed(node('local.roots')).values();
  expect(['../net/main.tf', '../net/other.tf'].map((path) => listings[0]([path]))).toEqual([true, false]);
});
