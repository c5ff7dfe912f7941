import { describe, expect, it } from 'vitest';
import { marksOf } from '../../src/worker/drawing/marks';
import { READABLE_ZOOM } from '../../src/worker/drawing/metrics';
import { COLOURS } from '../../src/worker/drawing/palette';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';
import { boxAt, edges, ids, request, resource, tagged, times } from './support';

const engineOf = (files) => apiWith(projectOf(files));

const SMALL = `
${resource('base')}
locals { base = t.base.id }
data "d" "look" { input = t.base.id }
${resource('direct', 't.base')}
${resource('by_local', 'local.base')}
${resource('by_data', 'data.d.look')}
${resource('far', 't.direct')}
resource "aws_thing" "apart" {}
module "remote" { source = "acme/thing/aws" }
output "id" { value = t.far.id }
`;
const small = await engineOf(SMALL);
const draw = (changes) => small.drawView(request(changes));

describe('a small root', () => {
  it('is drawn whole, with each kind of edge', async () => {
    expect(edges(await draw())).toEqual([
      'output.id > t.far output',
      't.by_data > t.base data',
      't.by_local > t.base local',
      't.direct > t.base direct',
      't.far > t.direct direct',
    ]);
  });

  it('shows an opaque call as such', async () => {
    expect(boxAt(await draw(), 'module.remote')).toMatchObject({
      opaque: true,
      detail: 'module not loaded',
      expandable: false,
    });
  });

  it('draws referrers on request, and marks a crossing along them', async () => {
    expect(edges(await draw({ referrers: true }))).toEqual(
      expect.arrayContaining(['t.by_local > local.base direct', 'local.base > t.base direct']),
    );
    const { arrows } = await small.markParts(request({ referrers: true }), [{ patterns: ['t.by_local'] }]);
    expect(tagged(arrows, 'crossing')).toEqual({
      't.by_local\nlocal.base': 'outbound',
      'local.base\nt.base': 'outbound',
    });
  });

  it('counts the edges that a switch or a filter hides', async () => {
    const picture = await draw({ hiddenEdges: ['local'], patterns: '!t.by_data' });
    expect(edges(picture)).toHaveLength(3);
    expect(boxAt(picture, 't.base').hiddenEdges).toBe(2);
    expect(picture.notes).toEqual(['Filters hide 1 node.']);
  });

  it('filters by kind, provider and pattern, and says when a pattern matches nothing', async () => {
    expect(ids(await draw({ hiddenKinds: ['resource'] }))).toEqual(['module.remote', 'output.id']);
    expect(ids(await draw({ hiddenProviders: ['t'], hiddenKinds: ['output'] }))).toEqual([
      'aws_thing.apart',
      'module.remote',
    ]);
    expect(ids(await draw({ patterns: 't.by_*' }))).toEqual(['t.by_data', 't.by_local']);
    expect((await draw({ patterns: 't.none' })).notes).toContain('t.none matches nothing.');
  });
});

it('leaves out of the outline what the filters hide', async () => {
  const listed = async (changes) => (await small.treeChildren(request(changes))).map(({ id }) => id);
  expect(await listed({ patterns: 't.by_*' })).toEqual(['t.by_local', 't.by_data']);
  expect(await listed({ hiddenKinds: ['resource'] })).toEqual(['module.remote', 'output.id']);
  expect(await small.treeChildren(request({ grouping: 'provider', patterns: 't.by_*' }))).toMatchObject([
    { label: 't', resources: 2, blocks: ['t.by_local', 't.by_data'] },
  ]);
});

