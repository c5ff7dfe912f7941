import { describe, expect, it } from 'vitest';
import { NodeHost } from '../../launcher/node-host';
import { findAffected } from '../../src/worker/affected/affected';
import { NO_FILTERS } from '../../src/worker/lib/view-options';
import { projectOf } from '../support/projects';
import { repositoryOf } from './revisions';

const state = (key) =>
  `terraform {\n  backend "s3" {\n    bucket = "b"\n    key = "${key}"\n  }\n}\noutput "id" { value = 1 }\n`;
const reads = (key) =>
  `data "terraform_remote_state" "r" {\n  backend = "s3"\n  config = { bucket = "b", key = ${key} }\n}\nlocals { r = data.terraform_remote_state.r.outputs.id }\n`;
const call = (source, more = '') => `module "m" {\n  source = "${source}"\n  ${more}\n}\n`;
const block = (body, head = 'resource "x_y" "z"') => `${head} {\n  ${body}\n}\n`;

/** In `change`, null deletes a file. */
function affectedBy(files, change) {
  const after = Object.fromEntries(Object.entries({ ...files, ...change }).filter(([, text]) => text !== null));
  return findAffected({ before: projectOf(files), after: projectOf(after) }, { linksOnly: true });
}

/** A root that is listed only in doubt ends in `?`. */
const listOf = ({ roots }) => roots.map(({ folder, reasons }) => folder + (reasons[0].certain ? '' : '?'));
const listedBy = async (files, change) => listOf(await affectedBy(files, change));

const TWO = { 'app/state.tf': state('app'), 'other/state.tf': state('other') };

describe('a file that a root uses', () => {
  const P = 'shared/p.json';
  it.each([
    ['file', block('a = file("../shared/p.json")'), 'app'],
    ['path.module', block('a = filesha256("${path.module}/../shared/p.json")'), 'app'],
    ['a local', `locals { p = "../shared" }\n${block('a = file(format("%s/p.json", local.p))')}`, 'app'],
    ['a default', `variable "p" { default = "../shared/p.json" }\n${block('a = file(var.p)')}`, 'app'],
    ['a variable with no value', `variable "p" {}\n${block('a = file(var.p)')}`, 'app?'],
    ['another value', `variable "p" { default = "q" }\n${block('a = file("../shared/${var.p}.json")')}`, 'app?'],
    ['the workspace', block('a = file("../shared/${terraform.workspace}.json")'), 'app?'],
    ['for_each', block('for_each = { a = "../shared/p.json" }\n  source = each.value'), 'app'],
    ['fileset', block('for_each = fileset("../shared", "**/*.json")'), 'app'],
    ['fileexists', block('count = fileexists("../shared/p.json") ? 1 : 0'), 'app'],
    ['a block that is off', block('count = 0\n  a = file("../shared/p.json")'), 'app'],
    ['an archive', block('source_dir = "../shared"', 'data "archive_file" "a"'), 'app'],
    ['a command', block('provisioner "local-exec" { command = "jq . ${path.module}/../shared/p.json" }'), 'app'],
    ['a file beside a program', block('program = ["sh", "../shared/run.sh"]', 'data "external" "a"'), 'app?'],
    ['a provider', block('credentials = file("../shared/p.json")', 'provider "x"'), 'app'],
    ['an output', block('value = file("../shared/p.json")', 'output "o"'), 'app'],
    ['an import block', block('to = x_y.z\n  id = file("../shared/p.json")', 'import'), 'app?'],
    ['a remote module', call('x/y/z', 'source_path = "../shared"'), 'app'],
    ['an argument of any name', block('spec = "../shared/p.json"'), 'app?'],
    ['a map for a remote module', `locals { f = { source = "../shared" } }\n${call('x/y/z', 'f = local.f')}`, 'app?'],
    ['a heredoc', block('text = <<E\nload ${path.root}/../shared/p.json\nE'), 'app'],
    ['a template', block('a = templatefile("t.tpl", {})'), 'app', { 'app/t.tpl': '${file("../shared/p.json")}' }],
    ['another file', block('a = file(trimspace(file("way.txt")))'), 'app', { 'app/way.txt': '../shared/p.json\n' }],
    ['a var file', `variable "p" {}\n${block('a = file(var.p)')}`, 'app', { 'app/env/b.tfvars': `p = "../${P}"` }],
    ['a module', call('../m'), 'app', { 'm/main.tf': block('a = file("${path.module}/../shared/p.json")') }],
    ['an input', call('../m', `p = "../${P}"`), 'app', { 'm/main.tf': `variable "p" {}\n${block('a = file(var.p)')}` }],
    ['JSON syntax', '', 'app', { 'app/a.tf.json': '{"locals": {"a": "${file(\\"../shared/p.json\\")}"}}' }],
  ])('counts through %s, whether it changes, comes or goes', async (_, code, expected, more = {}) => {
    const files = { ...TWO, 'app/main.tf': code, ...more };
    expect(await listedBy({ ...files, [P]: '1' }, { [P]: '2' })).toEqual([expected]);
    expect(await listedBy(files, { [P]: '2' })).toEqual([expected]);
    expect(await listedBy({ ...files, [P]: '1' }, { [P]: null })).toEqual([expected]);
    expect(await listedBy(files, { 'README.md': 'new', 'other/b.tf': '', 'other/x.json': '1' })).toEqual(['other']);
  });

  it('is told apart from that of another environment', async () => {
    const root = (name) => ({
      [`${name}/main.tf`]: `variable "env" {}\nlocals { c = yamldecode(file("../config/\${var.env}.yaml")) }`,
      [`${name}/terraform.tfvars`]: `env = "${name}"`,
      [`config/${name}.yaml`]: 'a: 1',
    });
    expect(await listedBy({ ...root('one'), ...root('two') }, { 'config/two.yaml': 'a: 2' })).toEqual(['two']);
  });

  it('may be a README, or code of another root', async () => {
    const files = { ...TWO, 'app/main.tf': block('a = file("../README.md")\n  source_dir = "../other"') };
    expect(await listedBy(files, { 'README.md': 'new' })).toEqual(['app']);
    expect(await listedBy(files, { 'other/b.tf': '' })).toEqual(['app', 'other']);
  });
});

