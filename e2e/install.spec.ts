import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { run, scratchFolder, tryRun } from '../test/support/engines';
import { EXAMPLE, expect } from './support/app';
import { LAUNCHER, PROJECT, test } from './support/programs';

test.describe.configure({ timeout: 420_000 });

const MADE = /^(\.git|\.cache|node_modules|dist|bin|test-results)$/;

/** The project as a fresh clone has it, uncommitted work included. */
function copyOfProject() {
  const copy = scratchFolder();
  fs.cpSync(PROJECT, copy, { recursive: true, filter: (file) => !MADE.test(path.relative(PROJECT, file)) });
  return copy;
}

async function expectMainJob({ kerf, page, start }, source) {
  const home = scratchFolder({ 'package.json': '{}' });
  run(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  const { url } = await start(path.join(home, 'node_modules/.bin/kerf'), [EXAMPLE, '--port', '0', '--no-open']);
  await page.goto(`${url}#carve=*.assets`);
  await kerf.status('ready');
  expect((await kerf.exportJson()).carve.verdict).toBe('ready');
  expect(String(await kerf.download('Export SVG'))).toContain('<svg');
  expect((await kerf.download('Download carve')).includes('handover.sh')).toBe(true);
}

test('the packed tarball is small and runs the main job', async ({ kerf, page, start }) => {
  const copy = copyOfProject();
  // Packing in the checkout would rebuild the dist/ that other tests are using.
  for (const built of ['dist', path.relative(PROJECT, path.dirname(LAUNCHER))]) {
    fs.cpSync(path.join(PROJECT, built), path.join(copy, built), { recursive: true });
  }
  run(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
  const tarball = path.join(copy, run(copy, 'npm', 'pack', '--silent').trim());
  expect(fs.statSync(tarball).size).toBeLessThan(4_000_000);
  await expectMainJob({ kerf, page, start }, tarball);
});

function gitUrlOfProject() {
  const copy = copyOfProject();
  run(copy, 'git', 'init', '-q');
  run(copy, 'git', 'add', '.');
  run(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '-qm', 'Copy');
  return `git+${pathToFileURL(copy)}`;
}

test('an install from a git URL builds itself and runs the main job', async ({ kerf, page, start }) => {
  await expectMainJob({ kerf, page, start }, gitUrlOfProject());
});

test('a global install from a git URL that npm would leave broken is refused, with the remedy', () => {
  const prefix = scratchFolder();
  const { status, stderr } = tryRun(prefix, 'npm', ['install', '--global', '--prefix', prefix, gitUrlOfProject()]);
  expect(status).not.toBe(0);
  expect(stderr).toContain('add --install-links');
});
