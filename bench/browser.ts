// What is measured in Chromium, on the production build. Times are taken inside the page.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { preview } from 'vite';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/find-programs.mjs';
import { PROJECT } from '../scripts/run.mjs';
import type { Point, Rect } from '../src/worker/protocol/picture';
import { median } from './programs';

const LEAST_CLICKS = 5;
const MOST_CLICKS = 11;
const PATIENCE_MS = 600_000;

export interface Visit {
  page: Page;
  firstPictureMs: number;
  /** The same, counted from the request for the page. */
  sinceLoadMs: number;
  /** The longest that the main thread was held, from the moment that the browser handed the files over. */
  longestTaskMs: number;
  /** The peak of the page's process with its workers. For a root it waits for evaluation and hcl2json. */
  peakMegabytes(): Promise<number>;
}

// Page scripts are text, because the loader adds helpers to functions that the page lacks.
const WATCH = `
  window.tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  window.settled = new Promise((resolve) => {
    let start;
    addEventListener('input', () => (start ??= performance.now()), true);
    new MutationObserver(() => {
      if (start && document.querySelector('main').dataset.status === 'ready') resolve({ start, end: performance.now() });
    }).observe(document.querySelector('main'), { attributeFilter: ['data-status'] });
  }); 0`;

/** From the moment that the browser hands the files over until the picture is drawn. */
export async function timeOpening(page: Page, testId: string, folder: string): Promise<{ start: number; end: number }> {
  await page.evaluate(WATCH);
  await page.getByTestId(testId).first().setInputFiles(folder);
  return page.evaluate('settled');
}

export const settleDown = (page: Page): Promise<void> =>
  page.getByText(/Syntax (checked|in doubt|not checked) in/).waitFor();

async function peakOfRenderers(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo.flatMap(({ type, id }) => {
    const status = `/proc/${id}/status`;
    return type === 'renderer' && fs.existsSync(status)
      ? Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(status, 'utf8'))?.[1]) / 1024
      : [];
  });
  return peaks.length > 0 ? Math.max(...peaks) : Number.NaN;
}

export interface Setting {
  /** Whose build is served. */
  checkout?: string;
  /** From the empty page until the folder is given. A person takes longer than the default to choose one. */
  pauseMs?: number;
}

/** Opens a folder in a fresh browser, with a URL fragment. */
export async function visit<Result>(
  folder: string,
  fragment: Record<string, string>,
  use: (visit: Visit) => Promise<Result>,
  { checkout = PROJECT, pauseMs = 1500 }: Setting = {},
): Promise<Result> {
  const server = await preview({
    root: checkout,
    configFile: false,
    logLevel: 'warn',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${server.resolvedUrls?.local[0]}#${new URLSearchParams(fragment)}`);
    await page.locator('main[data-status="empty"]').waitFor();
    await page.waitForTimeout(pauseMs);
    const { start, end } = await timeOpening(page, 'open-folder', folder);
    const longestTaskMs: number = await page.evaluate(
      `Math.max(0, ...tasks.map(({ startTime, duration }) => startTime + duration - Math.max(startTime, ${start})))`,
    );
    const peakMegabytes = async (): Promise<number> => {
      if (fragment.root) await settleDown(page);
      return peakOfRenderers(browser);
    };
    return await use({ page, firstPictureMs: end - start, sinceLoadMs: end, longestTaskMs, peakMegabytes });
  } finally {
    await browser.close();
    await server.close();
  }
}

export const firstPictureOf = (folder: string, fragment: Record<string, string>, setting?: Setting): Promise<number> =>
  visit(folder, fragment, async ({ firstPictureMs }) => firstPictureMs, setting);

// A PerformanceObserver would be told only when the page has nothing else to do.
const NEXT_MARKS = `window.marked = new Promise((resolve) => {
  addEventListener('pointerup', ({ timeStamp }) => {
    performance.mark = (name) => name === 'kerf:marks' && requestAnimationFrame(() => resolve(performance.now() - timeStamp));
  }, { once: true, capture: true });
}); 0`;

const placeOf = async (element: Locator): Promise<Rect> => (await element.boundingBox()) as Rect;
const centreOf = ({ x, y, width, height }: Rect): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});

/** Goes down to single resources, and gives the median time from a click on one to its carve's marks. */
export async function timeClicks(page: Page): Promise<number> {
  await page.keyboard.press('/');
  await page.keyboard.type('search_0_role');
  await page
    .getByRole('option', { name: /search_0_role/ })
    .first()
    .click();
  const member = page.locator('[data-box^="terraform_data."][data-mark="member"]');
  await member.waitFor();
  await page.waitForTimeout(1500);
  const canvas = await placeOf(page.getByTestId('canvas'));
  const middle = centreOf(canvas);
  const from = centreOf(await placeOf(member));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(middle.x, middle.y, { steps: 5 });
  await page.mouse.up();
  const isWellInside = ({ x, y }: Point): boolean =>
    Math.abs(x - middle.x) < canvas.width * 0.45 && Math.abs(y - middle.y) < canvas.height * 0.45;
  // Each is clicked once, since the page keeps the marks that it has been sent.
  const ids = await page
    .locator('[data-box^="terraform_data."]:not([data-mark="member"])')
    .evaluateAll((boxes) => boxes.map((box) => box.getAttribute('data-box')));
  const times: number[] = [];
  for (const id of ids) {
    const centre = centreOf(await placeOf(page.locator(`[data-box="${id}"]`)));
    if (times.length === MOST_CLICKS || !isWellInside(centre)) continue;
    await page.evaluate(NEXT_MARKS);
    await page.mouse.click(centre.x, centre.y);
    times.push(await page.evaluate('marked'));
    await page.waitForTimeout(600);
  }
  if (times.length < LEAST_CLICKS) throw new Error('Too few resources are in view to click.');
  return median(times);
}

const RECORD_FRAMES = `window.frameTimes = [];
  requestAnimationFrame(function tick(now) { frameTimes.push(now); requestAnimationFrame(tick); }); 0`;

/** The mean time between frames during a drag and then a zoom out and in. */
export async function timeFrames(page: Page): Promise<number> {
  const { x, y } = await placeOf(page.getByTestId('canvas'));
  await page.mouse.move(x + 200, y + 200);
  await page.evaluate(RECORD_FRAMES);
  await page.mouse.down();
  await page.mouse.move(x + 500, y + 400, { steps: 40 });
  await page.mouse.up();
  for (let step = 0; step < 40; step++) await page.mouse.wheel(0, step < 20 ? 30 : -30);
  return page.evaluate('(frameTimes.at(-1) - frameTimes[0]) / (frameTimes.length - 1)');
}

/** The scripts that index.html loads. All others load after the empty page is usable. */
export function entryKilobytes(): number {
  const dist = path.join(PROJECT, 'dist');
  const scripts = fs.readFileSync(path.join(dist, 'index.html'), 'utf8').match(/assets\/[^"]+\.js/g) ?? [];
  return scripts.reduce((sum, script) => sum + gzipSync(fs.readFileSync(path.join(dist, script))).length, 0) / 1000;
}
