// `npm test`: installs the programs that the tests drive, then runs every check.

import { installEngines } from './install-engines.mjs';
import { installChromium, installFirefox, installTool } from './install-programs.mjs';
import { succeeds } from './run.mjs';

const STEPS = ['lint', 'types', 'layers', 'unused', 'build', 'test:unit', 'test:e2e'];

function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

if (!installChromium()) stop('No Chromium could be found or installed. Put one on PATH, or set CHROME_PATH.');

const lacking = [
  !installEngines() && 'OpenTofu and Terraform, which are installed with micromamba, mamba or conda',
  !installFirefox() && 'Firefox, on PATH or in FIREFOX_PATH',
  !installTool('shellcheck', 'shellcheck') && 'shellcheck',
  !installTool('dot', 'graphviz') && "Graphviz's dot",
].filter(Boolean);
if (lacking.length > 0 && process.env.CI) stop(`CI skips no test, and lacks: ${lacking.join('; ')}.`);

for (const step of STEPS) if (!succeeds('npm', ['run', step])) stop(`"npm run ${step}" failed.`);
for (const programs of lacking) console.warn(`\nSKIPPED: the tests that need ${programs}.`);
