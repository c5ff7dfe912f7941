import { EXAMPLE, expect, test } from './support/app';
import { boxIds, boxOf, canvasOf, clickBox, drawnEdges, placeOf, settled, toggleGroup } from './support/canvas';

const resource = (name, ...reads) => `resource "t" "${name}" {\n  input = [${reads.join(', ')}]\n}\n`;
const CHAIN = `${resource('base')}locals { middle = t.middle }\n${resource('middle', 't.base')}${resource('top', 'local.middle')}`;
const SMALL = { 'main.tf': `${CHAIN}resource "t" "three" { count = 3 }\nresource "t" "off" { count = 0 }` };

test('clicks preview a carve, keep it, and explain an edge', async ({ kerf, page }) => {
  await kerf.open(SMALL);
  await expect(canvasOf(page).getByText('×3')).toBeVisible();
  await clickBox(page, 't.middle');
  await expect(boxOf(page, 't.middle')).toHaveAttribute('data-mark', 'member');
  await expect(boxOf(page, 't.three')).toHaveAttribute('data-mark', 'faded');
  await expect(canvasOf(page)).toHaveAttribute('data-inbound', '1');
  await expect(canvasOf(page)).toHaveAttribute('data-outbound', '1');

  await clickBox(page, 't.middle', { shift: true });
  await clickBox(page, 't.base', { shift: true });
  await expect(canvasOf(page)).toHaveAttribute('data-marked', '2');
  await expect(canvasOf(page)).toHaveAttribute('data-outbound', '0');

  const [top, middle] = [await placeOf(page, 't.top'), await placeOf(page, 't.middle')];
  await page.mouse.click(top.x + top.width / 2, (top.y + top.height + middle.y) / 2);
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toContainText('local.middle');

  const svg = String(await kerf.download('Export SVG'));
  expect(svg).toContain('class="edge local inbound"');
  expect(svg).toContain('>×3</text>');
  await kerf.expectAccessible();
});

test('switches and filters change what is drawn, and the keyboard carves', async ({ kerf, page }) => {
  await kerf.open(SMALL);
  await page.getByRole('switch', { name: 'Local edges' }).click();
  await expect.poll(() => drawnEdges(page)).toEqual(['t.middle\nt.base']);
  await page.getByRole('switch', { name: 'Locals and data' }).click();
  await expect(boxOf(page, 'local.middle')).toBeAttached();
  await page.getByRole('button', { name: /^Filter/ }).click();
  await page.getByRole('switch', { name: 'Hide what is switched off' }).click();
  await expect(boxOf(page, 't.off')).not.toBeAttached();
  await page.keyboard.press('Escape');

  await settled(page);
  await canvasOf(page).focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect.poll(() => kerf.fragment().get('preview')).toBeNull();
  await expect(boxOf(page, 't.top')).toHaveAttribute('data-mark', 'member');
});

test('focus, route and the carve view are steps that Back undoes', async ({ kerf, page }) => {
  await kerf.open(SMALL);
  const shows = (...ids) => expect.poll(async () => (await boxIds(page)).sort()).toEqual(ids);
  await clickBox(page, 't.base');
  await page.keyboard.press('f');
  await shows('t.base', 't.middle');
  await expect(page.getByRole('region', { name: 'Current view' })).toContainText('Blast radius: 2 resources');
  await page.goBack();
  await shows('t.base', 't.middle', 't.off', 't.three', 't.top');

  await page.keyboard.press('r');
  await clickBox(page, 't.top');
  await shows('local.middle', 't.base', 't.middle', 't.top');
  await expect(boxOf(page, 't.top')).toHaveAttribute('data-mark', 'member');
  await expect(canvasOf(page).locator('[data-mark="faded"]')).toHaveCount(0);
  await page.keyboard.press('v');
  await shows('/side:Carve', '/side:Outbound', 't.middle', 't.top');
});

test('a narrow window starts without the side panel, and lays the picture out again beside it', async ({
  kerf,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await kerf.open(EXAMPLE);
  const boxesCutAtTheSides = () =>
    canvasOf(page).evaluate((canvas) => {
      const { left, right } = canvas.getBoundingClientRect();
      const places = [...canvas.querySelectorAll('[data-box]')].map((box) => box.getBoundingClientRect());
      return places.filter((place) => place.left < left || place.right > right).length;
    });
  await expect(page.getByRole('tree')).toBeHidden();
  expect(await boxesCutAtTheSides()).toBe(0);

  await page.keyboard.press('1');
  await expect(page.getByRole('tree')).toBeFocused();
  await expect.poll(async () => (await canvasOf(page).boundingBox()).width).toBeLessThan(480);
  await expect.poll(boxesCutAtTheSides).toBe(0);
  await page.getByRole('button', { name: 'Hide the side panel' }).click();
  await expect(page.getByRole('tree')).toBeHidden();
});

test('the example opens readable, opens groups in place, and exports a PNG', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE);
  const room = await canvasOf(page).boundingBox();
  const texts = await canvasOf(page)
    .locator('text')
    .evaluateAll((all) =>
      all.map((text) => [text.getAttribute('font-size') * text.getScreenCTM().a, text.getBoundingClientRect().bottom]),
    );
  expect(texts.length).toBeGreaterThan(20);
  expect(texts.filter(([size, bottom]) => size < 11 || bottom > room.y + room.height)).toEqual([]);

  await toggleGroup(page, '/file:web.tf');
  await expect(page.getByRole('navigation', { name: 'Open groups' })).toContainText('web');
  await expect(boxOf(page, 'aws_lb.web')).toBeInViewport();
  await page.goBack();
  await expect(boxOf(page, 'aws_lb.web')).not.toBeAttached();

  await page.keyboard.press('/');
  await page.keyboard.type('module.network.aws_vpc');
  await page
    .getByRole('option', { name: /aws_vpc/ })
    .first()
    .click();
  await expect(canvasOf(page).locator('[data-box^="module.network.aws_vpc."]')).toBeInViewport();

  await page.getByRole('button', { name: 'More picture formats' }).click();
  const png = page.getByRole('group', { name: 'The whole root' }).getByRole('menuitem', { name: 'PNG' });
  const [file] = await Promise.all([page.waitForEvent('download'), png.click()]);
  const [header] = await (await file.createReadStream()).toArray();
  expect(header.subarray(1, 4).toString()).toBe('PNG');
});
