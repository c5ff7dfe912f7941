import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { compareRevisions } from '../../src/worker/compare/compare';
import { NO_INPUTS } from '../../src/worker/lib/no-inputs';
import { resolveRoot } from '../../src/worker/resolve/resolved-root';
import { findUnits } from '../../src/worker/terragrunt/units';
import { factsOf } from '../facts/support';
import { apiWith } from '../support/api';
import { FIXTURES, projectAt, projectOf } from '../support/projects';

const APP = `variable "size" { default = 1 }
variable "name" { default = "app" }
resource "t" "a" { count = var.size }`;
const SOURCE = 'terraform { source = "../modules//app" }\n';
const INCLUDE = 'include "root" { path = find_in_parent_folders("root.hcl") }\n';
const generate = (contents, more = 'if_exists = "overwrite"', file = 'made.tf') =>
  `generate "made" {\npath = "${file}"\n${more}\ncontents = <<TF\n${contents}\nTF\n}\n`;

const repository = (unit, more = {}) => ({
  '.gitignore': '',
  'modules/app/main.tf': APP,
  'unit/terragrunt.hcl': unit,
  ...more,
});

async function unitWith(text, more = {}, inputs = {}) {
  const opened = await factsOf(repository(text, more), { root: 'unit', ...inputs });
  const all = [...opened.graph.diagnostics, ...(await opened.facts.diagnostics())];
  return { ...opened, said: all.map(({ severity, summary }) => `${severity}: ${summary}`) };
}

describe('what is not run stays unknown', () => {
  test.each([
    ['run_cmd("echo", "2")', 'the result of run_cmd()'],
    ['yamldecode(sops_decrypt_file("s.yaml")).size', 'the result of sops_decrypt_file()'],
    ['try(length(get_aws_account_id()), 2)', 'the result of get_aws_account_id()'],
    ['get_env("SIZE")', 'the environment variable SIZE'],
    ['dependency.other.outputs.size', 'dependency.other.outputs.size'],
    ['lookup(dependency.other.outputs, "size", 2)', expect.stringContaining('dependency.other.outputs')],
    ['values.size', 'the values of a stack'],
  ])('%s', async (expression, wait) => {
    const dependency =
      'dependency "other" {\nconfig_path = "../other"\nskip_outputs = true\nmock_outputs = { size = 2 }\n}\n';
    const { count, waits, said } = await unitWith(`${SOURCE}${dependency}inputs = { size = ${expression} }`, {
      'other/terragrunt.hcl': SOURCE,
    });
    expect([count('t.a'), waits('t.a'), said]).toEqual([null, [wait], []]);
  });

  test('inputs that are not known hide the defaults, and not what is written after them', async () => {
    const { count, value } = await unitWith(`${SOURCE}inputs = merge(jsondecode(run_cmd("x")), { size = 3 })`);
    expect([count('t.a'), value('var.name')]).toEqual([3, '(unknown)']);
  });

  test('an absolute path finds files, and is no value', async () => {
    const inputs = 'inputs = { name = get_terragrunt_dir(), size = file("${get_repo_root()}/size.txt") }';
    const { count, value } = await unitWith(SOURCE + inputs, { 'size.txt': '4' });
    expect([count('t.a'), value('var.name')]).toEqual([4, '(unknown)']);
  });

  test('an include above the opened folder leaves the inputs unknown, and says what to open', async () => {
    const { count, said } = await unitWith(INCLUDE + SOURCE, { 'unit/own.tf': 'locals { a = var.generated }' });
    expect([count('t.a'), said.every((each) => each.startsWith('warning'))]).toEqual([null, true]);
    expect(said).toContain('warning: Included file is not read');
  });
});

