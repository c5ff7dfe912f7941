import fs from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { scratchFolder } from '../test/support/engines';
import { EXAMPLE, expect, test } from './support/app';
import { boxIds, boxOf, canvasOf, clickBox, placeOf } from './support/canvas';

const block = (name, ...read) =>
  `resource "terraform_data" "${name}" {\n  input = [${read.map((other) => `terraform_data.${other}.id`)}]\n}\n`;
const STACK = {
  'net.tf': block('vpc') + block('firewall', 'web'),
  'data.tf': block('db', 'vpc'),
  'app.tf': block('web', 'db') + block('dns', 'web'),
};
const at = (name) => `terraform_data.${name}`;
const panelOf = (page) => page.getByRole('complementary', { name: 'Carve' });
const rowOf = (page, name) =>
  page.getByRole('list', { name: 'Parts' }).getByRole('button', { name: new RegExp(`^${name}`) });
const partsOf = async (kerf) =>
  Object.fromEntries(
    (await kerf.exportJson()).split.parts.map(({ name, members }) => [
      name,
      members.map((each) => each.split('.')[1]).sort(),
    ]),
  );

test('parts are made by pattern, key, drag and menu, then renamed, merged and removed, with undo', async ({
  kerf,
  page,
}) => {
  await kerf.open(STACK, [['carve.net', at('vpc')]]);
  const panel = panelOf(page);
  await panel.getByRole('button', { name: 'New part' }).click();
  await page.keyboard.type('app\n');
  await panel.getByRole('button', { name: 'type addresses or file names' }).click();
  await page.keyboard.type('a*.tf\n');
  await expect(rowOf(page, 'app')).toContainText('2 blocks');

  await clickBox(page, at('firewall'));
  await page.keyboard.press('Shift+B');
  await expect(rowOf(page, 'app')).toContainText('3 blocks');

  const { x, y } = await placeOf(page, at('db'));
  await page.mouse.move(x + 30, y + 20, { steps: 2 });
  await page.mouse.down();
  await rowOf(page, 'net').hover();
  await page.mouse.up();
  await expect(rowOf(page, 'net')).toContainText('2 blocks');
  expect(await placeOf(page, at('db'))).toMatchObject({ x, y });

  await page.getByRole('button', { name: 'Part: app' }).click();
  await page.getByRole('menuitem', { name: 'A new part' }).click();
  await rowOf(page, 'firewall').dblclick();
  await page.keyboard.type('edge\n');
  const before = { net: ['db', 'vpc'], app: ['dns', 'web'], edge: ['firewall'], null: [] };
  expect(await partsOf(kerf)).toEqual(before);
  await kerf.expectAccessible();

  await panel.getByRole('button', { name: 'More for edge' }).click();
  await page.getByRole('menuitem', { name: 'app' }).click();
  await panel.getByRole('button', { name: 'More for net' }).click();
  await page.getByRole('menuitem', { name: 'Remove the part' }).click();
  expect(await partsOf(kerf)).toEqual({ app: ['dns', 'firewall', 'web'], null: ['db', 'vpc'] });
  for (const _ of [1, 2]) await panel.getByRole('button', { name: 'Undo' }).click();
  expect(await partsOf(kerf)).toEqual(before);

  await page.getByRole('button', { name: /^Group by/ }).click();
  await page.getByText('Part of the split').click();
  await expect.poll(() => boxIds(page)).toEqual(expect.arrayContaining(['/part:net', '/part:app', '/part:edge']));
  expect(page.url()).toContain('group=part');
});

