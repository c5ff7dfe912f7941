import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { Monolith, must, SERVICE, SHOP, treeOf, under } from '../handover/support';
import { lacksEngines, scratchFolder } from '../support/engines';

/** Runs the commands under one heading of the bundle's README, as they are written. */
function follow(monolith, heading, KEEP) {
  const readme = fs.readFileSync(path.join(monolith.bundle, 'README.md'), 'utf8');
  const section = readme.split(/^## /m).find((text) => text.startsWith(heading));
  const blocks = [...section.matchAll(/^```sh\n(.*?)^```/gms)].map(([, text]) => text);
  const commands = blocks.filter((text) => !text.startsWith('TF=')).join('');
  return must(monolith.opened, 'bash', ['-ec', commands], {
    env: { TF: monolith.engine, BUNDLE: monolith.bundle, KEEP },
  });
}

describe.skipIf(lacksEngines)('the runbook', () => {
  it('makes the same split by hand, and its way back restores the monolith', async () => {
    const root = "it's prod";
    const monolith = await new Monolith(under(root, SHOP), { root }).apply();
    await must(monolith.at('..'), 'git', ['init', '-q']);
    const [before, files, keep] = [await monolith.state(), treeOf(monolith.at(root)), scratchFolder()];
    await monolith.download(SERVICE);

    await follow(monolith, 'By hand', keep);
    await monolith.expectSplit(before, { planArgs: [] });

    await follow(monolith, 'Rolling back', keep);
    expect(treeOf(monolith.at(root))).toEqual(files);
    await monolith.apply();
    expect(await monolith.state()).toEqual(before);
  });
});

describe.skipIf(lacksEngines)('the script', () => {
  it('keeps state, backups and ignored secrets out of git, and keeps file modes', async () => {
    const files = {
      '.gitignore': '.terraform/\nterraform.tfvars',
      '../.gitignore': 'prod/*.tfstate*\n',
      'terraform.tfvars': 'token = "t0ps3cret"\n',
      'run.sh': 'exit 0\n',
      'main.tf': `variable "token" {}
resource "terraform_data" "stays" {}
resource "terraform_data" "job" {
  input = [var.token, filemd5("run.sh")]
}
`,
    };
    const monolith = await new Monolith(under('prod', files), { root: 'prod' }).apply();
    fs.chmodSync(monolith.at('prod/run.sh'), 0o755);
    fs.chmodSync(monolith.at('prod/terraform.tfvars'), 0o600);
    const git = (...args) => must(monolith.at('..'), 'git', args);
    await git('init', '-q');
    const before = await monolith.state();
    await (await monolith.download(['terraform_data.job'], { folder: 'job' })).handOver();
    // The script added to a .gitignore that had no last line end, and must know the file again.
    expect(monolith.read('job/.gitignore')).toBe('.terraform/\nterraform.tfvars\n*.tfstate\n*.backup\n');
    await monolith.handOver();

    await git('add', '.', ':!*/prod/*');
    expect(await git('ls-files')).toContain('job/run.sh');
    expect(await git('ls-files')).not.toMatch(/tfstate|tfvars|kerf-handover/);
    const [id] = fs.readdirSync(monolith.at('.kerf-handover'));
    const backup = `.kerf-handover/${id}/workspace-default/backup.tfstate`;
    const modes = ['job/run.sh', 'job/terraform.tfvars', 'job/terraform.tfstate', `.kerf-handover/${id}`, backup].map(
      (name) => fs.statSync(monolith.at(name)).mode & 0o777,
    );
    expect(modes).toEqual([0o755, 0o600, 0o600, 0o700, 0o600]);
    expect(JSON.parse(monolith.read(backup)).resources).toHaveLength(before.objects.length);
  });

  it('takes keys and paths as data, whatever they look like to a shell', async () => {
    const keys = ['$(touch ran)', 'a"b\\c', "it's `x` * é", 'two\nlines\tEOT', '<&>]', '-x'];
    const monolith = await new Monolith({
      'unit/main.tf': 'resource "terraform_data" "part" {\n  for_each = toset(["a b", "<\\">"])\n}\n',
      '$(touch ran) *.tf': `resource "terraform_data" "stays" {}
module "unit" {
  source   = "./unit"
  for_each = toset(${JSON.stringify(keys)})
}
`,
    }).apply();
    const before = await monolith.state();
    await (await monolith.download(['module.unit'])).handOver();
    await monolith.expectSplit(before);
    expect(Object.keys(treeOf(monolith.opened)).filter((name) => path.basename(name) === 'ran')).toEqual([]);
  });

  it('releases a two-way carve, and leaves its object as it is', async () => {
    const monolith = await new Monolith({
      'main.tf': `resource "terraform_data" "source" {
  input = "hello"
}
resource "local_file" "note" {
  filename = "note.txt"
  content  = terraform_data.source.output
}
resource "terraform_data" "reader" {
  input = local_file.note.content_md5
}
`,
    }).apply();
    const { objects } = await monolith.state();
    await (await monolith.download(['local_file.note'], { mode: 'release' })).handOver();
    await monolith.in('.', ['plan', '-detailed-exitcode']);
    expect((await monolith.state()).objects).toEqual(objects.filter(([address]) => !address.startsWith('local_file')));
    expect(monolith.read('note.txt')).toBe('hello');
  });

  it('stops a release whose data source finds another object, unless the changed output is allowed', async () => {
    const monolith = await new Monolith({
      'other.txt': 'other',
      'main.tf': `resource "terraform_data" "stays" {}
resource "local_file" "note" {
  filename = "note.txt"
  content  = "hello"
}
output "digest" {
  value = local_file.note.content_md5
}
`,
    }).apply();
    const identity = (await monolith.carve(['local_file.note'], { mode: 'release' })).questions.at(-1);
    await monolith.download(['local_file.note'], { mode: 'release', answers: { [identity.id]: 'other.txt' } });
    const state = monolith.read('terraform.tfstate');
    expect(await monolith.script()).toMatchObject({
      status: 1,
      output: expect.stringContaining('update-output digest'),
    });
    expect(monolith.read('terraform.tfstate')).toBe(state);
    await monolith.handOver(['--allow-output-changes', '--skip-rehearsal']);
  });
});
