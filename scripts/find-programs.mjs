import fs from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export const CHROMIUM_FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The first of `names` that is on PATH. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

/** Undefined leaves Playwright to use its own browser. */
export const findChromium = () => process.env.CHROME_PATH || findOnPath(...NAMES);

export const findFirefox = () => process.env.FIREFOX_PATH || findOnPath('firefox-esr', 'firefox');
