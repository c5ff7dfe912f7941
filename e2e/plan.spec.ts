import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../test/support/engines';
import { EXAMPLE, expect, test } from './support/app';
import { boxOf, clickBox } from './support/canvas';

const SANDBOX = path.resolve(EXAMPLE, '../sandbox');
/** It is in the plan's prior state, and in no source file. */
const VALUE = '10.20.0.0/20';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test("the example's plan is one click away, says why, and stays with its root", async ({ kerf, page }) => {
  await kerf.visit();
  await page.getByRole('button', { name: 'Open the example' }).click();
  await page.getByRole('button', { name: "Show the example's plan" }).click();
  const panel = page.getByTestId('plan');
  await expect(panel.getByTestId('plan-counts')).toContainText('5 to replace');
  await page.getByRole('switch', { name: 'Only changes' }).click();
  await expect(boxOf(page, 'terraform_data.assets_acl')).toHaveAttribute('data-change', 'delete');
  await expect(boxOf(page, 'terraform_data.assets_bucket')).toHaveCount(0);

  await clickBox(page, 'terraform_data.db');
  const inspector = page.getByTestId('node-plan');
  await expect(inspector).toContainText(/triggers_replace\.subnet_group\s*forces replacement/);
  await expect(inspector).toContainText(/It starts at\s*terraform_data\.vpc/);
  await kerf.expectAccessible();
  await panel.getByRole('button', { name: 'Copy Markdown' }).click();
  await expect(page.getByText('Copied as Markdown')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('- **replace** `terraform_data.vpc`');

  await page.evaluate(() => (location.hash = 'root=shop'));
  await expect(panel).toHaveCount(0);
  expect((await kerf.exportJson()).plan).toBeNull();
  await kerf.drop(path.join(SANDBOX, 'plan.json'));
  await expect(page.getByText(/Another root's plan.*It fits sandbox\/monolith/)).toBeVisible();
  await page.getByRole('button', { name: 'Open it in sandbox/monolith' }).click();
  await expect(panel).toBeVisible();
});

test('a plan outlasts its file, bad input, a crash and a baseline, and leaves no value', async ({ kerf, page }) => {
  const text = fs.readFileSync(path.join(SANDBOX, 'plan.json'), 'utf8');
  const files = scratchFolder({ 'plan.json': text, 'cut.json': text.slice(0, 5000), tfplan: 'PK\u0003\u0004tfplan' });
  await kerf.open(path.join(SANDBOX, 'monolith'));
  await page.getByTestId('open-plan').setInputFiles(path.join(files, 'plan.json'));
  const { plan } = await kerf.exportJson();
  expect(plan.delete).toEqual(['terraform_data.assets_acl', 'terraform_data.subnet[2]']);

  fs.rmSync(path.join(files, 'plan.json'));
  await kerf.drop(path.join(files, 'tfplan'));
  await expect(page.getByText(/tfplan: A binary plan/)).toBeVisible();
  await page.getByTestId('open-plan').setInputFiles(path.join(files, 'cut.json'));
  await expect(page.getByText(/cut.json: Damaged JSON/)).toBeVisible();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  const worker = page.workers().find((each) => each.url().includes('api.worker'));
  const closed = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('a crash'))));
  await closed;
  expect((await kerf.exportJson()).plan).toEqual(plan);

  await page.getByRole('switch', { name: 'Only changes' }).click();
  await kerf.pick({ 'main.tf': 'resource "a_b" "c" {}' }, 'open-baseline');
  await expect(page.getByTestId('changes')).toBeVisible();
  await expect(boxOf(page, 'a_b.c')).toHaveAttribute('data-change', 'removed');
  await page.getByRole('radio', { name: 'Plan' }).click();
  await expect(boxOf(page, 'terraform_data.vpc')).toHaveAttribute('data-change', 'replace');
  await clickBox(page, 'terraform_data.vpc');
  await expect(page.getByTestId('node-plan')).toContainText('triggers_replace.cidr_block');
  expect(text).toContain(VALUE);
  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]));
  expect(kept + (await page.content())).not.toContain(VALUE);

  await page.getByRole('button', { name: 'Remove the plan' }).click();
  await expect(page.getByTestId('changes')).toBeVisible();
  expect((await kerf.exportJson()).plan).toBeNull();
});