describe('a split', () => {
  const parts = [
    { name: 'core', patterns: ['t.base'] },
    { name: 'apps', patterns: ['t.direct', 't.far'] },
  ];

  it('gives each part a colour and a letter, and marks the arrows between parts', async () => {
    const { boxes, arrows, legend } = await small.markParts(request(), parts);
    expect(boxes.get('t.base')).toMatchObject({ hue: 'part-0', topLeft: [{ text: 'A' }] });
    expect(boxes.get('t.far')).toMatchObject({ hue: 'part-1', topLeft: [{ text: 'B' }] });
    expect(boxes.has('t.by_local')).toBe(false);
    expect(arrows.get('t.direct\nt.base')).toMatchObject({ hue: 'part-0', words: ['reads core'] });
    expect(arrows.has('t.far\nt.direct')).toBe(false);
    expect(legend.map(({ label }) => label)).toEqual(['core', 'apps', 'Crosses']);
  });

  it('says how much of each part a closed group holds', async () => {
    const { boxes } = await small.markParts(request({ grouping: 'provider', open: [] }), parts);
    expect(boxes.get('/provider:t').topLeft.map(({ text }) => text)).toEqual(['B 2', 'A 1']);
  });

  it.each(['svg', 'dot', 'mermaid'])('is marked in %s, by colour and by name', async (format) => {
    const { text } = await small.exportPicture(request(), { format, extent: 'view', parts });
    for (const part of [COLOURS['part-0-tint'][0], COLOURS['part-1-tint'][0], 'core', 'apps'])
      expect(text).toContain(part);
  });
});

describe('lenses', () => {
  const focus = (direction, depth) => draw({ lens: { kind: 'focus', address: 't.direct', direction, depth } });

  it('focuses to a depth in each direction, and counts the whole blast radius', async () => {
    expect(ids(await focus('needs', 1))).toEqual(['t.base', 't.direct']);
    expect(ids(await focus('needed-by', 1))).toEqual(['t.direct', 't.far']);
    expect(ids(await focus('needed-by', 0))).toEqual(['output.id', 't.direct', 't.far']);
    expect((await focus('both', 1)).caption).toBe('Blast radius: 1 resource, 1 output. Needs 1 resource.');
  });

  it('finds a route in either direction, with its referrers', async () => {
    const picture = await draw({ lens: { kind: 'route', from: 't.base', to: 't.by_local' } });
    expect(ids(picture)).toEqual(['local.base', 't.base', 't.by_local']);
    expect(picture.caption).toContain('The second depends on the first');
    expect((await draw({ lens: { kind: 'route', from: 't.far', to: 't.by_data' } })).caption).toBe(
      'Neither depends on the other.',
    );
  });

  it('puts the carve between its readers and what it reads', async () => {
    const picture = await draw({ lens: { kind: 'carve', members: ['t.dir*'] } });
    const [reader, member, read] = ['t.far', 't.direct', 't.base'].map((id) => boxAt(picture, id));
    expect([reader.parent, member.parent, read.parent]).toEqual(['/side:Inbound', '/side:Carve', '/side:Outbound']);
    expect([reader.x < member.x, member.x < read.x]).toEqual([true, true]);
    expect(picture.arrows).toHaveLength(2);
  });

  it('groups the sides of a large carve', async () => {
    const file = (name, read) => [
      `${name}.tf`,
      times(5, (at) => resource(`${name}${at}`, read ? `t.${read}${at}` : '1')).join(''),
    ];
    const engine = await engineOf(
      Object.fromEntries(
        ['a', 'b'].flatMap((name) => [
          file(`in_${name}`, `cut_${name}`),
          file(`cut_${name}`, `out_${name}`),
          file(`out_${name}`),
        ]),
      ),
    );
    const picture = await engine.drawView(request({ lens: { kind: 'carve', members: ['t.cut_*'] }, open: [] }));
    expect(edges(picture)).toHaveLength(4);
    expect(edges(picture)).toContain('/side:Inbound/file:in_a.tf > /side:Carve/file:cut_a.tf direct');
  });

  it('names an address that the root lacks', async () => {
    expect((await draw({ lens: { kind: 'route', from: 't.base', to: 't.gone' } })).caption).toBe(
      'This root has no t.gone.',
    );
  });

  it('marks a cycle in the whole root, and draws it hop by hop', async () => {
    const engine = await engineOf(
      `${resource('a', 'local.b')}locals { b = t.c }\n${resource('c', 't.a')}${resource('d', 't.a')}`,
    );
    const whole = await engine.drawView(request());
    expect([...marksOf(whole.layers).arrows.keys()]).toEqual(['t.a\nt.c', 't.c\nt.a']);
    const ring = await engine.drawView(request({ lens: { kind: 'cycle', addresses: ['t.a', 'local.b', 't.c'] } }));
    expect([...marksOf(ring.layers).arrows.values()].map(({ words }) => words[0])).toEqual(['cycle', 'cycle', 'cycle']);
  });
});

