import { EXAMPLE, expect, test } from './support/app';
import { boxOf } from './support/canvas';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

async function currentRow(page) {
  const id = await page.getByRole('tree').getAttribute('aria-activedescendant');
  return page.locator(`[id=${JSON.stringify(id)}]`);
}

test('search and the outline find a block and carve it, from the keyboard alone', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE);
  const openOnCanvas = await page.locator('[data-box][data-shape="frame"]').count();
  await expect(page.getByRole('treeitem', { expanded: true })).toHaveCount(openOnCanvas);
  await page.keyboard.press('Control+k');
  await page.keyboard.type('bastion');
  await expect(page.getByRole('option').first()).toContainText('aws_instance.bastion');
  await kerf.expectAccessible();
  await page.keyboard.press('Enter');

  const bastion = page.getByRole('treeitem', { name: 'aws_instance.bastion, switched off' });
  await expect(bastion).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('1');
  await page.keyboard.press('Space');
  await expect(bastion).toBeChecked();
  expect(kerf.fragment().getAll('carve')).toEqual(['aws_instance.bastion']);
  await page.keyboard.press('Space');
  await expect(bastion).not.toBeChecked();
  await page.keyboard.press('6');
  await expect(page.getByRole('complementary', { name: 'Carve' })).toBeFocused();
});

test('one huge file opens in the outline, on the canvas and in the source view', async ({ kerf, page }) => {
  await kerf.open({
    'main.tf': lines(5000, (index) => `resource "null_resource" "team${index % 5}_r${index}" {\n  count = 2\n}`),
  });
  const tree = page.getByRole('tree');
  await tree.press('End');
  const group = await currentRow(page);
  await expect(group).toHaveAttribute('aria-expanded', 'false');
  await page.keyboard.press('ArrowRight');
  await expect(group).toHaveAttribute('aria-expanded', 'true');
  await expect(page.locator('[data-box][data-shape="frame"]').first()).toBeAttached();
  await page.keyboard.press('ArrowLeft');
  await expect(group).toHaveAttribute('aria-expanded', 'false');

  await page.keyboard.press('/');
  await page.keyboard.type('r4999\n');
  const last = page.getByRole('treeitem', { name: 'null_resource.team4_r4999, 2 instances' });
  await expect(last).toBeInViewport();
  await expect(boxOf(page, 'null_resource.team4_r4999')).toBeAttached();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(70);

  await tree.press('s');
  const marked = page.getByRole('region', { name: 'Source' }).locator('[data-marked]').first();
  await expect(marked).toContainText('team4_r4999');
  await expect(marked).toBeInViewport();
  await expect(marked.locator('[class*="keyword"]')).toHaveText('resource');

  await page.keyboard.press('Control+f');
  await page.keyboard.type('TEAM2_r122');
  const source = page.getByRole('region', { name: 'Source' });
  await expect(source.getByRole('status')).toHaveText('1 of 3');
  await page.keyboard.press('Shift+Enter');
  await expect(source.getByRole('status')).toHaveText('3 of 3');
  await expect(source.locator('.cm-line:has([data-current-match])')).toContainText('team2_r1227');
  await expect(source.locator('[data-current-match]')).toBeInViewport();
  await page.keyboard.press('Escape');
  await expect(source.locator('[data-current-match]')).toHaveCount(0);
  await expect(source.locator('.cm-content')).toBeFocused();
});

test('long names show whole in the outline, and the breadcrumb folds its outer groups', async ({ kerf, page }) => {
  const long = (word) => `a_name_that_is_long_${word}_and_differs_only_in_the_middle`;
  await page.setViewportSize({ width: 1200, height: 800 });
  await kerf.open({
    'main.tf': 'module "the_outer_call_has_a_long_name" { source = "./outer" }',
    'outer/main.tf': 'module "and_so_has_the_inner_call" { source = "../inner" }',
    'inner/main.tf': lines(2, (index) => `resource "null_resource" "${long(index)}" {}`),
  });
  const row = page.getByRole('treeitem', { name: long(1) });
  await expect(row).toContainText(long(1));
  const isCut = (element) =>
    [element, ...element.querySelectorAll('*')].some((each) => each.scrollWidth > each.clientWidth + 1);
  expect(await row.evaluate(isCut)).toBe(false);

  await row.click();
  await page.setViewportSize({ width: 1024, height: 800 });
  const crumbs = page.getByRole('navigation', { name: 'Open groups' });
  await crumbs.getByRole('button', { name: 'Outer groups' }).click();
  expect(await crumbs.evaluate(isCut)).toBe(false);
  await page.getByRole('menuitem').first().click();
  await expect(page.locator('[data-box][data-shape="frame"]')).toHaveCount(0);
});

test('errors are shown unasked, lead to their source, and can be filtered among thousands', async ({ kerf, page }) => {
  await kerf.open({
    'broken.tf': 'resource "terraform_data" "bad" {\n  input = = 1\n}\nresource "terraform_data" "good" {}\n',
    'cycle.tf': lines(
      2,
      (index) => `resource "terraform_data" "c${index}" { input = terraform_data.c${1 - index}.id }`,
    ),
    'many.tf': `locals {\n${lines(2000, (index) => `  l${index} = var.missing_${index}`)}\n}`,
    'secret.tf': 'variable "key" {\n  sensitive = true\n  default = "hunter2\n}\n',
  });
  const problems = page.getByRole('list', { name: 'Problems' });
  await expect(problems).toContainText('input = = 1');
  await expect(problems).toContainText('default = (sensitive)');
  expect(await page.content()).not.toContain('hunter2');
  await expect(boxOf(page, 'terraform_data.good')).toBeAttached();
  await problems.getByRole('button', { name: 'broken.tf:2' }).click();
  await expect(page.getByRole('region', { name: 'Source' }).locator('[data-marked]')).toHaveText('input = = 1');

  await page.getByRole('textbox', { name: 'Filter the problems' }).fill('cycle');
  await expect(problems.getByRole('button', { name: /^cycle\.tf:/ })).toHaveText(['cycle.tf:1', 'cycle.tf:2']);
  await kerf.expectAccessible();
  await problems.getByRole('button', { name: 'Draw the cycle' }).click();
  await expect(boxOf(page, 'terraform_data.good')).toHaveCount(0);
  await expect(boxOf(page, 'terraform_data.c1')).toBeAttached();
});
