import fs from 'node:fs';
import { repositoryOf } from '../test/git/revisions';
import { run, scratchFolder } from '../test/support/engines';
import { expect } from './support/app';
import { boxOf, clickBox } from './support/canvas';
import { LAUNCHER, test } from './support/programs';

const SECRET = 'not-for-the-page';
const root = (key, more = '') =>
  `terraform {\n  backend "s3" {\n    bucket = "b"\n    key    = "${key}"\n  }\n}\noutput "id" {\n  value = 1\n}\n${more}`;
const reads = (key) =>
  `data "terraform_remote_state" "${key}" {\n  backend = "s3"\n  config  = { bucket = "b", key = "${key}" }\n}\n`;
const thing = (input) => `resource "terraform_data" "thing" {\n  input = "${input}"\n}\n`;

const launch = (start, folder) => start(LAUNCHER, [folder, '--port', '0', '--no-open']);

test('Compare offers branches and commits, marks the map, and follows the files', async ({
  kerf,
  page,
  start,
  context,
}) => {
  const repository = repositoryOf({
    'secret.tf': `# ${SECRET}\n`,
    'infra/net/main.tf': root('net', thing('first')),
    'infra/app/main.tf': root('app', reads('net')),
    'infra/old/main.tf': root('old'),
    'infra/calm/main.tf': root('calm', thing('calm')),
    'infra/calm/leak.txt': { link: '../../secret.tf' },
  });
  repository.git('checkout', '-qb', 'topic');
  repository.commit({ 'infra/net/main.tf': root('net', thing('second')), 'infra/old': null }, 'Widen the <b>net</b>');
  repository.commit({ 'secret.tf': '' }, 'Elsewhere');
  const folder = `${repository.folder}/infra`;
  const { url } = await launch(start, folder);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(url);
  await kerf.status('ready');

  await page.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByRole('option', { name: /^Widen the <b>net/ })).toBeVisible();
  await expect(page.getByRole('option', { name: /Elsewhere/ })).toHaveCount(0);
  await kerf.expectAccessible();
  await page.getByRole('combobox').fill('--nope');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('no branch, tag or commit "--nope"');
  await page.getByRole('combobox').fill('main');
  await page.keyboard.press('Enter');
  const counts = page.getByTestId('change-counts');
  await expect(counts).toHaveText(/0 added.*1 removed.*1 changed.*1 affected/);
  await expect(boxOf(page, 'old')).toBeVisible();
  await kerf.status('ready');
  await clickBox(page, 'app');
  await expect(page.getByTestId('map-details')).toContainText('It reads net, which is to be planned.');
  expect((await kerf.exportJson()).comparison).toMatchObject({
    waves: [['net'], ['app']],
    removed: [{ folder: 'old' }],
  });

  fs.writeFileSync(`${folder}/calm/main.tf`, root('calm', thing('edited')));
  await expect(counts).toHaveText(/2 changed/);
  await page.getByRole('button', { name: 'Copy Markdown' }).click();
  const printed = run(folder, process.execPath, LAUNCHER, 'diff', '--base', 'main');
  expect(printed).toContain('- input = "calm"\n+ input = "edited"');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(printed);

  await page.getByRole('tabpanel').getByRole('button', { name: 'calm' }).click();
  await page.getByRole('button', { name: 'Show its changes' }).click();
  await expect(counts).toHaveText(/1 changed.*0 moved/);
  await expect(page.getByRole('tabpanel')).toContainText(/main@[\da-f]{7}\/calm/);
  fs.writeFileSync(`${folder}/calm/main.tf`, root('calm', thing('calm')));
  await expect(counts).toHaveText(/0 changed/);

  const { origin, searchParams } = new URL(url);
  const commit = repository.git('rev-parse', 'main').trim();
  const ask = (route, query) => fetch(`${origin}/api/${route}?${new URLSearchParams(query)}`);
  const file = (path, more) => ask('revision-file', { token: searchParams.get('token'), commit, path, ...more });
  expect(await (await file('net/main.tf')).text()).toContain('first');
  const refused = await Promise.all([
    ask('history'),
    ask('revision', { ref: 'main' }),
    file('net/main.tf', { token: 'wrong' }),
    file('../secret.tf'),
    file('calm/leak.txt'),
    file('net'),
    file('', { commit: 'main:secret.tf' }),
  ]);
  expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 403));
});

test('without a repository, Compare says so and takes a folder', async ({ kerf, page, start }) => {
  const { url } = await launch(start, scratchFolder({ 'main.tf': thing('new') }));
  await page.goto(url);
  await kerf.status('ready');
  await page.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByRole('dialog')).toContainText('not in the work tree of a git repository');
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a folder…' }).click();
  await (await choosing).setFiles(scratchFolder({ 'main.tf': thing('old') }));
  await expect(page.getByTestId('change-counts')).toHaveText(/1 changed/);
});