describe('groups', () => {
  it('stay closed at first if opening one of several alike would not fit', async () => {
    const engine = await engineOf({
      'main.tf': times(3, (at) => `module "m${at}" { source = "./m" }\n`).join(''),
      'm/main.tf': times(11, (at) => resource(`r${at}`, at ? `t.r${at - 1}` : '1')).join(''),
    });
    expect((await engine.drawView(request())).open).toEqual([]);
  });

  it('keep to the width of a narrow canvas, and grow downwards', async () => {
    const engine = await engineOf(times(20, (at) => resource(`with_a_long_name_${at}`)).join(''));
    const { width, height } = await engine.drawView(request({ stage: { width: 450, height: 420 } }));
    expect([width * READABLE_ZOOM <= 450, height * READABLE_ZOOM > 420]).toEqual([true, true]);
  });

  const labels = async (files, grouping = 'auto') =>
    (await (await engineOf(files)).treeChildren(request({ grouping }))).map(({ label }) => label);
  const many = (prefix, count) => times(count, (at) => resource(`${prefix}_${at}`)).join('');

  it('are files, then file prefixes, then name prefixes', async () => {
    expect(await labels({ 'a.tf': many('x', 15), 'b.tf': many('y', 15) })).toEqual(['a', 'b']);
    const files = times(40, (at) => [`${at % 2 ? 'kali' : 'nessus'}_${at}.tf`, many(`r${at}`, 2)]);
    expect(await labels(Object.fromEntries(files))).toEqual(['kali', 'nessus']);
    expect(await labels(many('web', 15) + many('db', 15))).toEqual(['db_*', 'web_*']);
  });

  it('follow the grouping that is asked for', async () => {
    expect(await labels(SMALL, 'provider')).toEqual(['aws', 't', 'id']);
  });

  it('keep every level of one huge file of unrelated names small, and lead to any node', async () => {
    const engine = await engineOf(times(5000, (at) => resource(`r${at}`)).join(''));
    const options = request();
    const path = await engine.treePath(options, 't.r4321');
    expect(path.at(-1).id).toBe('t.r4321');
    for (const id of [undefined, ...path.slice(0, -1).map((item) => item.id)]) {
      expect((await engine.treeChildren(options, id)).length).toBeLessThanOrEqual(30);
    }
    const { open } = await engine.locateInView(request(), 't.r4321');
    expect(ids(await engine.drawView(request({ open })))).toContain('t.r4321');
  });

  it('open by themselves where the root is one call', async () => {
    const engine = await engineOf({
      'main.tf': 'module "all" { source = "./m" }',
      'm/a.tf': many('a', 50),
      'm/b.tf': many('b', 50),
    });
    expect(ids(await engine.drawView(request()))).toEqual(
      expect.arrayContaining(['module.all/file:a.tf', 'module.all/file:b.tf']),
    );
  });

  it('say which dependencies an edge between them stands for', async () => {
    const engine = await engineOf({
      'a.tf': `${many('a', 15)}${resource('reader', 'local.l')}locals { l = t.b_3 }`,
      'b.tf': many('b', 15),
    });
    expect(await engine.edgeContents(request({ open: [] }), '/file:a.tf', '/file:b.tf')).toEqual([
      { from: 't.reader', to: 't.b_3' },
    ]);
  });

  it('set a hub apart', async () => {
    const engine = await engineOf(
      resource('hub') + times(18, (at) => resource(`r${at}`, 't.hub', at ? `t.r${at - 1}` : '1')).join(''),
    );
    const picture = await engine.drawView(request());
    expect(boxAt(picture, 't.hub').hub).toMatchObject({ sign: 'H', label: 'hub', readers: 18 });
    expect(picture.arrows.filter(({ quiet }) => !quiet)).toHaveLength(17);
  });
});

