// Real OpenTofu and Terraform for tests, always offline. `npm test` installs them (scripts/install-engines.mjs).
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ENGINES_CONFIG, ENGINES_HOME } from '../../scripts/install-engines.mjs';

export const engineEnv = {
  ...process.env,
  PATH: `${path.join(ENGINES_HOME, 'bin')}${path.delimiter}${process.env.PATH}`,
  TF_CLI_CONFIG_FILE: ENGINES_CONFIG,
  CHECKPOINT_DISABLE: '1',
  TF_INPUT: '0',
  // Tests start the engines thousands of times on tiny inputs, where Go's collector and threads are only overhead.
  GOGC: '1000',
  GOMAXPROCS: '1',
};

/** For `describe.skipIf`. In CI nothing is skipped, so missing engines fail the tests. */
export const lacksEngines = !process.env.CI && !fs.existsSync(engineEnv.TF_CLI_CONFIG_FILE);

export function tryRun(cwd, command, args, { input = '', env = {} } = {}) {
  return spawnSync(command, args, { cwd, input, env: { ...engineEnv, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** Runs a program and gives its output. Throws if it fails. */
export function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = tryRun(cwd, command, args);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} gave ${status}: ${error ?? stdout + stderr}`);
  return stdout;
}

const scratchFolders = [];
process.once('exit', () => {
  for (const folder of scratchFolders) fs.rmSync(folder, { recursive: true, force: true });
});

/** Writes `{ path: text }` into a new temporary folder. */
export function scratchFolder(files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kerf-'));
  scratchFolders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
