// OpenTofu, Terraform and a few providers that need no cloud, from conda-forge. They run from a local mirror only.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findOnPath } from './find-programs.mjs';
import { succeeds } from './run.mjs';

export const ENGINES_HOME = process.env.KERF_ENGINES ?? path.join(os.homedir(), '.cache/kerf-engines');
/** Written last, so it also marks a finished install. */
export const ENGINES_CONFIG = path.join(ENGINES_HOME, 'cli.tfrc');

const PACKAGES = [
  'opentofu',
  'terraform',
  ...['random', 'tls', 'local', 'null'].map((name) => `terraform-provider-${name}`),
];

/** Says whether the engines are there. */
export function installEngines() {
  if (fs.existsSync(ENGINES_CONFIG)) return true;
  const conda = findOnPath('micromamba', 'mamba', 'conda');
  const create = ['create', '-y', '-q', '-p', ENGINES_HOME, '--override-channels', '-c', 'conda-forge', ...PACKAGES];
  if (!conda || !succeeds(conda, create)) return false;
  const plugins = path.join(ENGINES_HOME, 'plugins');
  // The packages file providers under Terraform's host name, and OpenTofu looks under its own.
  fs.cpSync(path.join(plugins, 'registry.terraform.io'), path.join(plugins, 'registry.opentofu.org'), {
    recursive: true,
    dereference: true,
  });
  const mirror = `  filesystem_mirror {\n    path = ${JSON.stringify(plugins)}\n  }\n`;
  fs.writeFileSync(ENGINES_CONFIG, `provider_installation {\n${mirror}}\n`);
  return true;
}
