// Splits into several roots.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { memorySource, Project } from '../../src/worker/config/project';
import { resolveRoot } from '../../src/worker/resolve/resolved-root';
import { scratchFolder } from '../support/engines';
import { FIXTURES, openFolder, projectAt } from '../support/projects';
import { block, changesOf, generate, generateFrom, judge, split, splitIn } from './carving';

const [A, B, C, D] = ['a', 'b', 'c', 'd'].map((name) => `terraform_data.${name}`);
const output = (name, value) => `output "${name}" {\n  value = ${value}\n}\n`;
const pairsOf = ({ bridges }) => bridges.map(({ consumer, producer }) => `${consumer} → ${producer}`);

async function generateCase(name) {
  const folder = path.join(FIXTURES, name);
  const { select, carves } = JSON.parse(fs.readFileSync(path.join(folder, 'case.json'), 'utf8'));
  return generateFrom(await openFolder(folder), carves ?? select);
}

describe('the order', () => {
  test.each([
    ['carve/unused-provider', ['a', '.']],
    ['split/nothing-left', ['dns', 'storage', '.']],
    ['split/rest-in-the-middle', ['base', '.', 'shop', 'blog']],
    ['split/three-layers', ['network', 'database', 'app', '.']],
  ])('of %s is %j', async (name, order) => {
    expect(splitIn(await generateCase(name)).order).toEqual(order);
  });

  test('a ring shows the references that close it', async () => {
    const [{ code, ring }] = (await generateCase('split/ring')).blockers;
    expect([code, ring.map(({ hops }) => hops.map(({ from, to }) => `${from} → ${to}`))]).toEqual([
      'ring',
      [
        ['terraform_data.queue → terraform_data.key'],
        ['terraform_data.key → terraform_data.role'],
        ['terraform_data.policy → terraform_data.queue'],
      ],
    ]);
  });

  test('dropped depends_on entries are one warning, and keep their order where that closes no ring', async () => {
    const files =
      block('a', `depends_on = [${B}]`) +
      block('b', `depends_on = [${C}]`) +
      block('c') +
      block('d', `input = ${A}.id`);
    const { waves, warnings } = await judge(files, { first: [A], second: [B], third: [C, D] });
    expect(waves).toEqual([['second', 'rest'], ['first'], ['third']]);
    expect(warnings).toMatchObject([{ code: 'depends-on', list: [{ from: A }, { from: B }] }]);
    expect(warnings[0].detail).toContain(`cannot replace the dependency of ${B} on ${C}.`);
  });

  test('a part with no block makes no root', async () => {
    const made = await split(block('a') + block('b'), { full: [A], idle: ['nothing.here'] });
    expect([made.order, made.warnings]).toMatchObject([['full', '.'], [{ code: 'empty-part', part: 1 }]]);
  });
});

