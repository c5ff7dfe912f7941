// The installed `kerf` command, on a git repository made from the example.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { run, scratchFolder } from '../../test/support/engines';
import { EXAMPLE } from './app';

export function commitAll(folder) {
  run(folder, 'git', 'init', '-q', '-b', 'main');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '-qm', 'Copy');
}

/** The example on the branch main, with one change to the root `shop` that is not committed. */
export function changedRepository() {
  const repository = path.join(scratchFolder(), 'infra');
  fs.cpSync(path.dirname(EXAMPLE), repository, { recursive: true });
  commitAll(repository);
  fs.writeFileSync(path.join(repository, 'shop/extra.tf'), 'resource "aws_sns_topic" "extra" {}\n');
  return repository;
}

/** Installs a package far from any checkout, and gives its program. */
export function install(source) {
  const home = scratchFolder({ 'package.json': '{}' });
  run(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return path.join(home, 'node_modules/.bin/kerf');
}

/** Runs a line of bash in which `kerf` is the program. */
export const shellWith = (program, cwd) => (line) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', line], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, PATH: `${path.dirname(program)}${path.delimiter}${process.env.PATH}` },
  });
