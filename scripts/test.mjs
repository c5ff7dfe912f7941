// `npm test`: finds or installs the programs that the tests drive, then runs every check.

import { installEngines } from './install-engines.mjs';
import { howToInstall, installFirefox, installTool, requireChromium } from './install-programs.mjs';
import { stop, succeedsLater } from './run.mjs';

/** Gives the first step that failed. */
async function inTurn(...steps) {
  for (const step of steps) if (!(await succeedsLater('npm', ['run', step]))) return step;
}

requireChromium();

const lacking = [
  !installEngines() &&
    'OpenTofu and Terraform. Put micromamba, mamba or conda on PATH, and they are installed with it.',
  !installFirefox() && `Firefox, on PATH or in FIREFOX_PATH. ${howToInstall('firefox-esr')}`,
  !installTool('shellcheck', 'shellcheck') && `shellcheck. ${howToInstall('shellcheck')}`,
  !installTool('dot', 'graphviz') && `Graphviz's dot. ${howToInstall('graphviz')}`,
].filter(Boolean);
if (lacking.length > 0 && process.env.CI) stop(['CI skips no test, and lacks:', ...lacking].join('\n'));

function listSkipped() {
  for (const programs of lacking) console.warn(`SKIPPED: the tests that need ${programs}`);
}

// Once before the long wait, and again where the result is read.
listSkipped();
// The type checker keeps one core busy for as long as the other four take.
const [types, others] = await Promise.all([inTurn('types'), inTurn('lint', 'layers', 'unused', 'build')]);
const failed = types ?? others ?? (await inTurn('test:unit', 'test:e2e'));
if (failed) stop(`"npm run ${failed}" failed.`);
listSkipped();