it('draws a local that gathers many and is read by many, and not all the pairs', async () => {
  const parts = times(1000, (at) => `t.part_${at}`);
  const source = times(1000, (at) => resource(`part_${at}`) + resource(`reader_${at}`, 'local.all')).join('');
  const engine = await engineOf(`${source}locals { all = [${parts}] }`);
  const { text: dot } = await engine.exportPicture(request(), { format: 'dot', extent: 'root', parts: [] });
  expect(dot.match(/ -> /g)).toHaveLength(2000);
});

it('counts instances, and hides what is switched off on request', async () => {
  const engine = await engineOf(
    'resource "t" "three" { count = 3 }\nresource "t" "off" { count = 0 }\nresource "t" "one" {}',
  );
  expect(Object.fromEntries((await engine.markInstances(request())).boxes)).toEqual({
    't.three': expect.objectContaining({ words: ['×3'] }),
    't.off': expect.objectContaining({ words: ['off'], isDashed: true }),
  });
  expect(ids(await engine.drawView(request({ hideOff: true })))).toEqual(['t.one', 't.three']);
});

describe('a comparison', async () => {
  const same = `${resource('base')}resource "aws_thing" "apart" {}\n`;
  const engine = await engineOf(
    `${same}${resource('new', 't.base')}${resource('edited', '2')}${resource('reader', 't.edited')}`,
  );
  const baseline = `${same}${resource('old', 't.base')}${resource('edited', '1')}${resource('reader', 't.edited')}`;
  await engine.compareWith(projectOf(baseline));

  it('marks nodes and edges of both revisions', async () => {
    const { boxes, arrows } = marksOf((await engine.drawView(request())).layers);
    expect(tagged(boxes, 'change')).toEqual({ 't.new': 'added', 't.old': 'removed', 't.edited': 'changed' });
    expect(tagged(arrows, 'change')).toEqual({ 't.new\nt.base': 'added', 't.old\nt.base': 'removed' });
  });

  it.each(['dot', 'mermaid'])('is marked in %s', async (format) => {
    const { text } = await engine.exportPicture(request(), { format, extent: 'view', parts: [] });
    for (const part of [COLOURS['good-tint'][0], COLOURS['danger-tint'][0], ' changed"', 'removed'])
      expect(text).toContain(part);
  });

  it('can show only the changes and what depends on them', async () => {
    expect(ids(await engine.drawView(request({ lens: { kind: 'changes' } })))).toEqual([
      't.edited',
      't.new',
      't.old',
      't.reader',
    ]);
  });

  it('counts the changes in a closed group', async () => {
    const picture = await engine.drawView(request({ grouping: 'provider', open: [] }));
    expect(marksOf(picture.layers).boxes.get('/provider:t').facts).toEqual(['1 added, 1 removed, 1 changed']);
  });

  it('counts a changed call that is spread over groups, in the group of its first block', async () => {
    const filesWith = (size) =>
      projectOf({
        'main.tf': `module "app" {\n source = "./app"\n size = ${size}\n}`,
        'app/main.tf': `variable "size" {}\n${['aws_thing', 't'].flatMap((type) => times(2, (at) => `resource "${type}" "r${at}" {}\n`)).join('')}`,
      });
    const api = await apiWith(filesWith(2));
    await api.compareWith(filesWith(1));
    const { boxes } = marksOf((await api.drawView(request({ grouping: 'provider', open: [] }))).layers);
    expect([...boxes].map(([id, { facts }]) => [id, facts])).toEqual([['/provider:aws', ['1 changed']]]);
  });
});
