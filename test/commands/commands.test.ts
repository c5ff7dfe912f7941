import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { command as check } from '../../launcher/commands/check';
import { command as exportCommand } from '../../launcher/commands/export';
import { command as split } from '../../launcher/commands/split';
import { scratchFolder } from '../support/engines';
import { FIXTURES } from '../support/projects';
import { rootReading, runIn } from './support';

const MONOLITH = `terraform {
  backend "s3" {
    bucket = "states"
    key    = "app/terraform.tfstate"
  }
}
variable "copies" { type = number }
variable "password" {
  sensitive = true
  default   = "hush-hush-4711"
}
resource "terraform_data" "network" { count = var.copies }
resource "terraform_data" "database" { input = [terraform_data.network[0].id, var.password] }
resource "terraform_data" "web" { input = terraform_data.database.id }
`;

const repository = () =>
  scratchFolder({
    'infra/app/main.tf': MONOLITH,
    'infra/app/prod.tfvars': 'copies = 3\n',
    'infra/dns/main.tf': rootReading('dns'),
    'outside.tfvars': 'copies = 1\n',
  });

describe('kerf export', () => {
  const home = repository();
  const run = (...args) => runIn(home, exportCommand, 'infra', ...args);
  const json = async (...args) => JSON.parse((await run(...args)).stdout);
  const copies = async (...args) => (await json(...args)).nodes.find(({ kind }) => kind === 'resource').instances;

  test('without a root it takes what the page opens', async () => {
    expect((await json()).format).toBe('kerf-map');
    expect(JSON.parse((await runIn(path.join(home, 'infra/app'), exportCommand)).stdout).root).toBe('.');
  });

  test('a root and a var file may be named from the current folder, from FOLDER or from the root', async () => {
    expect(await copies('--root', 'app')).toBeNull();
    for (const file of ['infra/app/prod.tfvars', 'app/prod.tfvars', 'prod.tfvars'])
      expect(await copies('--root', './infra/app/', '--var-file', file)).toBe(3);
    expect(await copies('--root', 'app', '--var-file', 'prod.tfvars', '--var', 'copies=5')).toBe(5);
  });

  test('named parts take their patterns, modes and folders', async () => {
    const parts = ['--carve', 'net=*.network', '--carve', 'old=*.web', '--mode', 'old=release'];
    expect((await json('--root', 'app', ...parts, '--new-root', 'net=live/net')).split.parts).toMatchObject([
      { name: 'net', folder: 'live/net', members: ['terraform_data.network'] },
      { name: 'old', folder: null, mode: 'release' },
      { name: null, members: ['terraform_data.database'] },
    ]);
  });

  test('with a title, a picture is the same in a checkout of another name', async () => {
    const copy = path.join(scratchFolder(), 'other');
    fs.cpSync(path.join(home, 'infra'), copy, { recursive: true });
    for (const format of ['svg', 'dot', 'mermaid']) {
      const options = ['--root', 'app', '--format', format, '--title', 'Our app'];
      const { stdout } = await run(...options);
      expect(stdout).toContain('database');
      expect(stdout).not.toContain('hush');
      expect((await runIn(copy, exportCommand, ...options)).stdout).toBe(stdout);
    }
  });

  test.each([
    [['--root', 'ap'], 'no root at ap. Did you mean "app"?'],
    [['--root'], '--root needs a value'],
    [['--root', '--map'], '--root needs a value'],
    [['--root', 'app', '--root', 'dns'], 'only once'],
    [['--root', 'app', '--map'], 'either --root or --map'],
    [['-var-file=x'], 'Did you mean "--var-file"?'],
    [['--format', 'png'], 'one of json, svg, dot, mermaid'],
    [['--theme', 'dark'], 'is for a picture'],
    [['--environment', 'prod'], 'no environment "prod"'],
    [['--workspace', 'prod'], 'Name it with --root'],
    [['--root', 'app', '--var', 'copys=1'], 'Did you mean "copies"?'],
    [['--root', 'app', '--var', 'copies=hush'], '--var copies: '],
    [['--root', 'app', '--var', 'hush'], 'NAME=VALUE'],
    [['--root', 'app', '--vr=password=hush'], 'no option --vr.'],
    [['--root', 'app', '--var-file', 'outside.tfvars'], 'reads var files only there'],
    [['--root', 'app', '--state', 'none.tfstate'], 'does not exist'],
    [['--root', 'app', '--carve', 'a.b[', '--format', 'dot'], '--carve a.b['],
  ])('%j is wrong use', async (args, message) => {
    const { status, stdout, stderr } = await run(...args);
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain('hush');
  });

  test('a plan is in the JSON, on the picture and in Markdown, and that of another root is refused', async () => {
    const example = path.join(FIXTURES, '../../example');
    const planned = (...args) => runIn(example, exportCommand, '--plan', 'sandbox/plan.json', '--root', ...args);
    const { plan } = JSON.parse((await planned('sandbox/monolith')).stdout);
    const [replaced] = plan.replace[0].split('[');
    expect((await planned('sandbox/monolith', '--format', 'markdown')).stdout).toContain(replaced);
    expect((await planned('sandbox/monolith', '--format', 'dot', '--only-changes')).stdout).toMatch(/replace/i);
    expect(await planned('shop')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('root') });
  });

  test('grouping by part draws the parts as groups', async () => {
    const options = ['--root', 'app', '--carve', 'front=*.web *.database', '--format', 'mermaid'];
    expect((await run(...options, '--group', 'part')).stdout).toMatch(/subgraph.*front/);
  });

  test('a file that is no state fails the export, and is not passed over', async () => {
    expect(await run('--root', 'app', '--state', 'outside.tfvars')).toMatchObject({ status: 1, stdout: '' });
  });
});

