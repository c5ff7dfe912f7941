import { findChromium, findFirefox, findOnPath } from './find-programs.mjs';
import { aptInstall, succeeds } from './run.mjs';

/** Chromium from PATH or CHROME_PATH, else Debian's, else Playwright's. Says whether there is one. */
export const installChromium = () =>
  Boolean(
    findChromium() ||
      (aptInstall('chromium') && findChromium()) ||
      succeeds('npx', ['playwright', 'install', 'chromium']),
  );

export const installFirefox = () => Boolean(findFirefox() || aptInstall('firefox-esr'));

/** A program that some tests run on what Kerf writes, from the Debian package that has it. */
export const installTool = (program, debianPackage) => Boolean(findOnPath(program) || aptInstall(debianPackage));
