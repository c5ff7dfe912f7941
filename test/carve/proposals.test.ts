import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apiWith } from '../support/api';
import { projectAt, projectOf } from '../support/projects';
import { smallRoot } from './small-roots';

const NOTHING_PINNED = { pinned: [] };

/** The proposal, with the verdict on it and each part's blocks by name. */
async function proposed(api, request = NOTHING_PINNED) {
  const proposal = await api.proposeSplit(request);
  if (proposal.failure) return proposal;
  const { verdict, rest } = await api.previewSplit({ parts: proposal.parts }, true);
  const members = await api.partMembers(proposal.parts);
  const blocks = Object.fromEntries(proposal.parts.map(({ name }, at) => [name, members[at]]));
  return {
    ...proposal,
    verdict,
    blocks,
    roots: members.filter(({ length }) => length).length + Math.sign(rest.blocks),
  };
}

const homeOf = ({ blocks }, address) => Object.keys(blocks).find((name) => blocks[name].includes(address));
const example = () => apiWith(projectAt('example'), 'shop');

/** Each entry is an address, and then those that it reads. */
const declared = (...entries) =>
  entries
    .map((entry) => entry.split(' '))
    .map(
      ([address, ...reads]) =>
        `resource "${address.replace('.', '" "')}" { x = [${reads.map((read) => `${read}.id`)}] }\n`,
    )
    .join('');

/** Four files of three resources, and whatever `more` adds to each. */
const teams = (more = {}) => ({
  ...more,
  ...Object.fromEntries(
    ['billing', 'search', 'mail', 'reports'].map((team) => [
      `${team}.tf`,
      declared(`a.${team}`, `b.${team} a.${team}`, `c.${team} b.${team}`) + (more[`${team}.tf`] ?? ''),
    ]),
  ),
});

test('a reason names a depends_on between parts that read nothing of each other', async () => {
  const files = teams({ 'mail.tf': 'resource "d" "mail" {\n  x = c.mail.id\n  depends_on = [c.search]\n}\n' });
  const { parts } = await proposed(await apiWith(projectOf(files)));
  const reasonOf = (wanted) => parts.find(({ name }) => name === wanted).reason;
  expect(reasonOf('mail')).toMatch(/It reads no other root.* Its depends_on names search\.$/);
  expect(reasonOf('search')).toMatch(/no other part reads it\. A depends_on in mail names it\.$/);
});

test('the example becomes the roots that its files stand for, in an order of applies', async () => {
  const { parts, verdict, restReason } = await proposed(await example());
  expect([verdict, restReason]).toEqual(['ready', undefined]);
  const names = parts.map(({ name }) => name);
  expect(names.toSorted()).toEqual(['alerts', 'app-and-bastion', 'assets', 'database', 'network', 'queues', 'web']);
  expect(names.indexOf('network')).toBeLessThan(names.indexOf('database'));
  expect(parts.find(({ name }) => name === 'database')).toEqual({
    name: 'database',
    patterns: ['database.tf'],
    reason: '7 blocks from database.tf: mostly database. It reads network and web, and is read by app-and-bastion.',
  });
});

test('any number of roots can be asked for, within reason', async () => {
  const api = await example();
  for (const roots of [2, 4, 8, 12]) {
    expect(await proposed(api, { pinned: [], roots })).toMatchObject({ verdict: 'ready', roots });
  }
  expect((await proposed(api, { pinned: [], roots: 1 })).failure).toMatch('at least two');
});

test.each([
  ['aws', 'aws_vpc aws_subnet aws_nat_gateway', 'aws_db_instance aws_db_parameter_group aws_rds_cluster'],
  [
    'azurerm',
    'azurerm_virtual_network azurerm_subnet azurerm_nat_gateway',
    'azurerm_mssql_server azurerm_mssql_database azurerm_mysql_flexible_server',
  ],
  [
    'google',
    'google_compute_network google_compute_subnetwork google_vpc_access_connector',
    'google_sql_database_instance google_sql_user google_alloydb_cluster',
  ],
])('one file of %s goes by names, and by services where names say nothing', async (_, network, database) => {
  const [base] = network.split(' ');
  const plain = `${network} ${database}`
    .split(' ')
    .map((type) => (type === base ? `${type}.main` : `${type}.main ${base}.main`));
  const apps = ['a', 'b', 'c'].flatMap((type) => ['billing', 'mail'].map((app) => `${type}.${app} ${base}.main`));
  const { blocks } = await proposed(await apiWith(projectOf(declared(...plain, ...apps))));
  expect(Object.keys(blocks).sort().join()).toMatch(/^billing,database,mail,(vpc|vnet)$/);
  expect(blocks.database).toEqual(database.split(' ').map((type) => `${type}.main`));
});

test('files that start alike are one part with a pattern for them', async () => {
  const files = teams({ 'mail_dns.tf': declared('d.mx'), 'mail_iam.tf': declared('e.sender') });
  const { parts } = await proposed(await apiWith(projectOf(files)));
  expect(parts.find(({ name }) => name === 'mail').patterns.sort()).toEqual(['mail.tf', 'mail_*.tf']);
});