describe('sources', () => {
  const chosen =
    'terraform { source = get_env("STAGE") == "prod" ? "git::https://example.com/m.git//app?ref=v1" : "../modules//app" }';

  test('a typed environment variable chooses the source, and is listed', async () => {
    const open = (stage) => unitWith(chosen, {}, { typed: stage ? { 'env.STAGE': stage } : {} });
    const [unset, dev, prod] = await Promise.all([undefined, 'dev', 'prod'].map(open));
    expect([unset.said, dev.count('t.a'), prod.said]).toEqual([['warning: Source is not known'], 1, []]);
    expect((await dev.facts.describeInputs()).environment).toMatchObject([
      { name: 'env.STAGE', origin: 'typed', text: 'dev' },
    ]);
    const { api, request } = await apiWith(projectOf(repository(chosen)), 'unit');
    expect(await api.listRoots(request.project)).toMatchObject([
      { path: 'unit', role: 'root' },
      { path: 'modules/app', role: 'module' },
    ]);
  });

  test.each([
    'tfr:///acme/app/aws?version=1.0.0',
    'github.com/acme/m//app',
    'git@example.com:m.git//app',
    'git::..//modules/app?ref=abc',
  ])('%s is one opaque call that takes the inputs', async (source) => {
    const own = {
      'unit/a_override.tf': 'resource "t" "inside" { v = var.of_the_module }',
      'unit/.terragrunt-cache/x/y/main.tf': APP,
    };
    const { graph, value, said } = await unitWith(
      `terraform { source = "${source}" }\ninputs = { zones = ["a"], name = "n" }`,
      own,
    );
    expect(graph.blocks.map(({ address, opaque }) => [address, Boolean(opaque)])).toEqual([['module.unit', true]]);
    expect([value('var.zones'), value('var.name'), said]).toEqual(['["a"]', '"n"', []]);
  });

  test('a module that calls what Terragrunt does not copy is reported', async () => {
    const more = { 'modules/app/call.tf': 'module "m" { source = "../other" }', 'modules/other/main.tf': '' };
    expect((await unitWith('terraform { source = "../modules/app" }', more)).said).toEqual([
      'warning: Called module is not copied',
    ]);
    expect((await unitWith(SOURCE, more)).said).toEqual([]);
  });
});

describe('generated files', () => {
  const reader = { 'modules/app/reader.tf': 'resource "t" "b" {\nprovider = t.other\ncount = var.made\n}' };
  const DECLARED = 'variable "made" { default = 2 }\nprovider "t" { alias = "other" }';

  test('unknown parts cost only themselves', async () => {
    const locals =
      'locals {\nquoted = "a-${run_cmd("x")}"\nbare = ${run_cmd("x")}\nsize = length([${run_cmd("x")}])\nlong = <<X\n${run_cmd("x")}\nX\n}';
    const { count, value, said } = await unitWith(SOURCE + generate(`${DECLARED}\n${locals}`), reader);
    expect([count('t.b'), said]).toEqual([2, []]);
    expect(['quoted', 'bare', 'size', 'long'].map((name) => value(`local.${name}`))).toEqual(
      Array(4).fill('(unknown)'),
    );
  });

  test.each(['${run_cmd("x")}', 'provider "t" { alias = "${run_cmd("x")}" }', 'variable "${run_cmd("x")}" {}'])(
    'names that %s may declare are no errors',
    async (contents) => {
      expect((await unitWith(SOURCE + generate(contents), reader)).said).toEqual(['note: Generated file is not known']);
    },
  );

  test.each([
    'terraform {\nrequired_version = "${run_cmd("x")}"\nrequired_providers {\nt = { source = "${run_cmd("x")}", version = "${run_cmd("x")}" }\n}\n}',
    'terraform {\nbackend "s3" { bucket = "state-${get_aws_account_id()}" }\n}',
    'variable "v" {\ndefault = ${run_cmd("x")}\ndescription = "${get_env("API_TOKEN", "x")}"\n}',
  ])('an unknown where a constant must stand is no error: %s', async (contents) => {
    expect((await unitWith(SOURCE + generate(contents))).said).toEqual([]);
  });

  test('a name that no file declares is still an error', async () => {
    const { said } = await unitWith(SOURCE + generate(DECLARED, 'if_exists = "overwrite"\ndisable = true'), reader);
    expect(said).toEqual(['error: Reference to undeclared provider', 'error: Reference to undeclared variable']);
  });

  test('only a file that Terragrunt signed gives way to overwrite_terragrunt', async () => {
    const unit = SOURCE + generate(DECLARED, 'if_exists = "overwrite_terragrunt"');
    const signed = await unitWith(unit, {
      ...reader,
      'unit/made.tf': '# Generated by Terragrunt. Sig: nIlQXj57tbuaRZEa\nvariable "made" {}',
    });
    expect([signed.count('t.b'), signed.said]).toEqual([2, []]);
    expect((await unitWith(unit, { 'unit/made.tf': '' })).said).toEqual(['error: Generated file exists already']);
  });
});

