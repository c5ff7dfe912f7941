// Playwright drives only its own build of Firefox, so the stock one is driven by Puppeteer.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { findFirefox } from '../scripts/find-programs.mjs';
import { scratchFolder } from '../test/support/engines';

test.skip(!process.env.CI && !findFirefox(), 'Firefox is not installed.');

test('the main job works in Firefox', async ({ baseURL }) => {
  const downloads = scratchFolder();
  const browser = await launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    timeout: 120_000,
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
    },
  });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.setDefaultTimeout(90_000);
    const download = async (button, extension) => {
      await page.locator(`button::-p-text(${button})`).click();
      const file = () =>
        fs
          .readdirSync(downloads)
          .find((name) => name.endsWith(extension) && fs.statSync(path.join(downloads, name)).size > 0);
      await expect.poll(file).toBeTruthy();
      return fs.readFileSync(path.join(downloads, file()));
    };

    await page.goto(`${baseURL}/#root=shop&carve=*.assets`);
    await page.locator('button::-p-text(Open the example)').click();
    await page.waitForSelector('main[data-status="ready"] [data-box]');
    await expect.poll(() => page.$eval('main', (main) => main.textContent)).toContain('Syntax checked');
    expect(JSON.parse(await download('Export JSON', '.json')).carve.verdict).toBe('ready');
    expect((await download('Download carve', '.zip')).includes('handover.sh')).toBe(true);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
