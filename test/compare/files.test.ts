// Everything beside the blocks' own source that can change a plan is compared, or named.
import { describe, expect, it } from 'vitest';
import { NO_INPUTS } from '../../src/worker/lib/no-inputs';
import { apiWith } from '../support/api';
import { FIXTURES, projectAt, projectOf } from '../support/projects';
import { call, compare, moved, NOTHING, resource } from './support';

const data = (address, body) => resource(address, body).replace('resource', 'data');
const listed = ({ entries }) => entries.map(({ change, address }) => `${change} ${address}`);
/** `before` and `after` are laid over the files that both sides have. */
const edited = (both, before, after) => compare({ ...both, ...before }, { ...both, ...after });
const withEdit = (main, path, others = {}) =>
  edited({ 'main.tf': main, ...others }, { [path]: 'one' }, { [path]: 'two' });

async function reportAt(root, older, newer, inputs = NO_INPUTS) {
  const api = await apiWith(newer, root, inputs);
  await api.compareWith(older);
  return { report: await api.changeReport(), markdown: await api.changesAsMarkdown() };
}

it('finds changed files, a var file outside the root, the lock file and a deleted moved block', async () => {
  const sides = ['before', 'after'].map((side) => projectAt(`${FIXTURES}/faults/files-changed/${side}`));
  const { report, markdown } = await reportAt('stack', ...sides);
  expect(listed(report)).toEqual([
    'changed .terraform.lock.hcl',
    ...['a', 'b', 'c', 'd'].map((name) => `changed local_file.${name}`),
    'removed moved (null_resource.w → null_resource.x)',
    'changed var.size (../env/prod.tfvars)',
  ]);
  expect(report.counts).toMatchObject({ changed: 6, removed: 1 });
  expect(report.caveats).toEqual([expect.stringContaining('may destroy instances: var.size (../env/prod.tfvars)')]);
  expect(markdown).toContain('2.5.2');
});

describe('a block changes with', () => {
  it.each([
    ['the source folder of an archive', data('archive_file.a', 'source_dir = "${path.module}/src"'), 'src/lib/x.py'],
    [
      'a folder named through a variable',
      `variable "d" { default = "src" }\n${data('archive_file.a', 'source_dir = var.d')}`,
      'src/x.py',
    ],
    ['a folder under abspath', data('archive_file.a', 'source_dir = abspath("${path.root}/src")'), 'src/x.py'],
    ['a file that a provider uploads', resource('aws_s3_object.a', 'source = "site/index.html"'), 'site/index.html'],
    ['a source file that is named like a state', data('archive_file.a', 'source_dir = "src"'), 'src/read.tfstate.py'],
    ['a chart', resource('helm_release.a', 'chart = "./chart"'), 'chart/templates/x.yaml'],
    ['a build context', resource('docker_image.a', 'build { context = "app" }'), 'app/Dockerfile'],
    ['an external program', data('external.a', 'program = ["python3", "${path.module}/x.py"]'), 'x.py'],
    ['a provisioner script', resource('t.a', 'provisioner "local-exec" { command = "sh ./bin/x.sh -v" }'), 'bin/x.sh'],
    ['a script of another provider', resource('shell_script.a', 'lifecycle_commands { read = "sh ./x.sh" }'), 'x.sh'],
    ['a folder given to an opaque call', call('a', 'source_path = [{ path = "./src" }]', 'acme/fn/aws'), 'src/x.py'],
    [
      'a file in a dynamic block',
      resource('t.a', 'dynamic "d" {\nfor_each = ["k"]\ncontent { x = file("f/${d.value}") }\n}'),
      'f/k',
    ],
    [
      'a hashed fileset',
      resource('t.a', 'x = sha1(join("", [for f in fileset("s", "**") : filesha1("s/${f}")]))'),
      's/a/b',
    ],
    ['a file of a block that is switched off', resource('t.a', 'count = 0\nx = file("f")'), 'f'],
  ])('%s', async (_, main, path) => {
    const { comparison, report } = await withEdit(main, path);
    expect(comparison.changed).toHaveLength(1);
    expect(report.entries).toHaveLength(1);
  });

  it('a file that a template reads', async () => {
    const main = resource('t.a', 'x = templatefile("a.tpl", { id = t.b.id })') + resource('t.b');
    expect((await withEdit(main, 'inner', { 'a.tpl': '${id} ${file("inner")}' })).comparison.changed).toEqual(['t.a']);
  });

  it.each([
    ['x = fileset(".", "*.json")', 'b.json'],
    ['x = fileexists("b")', 'b'],
    ['source_dir = "src"', 'src/b'],
  ])('a file that comes or goes: %s', async (body, path) => {
    const both = { 'main.tf': resource('t.a', body), 'src/a': '' };
    expect((await edited(both, {}, { [path]: '' })).comparison.changed).toEqual(['t.a']);
    expect((await edited(both, { [path]: '' }, {})).comparison.changed).toEqual(['t.a']);
  });

  it('the file of its own call, and not that of another', async () => {
    const module = {
      'm/main.tf': `variable "n" {}\n${resource('t.a', 'x = file("${path.module}/${var.n}.txt")')}`,
      'm/b.txt': '',
    };
    const { comparison } = await withEdit(call('a', 'n = "a"') + call('b', 'n = "b"'), 'm/a.txt', module);
    expect(comparison).toEqual({ ...NOTHING, changed: ['module.a.t.a'] });
  });

  it('the layout of a file, unless that is read as data', async () => {
    const main = resource('t.text', 'x = file("a.json")') + resource('t.data', 'x = jsondecode(file("a.json"))');
    const { comparison } = await edited({ 'main.tf': main }, { 'a.json': '{"a":1}' }, { 'a.json': '{ "a": 1 }' });
    expect(comparison.changed).toEqual(['t.text']);
  });
});

