import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lacksEngines, run, scratchFolder } from '../support/engines';
import { FIXTURES } from '../support/projects';
import { seeded } from '../support/random';
import { call, compare, moved, resource } from './support';

const fixture = (name) =>
  compare(...['before', 'after'].map((side) => fs.readFileSync(`${FIXTURES}/faults/${name}/${side}/main.tf`, 'utf8')));
const movesIn = ({ report }) =>
  report.lookAlikes.flatMap(({ movedBlock = '' }) =>
    [...movedBlock.matchAll(/from = (.*)\n {2}to {3}= (.*)/g)].map(([, from, to]) => `${from} > ${to}`),
  );
const undecided = ({ report }) => report.lookAlikes.filter(({ movedBlock }) => !movedBlock).map(({ from }) => from);

describe('blocks that look equal', () => {
  it('are paired by what reads them', async () => {
    expect(movesIn(await fixture('equal-renames'))).toEqual([
      'random_password.db > random_password.postgres',
      'random_password.root > random_password.admin',
    ]);
  });

  const twins = (first, second, rest) =>
    [first, second]
      .sort()
      .map((name) => resource(`t.${name}`, 'n = 1'))
      .join('') + rest(`t.${first}.id`, `t.${second}.id`);
  const renamed = (rest) => compare(twins('a', 'b', rest), twins('y', 'x', rest));

  it.each([
    ['keys of one map', (a, b) => resource('u.r', `m = { one = ${a}, two = ${b} }`)],
    ['places in a string', (a, b) => resource('u.r', `m = "\${${a}}:\${${b}}"`)],
    [
      'nested blocks',
      (a, b) =>
        resource(
          'u.r',
          [`e {\nk = 1\nv = ${a}\n}`, `e {\nk = 2\nv = ${b}\n}`]
            .sort((p, q) => p.at(-6).localeCompare(q.at(-6)))
            .join('\n'),
        ),
    ],
    ['a local that is renamed too', (a) => `locals { ${a[2]} = ${a} }\noutput "o" { value = local.${a[2]} }`],
  ])('also by %s', async (_, rest) => {
    expect(movesIn(await renamed(rest))).toEqual(['t.a > t.y', 't.b > t.x']);
  });

  it('get no block from the order of a list, or of the file', async () => {
    for (const rest of [() => '', (a, b) => resource('u.r', `m = [${[a, b].sort()}]`)]) {
      const compared = await renamed(rest);
      expect([movesIn(compared), undecided(compared)]).toEqual([[], ['t.a', 't.b']]);
      expect(compared.report.lookAlikes[0]).toMatchObject({
        to: 't.x',
        others: ['t.y'],
        note: expect.stringContaining('no moved block'),
      });
    }
  });

  it('follow their readers where the arguments say otherwise', async () => {
    const root = (a, b, n) =>
      resource(`t.${a}`, `n = ${n}`) +
      resource(`t.${b}`, `n = ${3 - n}`) +
      resource('u.r', `p = t.${a}.id\nq = t.${b}.id`);
    expect(movesIn(await compare(root('a', 'b', 1), root('x', 'y', 2)))).toEqual(['t.a > t.x', 't.b > t.y']);
  });

  it('are paired along a long chain, in whatever order it is written', async () => {
    const chain = (name) =>
      Array.from({ length: 300 }, (_, n) => resource(`t.${name}${n}`, n ? `x = t.${name}${n - 1}.id` : ''));
    const compared = await compare(chain('a').reverse().join(''), chain('b').join(''));
    expect(movesIn(compared).sort()).toEqual(Array.from({ length: 300 }, (_, n) => `t.a${n} > t.b${n}`).sort());
  });
});

it('warns of every rename in a chain, and of a change from count to for_each', async () => {
  const compared = await fixture('chained-renames');
  expect(movesIn(compared)).toEqual([
    'random_uuid.tenant > random_uuid.tenant_id',
    ...['random_pet', 'terraform_data', 'local_file'].map((type) => `${type}.logs > ${type}.audit`),
  ]);
  expect(undecided(compared)).toEqual(['random_password.db', 'random_password.admin', 'null_resource.keyed']);
  expect(compared.report.lookAlikes.at(-1).note).toContain('null_resource.keyed[0], null_resource.keyed[1] would go');
});

