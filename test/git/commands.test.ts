import Ajv from 'ajv/dist/2020';
import { describe, expect, it } from 'vitest';
import schema from '../../docs/kerf-affected.schema.json';
import { command as affected } from '../../launcher/commands/affected';
import { command as diff } from '../../launcher/commands/diff';
import { rootReading, runIn } from '../commands/support';
import { repositoryOf } from './revisions';

const thing = (input, name = 'thing') => `resource "terraform_data" "${name}" {\n  input = ${input}\n}\n`;
const headings = (text) => text.match(/^## .*/gm);

describe('with roots that came, went and changed', () => {
  const repository = repositoryOf({
    'net/main.tf': rootReading('net'),
    'net/thing.tf': `variable "size" {}\n${thing('{ password = "old-secret", tags = 1 }')}`,
    'net/prod.tfvars': 'size = "old-size"',
    'app/main.tf': rootReading('app', 'net'),
    'old/main.tf': rootReading('old'),
    'web/main.tf': rootReading('web', 'old'),
    'calm/main.tf': rootReading('calm'),
    'noted/main.tf': rootReading('noted'),
  });
  repository.commit({ old: null, 'new/main.tf': rootReading('new') });
  repository.write({
    'net/thing.tf': `variable "size" {}\n${thing('{ password = "new-secret", tags = 2 }')}`,
    'net/prod.tfvars': 'size = "new-size"',
    'noted/main.tf': `# A comment\n${rootReading('noted')}`,
  });
  const kerf = (command, ...args) => runIn(repository.folder, command, '--base', 'HEAD~1', ...args);

  it('affected prints the roots in order, and the one that is gone apart', async () => {
    const { status, lines, stderr } = await kerf(affected);
    expect({ status, lines }).toEqual({ status: 0, lines: ['net', 'new', 'noted', 'web', 'app'] });
    expect(stderr).toMatch(/^kerf: the root old is gone, so it cannot be planned.*read by web\.\n$/);
  });

  it('affected --json follows its schema, also when it is empty', async () => {
    const validate = new Ajv().compile(schema);
    const full = JSON.parse((await kerf(affected, '--json')).stdout);
    expect(full.roots.at(-1)).toMatchObject({ folder: 'app', change: 'affected', wave: 2, reasons: [{ path: 'net' }] });
    const empty = JSON.parse((await kerf(affected, 'calm', '--json')).stdout);
    expect(empty).toMatchObject({ base: full.base, roots: [], waves: [], rings: [], removed: [] });
    expect([validate(full), validate(empty)]).toEqual([true, true]);
  });

  it('diff joins the Markdown of each, and shows no secret', async () => {
    const { stdout } = await kerf(diff);
    const roots = ['old', 'net', 'new'];
    expect(headings(stdout)).toEqual([...roots.map((root) => `## Changes to \`${root}\``), '## Other roots to plan']);
    for (const root of roots) expect(stdout).toContain((await kerf(diff, '--root', root)).stdout);
    expect(stdout).toMatch(/`old`\n\n.*\*\*2\*\* removed/);
    expect(stdout).toContain('- `noted`: Its own files include noted/main.tf, which changed. No change in meaning.');
    expect(stdout).toContain('- `web`: It reads old, which is gone.');
    expect(stdout).not.toMatch(/-secret|-size/);
  });

  it('diff takes inputs and rules for one root only', async () => {
    const args = ['--var-file', 'prod.tfvars', '--workspace', 'blue', '--ignore', '* input.tags'];
    const { stdout } = await kerf(diff, 'net', ...args);
    expect(stdout).toContain('1 ignored change');
    expect(stdout).toContain('**`var.size`**');
    expect(stdout).not.toMatch(/-secret|-size/);
    expect(await kerf(diff, ...args)).toMatchObject({ status: 2, stdout: '' });
    expect(await kerf(diff, '--root', 'nett')).toMatchObject({ status: 2, stderr: expect.stringContaining('net') });
    expect(await runIn(repository.folder, diff)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--base'),
    });
  });
});

it('affected sees the changes outside FOLDER that reach into it', async () => {
  const repository = repositoryOf({
    'live/app/main.tf': `${rootReading('app')}module "m" { source = "../../modules/m" }`,
    'live/web/main.tf': rootReading('web', 'app'),
    'live/db/main.tf': rootReading('db', 'net'),
    'live/linked/main.tf': rootReading('linked'),
    'live/linked/variables.tf': { link: '../../shared/variables.tf' },
    'live/policy.json': '1',
    'modules/m/main.tf': thing('file("${path.module}/../../live/policy.json")'),
    'shared/variables.tf': 'variable "a" {}',
    'net/main.tf': rootReading('net'),
    'docs/README.md': '',
  });
  async function listed(change, ...args) {
    repository.commit(change);
    return runIn(repository.folder, affected, 'live', '--base', 'HEAD~1', ...args);
  }
  const { roots } = JSON.parse((await listed({ 'modules/m/more.tf': '' }, '--json')).stdout);
  expect(roots.map(({ folder, reasons }) => [folder, ...reasons.map(({ text }) => text)])).toEqual([
    ['app', 'Its modules include ../modules/m/more.tf, which is new.'],
    ['web', 'It reads app, which is to be planned.'],
  ]);
  const { stdout } = await runIn(repository.folder, diff, 'live', '--base', 'HEAD~1');
  expect(stdout).toContain('not compared, and are used by `app`, `linked`.');
  expect((await listed({ 'net/more.tf': '' })).lines).toEqual(['db']);
  expect((await listed({ 'shared/variables.tf': 'variable "b" {}' })).lines).toEqual(['linked']);
  expect((await listed({ 'live/policy.json': '2' })).lines).toEqual(['app', 'web']);
  expect((await listed({ 'src/app.js': '1' })).lines).toEqual([]);
  expect(await runIn(repository.folder, affected, 'docs', '--base', 'HEAD')).toMatchObject({ status: 1 });
});

it('affected follows a change in FOLDER through a root outside it, and by a path from the top', async () => {
  const repository = repositoryOf({
    'live/a/main.tf': rootReading('a'),
    'between/main.tf': rootReading('between', 'a'),
    'live/b/main.tf': rootReading('b', 'between'),
    'live/net/terragrunt.hcl': '',
    'live/net/main.tf': thing(1),
    'live/web/main.tf': thing(1),
    'live/web/terragrunt.hcl': 'dependencies { paths = ["${get_repo_root()}/live/net"] }',
  });
  repository.write({ 'live/a/more.tf': '', 'live/net/terragrunt.hcl': 'inputs = { a = 1 }' });
  const { lines } = await runIn(repository.folder, affected, 'live', '--base', 'HEAD');
  expect(lines).toEqual(['a', 'net', 'web', 'b']);
});

it('diff stays within the size of a comment, and names the roots that do not fit', async () => {
  const names = Array.from({ length: 5 }, (_, at) => `root${at}`);
  const module = (word) =>
    Array.from({ length: 60 }, (_, at) => thing(`"${word.repeat(30)} ${at}"`, `thing_${at}`)).join('');
  const calling = names.map((name) => [`${name}/main.tf`, `${rootReading(name)}module "m" { source = "../m" }`]);
  const repository = repositoryOf({ ...Object.fromEntries(calling), 'm/main.tf': module('old ') });
  repository.write({ 'm/main.tf': module('new ') });
  const { stdout } = await runIn(repository.folder, diff, '--base', 'HEAD');
  expect(stdout.length).toBeLessThan(65_536);
  for (const name of names) expect(stdout).toContain(`\`${name}\``);
  expect(stdout).toMatch(/`root4`: .* Its changes do not fit here/);
});
