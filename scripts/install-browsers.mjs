import { findChromium, findFirefox } from './find-browsers.mjs';
import { aptInstall, succeeds } from './run.mjs';

/** Chromium from PATH or CHROME_PATH, else Debian's, else Playwright's. Says whether there is one. */
export const installChromium = () =>
  Boolean(
    findChromium() ||
      (aptInstall('chromium') && findChromium()) ||
      succeeds('npx', ['playwright', 'install', 'chromium']),
  );

export const installFirefox = () => Boolean(findFirefox() || aptInstall('firefox-esr'));