it('warns of every rename in random roots of few looks, and offers no wrong pair', async () => {
  let offered = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const next = seeded(seed);
    const blocks = Array.from({ length: 4 + next(14) }, (_, at) => ({
      type: 'tu'[next(2)],
      size: next(2),
      reads: Array.from({ length: at && next(3) }, () => next(at)),
      isList: next(3) === 0,
      names: [`a${at}`, next(4) ? `b${next(1000)}_${at}` : `a${at}`],
    }));
    const addressOf = ({ type, names }, side) => `${type}.${names[side]}`;
    const written = (side) =>
      blocks
        .map((block) => {
          const reads = block.reads.map((at) => `${addressOf(blocks[at], side)}.id`);
          const body = block.isList
            ? `list = [${reads.sort()}]`
            : reads.map((read, at) => `r${at} = ${read}`).join('\n');
          return resource(addressOf(block, side), `size = ${block.size}\n${body}`);
        })
        .sort()
        .join('');
    const compared = await compare(written(0), written(1));
    const renamed = blocks.filter(({ names }) => names[0] !== names[1]);
    const truth = renamed.map((block) => `${addressOf(block, 0)} > ${addressOf(block, 1)}`);
    expect(movesIn(compared).filter((move) => !truth.includes(move))).toEqual([]);
    expect(compared.lookAlikes.map(({ from }) => from).sort()).toEqual(
      renamed.map((block) => addressOf(block, 0)).sort(),
    );
    offered += movesIn(compared).length;
  }
  expect(offered).toBeGreaterThan(300);
});

it('warns of keys that it does not know, and of another type, with no block', async () => {
  const unknown = (how) => `variable "v" {}\n${resource('t.a', `${how} = var.v`)}`;
  expect(undecided(await compare(unknown('count'), unknown('for_each')))).toEqual(['t.a']);
  expect(undecided(await compare(unknown('count'), unknown('for_each') + moved('t.a[0]', 't.a["x"]')))).toEqual([]);
  expect(undecided(await compare(resource('k_secret.a'), resource('k_secret_v1.a')))).toEqual(['k_secret.a']);
});

it('takes another key with other arguments for another object', async () => {
  const users = (name) => resource('t.a', `for_each = toset(["${name}"])\nname = each.key`);
  expect((await compare(users('ann'), users('bob'))).report.lookAlikes).toEqual([]);
});

it('says where keys come from a var file', async () => {
  const root = (body) => ({ 'main.tf': `variable "v" {}\n${resource('t.a', body)}`, 'terraform.tfvars': 'v = ["k"]' });
  const { report } = await compare(root('count = 1'), root('for_each = toset(var.v)'));
  expect(report.lookAlikes).toMatchObject([{ hasKeysFromValues: true }]);
});