describe('bridges', () => {
  test('each root reads a value from its owner, through one data source, and a block has one output', async () => {
    const files = [
      block('a'),
      `locals {\n  id = ${A}.id\n}\n`,
      block('b', `input = [local.id, ${A}.output]`),
      block('c', `input = [local.id, ${B}.id]`),
    ].join('');
    const made = await split(files, { base: [A], top: [C] });
    expect(pairsOf(made)).toEqual(['. → base', 'top → .', 'top → base']);
    expect(made.files['top/main.tf']).toContain('id = data.terraform_remote_state.base.outputs.terraform_data_a.id');
    expect(made.files['base/outputs-for-other-roots.tf'].match(/^output .*/gm)).toEqual([
      'output "terraform_data_a" {',
    ]);
  });

  test('the name of the opened folder is in no generated file', async () => {
    const files = new Map([['main.tf', block('a') + block('b', `input = ${A}.id`) + block('c', `input = ${B}.id`)]]);
    const root = await resolveRoot(new Project(memorySource(files), 'my-checkout'), '.');
    expect(JSON.stringify(splitIn(await generateFrom(root, { low: [A], high: [C] })))).not.toMatch(/my.checkout/);
  });

  const reading = (declaration, expression) => `${declaration}\n${block('b', `input = ${expression}`)}`;
  const REMOTE = 'data.terraform_remote_state.new.outputs';

  test.each([
    ['resource "random_password" "p" {}', 'random_password.p.result', `sensitive(${REMOTE}.random_password_p.result)`],
    ['resource "random_password" "p" {}', 'random_password.p.length', `${REMOTE}.random_password_p.length`],
    [
      'resource "random_password" "p" { count = 2 }',
      'random_password.p[1].result',
      `sensitive(${REMOTE}.random_password_p[1].result)`,
    ],
    [
      'resource "random_password" "p" { count = 2 }',
      'random_password.p[*].result',
      'local.random_password_p[*].result',
    ],
    [
      'resource "google_container_cluster" "c" {}',
      'google_container_cluster.c.master_auth[0].client_key',
      `sensitive(${REMOTE}.google_container_cluster_c.master_auth[0].client_key)`,
    ],
    [
      'resource "google_container_cluster" "c" {}',
      'google_container_cluster.c.master_auth[0].cluster_ca_certificate',
      `${REMOTE}.google_container_cluster_c.master_auth[0].cluster_ca_certificate`,
    ],
  ])('with no state and no schema, %s is read as %s', async (declaration, expression, rewritten) => {
    const { files, warnings } = await split(reading(declaration, expression), {
      new: [expression.split(/[.[]/, 2).join('.')],
    });
    expect(files['main.tf']).toContain(`input = ${rewritten}\n`);
    expect(warnings.map(({ code }) => code)).not.toContain('unknown-sensitivity');
  });

  test('what is not known is taken as not sensitive until it is ticked', async () => {
    const files = reading('resource "acme_key" "k" {}', '[acme_key.k.id, acme_key.k.value]');
    const { questions, split: plain } = await generate(files, { new: ['acme_key.k'] });
    const ticks = questions.filter(({ kind }) => kind === 'tick');
    expect(ticks).toMatchObject([{ part: 'rest', label: 'acme_key.k.value', value: '' }]);
    expect(JSON.stringify(changesOf(plain))).not.toContain('sensitive');
    const ticked = await split(files, { new: ['acme_key.k'] }, { answers: { [ticks[0].id]: 'yes' } });
    expect(ticked.files['main.tf']).toContain(`[${REMOTE}.acme_key_k.id, sensitive(${REMOTE}.acme_key_k.value)]`);
    expect(ticked.files['new/outputs-for-main.tf']).toMatch(/sensitive += true/);
    expect([plain, ticked].map(({ warnings }) => warnings.map(({ code }) => code))).toEqual([
      ['unknown-sensitivity'],
      ['secret'],
    ]);
  });
});

test('one part can be released while others become roots, each of which looks it up', async () => {
  const files = `provider "aws" { alias = "east" }
resource "aws_s3_bucket" "logs" {
  provider = aws.east
  bucket   = "logs"
  tags     = { owner = ${B}.id }
}
${block('a', 'input = aws_s3_bucket.logs.arn')}${block('b', 'input = aws_s3_bucket.logs.id')}`;
  const made = await split(files, { app: [A], logs: { patterns: ['aws_s3_bucket.logs'], mode: 'release' } });
  expect([made.order, made.released]).toMatchObject([
    ['app', '.'],
    [{ name: 'logs', inputs: [{ expression: `${B}.id` }] }],
  ]);
  for (const root of ['', 'app/']) expect(made.files[`${root}lookups.tf`]).toContain('provider = aws.east');
  expect(made.files['app/main.tf']).toContain('provider "aws" { alias = "east" }');
});

describe('a later split', () => {
  const monolith =
    block('a') + block('b', `input = ${A}.id`) + block('c', `input = ${A}.output`) + block('d', `input = ${A}.id`);
  async function twice(first, root, second) {
    const before = {
      'prod/main.tf': monolith,
      ...(await split({ 'prod/main.tf': monolith }, first, { root: 'prod' })).files,
    };
    return split(before, second, { root });
  }

  test('takes the output that is there, and adds to it what is missing', async () => {
    expect((await twice({ one: [B] }, 'prod', { two: [D] })).oldRoot.bridge).toEqual([]);
    const { oldRoot, files } = await twice({ one: [B] }, 'prod', { two: [C] });
    expect(oldRoot.bridge).toMatchObject([{ path: 'prod/outputs-for-one.tf' }]);
    expect(oldRoot.bridge[0].after).toContain(`    id     = ${A}.id\n    output = ${A}.output\n`);
    expect(files['two/main.tf']).toContain('outputs.terraform_data_a.output');
  });

  test('gives a part the data source that is there', async () => {
    const made = await twice({ base: [A] }, 'prod', { two: [B] });
    expect([made.bridges, made.files['two/from-base.tf']]).toEqual([[], expect.stringContaining('"base" {')]);
  });

  test('moves an output with its block, so that no root reads through a third', async () => {
    const made = await twice({ one: [B] }, 'prod', { base: [A] });
    expect(pairsOf(made)).toEqual(['prod → base', 'one → base']);
    expect(made.files).toMatchObject({ 'prod/outputs-for-one.tf': null, 'one/from-prod.tf': null });
    expect(JSON.stringify(made.newRoot.files).match(/output \\"\w+/g)).toEqual(['output \\"terraform_data_a']);
  });
});

describe('another root that reads an output', () => {
  const backend = 'terraform {\n  backend "s3" {\n    bucket = "b"\n    key    = "net.tfstate"\n  }\n}\n';
  const network =
    backend + block('a') + block('b', `input = ${A}.id`) + output('a', `${A}.id`) + output('b', `${B}.id`);
  const state = (key = '"net.tfstate"') =>
    `data "terraform_remote_state" "net" {\n  backend = "s3"\n  config = {\n    bucket  = "b"\n    key     = ${key}\n    profile = "shop"\n  }\n}\n`;
  const OUTPUTS = 'data.terraform_remote_state.net.outputs';
  const project = (shop, more) => ({ 'net/main.tf': network, 'shop/main.tf': shop + block('own'), ...more });
  const options = { root: 'net' };

  test.each([
    [`${OUTPUTS}.b`, 'data.terraform_remote_state.subnets.outputs.b'],
    [`try(${OUTPUTS}["b"], null)`, 'try(data.terraform_remote_state.subnets.outputs["b"], null)'],
    [`lookup(${OUTPUTS}, "b", null)`, 'lookup(data.terraform_remote_state.subnets.outputs, "b", null)'],
    ['local.net.b', 'data.terraform_remote_state.subnets.outputs.b'],
  ])('is rewritten where it reads %s', async (before, after) => {
    const shop = (value) =>
      `${state()}locals {\n  net = ${OUTPUTS}\n}\n${block('server', `input = [local.net.a, ${value}]`)}`;
    const made = await split(project(shop(before)), { subnets: [B] }, options);
    expect(made.files['shop/main.tf']).toBe(shop(after) + block('own'));
    expect(made.files['shop/from-subnets.tf']).toContain('key     = "net-subnets.tfstate"\n    profile = "shop"');
    expect(made.warnings).toMatchObject([
      { detail: expect.stringMatching(/rewrites the reads in shop.*cannot be seen/) },
    ]);
  });

  test.each([
    ['name = "net-prod"', []],
    ['prefix = "net-"', [expect.stringContaining("one of this root's workspaces")]],
  ])('is rewritten under a hosted backend only if the root has one workspace: %s', async (workspaces, reasons) => {
    const hosted = `terraform {\n backend "remote" {\n organization = "acme"\n workspaces { ${workspaces} }\n }\n}\n`;
    const read =
      'data "terraform_remote_state" "net" {\n backend = "remote"\n config = { organization = "acme", workspaces = { name = "net-prod" } }\n}\n';
    const files = project(read + block('server', `input = ${OUTPUTS}.b`), {
      'net/main.tf': network.replace(backend, hosted),
    });
    const { blockers = [], split: made } = await generate(files, { subnets: [B] }, options);
    expect(blockers.map(({ detail }) => detail)).toEqual(reasons);
    if (made)
      expect(made.outsideReaders[0].files[0].after).toContain('workspaces = {\n      name = "net-prod-subnets"');
  });

  test('is left alone if the output can stay', async () => {
    const made = await split(project(state() + block('server', `input = ${OUTPUTS}.a`)), { vpc: [A] }, options);
    expect([made.outsideReaders, made.oldRoot.leavingOutputs]).toEqual([[], []]);
  });

  test.each([
    ['as a whole', state() + block('server', `input = ${OUTPUTS}`)],
    ['not sure', `variable "key" {}\n${state('"n${var.key}.tfstate"')}${block('server', `input = ${OUTPUTS}.b`)}`],
    [
      'depends on values',
      `variable "key" { default = "net.tfstate" }\n${state('var.key')}${block('server', `input = ${OUTPUTS}.b`)}`,
    ],
    [
      'depends on terraform.workspace',
      state('terraform.workspace == "default" ? "net.tfstate" : "other"') + block('server', `input = ${OUTPUTS}.b`),
    ],
    [
      'stands in a module',
      'module "m" { source = "../m" }\n',
      { 'm/main.tf': state() + block('server', `input = ${OUTPUTS}.b`) },
    ],
  ])('blocks the split, by its name, if it cannot be rewritten: %s', async (reason, shop, more) => {
    const { blockers } = await judge(project(shop, more), { subnets: [B] }, options);
    expect(blockers).toMatchObject([{ code: 'read-output', cures: [{ blocks: [B], to: 'rest' }] }]);
    expect(blockers[0].detail).toMatch(new RegExp(`^shop reads output.b.*${reason}`));
  });
});

test.each(['split', 'release'])("a Terragrunt unit's carve is previewed, and its %s is blocked", async (mode) => {
  const files = {
    'live/terragrunt.hcl': 'terraform { source = "../module" }',
    'module/main.tf': block('a', `input = ${B}.id`) + block('b'),
  };
  const { direction, blockers } = await judge(files, [A], { root: 'live', mode });
  expect([direction, blockers]).toMatchObject([
    'outbound',
    [{ code: 'unit', detail: expect.stringContaining('module in module') }],
  ]);
});

test('a module behind a link keeps its path.module', async () => {
  const folder = scratchFolder({
    'kit/house/main.tf': block('plan', 'input = path.module'),
    'live/main.tf': `module "house" {\n  source = "./house"\n}\n${block('b')}`,
  });
  fs.symlinkSync('../kit/house', path.join(folder, 'live/house'));
  const root = await resolveRoot(projectAt(folder, { followLinks: true }), 'live');
  const [{ files, copies }] = splitIn(await generateFrom(root, { home: ['module.house'] })).newRoots;
  expect([files[0].after, copies]).toEqual(['module "house" {\n  source = "../kit/house"\n}\n', []]);
});
