import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { run, scratchFolder, tryRun } from '../test/support/engines';
import { EXAMPLE, expect } from './support/app';
import { changedRepository, commitAll, install, shellWith } from './support/installed';
import { LAUNCHER, PROJECT, test } from './support/programs';

test.describe.configure({ timeout: 420_000 });
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const MADE = /^(\.git|\.cache|node_modules|dist|bin|test-results)$/;
const PARTS = "--root shop --carve net=network.tf --carve 'assets=*.assets'";
const PICTURES = { svg: 'SVG', dot: 'Graphviz DOT', mermaid: 'Mermaid' };

/** The project as a fresh clone has it, uncommitted work included. */
function copyOfProject() {
  const copy = scratchFolder();
  fs.cpSync(PROJECT, copy, { recursive: true, filter: (file) => !MADE.test(path.relative(PROJECT, file)) });
  return copy;
}

/** Runs each command once, and gives what each printed or wrote. */
function expectCommands(shell, repository) {
  function printed(line) {
    const { status, stdout, stderr } = shell(line);
    expect(status, `${line}: ${stderr}`).toBe(0);
    return stdout;
  }
  const json = printed(`kerf export ${PARTS}`);
  expect(JSON.parse(json).split.verdict).toBe('ready');
  expect(printed('kerf check')).toBe('');
  expect(printed('kerf affected --base main').split('\n')).toContain('shop');
  const markdown = printed('kerf diff --root shop --base main');
  expect(markdown).toContain('aws_sns_topic.extra');
  const zip = path.join(repository, '../bundle.zip');
  // "Not checked" would say that the wasm was not found.
  expect(printed(`kerf split ${PARTS} --out ../bundle.zip 2>&1`)).not.toContain('Not checked');
  return { printed, json, markdown, zip: fs.readFileSync(zip) };
}

async function expectSamePictures({ page, printed }, whole, options) {
  for (const [format, name] of Object.entries(PICTURES)) {
    await page.getByRole('button', { name: 'More picture formats' }).click();
    const item = page.getByRole('group', { name: whole }).getByRole('menuitem', { name, exact: true });
    const [file] = await Promise.all([page.waitForEvent('download'), item.click()]);
    expect(printed(`kerf export ${options} --format ${format}`)).toBe(fs.readFileSync(await file.path(), 'utf8'));
  }
}

function expectHabits(shell, repository) {
  const blocks = Array.from({ length: 2000 }, (_, index) => `resource "terraform_data" "r${index}" {}\n`);
  const large = scratchFolder({ 'main.tf': blocks.join('') });
  expect(shell(`kerf export ${large} | head -c 1`)).toMatchObject({ status: 0, stdout: '{', stderr: '' });
  // The reader comes late, when all that fits no pipe is still waiting.
  expect(
    JSON.parse(shell(`kerf export ${large} | (read -r -n 1 first; sleep 0.2; echo "$first"; cat)`).stdout).nodes,
  ).toHaveLength(2000);
  expect(shell('kerf export --fromat svg')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--format'),
  });
  fs.writeFileSync(path.join(repository, 'shop/broken.tf'), 'locals {\n  a = [1 2]\n}\n');
  expect(shell('kerf check --root shop')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^shop\/broken.tf:2:10: error: .*Expected a comma to mark the beginning of the next item.\n$/,
    ),
  });
}

test('the packed tarball is small, and its commands give the same bytes as its page', async ({ kerf, page, start }) => {
  const copy = copyOfProject();
  // Packing in the checkout would rebuild the dist/ that other tests are using.
  for (const built of ['dist', path.relative(PROJECT, path.dirname(LAUNCHER))]) {
    fs.cpSync(path.join(PROJECT, built), path.join(copy, built), { recursive: true });
  }
  run(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
  const tarball = path.join(copy, run(copy, 'npm', 'pack', '--silent').trim());
  expect(fs.statSync(tarball).size).toBeLessThan(4_000_000);
  expect(run(copy, 'tar', '-tzf', tarball).match(/main\.wasm|sensitive-table.*json/g)).toHaveLength(2);
  const [program, repository] = [install(tarball), changedRepository()];
  const notices = fs.readFileSync(path.join(fs.realpathSync(program), '../third-party-notices.txt'), 'utf8');
  expect(notices).toMatch(/@cdktf\/hcl2json.*Mozilla Public License.*fflate/s);

  const shell = shellWith(program, repository);
  const { printed, json, markdown, zip } = expectCommands(shell, repository);
  const { url } = await start(program, [repository, '--port', '0', '--no-open']);
  await page.goto(url);
  await kerf.status('ready');
  expect(printed('kerf export')).toBe(String(await kerf.download('Export JSON')));
  await expectSamePictures({ page, printed }, 'The whole map', '--map');

  await page.goto(`${url}#root=shop&carve.net=network.tf&carve.assets=*.assets`);
  await expect(page.getByRole('button', { name: 'Download carve' }).first()).toBeVisible();
  await kerf.status('ready');
  expect(json).toBe(String(await kerf.download('Export JSON')));
  await expectSamePictures({ page, printed }, 'The whole root', PARTS);
  expect(zip.equals(await kerf.download('Download carve'))).toBe(true);

  await kerf.pick(path.dirname(EXAMPLE), 'open-baseline');
  await page.getByRole('button', { name: 'Copy Markdown' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(markdown);
  expectHabits(shell, repository);
});

function gitUrlOfProject() {
  const copy = copyOfProject();
  commitAll(copy);
  return `git+${pathToFileURL(copy)}`;
}

test('an install from a git URL builds itself, and runs the page and each command @long', async ({
  kerf,
  page,
  start,
}) => {
  const [program, repository] = [install(gitUrlOfProject()), changedRepository()];
  const { url } = await start(program, [EXAMPLE, '--port', '0', '--no-open']);
  await page.goto(`${url}#carve=*.assets`);
  await kerf.status('ready');
  expect((await kerf.exportJson()).carve.verdict).toBe('ready');
  expect(String(await kerf.download('Export SVG'))).toContain('<svg');
  expect((await kerf.download('Download carve')).includes('handover.sh')).toBe(true);
  expectCommands(shellWith(program, repository), repository);
});

test('a global install from a git URL that npm would leave broken is refused, with the remedy', () => {
  const prefix = scratchFolder();
  const { status, stderr } = tryRun(prefix, 'npm', ['install', '--global', '--prefix', prefix, gitUrlOfProject()]);
  expect(status).not.toBe(0);
  expect(stderr).toContain('add --install-links');
});
