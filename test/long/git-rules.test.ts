// The script's own functions write the files here, with no engine. test/long/afterwards.test.ts runs all of it.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { gitWith } from '../git/support';
import { BASH, Monolith, must, readCase, standIns } from '../handover/support';
import { block } from '../split/carving';
import { scratchFolder } from '../support/engines';

const fault = (name) => readCase(`faults/${name}`).files;
const canariesIn = (stored) => Object.keys(stored).filter((name) => stored[name].includes('CANARY'));
const namesUnder = (stored, folder) =>
  Object.keys(stored).flatMap((name) => (name.startsWith(folder) ? name.slice(folder.length) : []));

const WRITE = `read_manifest; open_work_folder; trap - EXIT; make_versions; workspace=default
for each in 1 1 2 3 4; do write_stage $each 'do'; done
for root in $new_roots; do match_state "$root"; [ "\${backends[root]}" != local ] || say '{}' >"$(local_state_of "$root")"; done
conclude_git; rm "$work/running"; printf %s "$reminders"`;

/** Commits the monolith from the folder above the opened one, splits it with the bundle in there, and commits again. */
async function splitInGit(files, parts, { root = 'prod', excludes = '', prepare = async () => {}, env = {} } = {}) {
  const monolith = new Monolith(files, { root });
  const repository = gitWith(excludes);
  const top = monolith.at('..');
  await repository.git(top, 'init', '-q');
  await prepare(monolith, (...args) => repository.git(monolith.opened, ...args));
  await repository.commit(top);
  await monolith.download(parts);
  fs.renameSync(monolith.bundle, monolith.at('bundle'));
  monolith.write(
    'bundle/write.sh',
    monolith.read('bundle/handover.sh').replace(/^main "\$@"$/m, () => WRITE),
  );
  const output = await must(monolith.opened, BASH, ['bundle/write.sh'], { env: { ...repository.env, ...env } });
  return { monolith, output, git: repository.git, stored: await repository.commit(monolith.opened) };
}

test('a secret that git encrypts stays encrypted', async () => {
  const { stored, monolith } = await splitInGit(fault('git-crypt'), { db: ['terraform_data.db'] });
  expect(canariesIn(stored)).toEqual([]);
  expect(stored['db/secrets.auto.tfvars']).toContain('PNANEL-pelcg');
  expect(monolith.review.notes.find(({ code }) => code === 'git').detail).toContain(
    'db/secrets.auto.tfvars (filtered)',
  );
});

test('an ignored backend stays out of git, and the bridge does not', async () => {
  const { stored } = await splitInGit(fault('ignored-backend'), { net: ['terraform_data.net'] });
  expect(canariesIn(stored)).toEqual([]);
  expect(Object.keys(stored)).toEqual(expect.arrayContaining(['net/main.tf', 'prod/from-net.tf']));
});

test('a backend that only the global excludes ignore is in no tracked file', async () => {
  const files = {
    'prod/mine.tf': 'terraform {\n  backend "gcs" {\n    bucket = "CANARY"\n    prefix = "shop"\n  }\n}\n',
    'prod/main.tf': block('net') + block('app', 'input = terraform_data.net.id'),
  };
  const { stored, output } = await splitInGit(files, { net: ['terraform_data.net'] }, { excludes: 'mine.tf\n' });
  expect(canariesIn(stored)).toEqual([]);
  expect(Object.keys(stored)).toEqual(expect.arrayContaining(['net/main.tf', 'net/outputs-for-prod.tf']));
  expect(output).toContain('prod/from-net.tf holds what came from prod/mine.tf');
});

const NAMES = ['above', 'info', 'global', 'own', 'top', 'back', 'forced', 'plain', 'crypt', 'lfs', 'crlf', 'a [b]'];
const RULED = {
  ...Object.fromEntries(NAMES.map((name) => [`prod/env/${name}.txt`, 'CANARY\n'])),
  'prod/main.tf': block('stays') + block('job', `input = [${NAMES.map((name) => `file("env/${name}.txt")`)}]`),
  'prod/local.tf': block('mine', 'input = "CANARY"'),
  'prod/sealed.tf': block('sealed', 'input = "CANARY"'),
  'prod/env/.gitignore': 'own.txt\n',
  '.gitignore':
    '/prod/env/top.txt\nprod/env/a*]*\n/prod/local.tf\nback.txt\n!/prod/env/back.txt\nforced.txt\n*.tfstate\n',
  '.gitattributes':
    '/prod/env/crypt.txt filter=crypt -diff\nprod/sealed.tf filter=crypt\nprod/env/lfs.* filter=lfs -text\nprod/*/crlf.txt eol=crlf\n/job/** export-ignore\n',
};
const JOB = { job: ['terraform_data.job', 'terraform_data.mine', 'terraform_data.sealed'] };

