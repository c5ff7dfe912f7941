import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { scratchFolder } from '../test/support/engines';
import { expect } from './support/app';
import { LAUNCHER, PROJECT, test } from './support/programs';

const SECRET = 'not-for-the-page';

/** A project with a link inside it, and a file beside it that must stay out of reach. */
function linkedProject() {
  const outer = scratchFolder({
    'outside/secret.tf': `# ${SECRET}\n`,
    'project/shared/variables.tf': 'variable "env" {\n  default = "prod"\n}\n',
    'project/prod/main.tf': 'resource "terraform_data" "db" {\n  input = var.env\n}\n',
    'project/.git/config': SECRET,
  });
  const project = path.join(outer, 'project');
  fs.symlinkSync('../shared/variables.tf', path.join(project, 'prod/variables.tf'));
  fs.symlinkSync('..', path.join(project, 'prod/loop'));
  return project;
}

const launch = (start, folder) => start(LAUNCHER, [folder, '--port', '0', '--no-open']);
const runLauncher = (...args) => spawnSync(process.execPath, [LAUNCHER, ...args], { encoding: 'utf8' });

function ask(url, target, { method = 'GET', ...headers } = {}) {
  return new Promise((resolve, reject) => {
    const request = http.request(new URL(url).origin, { path: target, method, headers }, async (response) => {
      resolve({
        status: response.statusCode,
        body: Buffer.concat(await response.toArray()).toString(),
        headers: response.headers,
      });
    });
    request.on('error', reject).end();
  });
}

test('a folder opens at once with its links, and a change redraws it and keeps the carve', async ({
  kerf,
  page,
  start,
}) => {
  const project = linkedProject();
  const { url } = await launch(start, project);
  await page.goto(`${url}#root=prod&carve=terraform_data.db`);
  await kerf.status('ready');
  expect((await kerf.exportJson()).diagnostics).toEqual([]);

  fs.writeFileSync(
    path.join(project, 'prod/app.tf'),
    'resource "terraform_data" "app" {\n  input = terraform_data.db.id\n}\n',
  );
  await expect(page.getByText('2 blocks · 2 resources')).toBeVisible();
  expect((await kerf.exportJson()).carve).toMatchObject({
    members: ['terraform_data.db'],
    inbound: [{ from: 'terraform_data.app' }],
  });
});

test('TF_DATA_DIR gives the downloaded modules and the workspace', async ({ kerf, page, start }) => {
  const project = scratchFolder({ '.tfdata/environment': 'blue' });
  fs.cpSync(path.join(PROJECT, 'test/fixtures/faults/data-dir-elsewhere'), project, { recursive: true });
  const { url } = await start(LAUNCHER, [project, '--port', '0', '--no-open'], { TF_DATA_DIR: '.tfdata' });
  await page.goto(url);
  await kerf.status('ready');
  expect((await kerf.exportJson()).nodes.map(({ address }) => address)).toContain('module.leaf.terraform_data.tip');
  await page.getByRole('button', { name: 'Values' }).click();
  await page.getByRole('tab', { name: 'Var files and workspace' }).click();
  await expect(page.getByRole('textbox', { name: 'Workspace' })).toHaveValue('blue');
  await page.getByRole('button', { name: 'Use default' }).click();
  await expect.poll(() => kerf.fragment().get('workspace')).toBe('default');
});

test('a link that leads out of the folder is reported and not followed', async ({ kerf, page, start }) => {
  const project = linkedProject();
  fs.symlinkSync('../../outside/secret.tf', path.join(project, 'prod/leak.tf'));
  const { url, output } = await launch(start, project);
  await page.goto(`${url}#root=prod`);
  await kerf.status('ready');
  expect((await kerf.exportJson()).diagnostics).toMatchObject([
    { file: 'prod/leak.tf', detail: expect.stringContaining('leads out') },
  ]);
  expect(output()).toContain('not following "prod/leak.tf"');
});

test('files go only to its own page, with the token, from inside the folder', async ({ start }) => {
  const project = linkedProject();
  fs.symlinkSync('../outside', path.join(project, 'door'));
  const { url } = await launch(start, project);
  const token = new URL(url).searchParams.get('token');
  const file = (name, key = token) => `/api/file?${new URLSearchParams({ path: name, token: key })}`;
  expect(new URL(url).hostname).toBe('127.0.0.1');
  expect(await ask(url, file('prod/variables.tf'))).toMatchObject({
    status: 200,
    headers: { 'cache-control': 'no-store' },
  });

  const refusals = [
    ['/api/listing'],
    ['/api/changes'],
    [file('prod/main.tf', 'x'.repeat(token.length))],
    [file('prod/main.tf'), { host: 'rebound.test' }],
    [file('prod/main.tf'), { origin: 'http://other.test' }],
    [file('prod/main.tf'), { origin: 'null' }],
    [file('prod/main.tf'), { method: 'PUT' }],
    [file('../outside/secret.tf')],
    [file(path.join(project, '../outside/secret.tf'))],
    [file('door/secret.tf')],
    [file('.git/config')],
    [file('prod')],
    ['/../package.json'],
    ['/open?ticket='],
  ];
  for (const [target, options] of refusals) {
    const { status, body } = await ask(url, target, options);
    expect([403, 404, 405], target).toContain(status);
    expect(body).not.toContain(SECRET);
  }
});

test('the browser is started with a link that works once', async ({ start }) => {
  test.skip(process.platform !== 'linux', 'It stands in for xdg-open.');
  const tools = scratchFolder({ 'xdg-open': '#!/bin/sh\nprintf %s "$1" >"$0.url"\n' });
  const opener = path.join(tools, 'xdg-open');
  fs.chmodSync(opener, 0o755);
  const { url } = await start(LAUNCHER, [linkedProject(), '--port', '0'], { PATH: `${tools}:${process.env.PATH}` });
  const opened = () => (fs.existsSync(`${opener}.url`) ? fs.readFileSync(`${opener}.url`, 'utf8') : '');
  await expect.poll(opened).toContain('ticket=');
  const { pathname, search } = new URL(opened());
  expect((await ask(url, pathname + search)).headers.location).toBe(url);
  expect((await ask(url, pathname + search)).status).toBe(403);
});

test('the command explains itself and its errors', async ({ start }) => {
  const { port } = new URL((await start(LAUNCHER, ['--port', '0', '--no-open'])).url);
  const { version } = JSON.parse(fs.readFileSync(path.join(PROJECT, 'package.json'), 'utf8'));
  expect(runLauncher('--version').stdout).toBe(`${version}\n`);
  expect(runLauncher('--help').stdout).toContain('kerf [FOLDER] [--port N] [--no-open]');
  expect(runLauncher('help', 'check').stdout).toContain('Usage: kerf check');
  expect(runLauncher('--root', 'x', 'export')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the command comes first'),
  });
  for (const [args, message] of [
    [['no-such-folder'], 'no-such-folder does not exist'],
    [['--port', port, '--no-open'], `port ${port} is already in use`],
    [['--port', 'eighty'], 'takes a number'],
    [['--prot'], 'See kerf --help'],
  ]) {
    expect(runLauncher(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  }
});
