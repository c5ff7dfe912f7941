import { findChromium, findOnPath } from './find-chromium.mjs';
import { aptInstall, succeeds } from './run.mjs';

/** Chromium from PATH or CHROME_PATH, else Debian's, else Playwright's. Says whether there is one. */
export const installChromium = () =>
  Boolean(
    findChromium() ||
      (aptInstall('chromium') && findChromium()) ||
      succeeds('npx', ['playwright', 'install', 'chromium']),
  );

export const installFirefox = () =>
  Boolean(process.env.FIREFOX_PATH || findOnPath('firefox-esr', 'firefox') || aptInstall('firefox-esr'));