describe('kerf check', () => {
  const run = (files, ...args) => runIn(scratchFolder(files), check, ...args);
  const calling = (name) => `${rootReading(name)}module "m" { source = "../modules/m" }\n`;

  test.each(['remote-states', 'terragrunt'])('the sound repository %s passes in silence', async (name) => {
    expect(await runIn(FIXTURES, check, `map/${name}`)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  test('a fault in a shared module is one line, with a path from the current folder', async () => {
    const files = {
      'infra/a/main.tf': calling('a'),
      'infra/b/main.tf': calling('b'),
      'infra/modules/m/main.tf': 'output "x" {\n  value = var.gone\n}\n',
    };
    expect(await run(files, 'infra')).toMatchObject({
      status: 1,
      lines: [
        'infra/modules/m/main.tf:2:11: error: Reference to undeclared variable. var.gone is not declared in this module. (in roots a, b)',
      ],
    });
  });

  test('rings and missing outputs fail, also for the one root that they concern', async () => {
    const files = {
      'a/main.tf': rootReading('a', 'b'),
      'b/main.tf': rootReading('b', 'a'),
      'c/main.tf': rootReading('c', 'd'),
      'd/main.tf': rootReading('d').replace('"id"', '"ids"'),
      'e/main.tf': rootReading('e', 'a', 'elsewhere'),
    };
    const missing = 'c/main.tf:11:41: error: Missing output. The root d has no output "id". Did you mean "ids"?';
    expect((await run(files)).lines).toEqual([
      'a/main.tf:7:1: error: Ring between roots. a reads b, which reads a, so none of them can be applied first.',
      'b/main.tf:7:1: error: Ring between roots. b reads a, which reads b, so none of them can be applied first.',
      missing,
    ]);
    expect(await run(files, '--root', 'd')).toMatchObject({ status: 1, lines: [missing] });
    expect(await run(files, '--skip', 'a', '--skip', 'b/', '--skip', 'c')).toMatchObject({ status: 0, lines: [] });
    expect(await run(files, '--root', 'e', '--warnings')).toMatchObject({
      status: 0,
      lines: [expect.stringMatching(/^e\/main.tf:12:1: warning: .*elsewhere/)],
    });
  });

  test('reads that never happen in the same environment are no ring', async () => {
    const only = (name, other, environment) => ({
      [`${name}/main.tf`]: `${rootReading(name, other).replace('backend = "s3"', `count = var.env == "${environment}" ? 1 : 0\n  backend = "s3"`).replace('.outputs', '[*].outputs')}variable "env" {}\n`,
      [`${name}/prod.tfvars`]: 'env = "prod"\n',
      [`${name}/staging.tfvars`]: 'env = "staging"\n',
    });
    expect(await run({ ...only('a', 'b', 'prod'), ...only('b', 'a', 'staging') })).toMatchObject({ status: 0 });
    expect((await run({ ...only('a', 'b', 'prod'), ...only('b', 'a', 'prod') })).stdout).toContain('Ring');
  });

  const READ = 'dependency.net.outputs.gone';
  const MOCKED = 'config_path = "../net"\nmock_outputs = { gone = 1 }';
  test.each([
    ['config_path = "../gone"', '1', 'Missing unit'],
    ['config_path = "../gone"\nenabled = false', '1', undefined],
    ['config_path = "${get_repo_root()}/further/up"', '1', undefined],
    [MOCKED, READ, 'Missing output'],
    [`${MOCKED}\nmock_outputs_merge_strategy_with_state = "shallow"`, READ, undefined],
    ['config_path = "../net"', `can(${READ}) ? ${READ} : 1`, undefined],
  ])('a unit with %j that reads %s has the error %s', async (dependency, value, summary) => {
    const { lines } = await run({
      'net/terragrunt.hcl': '',
      'net/main.tf': 'output "id" { value = 1 }\n',
      'app/terragrunt.hcl': `dependency "net" {\n${dependency}\n}\ninputs = { x = ${value} }\n`,
      'app/main.tf': 'variable "x" {}\n',
    });
    expect(lines).toEqual(summary ? [expect.stringContaining(`error: ${summary}.`)] : []);
  });

  test('what only a default causes is no error, unless the defaults are the values', async () => {
    const files = { 'main.tf': 'variable "db" { default = null }\noutput "x" { value = var.db.name }\n' };
    expect(await run(files)).toMatchObject({ status: 0, lines: [] });
    expect((await run(files, '--warnings')).stdout).toContain('keep their defaults');
    expect((await run(files, '--defaults')).status).toBe(1);
    expect((await run({ ...files, 'terraform.tfvars': 'db = null\n' })).status).toBe(1);
  });

  test('syntax errors, a missing module and a folder with no Terraform each fail', async () => {
    expect((await run({ 'main.tf': 'locals {\n  a = [1 2]\n}\n' })).stdout).toMatch(/^main.tf:2:10: error: .*comma/);
    expect((await run({ 'main.tf': 'module "m" { source = "./gone" }\n' })).stdout).toContain(
      'error: Module not found',
    );
    expect((await run({ 'modules/m/main.tf': 'output "x" { value = local.y }\n' })).status).toBe(1);
    expect(await run({ 'README.md': '' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No Terraform'),
    });
  });

  test('a module behind a link that leads out of the folder is reported as unread, and is no error', async () => {
    const home = scratchFolder({ 'infra/main.tf': 'module "m" { source = "./shared/m" }\n', 'shared/m/main.tf': '' });
    fs.symlinkSync('../shared', path.join(home, 'infra/shared'));
    expect(await runIn(home, check, 'infra')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('not following infra/shared.'),
    });
  });

  test("in a part of a repository, a source from the repository's top is an error only if it is not there", async () => {
    const unit = (name) => `terraform { source = "\${get_repo_root()}/modules//${name}" }\n`;
    const files = {
      'live/a/terragrunt.hcl': unit('m'),
      'live/b/terragrunt.hcl': unit('gone'),
      'modules/m/main.tf': '',
    };
    expect((await run(files, 'live')).lines).toEqual([expect.stringMatching(/^live\/b\/.*Module not found/)]);
  });

  test('a file name cannot steer a terminal or forge a line', async () => {
    const { lines } = await run({ 'a\x1b[2J\n::error::\u009b.tf': 'output "x" { value = var.y }\n' });
    expect(lines).toEqual([expect.stringMatching(/^a\\u001b\[2J\\u000a::error::\\u009b.tf:1:22: error/)]);
  });
});

describe('kerf split', () => {
  const run = (home, ...args) => runIn(home, split, 'infra', '--root', 'app', ...args);
  const NETWORK = ['--carve', 'net=*.network'];

  test('the folder holds the files of the zip, for its owner only, and is never overwritten', async () => {
    const home = repository();
    const written = await run(home, ...NETWORK);
    expect(written).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('cd infra && bash ../kerf-net/handover.sh'),
    });
    expect((await run(home, ...NETWORK, '--out', 'out/net.zip')).status).toBe(2);
    fs.mkdirSync(path.join(home, 'out'));
    await run(home, ...NETWORK, '--out', 'out/net.zip');
    for (const [name, bytes] of Object.entries(unzipSync(fs.readFileSync(path.join(home, 'out/net.zip'))))) {
      const file = path.join(home, 'kerf-net', name);
      expect(fs.readFileSync(file).equals(bytes), name).toBe(true);
      expect(fs.statSync(file).mode & 0o777).toBe(name === 'handover.sh' ? 0o700 : 0o600);
    }
    for (const again of [[], ['--out', 'out/net.zip'], ['--out', 'out/']]) {
      const result = await run(home, ...NETWORK, ...again);
      expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('exists already') });
    }
    expect(fs.readdirSync(home).sort()).toEqual(['infra', 'kerf-net', 'out', 'outside.tfvars']);
  });

  test('a blocked split writes nothing, and its repair is an option that works', async () => {
    const home = repository();
    const { status, stderr } = await run(home, '--carve', '*.database');
    expect(status).toBe(1);
    expect(stderr).toContain('infra/app/main.tf:14:43: terraform_data.web reads terraform_data.database');
    expect(fs.readdirSync(home).sort()).toEqual(['infra', 'outside.tfvars']);
    const [, repaired] = /--carve '(.*)'/.exec(stderr);
    expect((await run(home, '--carve', repaired, '--dry-run')).status).toBe(0);
  });

  test('questions are listed as options, and an answer that will not do is refused', async () => {
    const home = repository();
    const answering = (text) => run(home, ...NETWORK, '--answer', text, '--dry-run');
    expect((await answering('net:backend.new.key=mine')).stdout).toMatch(
      /infra\/net +new, 1 block, s3:\/\/states\/mine\n.*--answer backend.new.key=mine/s,
    );
    expect(await answering('backend.new.key=dns')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('needs 1 answer'),
    });
    expect(await answering('backend.new.kye=x')).toMatchObject({ status: 2 });
    expect(await run(home, '--carve', '*.network *.netwrk')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Matches nothing'),
    });
  });

  test('an export gives the bundle of its split, and names the root', async () => {
    const home = repository();
    const exported = await runIn(home, exportCommand, 'infra', '--root', 'app', '--propose', '--roots', '2');
    // As ">" in PowerShell saves it.
    fs.writeFileSync(path.join(home, 'app.json'), `\ufeff${exported.stdout.replaceAll('\n', '\r\n')}`, 'utf16le');
    await run(home, '--propose', '--roots', '2', '-o', 'proposed.zip');
    await runIn(home, split, 'infra', '--from', 'app.json', '-o', 'restored.zip');
    const [proposed, restored] = ['proposed.zip', 'restored.zip'].map((name) => fs.readFileSync(path.join(home, name)));
    expect(restored.equals(proposed)).toBe(true);
  });

  test('an export of the first release is taken', async () => {
    const code = 'resource "aws_vpc" "main" {}\nresource "aws_subnet" "a" { vpc_id = aws_vpc.main.id }\n';
    const from = path.join(FIXTURES, 'exports/version-1.json');
    const { status, stdout } = await runIn(scratchFolder({ 'main.tf': code }), split, '--from', from);
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('Wrote kerf-aws-vpc-main.') });
  });
});
