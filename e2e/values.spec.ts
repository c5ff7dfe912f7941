import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { scratchFolder } from '../test/support/engines';
import { expect, test } from './support/app';

const SECRET = 'planted-secret';
const fileOf = (name, content) => path.join(scratchFolder({ [name]: JSON.stringify(content) }), name);
const factsOf = (page) => page.getByTestId('node-facts');
const dialogOf = (page) => page.getByRole('dialog', { name: 'Values' });

const stateOf = (...resources) => ({
  version: 4,
  terraform_version: '1.11.5',
  resources: resources.map(([type, name, ...instances]) => ({ mode: 'managed', type, name, instances })),
});

async function select(page, address) {
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('combobox').fill(address);
  await page.getByRole('option').filter({ hasText: address }).first().click();
  await expect(page.getByRole('complementary', { name: 'Inspector' }).getByRole('heading', { level: 2 })).toHaveText(
    address,
  );
}

async function openTab(page, name) {
  if (!(await dialogOf(page).isVisible())) await page.getByRole('button', { name: 'Values', exact: true }).click();
  await dialogOf(page).getByRole('tab', { name }).click();
}

const closeDialog = (page) => dialogOf(page).getByRole('button', { name: 'Done' }).click();

test('a count that waits for a variable gets it from a typed value, a var file and a link', async ({ kerf, page }) => {
  const folder = scratchFolder({
    'main.tf': `variable "size" { type = number }
      resource "terraform_data" "web" {\ncount = var.size\ninput = "\${terraform.workspace}-\${count.index}"\n}`,
    'prod.tfvars': 'size = 5',
  });
  await kerf.open(folder);
  await select(page, 'terraform_data.web');
  await expect(factsOf(page)).toContainText('Waits for var.size');
  await factsOf(page).getByRole('button', { name: 'Type a value' }).click();
  const size = dialogOf(page).getByRole('textbox', { name: 'size' });
  await expect(size).toBeFocused();
  await size.fill('many');
  await size.press('Enter');
  await expect(dialogOf(page)).toContainText('Not used. Expected a number');
  await size.fill('3');
  await kerf.expectAccessible();
  await openTab(page, 'Var files and workspace');
  await expect(dialogOf(page).getByRole('status')).toHaveText('1 of 1 instance count known');
  await dialogOf(page).getByRole('checkbox', { name: 'prod.tfvars' }).check();
  await dialogOf(page).getByRole('textbox', { name: 'Workspace' }).fill('live');
  await closeDialog(page);
  await factsOf(page).getByRole('button', { name: '[2]' }).click();
  await expect(factsOf(page)).toContainText('"live-2"');
  await expect(factsOf(page)).toContainText('3 instances');
  expect([kerf.fragment().get('var-file'), kerf.fragment().get('workspace')]).toEqual(['prod.tfvars', 'live']);

  await page.reload();
  await kerf.pick(folder);
  await kerf.status('ready');
  const { nodes } = await kerf.exportJson();
  expect(nodes.find(({ address }) => address === 'terraform_data.web').instances).toBe(5);
});

test('a dropped state and schema add to the inspector, and a bad file loses neither', async ({ kerf, page }) => {
  await kerf.open({
    'main.tf': `data "acme_zones" "all" {}
      resource "acme_disk" "data" {\nfor_each = data.acme_zones.all.names\nzone = each.key\n}
      resource "acme_disk" "spare" { zone = acme_disk.data["a"].zoen }`,
  });
  const disks = ['a', 'b'].map((key) => ({ index_key: key, attributes: { id: `disk-${key}` } }));
  await kerf.drop(
    fileOf('state.json', stateOf(['acme_disk', 'data', ...disks], ['acme_disk', 'gone', { attributes: {} }])),
  );
  await expect(page.getByText('Using state.json as the state.')).toBeVisible();
  const attributes = {
    zone: { type: 'string', required: true, description: 'Where it lives.' },
    serial: { type: 'string', computed: true },
  };
  const provider = { resource_schemas: { acme_disk: { block: { attributes } } } };
  await openTab(page, 'Provider schemas');
  await page
    .getByTestId('open-schema')
    .setInputFiles(fileOf('schema.json', { provider_schemas: { 'registry.terraform.io/hashicorp/acme': provider } }));
  await expect(dialogOf(page)).toContainText('schema loaded');
  await openTab(page, 'State');
  await page.getByTestId('open-state').setInputFiles(fileOf('locked.tfstate', { encrypted_data: 'AAAA' }));
  await expect(dialogOf(page).getByRole('alert')).toContainText('Encrypted state');
  await expect(dialogOf(page).getByRole('region', { name: 'Blocks not in state' })).toContainText('acme_disk.spare');
  await expect(dialogOf(page).getByRole('region', { name: 'Objects in no block' })).toContainText('acme_disk.gone');
  await closeDialog(page);
  await select(page, 'acme_disk.data');
  for (const text of ['2 instances', 'disk-b', 'Where it lives.', 'Observed attributes'])
    await expect(factsOf(page)).toContainText(text);
  await kerf.expectAccessible();
  const { diagnostics } = await kerf.exportJson();
  expect(diagnostics.find(({ summary }) => summary === 'Unknown attribute').detail).toContain('Did you mean "zone"?');
});

