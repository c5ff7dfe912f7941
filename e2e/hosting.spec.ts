import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../test/support/engines';
import { expect } from './support/app';
import { PROJECT, test } from './support/programs';

async function openExample({ kerf, page }) {
  await page.getByRole('button', { name: 'Open the example' }).click();
  await kerf.status('ready');
  await page.evaluate(() => location.assign('#root=shop'));
  await expect(page.getByText(/Syntax checked in \d+ files/)).toBeVisible();
}

/** Visits a copy of dist/ under a sub-path, until the service worker is active. */
async function firstVisit({ page, host }) {
  const site = scratchFolder();
  const app = path.join(site, 'tools/kerf');
  fs.cpSync(path.join(PROJECT, 'dist'), app, { recursive: true });
  const { origin, stop } = await host(site);
  await page.goto(`${origin}/tools/kerf/`);
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).active.state))
    .toBe('activated');
  return { app, stop };
}

test('under a sub-path it works offline after the first visit, the wasm included', async ({ kerf, page, host }) => {
  const { stop } = await firstVisit({ page, host });
  stop();
  await page.reload();
  await openExample({ kerf, page });
});

test('a new version is offered, and loads only when asked', async ({ kerf, page, host }) => {
  const { app } = await firstVisit({ page, host });
  await page.reload();
  await openExample({ kerf, page });
  fs.appendFileSync(path.join(app, 'sw.js'), '\n// the next version\n');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText('A new version of Kerf is ready.')).toBeVisible();
  await kerf.status('ready');
  await page.getByRole('button', { name: 'Reload', exact: true }).click();
  await kerf.status('empty');
});

test('the dev server runs the app and the wasm too @long', async ({ kerf, page, start }) => {
  const { url } = await start(path.join(PROJECT, 'node_modules/vite/bin/vite.js'), [
    '--host',
    '127.0.0.1',
    '--port',
    '0',
  ]);
  await page.goto(url);
  await openExample({ kerf, page });
});

test('the policy stops a request to another origin', async ({ page, host }) => {
  const { origin } = await host(scratchFolder({ 'x.txt': 'x' }));
  await page.goto('/');
  const violated = await page.evaluate((other) => {
    fetch(`${other}/x.txt`, { mode: 'no-cors' }).catch(() => {});
    return new Promise((resolve) =>
      addEventListener('securitypolicyviolation', (event) => resolve(event.violatedDirective)),
    );
  }, origin);
  expect(violated).toBe('connect-src');
});

test("the build carries its dependencies' notices", async ({ request }) => {
  const notices = await (await request.get('/third-party-notices.txt')).text();
  expect(notices).toMatch(/@cdktf\/hcl2json \S+ \(MPL-2\.0\)/);
  expect(notices).toMatch(/cytoscape \S+ \(MIT\)/);
  expect(notices).not.toMatch(/\([AL]?GPL/);
});