test('each file is ignored, tracked and has attributes as its original, wherever the rule stands', async () => {
  const prepare = async (monolith, git) => {
    monolith.write('../.gitignore', '/*/prod/env/above.txt\n');
    fs.mkdirSync(monolith.at('../.git/info'), { recursive: true });
    monolith.write('../.git/info/exclude', '**/prod/env/info.txt\n');
    await git('add', '-f', 'prod/env/forced.txt');
  };
  const { stored, monolith, git } = await splitInGit(RULED, JOB, { prepare, excludes: '**/prod/**/global.txt\n' });
  const tracked = ['back', 'crlf', 'crypt', 'forced', 'lfs', 'plain'].map((name) => `${name}.txt`);
  expect(namesUnder(stored, 'job/env/')).toEqual(tracked);
  expect(stored['job/local.tf']).toBeUndefined();
  expect(stored['job/sealed.tf']).toContain('PNANEL');
  const attributes = async (root) =>
    (await git(monolith.at(root), 'check-attr', '--all', 'main.tf', ...tracked.map((name) => `env/${name}`)))
      .split('\n')
      .sort();
  expect(await attributes('job')).toEqual(await attributes('prod'));
  expect(Object.keys(stored).filter((name) => /bundle|kerf-handover|tfstate/.test(name))).toEqual([]);
});

test('without git, the rules of the opened folder still come along', async () => {
  const { env } = standIns({ git: 'exit 127' });
  const { stored, output } = await splitInGit(RULED, JOB, { env });
  expect(namesUnder(stored, 'job/env/')).toEqual(
    namesUnder(stored, 'prod/env/').filter((name) => name !== '.gitignore'),
  );
  expect(canariesIn(stored).filter((name) => /\.tf$|crypt/.test(name))).toEqual([]);
  expect(output).toContain('Git could not be asked');
});

test.each([
  ['a plain rule', fault('committed-state'), []],
  ['force', { ...fault('committed-state'), '.gitignore': '*.tfstate*\n' }, ['prod/terraform.tfstate']],
  ['a list of the only folders to track', { ...fault('committed-state'), '.gitignore': '/*\n!/prod\n' }, []],
])('a state that is committed by %s has a committed counterpart', async (_, files, forced) => {
  const prepare = async (monolith, git) => {
    monolith.write('prod/terraform.tfstate', '{}');
    if (forced.length > 0) await git('add', '-f', ...forced);
  };
  const { stored } = await splitInGit(files, { net: ['terraform_data.net'] }, { prepare });
  expect(Object.keys(stored)).toEqual(expect.arrayContaining(['net/main.tf', 'net/terraform.tfstate']));
});

test('a root inside the old one gets the rules that were anchored there, and they stay readable', async () => {
  const files = {
    '.gitignore': '/terraform.tfvars\n/terraform.tfstate\n',
    '.gitattributes': '* filter=crypt\n/.git* !filter\n/main.tf !filter\n',
    'terraform.tfvars': 'a = "CANARY"\n',
    'main.tf': `variable "a" {}\n${block('job', 'input = var.a')}${block('stays')}`,
  };
  const { stored } = await splitInGit(files, { job: ['terraform_data.job'] }, { root: '.' });
  expect(namesUnder(stored, 'job/')).toEqual(['.gitattributes', '.gitignore', 'main.tf']);
  expect(stored['job/.gitignore']).toContain('/terraform.tfvars');
  expect(stored['job/main.tf']).toContain('terraform_data');
});

test('a name that is looked up stays as private as the var file that gave it', async () => {
  const files = {
    'prod/.gitattributes': '*.tfvars filter=crypt\n',
    'prod/terraform.tfvars': 'name = "CANARY"\n',
    'prod/main.tf': `variable "name" {}\nresource "aws_s3_bucket" "logs" { bucket = "\${var.name}-logs" }\n${block('app', 'input = aws_s3_bucket.logs.arn')}`,
  };
  const { stored } = await splitInGit(files, { logs: { patterns: ['aws_s3_bucket.logs'], mode: 'release' } });
  expect(canariesIn(stored)).toEqual([]);
  expect(stored['prod/lookups.tf']).toContain('PNANEL');
});

test('values from a link to a file outside the repository stay out of it', async () => {
  const files = { 'prod/main.tf': block('stays') + block('job', 'input = file("key.txt")') };
  const outside = path.join(scratchFolder({ 'key.txt': 'CANARY' }), 'key.txt');
  const prepare = async (monolith) => {
    fs.symlinkSync(outside, monolith.at('prod/key.txt'));
  };
  const { stored, monolith } = await splitInGit(files, { job: ['terraform_data.job'] }, { prepare });
  expect(monolith.read('job/key.txt')).toBe('CANARY');
  expect(canariesIn(stored)).toEqual([]);
});
