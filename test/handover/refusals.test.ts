import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { hashOf } from '../../src/worker/carve/handover/manifest';
import { lacksEngines } from '../support/engines';
import { Monolith, NETWORK, SERVICE, SHOP, treeOf } from './support';

const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

/** Changes what the script will write and mends every hash, as a fault in Kerf itself would. */
function forge({ bundle }, change) {
  const manifest = path.join(bundle, 'manifest.tsv');
  for (const name of fs.readdirSync(path.join(bundle, 'files'))) {
    const forged = change(fs.readFileSync(path.join(bundle, 'files', name), 'utf8'));
    fs.writeFileSync(path.join(bundle, 'files', hashOf(forged)), forged);
    edit(manifest, (text) => text.replaceAll(name, hashOf(forged)));
  }
  edit(manifest, (text) => {
    const body = text.replace(/end\t.*\n$/, '');
    return `${body}end\t${hashOf(body)}\n`;
  });
}

describe.skipIf(lacksEngines)('the script stops, with the old state untouched,', () => {
  let state = '';
  beforeAll(async () => {
    state = (await new Monolith(SHOP).apply()).read('terraform.tfstate');
  });

  const downloaded = (carve, files = {}) =>
    new Monolith({ ...SHOP, 'terraform.tfstate': state, ...files }).download(carve);

  async function expectStop(monolith, reason, options = {}) {
    const { status, output } = await monolith.script(['--yes'], options);
    expect(output).toMatch(reason);
    expect(status).toBe(1);
    expect(monolith.read('terraform.tfstate')).toBe(state);
  }

  async function expectStopBeforeAnyWrite(monolith, reason, options = {}) {
    const files = treeOf(monolith.opened);
    await expectStop(monolith, reason, options);
    expect(treeOf(monolith.opened)).toEqual(files);
  }

  it('at a root that has drifted from its state, even if the environment would hide that', async () => {
    const env = { TF_VAR_size: '3', TF_CLI_ARGS_plan: '-target=terraform_data.network' };
    await expectStopBeforeAnyWrite(await downloaded(SERVICE), /not plan clean.*create terraform_data.service\[2\]/s, {
      env,
    });
  });

  it('at a moved block that was never applied', async () => {
    const moved = 'moved {\n  from = terraform_data.queue\n  to = terraform_data.jobs\n}\n';
    const files = { 'main.tf': SHOP['main.tf'].replace('"queue"', '"jobs"') + moved };
    await expectStopBeforeAnyWrite(await downloaded(['terraform_data.jobs'], files), /move terraform_data.jobs/);
  });

  it('at an import block that was never applied', async () => {
    const files = {
      'old.tf': 'resource "terraform_data" "old" {}\nimport {\n  to = terraform_data.old\n  id = "x"\n}\n',
    };
    await expectStopBeforeAnyWrite(await downloaded(['terraform_data.old'], files), /import terraform_data.old/);
  });

  it('at files that were edited or added since Kerf read them', async () => {
    const monolith = await downloaded(SERVICE);
    edit(monolith.at('main.tf'), (text) => `${text}# later\n`);
    fs.writeFileSync(monolith.at('more.auto.tfvars'), 'size = 2\n');
    await expectStopBeforeAnyWrite(monolith, /changed: .\/main.tf\n.*not seen by Kerf.*more.auto.tfvars/);
  });

  it.each(['patches/3-old-root.patch', 'manifest.tsv'])('at a %s that was tampered with', async (name) => {
    const monolith = await downloaded(SERVICE);
    edit(path.join(monolith.bundle, name), (text) => text.replace('terraform_data.queue', 'terraform_data.network'));
    await expectStopBeforeAnyWrite(monolith, `${name} is not as Kerf wrote it`);
  });

  it('at a patch that would destroy, though its hashes agree, and takes the patch off again', async () => {
    const monolith = await downloaded(NETWORK);
    forge(monolith, (text) => text.replace('destroy = false', 'destroy = true'));
    await expectStop(monolith, /should only forget.*\n {4}delete terraform_data.network/s);
    expect(monolith.read('main.tf')).toBe(SHOP['main.tf']);
    await monolith.in('.', ['plan', '-detailed-exitcode']);
  });

  it('at a new root that would update what it was given', async () => {
    const monolith = await downloaded(NETWORK);
    forge(monolith, (text) => text.replace('10.0.0.0/16', '10.9.0.0/16'));
    await expectStop(monolith, /new root does not match.*\n {4}update terraform_data.network/s);
    expect(monolith.read('main.tf')).toBe(SHOP['main.tf']);
  });

  it('at an output that moves and gets another value, unless that is allowed', async () => {
    const monolith = await downloaded(SERVICE);
    forge(monolith, (text) => text.replace('service[*].output', 'service[*].id'));
    const { status, output } = await monolith.script();
    expect([status, output]).toEqual([1, expect.stringContaining('Output services is not the same')]);
    expect((await monolith.state()).objects).toHaveLength(4);
    await monolith.handOver(['--allow-output-changes']);
  });

  it('at the name of a workspace that does not exist', async () => {
    const { status, output } = await (await downloaded(NETWORK)).script(['--yes', '--skip-workspace', 'prdo']);
    expect([status, output]).toEqual([1, expect.stringContaining('has no workspace prdo')]);
  });

  it('at a folder that is in the way of the new root', async () => {
    const monolith = await downloaded(NETWORK);
    fs.mkdirSync(monolith.at(monolith.review.newRoot));
    fs.writeFileSync(monolith.at(monolith.review.newRoot, 'notes.txt'), 'mine');
    await expectStopBeforeAnyWrite(monolith, /is not empty/);
  });

  it('at a carved object that was replaced after it was copied', async () => {
    const monolith = await downloaded(NETWORK);
    await monolith.script([], { input: 'y\ny\nn\n' });
    await monolith.apply(['-replace=terraform_data.network']);
    const replaced = monolith.read('terraform.tfstate');
    expect((await monolith.script()).output).toContain('changed during the hand-over');
    expect(monolith.read('terraform.tfstate')).toBe(replaced);
  });

  it('at another state behind code that is already patched', async () => {
    const monolith = await new Monolith(SHOP).apply();
    await (await monolith.download(NETWORK)).handOver();
    fs.writeFileSync(monolith.at('terraform.tfstate'), state);
    await expectStopBeforeAnyWrite(monolith, /another state than the one that this hand-over began with/);
  });
});