test('a ring shows its references and opens by a repair, and the split is reviewed and downloaded whole', async ({
  kerf,
  page,
}) => {
  await kerf.open({ ...STACK, 'net.tf': STACK['net.tf'] + block('dhcp'), 'data.tf': block('db', 'vpc', 'dhcp') }, [
    ...['net', 'data', 'app'].map((name) => [`carve.${name}`, `${name}.tf`]),
    ['view', 'split'],
  ]);
  const panel = panelOf(page);
  await expect(page.getByTestId('carve-verdict')).toContainText('Blocked');
  await expect(panel).toContainText(/net\s*reads\s*C\s*app.*terraform_data\.firewall.*net\.tf:5/);
  await panel
    .getByRole('button', { name: /^Move .*1 block.*firewall.*Then it is ready/ })
    .first()
    .click();
  await expect(page.getByTestId('carve-verdict')).toContainText('Ready · 3 new roots');

  await expect(canvasOf(page)).toContainText(/wave 1.*wave 2.*wave 3/);
  expect(await boxIds(page)).toEqual(['Part A', 'Part B', 'Part C']);
  await clickBox(page, 'Part B');
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toContainText(/data\s*reads\s*A\s*net.*vpc\.id/);
  expect(String(await kerf.download('Export SVG'))).toContain('wave 3');

  await page.getByRole('button', { name: 'Review', exact: true }).click();
  const review = page.getByRole('dialog');
  await expect(review.getByRole('table')).toContainText(/1Anet.*2the old root.*3Bdata.*4Capp/);
  await review.getByRole('button', { name: 'data', exact: true }).click();
  const folder = review.getByRole('textbox').first();
  await folder.fill('net.tf');
  await expect(folder).toHaveAttribute('aria-invalid', 'true');
  await folder.fill('stacks/db');
  await kerf.expectAccessible();
  const manifest = strFromU8(unzipSync(await kerf.download('Download carve'))['manifest.tsv']);
  expect(manifest.match(/^root\t[1-9]\t[^\t]+/gm)).toEqual([
    'root\t1\t./net',
    'root\t2\t./stacks/db',
    'root\t3\t./app',
  ]);
});

test('a value of unknown sensitivity can be ticked, and the tick survives a reload', async ({ kerf, page }) => {
  const folder = scratchFolder({
    'main.tf': 'resource "acme_key" "a" {}\nresource "acme_app" "b" {\n  key = acme_key.a.material\n}\n',
  });
  const tick = page.getByRole('dialog').getByRole('checkbox', { name: /acme_key\.a\.material/ });
  const showTicks = async () => {
    await page.getByRole('button', { name: 'Review', exact: true }).click();
    await page.getByRole('button', { name: 'Tick those that are' }).click();
  };
  await kerf.open(folder, [['carve', 'acme_key.a']]);
  await showTicks();
  await tick.click();
  await page.reload();
  await kerf.pick(folder);
  await showTicks();
  await expect(tick).toBeChecked();
  const patch = strFromU8(unzipSync(await kerf.download('Download carve'))['patches/1-new-root.patch']);
  expect(patch).toMatch(/sensitive += true/);
});

test('an export that is dropped on another root opens its own, with the folder that was chosen', async ({
  kerf,
  page,
}) => {
  const files = { 'one/main.tf': block('db') + block('app'), 'two/main.tf': block('db') };
  await kerf.open(files, [
    ['root', 'one'],
    ['carve', at('db')],
    ['folder', 'stacks/db'],
  ]);
  const file = path.join(scratchFolder({}), 'one.kerf.json');
  fs.writeFileSync(file, await kerf.download('Export JSON'));
  await panelOf(page).getByRole('button', { name: 'Clear the carve' }).click();
  await page.evaluate(() => {
    location.hash = 'root=two';
  });
  await expect(page.getByText('1 block · 1 resource')).toBeVisible();
  await kerf.drop(file);
  await expect(page.getByText(/^Restored a carve/)).toBeVisible();
  expect(await kerf.exportJson()).toMatchObject({ root: 'one', carve: { members: [at('db')], newRoot: 'stacks/db' } });
});

test('an export waits for a proposal, and a pinned part outlasts the next one', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE);
  await page.getByRole('button', { name: 'Propose a split' }).click();
  const rootsOf = ({ split }) => split.parts.filter(({ members }) => members.length > 0);
  const first = await kerf.exportJson();
  expect(first.split.verdict).toBe('ready');
  await expect(boxOf(page, 'Part D')).toBeVisible();

  const [{ name, members }] = rootsOf(first);
  await page.getByRole('button', { name: `Keep ${name} in the next proposal` }).click();
  await page.getByRole('button', { name: 'Propose fewer roots' }).click();
  const fewer = rootsOf(await kerf.exportJson());
  expect(fewer).toHaveLength(rootsOf(first).length - 1);
  expect(fewer).toContainEqual(expect.objectContaining({ name, members }));
});