test.each([
  ['locals {\na = local.b\nb = local.a\n}', {}, 'error: Value reads itself'],
  [
    'locals { a = read_terragrunt_config("a.hcl") }',
    { 'unit/a.hcl': 'locals { a = read_terragrunt_config("a.hcl") }' },
    'error: The call to read_terragrunt_config fails',
  ],
  ['inputs = { size = local.sise }', {}, 'error: Unknown local value'],
  ['inputs = { size = dependency.absent.outputs.a }', {}, 'error: Unknown dependency'],
  [`inputs = { size = include.root.locals.a }\n${INCLUDE}`, { 'root.hcl': '' }, 'error: Include is not exposed'],
  [INCLUDE, { 'root.hcl': 'include { path = "x.hcl" }' }, 'error: Include in an included file'],
  ['inputs = { size = }', {}, expect.stringMatching(/^error/)],
  [
    'inputs = { checked = 0 }',
    {
      'unit/v.tf':
        'variable "checked" {\ntype = number\nvalidation {\ncondition = var.checked > 0\nerror_message = "No."\n}\n}',
    },
    'error: Value fails its validation',
  ],
  ['', { 'unit/terragrunt.autoinclude.hcl': '' }, 'warning: Terragrunt stacks are not read'],
])('a mistake gives one message, and the module is still drawn: %s', async (text, more, message) => {
  const { graph, said } = await unitWith(SOURCE + text, more);
  expect([graph.byAddress.has('t.a'), said]).toEqual([true, [message]]);
});

describe('units', () => {
  test('an included parent is none, even with a source and variables of its own', async () => {
    const project = projectOf({
      'live/terragrunt.hcl':
        'terraform { source = "${get_parent_terragrunt_dir()}/../modules//${path_relative_to_include()}" }',
      'live/variables.tf': 'variable "shared" {}',
      'live/app/terragrunt.hcl': 'include { path = find_in_parent_folders() }',
      'live/app/.terragrunt-cache/a/b/terragrunt.hcl': SOURCE,
      'modules/app/main.tf': APP,
    });
    expect(await findUnits(project)).toMatchObject([{ folder: 'live/app', source: { folder: 'modules/app' } }]);
    await expect(apiWith(project, 'live')).rejects.toThrow('This folder is not a Terragrunt unit');
    expect((await apiWith(project, undefined)).request.root).toBe('live/app');
  });

  test('a shared file is read once, however many units include it', async () => {
    const units = Array.from({ length: 120 }, (_, at) => [`u${at}/terragrunt.hcl`, INCLUDE + SOURCE]);
    const project = projectOf(
      repository(INCLUDE + SOURCE, { 'root.hcl': 'inputs = { size = 2 }', ...Object.fromEntries(units) }),
    );
    const found = await findUnits(project);
    expect([found.length, new Set(found.map(({ configFiles }) => configFiles[1])).size]).toEqual([121, 1]);
  });

  test('outputs are found wherever a unit reads them, with their places', async () => {
    const dependency = (name) => `dependency "${name}" { config_path = "../${name}" }\n`;
    const files = repository(
      `${INCLUDE}${SOURCE}${dependency('b')}locals { read = read_terragrunt_config("read.hcl") }
      inputs = { one = dependency.a.outputs["x"], two = try(dependency.b.outputs.y, 1), all = dependency.b.outputs, far = local.read.dependency.c.outputs.z }`,
      {
        'root.hcl': `${dependency('a')}inputs = { w = dependency.a.outputs.w[0] }`,
        'unit/read.hcl': dependency('c'),
        ...Object.fromEntries([...'abc'].map((name) => [`${name}/terragrunt.hcl`, SOURCE])),
      },
    );
    const { dependencies } = (await findUnits(projectOf(files))).find(({ folder }) => folder === 'unit');
    expect(dependencies).toMatchObject([
      { folder: 'b', outputs: [{ name: 'y', isGuarded: true }], readsAll: true, isCertain: true },
      {
        folder: 'a',
        place: { file: 'root.hcl', line: 1 },
        outputs: [{ name: 'x' }, { name: 'w', place: { file: 'root.hcl', line: 2 } }],
        readsAll: false,
      },
      { folder: 'c', outputs: [{ name: 'z', isGuarded: false }], isCertain: false },
    ]);
  });

  test('a unit is exported under its own folder, with the counts of its inputs', async () => {
    const api = await apiWith(projectAt(path.join(FIXTURES, 'terragrunt')), 'live/prod/deep');
    const { root, nodes, diagnostics } = JSON.parse(await (await api.exportSplit({ parts: [] })).text());
    expect([root, diagnostics]).toEqual(['live/prod/deep', []]);
    expect(nodes).toContainEqual(
      expect.objectContaining({
        address: 'module.inner.terraform_data.item',
        file: 'modules/inner/main.tf',
        instances: 2,
      }),
    );
  });
});