describe('a plain root', () => {
  const FILES = {
    'live/app/main.tf': `terraform {\n  backend "s3" {}\n}\nvariable "size" {}\n${call('../../modules/outer')}`,
    'live/db/main.tf': `${state('db')}variable "engine" {}`,
    'modules/outer/main.tf': call('../inner'),
    'modules/inner/main.tf': '',
    'modules/unused/main.tf': '',
    'vars/common.tfvars': 'size = 1',
  };
  it.each([
    ['live/app/.terraform.lock.hcl', '#', ['live/app']],
    ['live/app/override.tofu', '', ['live/app']],
    ['live/app/env/eu/prod.tfvars', '', ['live/app']],
    ['live/app/prod.s3.tfbackend', 'key = "a"', ['live/app']],
    ['live/app/scripts/run.sh', 'a', ['live/app?']],
    ['live/app/.terraform-version', '1', ['live/app?']],
    ['live/backend.hcl', 'bucket = "b"', ['live/app?', 'live/db?']],
    ['.tool-versions', 'terraform 1', ['live/app?', 'live/db?']],
    ['vars/common.tfvars', 'size = 2', ['live/app?']],
    ['vars/common.tfvars', '', ['live/app?']],
    ['vars/common.tfvars', null, ['live/app?']],
    ['vars/prod/db.tfvars', 'x = ', ['live/db?']],
    ['params/values.json', '{"engine": "pg"}', ['live/db?']],
    ['modules/inner/more.tf', '', ['live/app']],
    ['modules/inner/main.tf', null, ['live/app']],
    ['modules/inner/files/a.sh', 'a', ['live/app?']],
    ['modules/unused/main.tf', '#', []],
    ['modules/inner/README.md', 'a', []],
    ['modules/inner/tests/a.tftest.hcl', 'a', []],
    ['live/app/README.md', 'a', []],
    ['live/app/terraform.tfstate', '{}', []],
    ['live/app/.terraform/modules/modules.json', '{}', []],
    ['.github/workflows/ci.yml', 'a', []],
    ['package.json', '{"name": "a"}', []],
  ])('is listed for %s with %j: %j', async (path, text, expected) => {
    expect(await listedBy(FILES, { [path]: text })).toEqual(expected);
  });

  it('is not listed for the var file of another root or environment', async () => {
    const code = 'variable "size" {}\nprovider "x" {}';
    const byName = { 'a/main.tf': code, 'b/main.tf': code, 'vars/a.tfvars': 'size = 1', 'vars/b.tfvars': 'size = 1' };
    expect(await listedBy(byName, { 'vars/b.tfvars': 'size = 2' })).toEqual(['b?']);
    expect(await listedBy(byName, { 'b/b.tfvars': 'size = 2' })).toEqual(['b']);
    const byEnvironment = { 'envs/dev/main.tf': code, 'envs/prod/main.tf': code };
    expect(await listedBy(byEnvironment, { 'vars/dev.tfvars': 'size = 2' })).toEqual(['envs/dev?']);
  });

  it('is listed for any module, where a source is not known', async () => {
    const files = { ...TWO, 'modules/v2/main.tf': '' };
    const change = { 'modules/v2/main.tf': '#' };
    const computed = `variable "v" {}\n${call('../modules/${var.v}')}`;
    expect(await listedBy({ ...files, 'app/main.tf': computed }, change)).toEqual(['app?']);
    const broken = 'module "m" {\n  a = [\n  source = "../modules/v2"\n';
    expect(await listedBy({ ...files, 'app/main.tf': broken }, change)).toEqual([expect.stringMatching(/^app/)]);
  });

  it('is listed for committed packages, which Kerf does not list', async () => {
    const code = block('source_dir = "../src"', 'data "archive_file" "a"');
    const repository = repositoryOf({ ...TWO, 'app/main.tf': code, 'src/node_modules/a.js': '1' });
    repository.write({ 'src/node_modules/a.js': '2' });
    expect(listOf(await findAffected(repository.sides()))).toEqual(['app']);
  });

  it('is listed through symbolic links, and when one leads elsewhere', async () => {
    const repository = repositoryOf({
      ...TWO,
      'app/main.tf': call('../modules/current'),
      'other/common.tf': { link: '../modules/common/variables.tf' },
      'modules/common/variables.tf': 'variable "a" {}',
      'modules/current': { link: 'v1' },
      'modules/v1/main.tf': '',
      'modules/v2/main.tf': '#',
    });
    const listed = async (change) => {
      repository.commit(change);
      return listOf(await findAffected(repository.sides('HEAD~1')));
    };
    expect(await listed({ 'modules/common/variables.tf': 'variable "b" {}' })).toEqual(['other']);
    expect(await listed({ 'modules/v1/main.tf': '# 1' })).toEqual(['app']);
    expect(await listed({ 'modules/current': { link: 'v2' } })).toEqual(['app']);
    expect(await listed({ 'modules/v1/main.tf': '# 2' })).toEqual([]);
  });
});

