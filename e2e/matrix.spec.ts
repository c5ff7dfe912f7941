import fs from 'node:fs';
import { COLOURS } from '../src/worker/drawing/palette';
import { resource } from '../test/view/support';
import { expect, test } from './support/app';
import { canvasOf } from './support/canvas';

const RINGED = {
  'app.tf': resource('app', 't.db.id', 't.db.arn', 'local.net') + resource('port', 't.db'),
  'db.tf': resource('db') + resource('rule', 't.port'),
  'net.tf': `${resource('net')}${resource('spare')}locals { net = t.net.id }`,
};

test('the matrix shows a ring, lists the references of a cell, and leads to a route with its hops', async ({
  kerf,
  page,
}) => {
  await kerf.open(RINGED, [
    ['form', 'matrix'],
    ['group', 'file'],
    ['open', ''],
  ]);
  const grid = page.getByRole('treegrid');
  const heading = (name) => grid.getByRole('rowheader', { name });
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  await expect(grid.getByRole('rowheader')).toHaveText([/^net\.tf/, /^db\.tf/, /^app\.tf/]);
  await expect(grid.getByRole('gridcell', { name: 'db.tf reads app.tf: 1 reference, closes a ring' })).toBeVisible();

  await grid.getByRole('gridcell', { name: 'app.tf reads db.tf: 3 references, in a ring' }).click();
  const places = inspector.getByRole('list', { name: 'References' }).getByRole('button', { name: /:\d+$/ });
  await expect(places).toHaveText(['app.tf:2', 'app.tf:2', 'app.tf:5']);
  await kerf.expectAccessible();

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(inspector).toContainText('local.net');
  await page.keyboard.press('Home');
  await page.keyboard.press('Enter');
  await heading('t.app').click();
  await expect(heading('t.app')).toHaveAttribute('data-mark', 'member');
  await expect(grid.getByRole('gridcell', { name: /^t\.app reads net\.tf/ })).toHaveAttribute(
    'data-crossing',
    'outbound',
  );

  await page.getByRole('button', { name: 'More picture formats' }).click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  const whole = page.getByRole('group', { name: 'The whole root' }).getByRole('menuitem', { name: 'Matrix as SVG' });
  const [file] = await Promise.all([page.waitForEvent('download'), whole.click()]);
  const svg = fs.readFileSync(await file.path(), 'utf8');
  const parts = ['Dependency matrix', COLOURS.canvas[1], 'class="row member"'];
  expect(parts.map((part) => svg.includes(part))).toEqual([true, true, false]);
  expect(String(await kerf.download('Export SVG'))).toContain('class="row member"');

  await page.keyboard.press('r');
  await heading('net.tf').dblclick();
  await heading('t.net').click();
  const hops = inspector.getByRole('list', { name: 'Hops' }).getByRole('button', { name: /:\d+$/ });
  await expect(hops).toHaveText(['app.tf:2', 'net.tf:7']);
  await hops.last().click();
  await expect(page.locator('.cm-content')).toContainText('locals { net = t.net.id }');

  await page.getByRole('radio', { name: 'Graph' }).click();
  await expect(canvasOf(page).locator('[data-box]')).toHaveCount(3);
  expect(kerf.fragment().get('form')).toBeNull();
  await page.goBack();
  await expect(grid.getByRole('rowheader')).toHaveCount(3);
});
