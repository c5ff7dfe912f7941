// Writes the plan that the example offers, as OpenTofu prints it. The sandbox has only terraform_data, so this needs
// no provider and no network. It applies the sandbox as it was before a few edits, and then plans it as it is.
import fs from 'node:fs';
import path from 'node:path';
import { run, scratchFolder } from '../test/support/engines.ts';

const SANDBOX = path.resolve(import.meta.dirname, '../example/sandbox');
const ROOT = path.join(SANDBOX, 'monolith');

/** For each edit: the file, what it says now, and what it said before. */
const EDITS = [
  ['network.tf', '10.20.0.0/16', '10.20.0.0/20'],
  ['variables.tf', '["a", "b"]', '["a", "b", "c"]'],
  ['app.tf', 'name = local.name', 'name = "larder"'],
  ['assets.tf', /resource "terraform_data" "assets_policy".*/s, 'resource "terraform_data" "assets_acl" {}\n'],
];

const folder = scratchFolder();
fs.cpSync(ROOT, folder, { recursive: true, filter: (source) => source === ROOT || source.endsWith('.tf') });
for (const [name, now, before] of EDITS) {
  const text = fs.readFileSync(path.join(folder, name), 'utf8');
  if (text.replace(now, before) === text) throw new Error(`${name} no longer has ${now}.`);
  fs.writeFileSync(path.join(folder, name), text.replace(now, before));
}
run(folder, 'tofu', 'init');
run(folder, 'tofu', 'apply', '-auto-approve');
for (const [name] of EDITS) fs.copyFileSync(path.join(ROOT, name), path.join(folder, name));
run(folder, 'tofu', 'plan', '-out=tfplan');
fs.writeFileSync(path.join(SANDBOX, 'plan.json'), run(folder, 'tofu', 'show', '-json', 'tfplan'));
