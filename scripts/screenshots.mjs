// Redraws the pictures in docs/images from the built-in example.
import path from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { CHROMIUM_FLAGS, findChromium } from './find-programs.mjs';
import { PROJECT } from './run.mjs';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function propose(page) {
  await press(page, 'Propose a split');
  await page.getByText(/^Ready ·/).waitFor();
}

const SHOTS = [
  { name: 'map', fragment: 'view=map' },
  { name: 'root', fragment: 'root=shop' },
  {
    name: 'plan',
    fragment: 'view=map',
    async act(page) {
      await press(page, "Show the example's plan");
      await page.getByText('No cause upstream').waitFor();
      await page.getByText('Syntax checked').waitFor();
    },
  },
  { name: 'split', fragment: 'root=sandbox/monolith', act: propose },
  {
    name: 'review',
    fragment: 'root=sandbox/monolith',
    async act(page) {
      await propose(page);
      await press(page, 'Review');
      await page.getByText(/^Ready to move/).waitFor();
    },
  },
];

await build({ logLevel: 'warn' });
const server = await preview({ preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  for (const { name, fragment, act } of SHOTS) {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      reducedMotion: 'reduce',
    });
    await page.goto(`${server.resolvedUrls.local[0]}#${fragment}`);
    await press(page, 'Open the example');
    await page.locator('main[data-status="ready"]').waitFor();
    if (fragment !== 'view=map') await page.getByText('Syntax checked').waitFor();
    await act?.(page);
    await page.mouse.move(0, 0);
    await page.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' });
    // Counts and marks follow the picture, and nothing on the page says when the last has come.
    await page.waitForTimeout(2000);
    await page.screenshot({ path: path.join(PROJECT, 'docs/images', `${name}.png`) });
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
