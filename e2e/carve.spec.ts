import path from 'node:path';
import { scratchFolder } from '../test/support/engines';
import { EXAMPLE, expect, test } from './support/app';
import { clickBox } from './support/canvas';

const VERSION_1 = path.resolve(import.meta.dirname, '../test/fixtures/exports/version-1.json');

const panelOf = (page) => page.getByRole('complementary', { name: 'Carve' });
const verdictOf = (page) => page.getByTestId('carve-verdict');
const expectCarve = (kerf, patterns) => expect.poll(() => kerf.fragment().getAll('carve')).toEqual(patterns);

test('a click previews, is exported while nothing is kept, and never discards a kept carve', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE);
  const panel = panelOf(page);
  const rankedBlock = (name) => page.getByRole('tabpanel').getByRole('button', { name });
  await page.getByRole('tab', { name: 'Suggestions' }).click();

  await rankedBlock(/aws_route53_record/).click();
  await expect(verdictOf(page)).toContainText('Ready · one-way');
  await expect(panel).toContainText('Score 791 block · cuts 2 dependencies');
  await panel.getByRole('button', { name: 'Details' }).click();
  await expect(page.getByTestId('carve-score')).toContainText(
    /79.*1 outbound × 4−4.*dynamic−10.*1 extra instance × 3−3/,
  );
  await expect(panel).toContainText(
    /Readsaws_lb\.webdns_name.*zone_id.*Inalias.*RoutedirectNeedsA remote-state output in the old root/,
  );
  expect((await kerf.exportJson()).carve.members).toEqual(['aws_route53_record.web']);

  await rankedBlock(/aws_ecs_cluster/).click();
  await expectCarve(kerf, ['aws_ecs_cluster.app']);
  await panel.getByRole('button', { name: 'Keep' }).press('Enter');
  await expect(panel.getByRole('heading', { name: 'Carve', exact: true })).toBeFocused();
  await rankedBlock(/aws_route53_record/).click();
  await expect(panel).toContainText(/Aloneready, one-way.*Addedblocked, two-way/);
  expect((await kerf.exportJson()).carve.members).toEqual(['aws_ecs_cluster.app']);

  await page.getByRole('button', { name: /^assets 6 blocks/ }).click();
  await expect(panel).toContainText('Your kept carve is unchanged');
  await expect(page.getByTestId('carve-counts')).toContainText('Blocks6');
  await kerf.expectAccessible();
  await expectCarve(kerf, ['aws_ecs_cluster.app']);
  await panel.getByRole('button', { name: 'Back to the kept carve' }).click();
  await panel.getByRole('button', { name: 'Add to the carve' }).click();
  await expectCarve(kerf, ['aws_ecs_cluster.app', 'aws_route53_record.web']);
});

test('a two-way carve from the URL is repaired in one click, and undo and redo retrace it', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE, [['carve', '*.db*']]);
  const panel = panelOf(page);
  await expect(verdictOf(page)).toContainText('Blocked · two-way');
  await expect(panel).toContainText(
    /The rest reads the carve.*app\.tf:\d+.*The carve reads the rest.*database\.tf:\d+/,
  );
  await kerf.expectAccessible();

  await panel.getByRole('button', { name: /^Take the dependents \+3 blocks/ }).press('Enter');
  await expect(verdictOf(page)).toContainText('apply the old root first');
  await expect(panel.getByRole('heading', { name: 'Carve', exact: true })).toBeFocused();
  const repaired = kerf.fragment().getAll('carve');
  expect(repaired).toContain('aws_ecs_service.app');

  await page.keyboard.press('ControlOrMeta+z');
  await expectCarve(kerf, ['*.db*']);
  await panel.getByRole('button', { name: 'Redo' }).click();
  await expectCarve(kerf, repaired);
  await panel.getByRole('button', { name: 'Clear the carve' }).click();
  await expect(panel).toContainText('Nothing is carved yet');
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expectCarve(kerf, repaired);

  await page.reload();
  await kerf.pick(EXAMPLE);
  await expect(page.getByTestId('carve-counts')).toContainText('Blocks10');
});

test('addresses can be typed, with a report on each, and a companion can be left behind', async ({ kerf, page }) => {
  await kerf.open(EXAMPLE);
  const panel = panelOf(page);
  await page.keyboard.press('a');
  const box = panel.getByRole('textbox', { name: 'Select by address' });
  await box.fill('aws_s3_bucket.asets aws_db_instance.db_replica[0]');
  await expect(panel).toContainText('Did you mean "aws_s3_bucket.assets"?');
  await expect(panel).toContainText('Names only some instances');

  await box.fill('  # aws_s3_bucket.assets will be updated in-place\n  ~ resource "aws_s3_bucket" "assets" {');
  await expect(panel.getByRole('button', { name: 'Carve 4 blocks' })).toBeEnabled();
  await box.press('Enter');
  await expect(verdictOf(page)).toContainText('two-way');
  await panel.getByRole('checkbox', { name: 'Carve aws_s3_bucket_policy.assets' }).click();
  await expectCarve(kerf, ['aws_s3_bucket.assets', '!aws_s3_bucket_policy.assets']);
  await expect(verdictOf(page)).toContainText('Ready');
  await expect(panel).toContainText('left behind');
});

test('a dropped export restores its carve, and errors mark the preview as incomplete', async ({ kerf, page }) => {
  await kerf.open({
    'main.tf': `resource "aws_vpc" "core" {}
      resource "aws_instance" "web" { subnet_id = local.hidden }
      moved {
        from = aws_vpc.main
        to   = aws_vpc.core
      }`,
  });
  await kerf.drop(VERSION_1);
  await expectCarve(kerf, ['aws_vpc.core']);
  await expect(page.getByText(/aws_vpc\.main is now aws_vpc\.core\. No longer here: aws_subnet\.a/)).toBeVisible();
  await expect(panelOf(page)).toContainText('This preview may be incomplete');

  await kerf.drop(path.join(scratchFolder({ 'next.json': '{"format": "kerf-graph", "version": 2}' }), 'next.json'));
  await expect(page.getByText(/format version 2.*Update Kerf/)).toBeVisible();
  await expectCarve(kerf, ['aws_vpc.core']);
});

test('shift-clicks on the canvas build a carve that a plain click leaves marked', async ({ kerf, page }) => {
  await kerf.open({
    'main.tf': `resource "vpc" "main" {}
      resource "subnet" "a" { vpc = vpc.main.id }
      resource "vm" "web" { subnet = subnet.a.id }`,
  });
  const canvas = page.getByTestId('canvas');
  await clickBox(page, 'subnet.a');
  await expect(verdictOf(page)).toContainText('two-way');
  await clickBox(page, 'subnet.a', { shift: true });
  await clickBox(page, 'vpc.main', { shift: true });
  await expect(verdictOf(page)).toContainText('Ready');
  await clickBox(page, 'vm.web');
  await expect(panelOf(page)).toContainText('Add to the carve');
  await expect(canvas).toHaveAttribute('data-marked', '2');
  await clickBox(page, 'subnet.a', { shift: true });
  await expectCarve(kerf, ['vpc.main']);
});