describe('a unit', () => {
  const unit = (more = '') =>
    `include "root" { path = find_in_parent_folders("root.hcl") }\nterraform { source = "../../../modules//app" }\n${more}`;
  const FILES = {
    'live/root.hcl': 'locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }',
    'live/env.hcl': '',
    'live/a/env.hcl': '',
    'live/a/vpc/terragrunt.hcl': unit(),
    'live/a/web/terragrunt.hcl': unit('dependency "vpc" { config_path = "../vpc" }'),
    'live/b/db/terragrunt.hcl': `include "root" { path = find_in_parent_folders("root.hcl") }
terraform {
  source = "../../../modules/db"
  extra_arguments "v" {
    commands           = ["plan"]
    optional_var_files = ["\${get_parent_terragrunt_dir()}/optional.tfvars"]
  }
  before_hook "h" { execute = ["\${get_repo_root()}/scripts/hook.sh"] }
}
locals { name = "db" }
inputs = {
  policy  = file("../../../policies/\${local.name}.json")
  secrets = sops_decrypt_file(find_in_parent_folders("secrets.yaml"))
  code    = "\${get_terragrunt_dir()}/../../../src"
}`,
    'modules/app/main.tf': '',
    'modules/db/main.tf': 'variable "policy" {}',
    'policies/db.json': '1',
    'secrets.yaml': 'a',
  };
  const A = ['live/a/vpc', 'live/a/web'];
  it.each([
    ['live/root.hcl', '#', ['live/a/vpc', 'live/b/db', 'live/a/web']],
    ['live/env.hcl', '#', ['live/b/db']],
    ['live/a/env.hcl', '#', A],
    ['live/a/env.hcl', null, A],
    ['live/b/env.hcl', '', ['live/b/db']],
    ['live/a/root.hcl', '', A],
    ['live/a/vpc/terragrunt.hcl', unit('#'), A],
    ['live/a/web/extra.tf', '', ['live/a/web']],
    ['live/optional.tfvars', '', ['live/b/db']],
    ['modules/app/main.tf', '#', A],
    ['modules/db/main.tf', null, ['live/b/db']],
    ['modules/db/terraform.tfvars', '', ['live/b/db']],
    ['policies/db.json', '2', ['live/b/db']],
    ['policies/db.json', null, ['live/b/db']],
    ['scripts/hook.sh', 'a', ['live/b/db?']],
    ['secrets.yaml', 'b', ['live/b/db?']],
    ['live/b/secrets.yaml', 'b', ['live/b/db?']],
    ['src/index.js', 'a', ['live/b/db?']],
    ['policies/other.json', '1', []],
    ['live/unused.hcl', 'a = 1', []],
    ['live/README.md', 'a', []],
  ])('is listed for %s with %j: %j', async (path, text, expected) => {
    expect(await listedBy(FILES, { [path]: text })).toEqual(expected);
  });

  it('is listed for the files above it, if it runs a program', async () => {
    const files = { ...FILES, 'live/root.hcl': 'locals { a = run_cmd("./find-account") }' };
    expect(await listedBy(files, { 'live/b/account.json': '{}', 'package.json': '{}' })).toEqual(['live/b/db?']);
  });

  it('is listed when its dependency is gone, or cannot be told', async () => {
    const gone = await affectedBy(FILES, { 'live/a/vpc/terragrunt.hcl': null });
    expect(gone.removed).toEqual([{ folder: 'live/a/vpc', kind: 'terragrunt', readers: ['live/a/web'] }]);
    const blind = { ...FILES, 'live/a/web/terragrunt.hcl': unit('dependency "d" { config_path = get_env("D") }') };
    expect(await listedBy(blind, { 'modules/db/main.tf': '' })).toEqual(['live/b/db', 'live/a/web?']);
  });
});