test.each(['split', 'release'])('a carve in a unit is previewed, and blocked as a %s with the reason', async (mode) => {
  const files = repository(SOURCE, { 'modules/app/b.tf': 'resource "t" "b" { v = t.a[0].id }' });
  const api = await apiWith(projectOf(files), 'unit');
  const { carve } = JSON.parse(await (await api.exportSplit({ parts: [{ patterns: ['t.a'], mode }] })).text());
  expect(carve).toMatchObject({ members: ['t.a'], inbound: [{ from: 't.b', to: 't.a' }], verdict: 'blocked' });
  expect(carve.blockers[0].detail).toContain('modules/app, which other units may share');
});

test.each([
  ['CRLF line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['a comment in Windows-1252', (text) => Buffer.from(`# caf\xe9\n${text}`, 'latin1')],
])('files saved with %s give the same unit', async (_, save) => {
  const root = `${generate('variable "made" {\n  default = "${run_cmd("x")}"\n}\n${run_cmd("y")}\nresource "t" "made" {}')}inputs = {\n  size = 2\n}\n`;
  const { count, said } = await unitWith(save(INCLUDE + SOURCE), { 'root.hcl': save(root) });
  expect([count('t.a'), count('t.made'), said]).toEqual([2, 1, ['note: Generated file is not known']]);
});

describe('comparing a unit', () => {
  const before = repository(`${SOURCE}include "far" { path = "../shared/far.hcl" }\ninputs = { size = 1 }`, {
    'shared/far.hcl': 'inputs = { name = "a" }',
    'modules/app/policy.tf': 'resource "t" "p" { v = file("${path.module}/policy.txt") }',
    'modules/app/policy.txt': 'a',
  });

  test.each([
    [{}, []],
    [{ 'shared/far.hcl': 'inputs = { name = "b" }' }, ['shared/far.hcl', 'var.name']],
    [{ 'shared/far.hcl': '# Shared\r\ninputs = {\r\n  name = "a"\r\n}\r\n' }, []],
    [{ 'shared/far.hcl': 'inputs = { name = "a" }\nprevent_destroy = true' }, ['shared/far.hcl']],
    [{ 'modules/app/policy.txt': 'b' }, ['t.p']],
    [{ 'unit/policy.txt': 'b' }, ['unit/policy.txt']],
  ])('%j changes %j', async (change, expected) => {
    const [older, newer] = await Promise.all(
      [before, { ...before, ...change }].map((files) => resolveRoot(projectOf(files), 'unit')),
    );
    const { found } = await compareRevisions({ before: older, after: newer }, []);
    expect(found.filter((each) => each.change).map(({ address }) => address)).toEqual(expected);
  });
});

test("a secret in Terragrunt's files or typed for get_env is shown nowhere", async () => {
  const filesWith = (mark) =>
    repository(
      `${INCLUDE}${SOURCE}locals { stage = read_terragrunt_config("../stage.hcl").locals }
      inputs = { hidden = local.stage.word, name = "\${get_env("API_TOKEN")}-\${local.stage.plain}" }
      ${generate('provider "t" {\npassword = "${local.stage.other}"\nnote = "${get_env("API_TOKEN")}"\n}')}`,
      {
        'stage.hcl': `locals {\nword = "${mark}1"\nother = "${mark}-provider"\nplain = "shown"\n}`,
        'root.hcl': `locals { key = "${mark}-backend" }\nremote_state {\nbackend = "s3"\ngenerate = { path = "backend.tf", if_exists = "overwrite" }\nconfig = { secret_key = local.key }\n}`,
        'modules/app/hidden.tf': 'variable "hidden" { sensitive = true }',
      },
    );
  const api = await apiWith(projectOf(filesWith('CANARY')), 'unit', {
    ...NO_INPUTS,
    typed: new Map([['env.API_TOKEN', 'CANARY-typed']]),
  });
  await api.compareWith(projectOf(filesWith('CANARYold')));
  const paths = ['stage.hcl', 'root.hcl', 'unit/terragrunt.hcl', 'unit/made.tf', 'unit/backend.tf'];
  const sources = await Promise.all(paths.map((each) => api.sourceText(each, '')));
  const report = await api.changeReport();
  const changed = ['var.hidden', 'provider.t', 'stage.hcl', 'root.hcl', 'terraform'];
  const shown = JSON.stringify([
    sources,
    report,
    await api.describeInputs(),
    await Promise.all(['var.name', 'var.hidden', 'provider.t'].map((address) => api.nodeFacts(address, 0))),
    await Promise.all(changed.map((address) => api.changeDetail(address))),
    await api.changesAsMarkdown(),
    await (await api.exportSplit({ parts: [] })).text(),
  ]);
  expect(sources[0].text).toContain('plain = "shown"');
  expect(shown.match(/.{0,80}CANARY.{0,20}/g)).toBeNull();
});
