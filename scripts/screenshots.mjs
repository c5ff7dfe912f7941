// Redraws the pictures in docs/images from the built-in example.
import path from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { CHROMIUM_FLAGS, findChromium } from './find-programs.mjs';
import { PROJECT } from './run.mjs';

const propose = (page) => page.getByRole('button', { name: 'Propose a split' }).click();

const SHOTS = [
  { name: 'split', fragment: 'root=shop', act: propose },
  { name: 'ready', fragment: 'root=shop&carve=*.assets', colorScheme: 'dark' },
  {
    name: 'review',
    fragment: 'root=shop',
    async act(page) {
      await propose(page);
      await page.getByRole('button', { name: 'Review', exact: true }).click();
      await page.getByText(/^Ready to move/).waitFor();
    },
  },
];

await build({ logLevel: 'warn' });
const server = await preview({ preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  for (const { name, fragment, colorScheme, act } of SHOTS) {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      colorScheme,
      reducedMotion: 'reduce',
    });
    await page.goto(`${server.resolvedUrls.local[0]}#${fragment}`);
    await page.getByRole('button', { name: 'Open the example' }).click();
    await page.getByText('Syntax checked').waitFor();
    await act?.(page);
    await page.mouse.move(0, 0);
    await page.getByText(/^Ready ·/).waitFor();
    await page.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' });
    await page.screenshot({ path: path.join(PROJECT, 'docs/images', `${name}.png`) });
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