describe.skipIf(lacksEngines)('against a real plan', () => {
  const thing = (name, body) => resource(`terraform_data.${name}`, body);
  const inner = (name) => `variable "v" { default = 0 }\n${thing(name, 'input = "inner ${var.v}"')}`;
  const LIST = 'locals { names = ["b", "a"] }\n';
  const before = {
    'main.tf': [
      LIST,
      thing('listed', 'count = 2\ninput = local.names[count.index]'),
      thing('picked', 'count = 2'),
      thing('picker', 'input = { one = terraform_data.picked[0].id, two = terraform_data.picked[1].id }'),
      thing('single', 'input = "single"'),
      thing('implied', 'input = "implied"'),
      thing('old', 'input = "old"'),
      thing('rekeyed', 'for_each = { x = "p", y = "q" }\ninput = each.value'),
      thing('down', 'input = "inner 7"'),
      call('counted', 'v = 1'),
      call('first', 'v = 2'),
      call('each', 'count = 2\nv = local.names[count.index]'),
    ].join(''),
    'm/main.tf': inner('was'),
  };
  const after = {
    'main.tf': [
      LIST,
      thing('listed', 'for_each = toset(local.names)\ninput = each.key'),
      thing('picked', 'for_each = toset(["z", "a"])'),
      thing('picker', 'input = { one = terraform_data.picked["z"].id, two = terraform_data.picked["a"].id }'),
      thing('single', 'for_each = toset(["only"])\ninput = "single"'),
      thing('implied', 'count = 1\ninput = "implied"'),
      thing('new', 'count = 1\ninput = "old"'),
      thing('rekeyed', 'for_each = { y = "q", z = "p" }\ninput = each.value'),
      call('down', 'for_each = toset(["k"])', './n'),
      call('counted', 'count = 1\nv = 1'),
      call('second', 'v = 2'),
      call('each', 'for_each = toset(local.names)\nv = each.key'),
    ].join(''),
    'm/main.tf': inner('is'),
    'n/main.tf': thing('down', 'input = "inner 7"'),
  };

  it.each(['terraform', 'tofu'])(
    '%s destroys what is warned of, and nothing once the blocks are added',
    async (engine) => {
      const folder = scratchFolder(before);
      run(folder, engine, 'init');
      run(folder, engine, 'apply', '-auto-approve');
      function changesFor(files) {
        const next = scratchFolder({ ...files, 'terraform.tfstate': fs.readFileSync(`${folder}/terraform.tfstate`) });
        run(next, engine, 'get');
        run(next, engine, 'plan', '-out=plan');
        return JSON.parse(run(next, engine, 'show', '-json', 'plan')).resource_changes.filter(
          ({ change }) => change.actions[0] !== 'no-op',
        );
      }
      const { lookAlikes, report } = await compare(before, after);
      const destroyed = changesFor(after).filter(({ change }) => change.actions.includes('delete'));
      const blocks = [...new Set(destroyed.map(({ address }) => address.replace(/\[.*?\]/g, '')))];
      const covers = ({ from }, address) => `${address}.`.startsWith(`${from}.`);
      expect(blocks.filter((address) => !lookAlikes.some((each) => covers(each, address)))).toEqual([]);
      expect(lookAlikes.filter((each) => !blocks.some((address) => covers(each, address)))).toEqual([]);

      const cured = { ...after };
      for (const { folder: module, movedBlock } of report.lookAlikes) {
        expect(movedBlock).toContain(module === '.' ? '# In the root module' : `# In ${module}`);
        cured[module === '.' ? 'main.tf' : `${module}/main.tf`] += movedBlock;
      }
      expect(changesFor(cured).map(({ address }) => address)).toEqual([]);
      expect((await compare(before, cured)).lookAlikes).toEqual([]);
    },
  );
});

describe('a rename that also changes the provider configuration', () => {
  const provider = (region, alias) => `provider "t" {\nregion = "${region}"\n${alias ? `alias = "${alias}"` : ''}\n}\n`;
  const both = provider('east') + provider('west', 'west');
  const body = 'a = 1\nb = 2\nc = 3\nd = 4\ne = 5\nf = 6\ng = 7\nh = 8\ni = 9\nj = 10\n';
  const inModule = (root) => ({ 'main.tf': both + root, 'm/main.tf': resource('t_x.r', body) });

  it.each([
    ['of a resource', both + resource('t_x.a', body), both + resource('t_x.b', `${body}provider = t.west`)],
    ['of a call', inModule(call('a', body)), inModule(call('b', `${body}providers = { t = t.west }`))],
    ['by way of a call', inModule(resource('t_x.r', body)), inModule(call('b', 'providers = { t = t.west }'))],
  ])('%s gets no moved block', async (_, older, newer) => {
    expect((await compare(older, newer)).report.lookAlikes).toMatchObject([
      { movedBlock: undefined, note: expect.stringContaining('provider configuration differs') },
    ]);
  });

  it('gets one if only the alias has a new name', async () => {
    const under = (name, alias) => provider('west', alias) + resource(name, `${body}provider = t.${alias}`);
    expect(movesIn(await compare(under('t_x.a', 'west'), under('t_x.b', 'w')))).toEqual(['t_x.a > t_x.b']);
  });
});

it('says that changed keys in a var file that is not in use were not checked', async () => {
  const root = (key, size) => ({
    'main.tf': `variable "names" {}\nvariable "size" {}\n${resource('t.a', 'for_each = toset(var.names)\nsize = var.size')}`,
    'prod.tfvars': `names = ["${key}"]\nsize = ${size}\n`,
  });
  expect((await compare(root('a', 1), root('b', 2))).report.caveats).toEqual([
    expect.stringContaining('may destroy instances: var.names (prod.tfvars). '),
  ]);
  expect((await compare(root('a', 1), root('a', 2))).report.caveats).toEqual([]);
});