/** Runs in the page: everything that the origin has stored, as text. */
async function storedText() {
  const answer = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const stored = [{ ...localStorage }, { ...sessionStorage }, document.cookie, history.state];
  for (const { name } of await indexedDB.databases()) {
    const database = await answer(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      stored.push(await answer(database.transaction(store).objectStore(store).getAll()));
  }
  for (const name of await caches.keys()) stored.push((await (await caches.open(name)).keys()).map(({ url }) => url));
  return JSON.stringify(stored, (_, value) => (value instanceof Map || value instanceof Set ? [...value] : value));
}

test('a planted secret is in no page, export, URL or storage', async ({ kerf, page }) => {
  const variable = (name, more = '') => `variable "${name}" {\nsensitive = true\n${more}\n}`;
  const secretPath = [[{ type: 'get_attr', value: 'password' }]];
  const attributes = { id: 'db-1', password: `${SECRET}-marked`, endpoint: `${SECRET}-unmarked` };
  const folder = scratchFolder({
    'variables.tf': [variable('preset', `default = "${SECRET}-default"`), variable('filed'), variable('typed')].join(
      '\n',
    ),
    'main.tf': `locals { all = { preset = var.preset, both = "\${var.filed}:\${var.typed}", open = "shown" } }
      resource "acme_database" "main" { password = var.filed }
      resource "acme_bucket" "named" { name = "logs-\${var.preset}-\${var.typed}" }
      resource "terraform_data" "reader" { input = [local.all, acme_database.main.endpoint] }
      output "echo" { value = terraform_data.reader.output }`,
    'terraform.tfvars': `filed = "${SECRET}-tfvars"`,
    'terraform.tfstate': JSON.stringify(
      stateOf(['acme_database', 'main', { attributes, sensitive_attributes: secretPath }]),
    ),
  });
  const seen = [];
  const look = async () => {
    const typed = await page
      .locator('input:not([type=file])')
      .evaluateAll((inputs) => inputs.map(({ value }) => value));
    seen.push(await page.content(), await page.locator('body').innerText(), page.url(), typed.join());
  };
  await kerf.open(folder, [['carve', 'terraform_data.reader']]);
  await openTab(page, 'Variables');
  await dialogOf(page).getByRole('textbox', { name: 'typed' }).fill(`${SECRET}-typed`);
  await page.keyboard.press('Enter');
  await expect(dialogOf(page)).toContainText('Typed by you');
  await look();
  await openTab(page, 'State');
  await expect(dialogOf(page)).toContainText('Using terraform.tfstate');
  await look();
  await closeDialog(page);
  const expected = [
    ['var.preset', '(sensitive)'],
    ['var.filed', 'From terraform.tfvars'],
    ['var.typed', 'Typed by you'],
    ['local.all', '"shown"'],
    ['acme_database.main', 'db-1'],
    ['acme_bucket.named', '(sensitive)'],
    ['terraform_data.reader', '"shown"'],
    ['output.echo', 'Waits for terraform_data.reader.output'],
  ];
  for (const [address, text] of expected) {
    await select(page, address);
    await expect(factsOf(page)).toContainText(text);
    await look();
  }
  seen.push(
    String(await kerf.download('Export JSON')),
    String(await kerf.download('Export SVG')),
    await page.evaluate(storedText),
  );
  expect(seen.flatMap((text) => text.match(new RegExp(`.{0,80}${SECRET}.{0,20}`, 'g')) ?? [])).toEqual([]);

  // The bundle holds the user's own files, so only what came from state or the keyboard must be absent.
  const bundle = Object.values(unzipSync(await kerf.download('Download carve')))
    .map((bytes) => strFromU8(bytes))
    .join();
  expect(bundle).toContain('terraform_data');
  expect(bundle).not.toMatch(new RegExp(`${SECRET}-(marked|unmarked|typed)`));
});
