// Plans of both engines, for one root with every kind of change. Each value of the fixture that matters says CANARY.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { NO_FILTERS } from '../../src/worker/lib/view-options';
import { lacksEngines, run, scratchFolder, tryRun } from '../support/engines';
import { FIXTURES, projectAt } from '../support/projects';
import { exportedPlan, fileOf, whyOf, withPlan } from './support';

const AFTER = path.join(FIXTURES, 'plan/after');
const VIEW = {
  ...NO_FILTERS,
  lens: { kind: 'all' },
  grouping: 'module',
  referrers: false,
  stage: { width: 900, height: 700 },
};
const FAILING = 'output "bad" {\n  value = tonumber(terraform_data.steady.id)\n}\n';
const SERVERS = ['module.app["eu.west"].terraform_data.server', 'module.app["say \\"hi\\" [0]"].terraform_data.server'];

const data = (...names) => names.map((name) => `terraform_data.${name}`);

function makePlans(engine) {
  const folder = scratchFolder();
  const at = (name) => path.join(folder, name);
  fs.cpSync(path.join(FIXTURES, 'plan/before'), folder, { recursive: true });
  run(folder, engine, 'init');
  run(folder, engine, 'apply', '-auto-approve');
  const state = JSON.parse(fs.readFileSync(at('terraform.tfstate'), 'utf8'));
  const instancesOf = (wanted) => state.resources.find(({ name }) => name === wanted).instances;
  instancesOf('tainted')[0].status = 'tainted';
  instancesOf('deposed').push({ ...instancesOf('deposed')[0], deposed: '0000abcd' });
  fs.writeFileSync(at('terraform.tfstate'), JSON.stringify(state));
  fs.rmSync(at('drifted.txt'));
  fs.cpSync(AFTER, folder, { recursive: true });

  const planned = (...flags) => {
    const { stdout } = tryRun(folder, engine, ['plan', '-out=tfplan', ...flags]);
    return { stdout, json: run(folder, engine, 'show', '-json', 'tfplan') };
  };
  const { stdout: stream, json: whole } = planned('-json', '-replace=terraform_data.requested');
  const binary = fs.readFileSync(at('tfplan'));
  const { stdout: text, json: destroy } = planned('-destroy');
  const refresh = planned('-refresh-only').json;
  const targeted = planned(
    ...data('old_name', 'new_name', 'old_and_changed', 'new_and_changed').map((each) => `-target=${each}`),
  ).json;
  const shownState = run(folder, engine, 'show', '-json');
  fs.writeFileSync(at('bad.tf'), FAILING);
  return { whole, stream, binary, text, destroy, refresh, targeted, shownState, errored: planned().json };
}