describe('the list names', () => {
  const BACKEND = 'terraform {\nbackend "s3" {}\n}\n';

  it.each([
    [
      'a file that other values would read',
      `variable "e" { default = "a" }\n${resource('t.a', 'x = file("t/${var.e}.txt")')}`,
      't/b.txt',
    ],
    ['a file at a path that is not known', `variable "p" {}\n${resource('t.a', 'x = file(var.p)')}`, 'keys/k.pub'],
    ['a file of another workspace', resource('t.a', 'x = file("t/${terraform.workspace}")'), 't/prod'],
    ['a file beside an external program', data('external.a', 'program = ["node", "bin/x.js"]'), 'bin/lib.js'],
    [
      'a file in a folder that a program is given',
      data('external.a', 'program = ["zip"]\nquery = { from = "src" }'),
      'src/a.py',
    ],
    ['a file that an import block reads', `${resource('t.a')}import {\nto = t.a\nid = file("id")\n}`, 'id'],
    [
      'a file that a template may read',
      resource('t.b') + resource('t.a', 'x = templatefile("t/a.tpl", { id = t.b.id })'),
      't/7',
    ],
    [
      'what a build tool finds by itself',
      resource('t.a', 'provisioner "local-exec" { command = "make all" }'),
      'Makefile',
    ],
    ['settings of the backend', BACKEND, 'env/prod.tfbackend'],
    ['the version of the engine', BACKEND, '.terraform-version'],
    ['an encrypted var file', BACKEND, 'prod.tfvars.enc'],
  ])('%s', async (_, main, path) => {
    const { report, notes, detail } = await withEdit(main, path, {
      't/a.tpl': '${file("t/${id}")}',
      't/a.txt': '',
      't/default': '',
    });
    expect(listed(report)).toEqual([`changed ${path}`]);
    expect(notes).toMatchObject([{ detail: `${path} is changed.` }]);
    expect(await detail(path)).toMatchObject({ attributes: [], sources: [] });
  });

  const keyed = resource('t.a', 'for_each = var.v');
  it.each([
    ['a backend', BACKEND, BACKEND.replace('s3', 'gcs'), 'changed terraform'],
    [
      'one of two version constraints',
      ...['1', '2'].map((n) => `terraform { required_version = "${n}" }\nterraform { required_version = "3" }`),
      'changed terraform',
    ],
    ['a block of an unknown type', 'language { edition = 1 }', 'language { edition = 2 }', 'changed language (block)'],
    ['a move between keys', keyed, keyed + moved('t.a["x"]', 't.a["y"]'), 'added moved (t.a["x"] → t.a["y"])'],
    ['a move from before the baseline', keyed, keyed + moved('t.old', 't.a'), 'added moved (t.old → t.a)'],
    [
      'a file that only Terraform reads',
      ...['1', '2'].map((n) => ({ 'a.tofu': '', 'a.tf': `locals { a = ${n} }` })),
      'changed a.tf',
    ],
    [
      'a lock file that cannot be read',
      ...['1', '2'].map((n) => ({ 'a.tf': '', '.terraform.lock.hcl': `<<<<<<< ${n}` })),
      'changed .terraform.lock.hcl',
    ],
    [
      'checksums',
      ...['1', '2'].map((n) => ({ 'a.tf': '', '.terraform.lock.hcl': `provider "p" { hashes = ["h1:${n}"] }` })),
      'changed .terraform.lock.hcl',
    ],
  ])('%s, and counts it', async (_, older, newer, entry) => {
    const { report } = await compare(older, newer);
    expect(listed(report)).toEqual([entry]);
    expect(report.counts[entry.split(' ')[0]]).toBe(1);
  });

  it('a JSON file of any name that sets variables, and no other', async () => {
    const files = (n) => ({ 'env/prod.json': `{"v": ${n}}`, 'renovate.json': `{"limit": ${n}}` });
    const { report } = await edited({ 'main.tf': 'variable "v" {}' }, files(1), files(2));
    expect(listed(report)).toEqual(['changed env/prod.json']);
  });

  it('a value that a chosen var file replaces', async () => {
    const files = (n) =>
      projectOf({ 'main.tf': 'variable "v" {}', 'terraform.tfvars': `v = ${n}`, 'prod.tfvars': 'v = 9' });
    const { report } = await reportAt('.', files(1), files(2), { ...NO_INPUTS, varFiles: ['prod.tfvars'] });
    expect(listed(report)).toEqual(['changed var.v (terraform.tfvars)']);
  });
});

