import { findChromium, findFirefox, findOnPath } from './find-programs.mjs';
import { stop, succeeds } from './run.mjs';

/** Only a CI machine is ours to change. Some people set CI=false to say that theirs is not one. */
const mayChangeSystem = () => process.platform === 'linux' && !/^(|false|0)$/i.test(process.env.CI ?? '');

function aptInstall(debianPackage) {
  const apt = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'Dpkg::Use-Pty=0'];
  const [command, ...args] = process.getuid?.() === 0 ? apt : ['sudo', '-n', ...apt];
  return (
    mayChangeSystem() &&
    succeeds(command, [...args, 'update']) &&
    succeeds(command, [...args, 'install', '-y', '--no-install-recommends', debianPackage])
  );
}

export const howToInstall = (debianPackage) => `On Debian: sudo apt-get install ${debianPackage}`;

/** Chromium from PATH or CHROME_PATH, else in CI Debian's, else Playwright's in the user's cache. Says whether there is one. */
const installChromium = () =>
  Boolean(
    findChromium() ||
      (aptInstall('chromium') && findChromium()) ||
      succeeds('npx', ['playwright', 'install', 'chromium']),
  );

export const installFirefox = () => Boolean(findFirefox() || aptInstall('firefox-esr'));

/** A program that some tests run on what Kerf writes, which CI takes from the Debian package that has it. */
export const installTool = (program, debianPackage) => Boolean(findOnPath(program) || aptInstall(debianPackage));

export function requireChromium() {
  if (!installChromium()) stop(`The tests need Chromium, on PATH or in CHROME_PATH. ${howToInstall('chromium')}`);
}