describe.skipIf(lacksEngines).each(['tofu', 'terraform'])('a plan of %s', (engine) => {
  const [plans, api] = [{}, {}];
  beforeAll(async () => {
    Object.assign(plans, makePlans(engine));
    Object.assign(api, await withPlan(projectAt(AFTER), plans.whole));
  }, 120_000);

  it('is in the JSON export, as sorted instance addresses', async () => {
    expect(api.opened.warnings).toEqual([]);
    expect(await exportedPlan(api)).toEqual({
      create: ['local_file.drifted', ...data('fresh', 'fresh_reader')],
      update: data(
        'account',
        'bystander',
        'checksum',
        'dns',
        'ignoring',
        'new_and_changed',
        'reader',
        'secrets',
        'waiting',
      ),
      replace: [...SERVERS, ...data('follower', 'network', 'requested', 'tainted')],
      delete: [
        'module.legacy.module.inner.terraform_data.worker',
        'module.legacy.terraform_data.queue',
        ...data(...[10, 2, 3, 4, 5, 6, 7, 8, 9].map((index) => `counted[${index}]`)),
        ...data('deposed', 'obsolete["a"]', 'obsolete["b"]'),
      ],
      move: data('new_and_changed', 'new_name'),
      import: data('adopted'),
      forget: data('released'),
      read: ['data.local_file.late'],
      deposed: data('deposed'),
      outputs: ['output.dns', 'output.dropped'],
      complete: true,
    });
  });

  it('says why each block changes, and blames only what a changing argument reads', async () => {
    const gone = ['It is no longer in the source.'];
    const created = ['It is not in the state yet.'];
    expect(await whyOf(api)).toEqual({
      'terraform_data.network': ['A new value forces the replacement: triggers_replace.'],
      'module.app.terraform_data.server': [
        'triggers_replace follows terraform_data.network.id',
        'Replacement is forced by: triggers_replace.',
      ],
      'terraform_data.dns': ['input follows module.app.terraform_data.server.id'],
      'output.dns': ['value follows terraform_data.dns.output'],
      'terraform_data.follower': [
        'replace_triggered_by follows terraform_data.network',
        'Its replace_triggered_by names something that changes.',
      ],
      'terraform_data.bystander': ['Gets a new value: input.'],
      'terraform_data.ignoring': ['Gets a new value: input.'],
      'terraform_data.waiting': ['Gets a new value: input.'],
      'terraform_data.account': ['Gets a new value: input.number.'],
      'terraform_data.secrets': ['Gets a new value: input.tags.Name, input.tags["a.b"], input.tokens, input.users.'],
      'terraform_data.tainted': ['It is tainted.'],
      'terraform_data.requested': ['The plan was made with -replace for it.'],
      'terraform_data.deposed': ['An earlier replacement left a deposed object.'],
      'terraform_data.counted': ['Its count no longer reaches the index.'],
      'terraform_data.new_name': ['Moved from: terraform_data.old_name.'],
      'terraform_data.new_and_changed': ['Gets a new value: input.', 'Moved from: terraform_data.old_and_changed.'],
      'terraform_data.released': ['It leaves the state, and is not destroyed.'],
      'terraform_data.adopted': ['An import block brings it into the state.'],
      'terraform_data.obsolete': gone,
      'module.legacy.terraform_data.queue': gone,
      'module.legacy.module.inner.terraform_data.worker': gone,
      'output.dropped': gone,
      'terraform_data.fresh': created,
      'terraform_data.fresh_reader': created,
      'data.local_file.late': [
        'It follows terraform_data.fresh.id',
        'It is read during the apply, since an argument is not known yet.',
      ],
      'terraform_data.reader': ['input follows data.local_file.late.content'],
      'local_file.drifted': ['It was deleted outside Terraform.'],
      'terraform_data.checksum': ['input follows local_file.drifted.content_md5'],
    });
    const { origins, effects } = await api.planReport('');
    expect(origins.items[0]).toMatchObject({ address: 'terraform_data.network', effects: { total: 4 } });
    const order = effects.items.map(({ address }) => address);
    expect(order.filter((address) => /server|dns/.test(address))).toEqual([
      'module.app.terraform_data.server',
      'terraform_data.dns',
      'output.dns',
    ]);
  });

  it('lists instances and paths for the inspector', async () => {
    const { instances, origins } = await api.planDetail('module.app.terraform_data.server');
    expect(instances.items.map(({ address }) => address)).toEqual(SERVERS);
    expect(instances.items[0].notes).toEqual([{ text: 'The old object is deleted first.' }]);
    expect(instances.items[0].paths).toEqual([
      { path: 'triggers_replace', forcesReplacement: true, isUnknown: true, isSensitive: false },
      { path: 'id', forcesReplacement: false, isUnknown: true, isSensitive: false },
    ]);
    expect(origins.items).toEqual(data('network'));
    expect((await api.planDetail('terraform_data.follower')).instances.items[0].notes[0].text).toMatch(/created first/);
    expect(await api.planDetail('terraform_data.counted')).toMatchObject({ instances: { total: 9 }, unchanged: 2 });
    expect((await api.planDetail('module.legacy')).inside.total).toBe(2);
    expect(await api.planDetail('terraform_data.steady')).toBeNull();
  });

  it('marks blocks, counts instances on closed groups, and draws what is gone', async () => {
    const { layers } = await api.drawView({ ...VIEW, open: [] });
    const marks = layers.at(-1).boxes;
    const badges = (id) => marks.get(id)?.bottomLeft.map(({ text }) => text);
    const ids = [
      ...data('network', 'counted', 'obsolete', 'new_and_changed', 'adopted', 'released', 'steady'),
      'module.app',
      'module.legacy',
    ];
    expect(ids.map(badges)).toEqual([['±'], ['−9'], ['−2'], ['~', '→'], ['↓'], ['↑'], undefined, ['±2'], ['−2']]);
    expect(ids.filter((id) => marks.get(id)?.isStruck)).toEqual([...data('obsolete', 'released'), 'module.legacy']);
    const only = (await api.drawView({ ...VIEW, lens: { kind: 'changes' }, open: [] })).boxes.map(({ id }) => id);
    expect(only).toEqual(expect.arrayContaining(data('obsolete', 'network')));
    expect(only).not.toContain('terraform_data.steady');
  });

  it('keeps no value, and has its marks in every export', async () => {
    const pictures = await Promise.all(
      ['svg', 'dot', 'mermaid'].map(
        async (format) => (await api.exportPicture(VIEW, { format, extent: 'root', parts: [] })).text,
      ),
    );
    const [svg, ...texts] = pictures;
    expect(svg).toMatch(/>±</);
    expect(svg).toMatch(/>obsolete</);
    for (const text of texts) expect(text).toMatch(/obsolete.*2 delete/);
    const markdown = await api.planAsMarkdown();
    expect(markdown).toContain('6 to replace · 14 to delete · 3 to create · 9 to update · 2 to move');
    expect(markdown).toContain('### No cause upstream\n\n- **replace** `terraform_data.network`');
    expect(markdown).toContain('- `terraform_data.obsolete["a"]` (delete), `terraform_data.obsolete["b"]` (delete).');
    const kept = await api.opened.plan.content.text();
    expect(plans.whole).toContain('CANARY');
    expect([kept, markdown, ...pictures].join()).not.toMatch(/CANARY|90071992/);
  });

  it.each([
    ['destroy', 'Destroy plan', { replace: [], complete: true }],
    ['refresh', 'No resource was planned', { delete: [], move: data('new_and_changed', 'new_name') }],
    ['targeted', 'Incomplete plan', { update: data('new_and_changed'), complete: false }],
  ])('says that it is a %s plan', async (name, summary, exported) => {
    const other = await withPlan(projectAt(AFTER), plans[name]);
    expect(other.opened.warnings.map((each) => each.summary)).toEqual([summary]);
    expect(await exportedPlan(other)).toMatchObject(exported);
    const { layers } = await other.drawView({ ...VIEW, open: [] });
    expect(layers.at(-1).boxes.get('local_file.drifted')?.tags.change).toBe(name === 'refresh' ? 'drift' : undefined);
  });

  it.each([
    ['binary', 'A binary plan, not its JSON'],
    ['stream', 'The stream of "plan -json", not a plan'],
    ['text', 'A plan as text, not JSON'],
    ['errored', 'Errored plan'],
    ['shownState', 'A state, not a plan'],
  ])('is refused in its %s form, with the cause', async (name, summary) => {
    const { failure } = await api.openPlan(fileOf(plans[name]));
    expect(failure.summary).toBe(summary);
    expect(failure.detail).not.toContain('CANARY');
    expect((await api.api.identifyFile(fileOf(plans[name]))).kind).toBe(name === 'shownState' ? 'state' : 'plan');
  });

  it('is refused by another root, and opens on a root that was edited since', async () => {
    const other = await withPlan('resource "terraform_data" "steady" {}\nresource "a_b" "c" {}', plans.whole);
    expect(other.opened.failure.summary).toBe("Another root's plan");
    const source = (name) => fs.readFileSync(path.join(AFTER, name), 'utf8');
    const main = `${source('main.tf').replace('10.1.0.0', '10.2.0.0')}\nresource "a_b" "c" {}`;
    const edited = await withPlan(
      { 'main.tf': main, 'modules/app/main.tf': source('modules/app/main.tf') },
      plans.whole,
    );
    expect(edited.opened.warnings.map(({ detail }) => detail)).toEqual([
      expect.stringContaining('Its code lacks a_b.c.'),
      expect.stringContaining('another value for terraform_data.network.triggers_replace.'),
    ]);
  });

  it('marks a module that is not loaded with all that changes in it', async () => {
    const main = fs.readFileSync(path.join(AFTER, 'main.tf'), 'utf8').replace('./modules/app', 'larder/app/aws');
    const hidden = await withPlan(main, plans.whole);
    expect(hidden.opened.warnings).toEqual([]);
    expect(await hidden.planDetail('module.app')).toMatchObject({ instances: { total: 2 }, unchanged: 2 });
    expect((await whyOf(hidden))['module.app'].slice(0, 2)).toEqual([
      'It may follow terraform_data.network.id',
      'Kerf cannot know the causes inside, since the module is not loaded.',
    ]);
  });
});