describe('there is no all-clear with', () => {
  it.each([
    ['a module outside the folder', call('a', '', '../m'), undefined, 'module.a'],
    ['a file outside the folder', resource('t.a', 'x = file("../x")'), undefined, 't.a.x'],
    [
      'a source folder outside it',
      data('archive_file.a', 'source_dir = "../src"'),
      undefined,
      'archive_file.a.source_dir',
    ],
    ['a file that is yet to be built', resource('t.a', 'x = filemd5("dist/x.zip")'), undefined, 't.a.x'],
    [
      'another text of a document',
      resource('t.a', 'user_data = "{\\"a\\": 1}"'),
      resource('t.a', 'user_data = jsonencode({ a = 1 })'),
      't.a',
    ],
  ])('%s', async (_, older, newer = older, named) => {
    const { report, markdown } = await reportAt('.', projectOf(older), projectOf(newer));
    expect(report).toMatchObject({ entries: [], caveats: [expect.stringContaining(named)] });
    expect(markdown).not.toContain('No change in meaning');
  });
});

it('names a changed file outside the root, where a path is not known', async () => {
  const files = (key) =>
    projectOf({ 'a/main.tf': `variable "p" {}\n${resource('t.a', 'x = file(var.p)')}`, 'keys/k': key, '.ci/run': key });
  const { report } = await reportAt('a', files('one'), files('two'));
  expect(report).toMatchObject({ entries: [], caveats: [expect.stringMatching(/: keys\/k\.$/)] });
});

it('gives the all-clear where only files differ that no run reads', async () => {
  const main =
    resource('local_file.out', 'filename = "out/x"') +
    data('archive_file.z', 'source_dir = "src"\noutput_path = "z.zip"') +
    resource('t.fn', 'filename = data.archive_file.z.output_path\nhash = filemd5(data.archive_file.z.output_path)') +
    resource('t.set', 'for_each = fileset("p", "*.json")\nx = file("p/${each.key}")\nname = "docs"');
  const both = { 'a/main.tf': `variable "v" {}\n${main}`, 'b/main.tf': '', 'a/src/x': '', 'a/p/a.json': '' };
  const others = [
    'README.md',
    'a/notes.txt',
    'a/docs/x',
    'a/p/x.txt',
    'a/out/x',
    'a/z.zip',
    'a/terraform.tfstate.backup',
    'b/terraform.tfvars',
    'b/.terraform.lock.hcl',
    'env/b.tfvars',
  ];
  const newer = { ...both, ...Object.fromEntries(others.map((path) => [path, 'other = 1'])) };
  const { report, markdown } = await reportAt('a', projectOf(both), projectOf(newer));
  expect(report).toMatchObject({ entries: [], caveats: [] });
  expect(markdown).toContain('No change in meaning');
});
