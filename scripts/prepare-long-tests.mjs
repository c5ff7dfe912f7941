// Before `npm run test:long`: installs the programs that those tests drive.
import { installBackends } from './install-backends.mjs';
import { installEngines } from './install-engines.mjs';
import { requireChromium } from './install-programs.mjs';

requireChromium();

const lacking = [!installEngines() && 'OpenTofu and Terraform', !installBackends() && 'MinIO and PostgreSQL'].filter(
  Boolean,
);
for (const programs of lacking)
  console.warn(
    `SKIPPED: the tests that need ${programs}. Put micromamba, mamba or conda on PATH, and they are installed with it.`,
  );
if (lacking.length > 0 && process.env.CI) process.exit(1);
