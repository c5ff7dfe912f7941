import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

export const PROJECT = path.resolve(import.meta.dirname, '..');

const optionsWith = (env) => ({
  cwd: PROJECT,
  stdio: 'inherit',
  env: { ...process.env, ...env },
  shell: process.platform === 'win32',
});

/** Runs a program in the project with its output shown, and says whether it succeeded. */
export const succeeds = (command, args, env = {}) => spawnSync(command, args, optionsWith(env)).status === 0;

export const succeedsLater = async (command, args) =>
  (await once(spawn(command, args, optionsWith({})), 'exit'))[0] === 0;

export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
