import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../test/support/engines';
import { EXAMPLE, expect, test } from './support/app';
import { boxIds, canvasOf, drawnEdges } from './support/canvas';

const resource = (name, input = 'null') => `resource "terraform_data" "${name}" {\n  input = ${input}\n}\n`;
const PAIR = { 'main.tf': resource('db') + resource('app', 'terraform_data.db.id') };
const CARVE = [['carve', 'terraform_data.db']];
const addresses = ({ nodes }) => nodes.map(({ address }) => address);

test('a dropped folder is walked completely, and can be read again', async ({ kerf, page }) => {
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, index) => [`r${index}.tf`, resource(`r${index}`)]));
  const folder = scratchFolder({
    ...files,
    'node_modules/x/main.tf': resource('hidden'),
    '.git/main.tf': resource('hidden'),
  });
  await kerf.visit();
  await kerf.drop(folder);
  await kerf.status('ready');
  expect(addresses(await kerf.exportJson())).toHaveLength(250);
  await page.getByRole('button', { name: /^Root:/ }).click();
  await expect(page.getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Escape');

  fs.writeFileSync(path.join(folder, 'new.tf'), resource('new'));
  await page.getByRole('button', { name: 'Reload from disk' }).click();
  await expect(page.getByText('251 blocks · 251 resources')).toBeVisible();
});

test('loose files make one module, and a state alone asks for its folder', async ({ kerf, page }) => {
  const folder = scratchFolder({
    'a.tf': resource('a'),
    'b.tf': resource('b', 'terraform_data.a.id'),
    'a.tfstate': '{}',
  });
  await kerf.visit();
  await kerf.drop(path.join(folder, 'a.tfstate'));
  await expect(page.getByRole('status')).toContainText('Open a Terraform folder first');
  await kerf.drop(path.join(folder, 'a.tf'), path.join(folder, 'b.tf'));
  await kerf.status('ready');
  expect((await kerf.exportJson()).edges).toMatchObject([{ from: 'terraform_data.b', to: 'terraform_data.a' }]);
});

test('a folder with no Terraform says so', async ({ kerf, page }) => {
  await kerf.visit();
  await kerf.expectAccessible();
  await kerf.pick({ 'notes.txt': 'hello' });
  await kerf.status('failed');
  await expect(page.getByRole('alert')).toContainText('No Terraform in this folder');
});

test('an empty file and a large one are read, and one past the limit or gone fails alone', async ({ kerf, page }) => {
  const large = `# ${'x'.repeat(300_000)}\n${resource('large')}`;
  const folder = scratchFolder({
    ...PAIR,
    'empty.tf': '',
    'large.tf': large,
    'huge.tf': '',
    'gone.tf': resource('gone'),
  });
  fs.truncateSync(path.join(folder, 'huge.tf'), 2 ** 30);
  await kerf.visit();
  // The browser lists the folder, and Kerf hears of it only once a file is gone.
  await page.evaluate(() => addEventListener('change', (event) => event.isTrusted && event.stopPropagation(), true));
  const input = page.getByTestId('open-folder').first();
  await input.setInputFiles(folder);
  fs.rmSync(path.join(folder, 'gone.tf'));
  await input.dispatchEvent('change');
  await kerf.status('ready');
  const exported = await kerf.exportJson();
  expect(addresses(exported)).toEqual(['terraform_data.large', 'terraform_data.db', 'terraform_data.app']);
  expect(exported.diagnostics).toMatchObject([
    { file: 'gone.tf', summary: 'File cannot be read' },
    { file: 'huge.tf', summary: 'File too large' },
  ]);
});

test('in a monorepo another root is found by typing, and Back returns', async ({ kerf, page }) => {
  await kerf.open(
    {
      'envs/prod/main.tf': resource('prod'),
      'envs/stage/main.tf': resource('stage'),
      'modules/m/main.tf': '',
    },
    [['root', 'envs/prod']],
  );
  await page.keyboard.press('o');
  await expect(page.getByRole('option')).toHaveCount(4);
  await kerf.expectAccessible();
  await page.keyboard.type('stag');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: /^Root: .*stage$/ })).toBeVisible();
  expect(addresses(await kerf.exportJson())).toEqual(['terraform_data.stage']);
  await page.goBack();
  await expect(page.getByRole('button', { name: /^Root: .*prod$/ })).toBeVisible();
});

test('an opening can be cancelled, and the next one works', async ({ kerf, page }) => {
  // A worker that never arrives stands for work that takes long.
  await page.route(/api\.worker/, () => {}, { times: 1 });
  await kerf.visit();
  await kerf.pick(PAIR);
  await kerf.status('busy');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await kerf.status('empty');
  await kerf.pick(EXAMPLE);
  await kerf.status('ready');
});

