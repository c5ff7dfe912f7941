import { EXAMPLE, expect, test } from './support/app';
import { boxOf, clickBox } from './support/canvas';

const inspectorOf = (page) => page.getByRole('complementary', { name: 'Inspector' });
const sourceOf = (page) => page.getByRole('region', { name: 'Source' });

async function find(page, query) {
  await page.keyboard.press('/');
  await page.getByRole('combobox').fill(query);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

const SMALL = {
  'main.tf': [
    '\ufeffresource "terraform_data" "net" {}',
    'locals {',
    '  net_id = terraform_data.net.id',
    '  name   = "shop-${var.stage}"',
    '}',
    'resource "terraform_data" "web" {',
    '  input = [local.net_id, local.name, var.key, "<img src=x onerror=alert(1)>"]',
    '}',
    'resource "terraform_data" "apart" {}',
    'variable "stage" { default = "prod" }',
    'variable "key" {',
    '  default   = "hunter2"',
    '  sensitive = true',
    '}',
  ].join('\r\n'),
};

test('a node leads to its edges, an edge to its hops, and a hop to its source', async ({ kerf, page }) => {
  await kerf.open(SMALL);
  const inspector = inspectorOf(page);
  await expect(inspector).toContainText('3 resources');

  await clickBox(page, 'terraform_data.web');
  await expect(inspector).toContainText('"<img src=x onerror=alert(1)>"');
  await expect(inspector.getByRole('list', { name: 'Reads' })).toContainText('id · in input · through local.net_id');
  await inspector.getByRole('radio', { name: 'Direct 3' }).click();
  await expect(inspector.getByRole('list', { name: 'Reads' })).toContainText('var.key');
  await inspector.getByRole('radio', { name: 'Resolved 1' }).click();

  await inspector.getByRole('button', { name: /^Why/ }).click();
  await expect(inspector.getByRole('list', { name: 'Hops' }).locator('mark')).toHaveText([
    'local.net_id',
    'terraform_data.net.id',
  ]);
  await inspector.getByRole('button', { name: 'main.tf:3' }).click();
  const source = sourceOf(page);
  await expect(source.locator('mark')).toHaveText('terraform_data.net.id');
  await kerf.expectAccessible();

  await source.getByRole('link', { name: 'local.name' }).hover();
  await expect(page.getByRole('tooltip')).toHaveText('"shop-prod"');
  await source.getByRole('link', { name: 'var.key' }).click();
  await expect(inspector.getByRole('heading', { name: /var\. ?key/ })).toBeVisible();
  await expect(source.locator('[data-marked]').nth(1)).toContainText('default   = (sensitive)');
  await expect(inspector).toContainText('(sensitive)');
  expect(await page.content()).not.toContain('hunter2');

  await source.getByRole('button', { name: 'Back to the last place' }).click();
  await expect(source.locator('mark')).toHaveText('terraform_data.net.id');
  await source.getByRole('textbox').press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(inspector.getByTestId('blast-radius')).toHaveText('Blast radius: 1 resource');
  await page.keyboard.press('Escape');
  await expect(source).toHaveCount(0);

  await inspector.getByRole('button', { name: '1 resource' }).click();
  await expect(boxOf(page, 'terraform_data.apart')).toHaveCount(0);
  await expect(boxOf(page, 'terraform_data.web')).toHaveCount(1);
});

test('a node inside a module offers its root-level call for the carve', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE);
  await find(page, 'network aws_vpc');
  const keep = inspectorOf(page).getByRole('checkbox', { name: 'Keep module.network in carve' });
  await keep.click();
  await expect(keep).toBeChecked();
  expect([kerf.fragment().getAll('carve'), kerf.fragment().has('preview')]).toEqual([['module.network'], false]);
});
