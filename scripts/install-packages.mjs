// Lets `npm start` and `npm test` work on a fresh clone, and after the lock file changes.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT, succeeds } from './run.mjs';

function packagesIn(file) {
  const full = path.join(PROJECT, file);
  return fs.existsSync(full) ? JSON.parse(fs.readFileSync(full, 'utf8')).packages : {};
}

// Asked to install a git URL globally, npm links to its temporary clone, deletes that, and reports success.
const { npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (isGlobal === 'true' && copies !== 'true' && path.basename(PROJECT).startsWith('git-clone')) {
  console.error('To install Kerf globally from a git URL, add --install-links. Without it npm leaves a broken link.');
  process.exit(1);
}

const installed = packagesIn('node_modules/.package-lock.json');
const isLacking = ([name, { version, optional }]) => name && !optional && installed[name]?.version !== version;

if (Object.entries(packagesIn('package-lock.json')).some(isLacking)) {
  console.log('Installing packages…');
  // `npm install --global` of a git URL runs this script, and would pass its setting on.
  const options = ['--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!succeeds('npm', ['ci', ...options])) process.exit(1);
}