test('a worker that crashes is replaced, and the carve is kept', async ({ kerf, page }) => {
  await kerf.open(PAIR, CARVE);
  const before = await kerf.exportJson();
  const worker = page.workers().find((each) => each.url().includes('api.worker'));
  const closed = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('a crash'))));
  await closed;
  expect(await kerf.exportJson()).toEqual(before);
});

test('reopening a folder brings its carve back, and storage holds no source', async ({ kerf, page }) => {
  const folder = scratchFolder({ 'main.tf': resource('db', '"in-the-source"') + resource('app') });
  await kerf.open(folder, CARVE);
  await page.goto('/');
  await kerf.pick(folder);
  await kerf.status('ready');
  expect(kerf.fragment().getAll('carve')).toEqual(['terraform_data.db']);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('in-the-source');
  await page.getByRole('button', { name: 'Start afresh' }).click();
  expect(kerf.fragment().getAll('carve')).toEqual([]);
  await page.goBack();
  await expect.poll(() => kerf.fragment().getAll('carve')).toEqual(['terraform_data.db']);

  await kerf.pick(PAIR);
  await expect.poll(() => kerf.fragment().getAll('carve')).toEqual([]);
});

test('work that was stored in version 1 opens', async ({ kerf, page }) => {
  await page.addInitScript(() => localStorage.setItem('kerf.work.v1', '[["example","root=.&carve=*.assets"]]'));
  // The example's monolith was at its top then.
  await page.goto('/');
  await page.getByRole('button', { name: 'Open the example' }).click();
  await kerf.status('ready');
  expect((await kerf.exportJson()).carve.members).toContain('aws_s3_bucket.assets');
});

test('a recent folder reopens in one click', async ({ kerf, page }) => {
  // No test can work the system's picker, so it gives a real handle from the browser's private file system.
  await page.addInitScript((text) => {
    window.showDirectoryPicker = async () => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('shop', { create: true });
      const file = await (await folder.getFileHandle('main.tf', { create: true })).createWritable();
      await file.write(text);
      await file.close();
      return folder;
    };
  }, PAIR['main.tf']);
  await kerf.visit(CARVE);
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await kerf.status('ready');
  await page.goto('/');
  await page.getByRole('navigation', { name: 'Recent folders' }).getByRole('button', { name: 'shop' }).click();
  await kerf.status('ready');
  expect((await kerf.exportJson()).carve.members).toEqual(['terraform_data.db']);
});

test('a drop lists every name, and a handle of the same folder says what it leaves out', async ({ kerf, page }) => {
  const folder = scratchFolder({ 'main.tf': resource('a'), 'aux.tf': resource('b'), 'eu:west.tf': resource('c') });
  // The picker gives the same kind of handle as a drop does.
  await page.addInitScript(() => {
    const keep = ({ dataTransfer }) => {
      const handle = dataTransfer.items[0].getAsFileSystemHandle();
      window.showDirectoryPicker = () => handle;
    };
    addEventListener('drop', keep, true);
  });
  const gap = page.getByRole('button', { name: 'Names like aux.tf are left out' });
  await kerf.visit();
  await kerf.drop(folder);
  await kerf.status('ready');
  expect(addresses(await kerf.exportJson())).toHaveLength(3);
  await expect(gap).toBeHidden();

  await page.getByRole('button', { name: 'Kerf: back to the start' }).click();
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await gap.click();
  await expect(page.getByText(/Kerf cannot tell whether there are any/)).toBeVisible();
  expect((await kerf.exportJson()).diagnostics).toMatchObject([{ summary: 'The browser leaves out some file names' }]);
});

test('the workspace that waits under the empty page is not seen, takes no keys or frames and leaves no box', async ({
  kerf,
  page,
}) => {
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    const frame = () => new Promise(request);
    let requests = 0;
    window.requestAnimationFrame = (callback) => ++requests && request(callback);
    window.asksForFrames = async () => {
      const before = requests;
      await frame().then(frame).then(frame);
      return requests > before;
    };
  });
  await kerf.visit();
  await expect(canvasOf(page)).toBeAttached();
  await expect(canvasOf(page)).toBeHidden();
  for (const key of ['b', '?', 'a']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect.poll(() => page.evaluate(() => window.asksForFrames())).toBe(false);
  await kerf.pick(PAIR);
  await kerf.status('ready');
  await expect(page.getByRole('tree', { name: 'Outline' })).toBeVisible();
  expect((await boxIds(page)).sort()).toEqual(['terraform_data.app', 'terraform_data.db']);
  expect(await drawnEdges(page)).toEqual(['terraform_data.app\nterraform_data.db']);
});