test('what cannot cross a cut stays together', async () => {
  const files = teams({
    'billing.tf': 'resource "d" "billing" {\n  lifecycle { replace_triggered_by = [a.search] }\n}\n',
    'mail.tf': 'module "mail" { source = "./token" }\n',
    'reports.tf': 'resource "d" "reports" { secret_wo = local.token }\nlocals { token = module.mail.token }\n',
    'token/main.tf': 'output "token" {\n  value = "t"\n  ephemeral = true\n}\n',
  });
  const proposal = await proposed(await apiWith(projectOf(files)));
  expect(proposal.verdict).toBe('ready');
  expect(homeOf(proposal, 'd.billing')).toBe(homeOf(proposal, 'a.search'));
  expect(homeOf(proposal, 'd.reports')).toBe(homeOf(proposal, 'module.mail'));
});

test('what cannot move stays in the old root, and the proposal says why', async () => {
  const files = teams({ 'mail.tf': 'resource "d" "mail" { x = local.here }\nlocals { here = basename(path.cwd) }\n' });
  const api = await apiWith(projectOf(files));
  const proposal = await proposed(api);
  expect(proposal).toMatchObject({
    verdict: 'ready',
    roots: 4,
    restReason: expect.stringMatching(/d\.mail.*path\.cwd/),
  });
  expect(Object.keys(proposal.blocks).sort()).toEqual(['billing', 'reports', 'search']);
  expect((await proposed(api, { pinned: [{ name: 'mail', patterns: ['mail.tf'] }] })).failure).toMatch('path.cwd');
});

test.each([
  ['too little', { 'main.tf': declared('a.x', 'a.y', 'a.z') }, []],
  ['An error may hide references', teams({ 'broken.tf': 'resource "a" "b" {' }), []],
  ['cannot be parted from b.mail', teams(), [{ name: 'ends', patterns: ['a.mail', 'c.mail'] }]],
])('without a proposal, the reason is given: %s', async (reason, files, pinned) => {
  expect((await proposed(await apiWith(projectOf(files)), { pinned })).failure).toMatch(reason);
});

test('a pinned part keeps the blocks that it has beside the other parts, and its choices', async () => {
  const pin = { name: 'post', patterns: ['mail.tf'], folder: 'roots/post' };
  const replaced = [{ name: 'other', patterns: ['c.mail'] }];
  const { parts, blocks } = await proposed(await apiWith(projectOf(teams())), { pinned: [pin], replaced });
  expect(blocks.post).toEqual(['a.mail', 'b.mail']);
  expect(parts[0]).toMatchObject({ name: 'post', folder: 'roots/post' });
});

test('a root of very many unrelated names is divided too', async () => {
  const entries = Array.from(
    { length: 300 },
    (_, at) => `t${at % 7}.n${at}${at % 3 ? ` t${(at - 1) % 7}.n${at - 1}` : ''}`,
  );
  const { verdict, blocks } = await proposed(await apiWith(projectOf(declared(...entries))));
  const sizes = Object.values(blocks).map(({ length }) => length);
  expect([verdict, sizes.length >= 4, sizes.length <= 12, Math.max(...sizes) <= 120]).toEqual([
    'ready',
    true,
    true,
    true,
  ]);
});

test('random roots get a ready proposal, the same each time, that keeps a pinned part', async () => {
  let judged = 0;
  const files = fc.tuple(smallRoot(40, 2), fc.array(fc.nat(4), { minLength: 1 })).map(([text, homes]) => {
    const texts = {};
    for (const [at, line] of text.split('\n').entries()) {
      const name = `${['main', 'web', 'web_dns', 'db', 'jobs'][homes[at % homes.length]]}.tf`;
      texts[name] = `${texts[name] ?? ''}${line}\n`;
    }
    return texts;
  });
  const holds = async (texts, roots, choice) => {
    const api = await apiWith(projectOf(texts));
    const first = await proposed(api, { pinned: [], roots });
    const reversed = Object.fromEntries(Object.entries(texts).reverse());
    expect(await proposed(await apiWith(projectOf(reversed)), { pinned: [], roots })).toEqual(first);
    if (first.failure) {
      expect(first.failure).toMatch(/too little|no more than/);
      return;
    }
    expect(first).toMatchObject({ verdict: 'ready', roots: roots ?? first.parts.length });
    expect(Object.keys(first.blocks)).toHaveLength(first.parts.length);

    const pin = first.parts[choice % first.parts.length];
    const next = await proposed(api, { pinned: [pin], replaced: first.parts.filter((part) => part !== pin) });
    expect(next.verdict).toBe('ready');
    expect(next.blocks[pin.name]).toEqual(first.blocks[pin.name]);
    judged++;
  };
  const roots = fc.option(fc.integer({ min: 2, max: 8 }), { nil: undefined, freq: 2 });
  await fc.assert(fc.asyncProperty(files, roots, fc.nat(), holds), {
    seed: 15,
    numRuns: 30 * Number(process.env.KERF_RUNS ?? 1),
  });
  expect(judged).toBeGreaterThan(15);
});

test('groups that all read the same values become fewer roots', async () => {
  const shared = ['one', 'two', 'three', 'four'].map((name) => `base.${name}`);
  const rootsWith = async (reads) => {
    const files = ['billing', 'search', 'mail', 'reports', 'ads', 'chat'].map((team) => [
      `${team}.tf`,
      declared(...['a', 'b', 'c', 'd'].map((type) => [`${team}${type}.${team}`, ...reads].join(' '))),
    ]);
    const project = projectOf({ 'base.tf': declared(...shared), ...Object.fromEntries(files) });
    return (await proposed(await apiWith(project))).roots;
  };
  expect(await rootsWith(shared)).toBeLessThan(await rootsWith([]));
});