describe('readers', () => {
  const CHAIN = {
    'z-net/main.tf': state('net'),
    'm-db/main.tf': state('db') + reads('"net"'),
    'a-app/main.tf': state('app') + reads('"db"'),
    'other/main.tf': state('other'),
  };

  it('follow what they read, wave by wave, with the reason', async () => {
    const { roots, waves } = await affectedBy(CHAIN, { 'z-net/more.tf': '', 'new/main.tf': state('new') });
    expect(waves).toEqual([['new', 'z-net'], ['m-db'], ['a-app']]);
    expect(roots.map(({ change, reasons }) => `${change}: ${reasons.map(({ text }) => text)}`)).toEqual([
      'added: Its own files include new/main.tf, which is new.',
      'changed: Its own files include z-net/more.tf, which is new.',
      'affected: It reads z-net, which is to be planned.',
      'affected: It reads m-db, which is to be planned.',
    ]);
    expect((await affectedBy(CHAIN, { 'a-app/more.tf': '' })).waves).toEqual([['a-app']]);
  });

  it('are listed when the root that they read is gone, has moved, or keeps its state elsewhere', async () => {
    const gone = await affectedBy(CHAIN, { 'z-net/main.tf': null });
    expect(gone).toMatchObject({ waves: [['m-db'], ['a-app']], removed: [{ folder: 'z-net', readers: ['m-db'] }] });
    expect(await listedBy(CHAIN, { 'z-net/main.tf': null, 'net/main.tf': state('net') })).toEqual([
      'net',
      'm-db',
      'a-app',
    ]);
    const rekeyed = await affectedBy(CHAIN, { 'z-net/main.tf': state('elsewhere') });
    expect(listOf(rekeyed).sort()).toEqual(['a-app', 'm-db', 'z-net']);
    expect(rekeyed.roots[0].reasons[0].text).toBe('It used to read z-net, which is to be planned.');
  });

  it.each([
    ['a key that is not known', `variable "k" {}\n${reads('var.k')}`],
    ['a backend that is not known', `variable "k" {}\n${reads('"x"').replace('"s3"', 'var.k')}`],
    ['a syntax error', `locals { a = [\n${reads('"other"').replace('data "', 'data ')}`],
  ])('are listed in doubt with %s', async (_, code) => {
    const listed = await listedBy({ ...CHAIN, 'x/main.tf': state('x') + code }, { 'other/more.tf': '' });
    expect(listed).toEqual(['other', 'x?']);
  });

  it('are marked in a picture of the map, beside a root that is gone', async () => {
    const host = new NodeHost();
    const { 'other/main.tf': _, ...kept } = CHAIN;
    const project = await host.add(projectOf({ ...kept, 'm-db/more.tf': '' }));
    const request = { project, baseline: { project: await host.add(projectOf(CHAIN)), ignore: [] } };
    const view = { ...NO_FILTERS, grouping: 'auto', lens: { kind: 'changes' }, stage: { width: 800, height: 600 } };
    const textOf = async (format) =>
      (await host.api.exportPicture(request, view, { format, extent: 'view', parts: [] })).text;
    expect(await textOf('svg')).toMatch(/>Removed<.*>Changed<.*>Affected</s);
    const mermaid = await textOf('mermaid');
    for (const line of [/a-app.*affected/, /m-db.*changed/, /other.*removed/]) expect(mermaid).toMatch(line);
    expect(mermaid).not.toContain('z-net');
  });

  it('share a wave in a ring, and a root with a syntax error is listed like any other', async () => {
    const ring = await affectedBy(CHAIN, { 'z-net/main.tf': state('net') + reads('"db"'), 'other/a.tf': 'a {' });
    expect(ring).toMatchObject({ waves: [['m-db', 'other', 'z-net'], ['a-app']], rings: [['m-db', 'z-net']] });
  });
});
