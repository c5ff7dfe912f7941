import { describe, expect, it } from 'vitest';
import { marksOf } from '../../src/worker/drawing/marks';
import { READABLE_ZOOM } from '../../src/worker/drawing/metrics';
import { producer, reading, using } from '../map/support';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';
import { boxAt, edges, ids, request, times } from './support';

const read = (name, output = 'id') =>
  `${reading(name)}output "from_${name}" { value = data.terraform_remote_state.${name}.outputs.${output} }\n`;

/** The calls about the map of these roots, and as `inside` those about the first of them. */
async function mapOver(roots, others = {}) {
  const files = Object.entries(roots).map(([folder, text]) => [
    `${folder}/main.tf`,
    producer(folder.split('/').at(-1), 'id') + text,
  ]);
  const inside = await apiWith(projectOf({ ...Object.fromEntries(files), ...others }), Object.keys(roots)[0]);
  const calls = Object.entries(inside.api).map(([name, call]) => [
    name,
    (...args) => call({ project: inside.request.project }, ...args),
  ]);
  return { ...Object.fromEntries(calls), inside };
}

const small = await mapOver(
  {
    net: `output "spare" { value = 1 }\n${using('1')}`,
    'apps/shop': `${read('net')}module "m" { source = "../../modules/app" }`,
    'apps/blog': read('net', 'gone') + read('elsewhere'),
    dash: read('shop'),
    ping: read('pong'),
    pong: read('ping'),
  },
  { 'modules/app/main.tf': using('2') },
);

describe('the map', () => {
  it('has a box for each root with its size, and an arrow for each read', async () => {
    const picture = await small.drawView(request());
    expect(boxAt(picture, 'apps/shop')).toMatchObject({ kind: 'root', label: 'apps/shop', detail: '1 resource' });
    expect(edges(picture)).toEqual([
      'apps/blog > net read',
      'apps/shop > net read',
      'dash > apps/shop read',
      'ping > pong read',
      'pong > ping read',
    ]);
  });

  it('marks waves, rings, missing outputs and reads that lead nowhere', async () => {
    const { boxes, arrows, legend } = marksOf((await small.drawView(request())).layers);
    expect(boxes.get('dash').facts).toEqual(['Applied in wave 3']);
    expect(boxes.get('apps/blog').facts).toEqual(
      expect.arrayContaining(['Reads 1 missing output', '1 read leads nowhere']),
    );
    expect([arrows.get('apps/blog\nnet').words, arrows.get('ping\npong').words]).toEqual([
      ['missing output'],
      ['ring'],
    ]);
    expect(legend.map(({ label }) => label)).toEqual(['Wave', 'Missing output', 'Leads nowhere', 'Ring']);
  });

  it('stacks its waves in the order of applies, the first at the bottom', async () => {
    const { boxes } = await small.drawView(request({ grouping: 'wave' }));
    const frames = boxes.filter(({ shape }) => shape === 'frame').sort((one, other) => other.y - one.y);
    expect(frames.map(({ label }) => label)).toEqual(['Wave 1', 'Wave 2', 'Wave 3']);
  });

  it('has focus, routes, filters and the reach of a module', async () => {
    const focus = await small.drawView(
      request({ lens: { kind: 'focus', address: 'net', direction: 'needed-by', depth: 1 } }),
    );
    expect([ids(focus), focus.caption]).toEqual([
      ['apps/blog', 'apps/shop', 'net'],
      'Blast radius: 3 roots. Needs nothing.',
    ]);
    expect(ids(await small.drawView(request({ lens: { kind: 'route', from: 'net', to: 'dash' } })))).toEqual([
      'apps/shop',
      'dash',
      'net',
    ]);
    expect((await small.treeChildren(request({ patterns: 'apps !blog' }))).map(({ id }) => id)).toEqual(['apps/shop']);
    const reach = await small.drawView(request({ lens: { kind: 'module', folder: 'modules/app' } }));
    expect([ids(reach), reach.caption]).toEqual([['apps/shop', 'dash'], 'Used by 1 root. Downstream: 1 root.']);
  });

  it('lists the reads along a route, and shows a ring in the matrix', async () => {
    const [{ hops }] = await small.listRoutes(request({ lens: { kind: 'route', from: 'net', to: 'dash' } }), 9);
    expect(hops.items.map(({ to, via, place, remark }) => [to, via, place.file, remark])).toEqual([
      ['apps/shop', 'data.terraform_remote_state.shop', 'dash/main.tf', 'It reads id.'],
      ['net', 'data.terraform_remote_state.net', 'apps/shop/main.tf', 'It reads id.'],
    ]);
    const { rows, rings, unit } = await small.drawMatrix(request());
    const inRings = rings.map(({ start, size }) => rows.slice(start, start + size).map(({ id }) => id));
    expect([inRings, unit]).toEqual([[['ping', 'pong']], 'read']);
  });

  it('finds roots, outputs and modules', async () => {
    const first = async (query) => (await small.searchRoot(query)).hits[0];
    expect(await first('shop')).toMatchObject({ type: 'root', folder: 'apps/shop' });
    expect(await first('spare')).toMatchObject({ type: 'output', folder: 'net', readers: 0 });
    expect(await first('modules/app')).toMatchObject({ type: 'module', users: 1 });
  });

  it.each(['svg', 'dot', 'mermaid'])('exports as %s', async (format) => {
    const { text } = await small.exportPicture(request(), { format, extent: 'root', parts: [] });
    expect(text).toMatch(/dash.*issing output/s);
  });

  it('shows source without its secrets', async () => {
    const map = await mapOver({ a: 'variable "v" {\nsensitive = true\ndefault = "hush-hush"\n}\n', b: '' });
    const { text } = await map.sourceText('a/main.tf', '');
    expect([text.includes('variable "v"'), text.includes('hush')]).toEqual([true, false]);
  });
});

it('marks the outputs of a root with their readers, or as unread', async () => {
  const { boxes } = await small.inside.markReaders(request());
  expect(['output.id', 'output.spare'].map((id) => boxes.get(id).topRight[0].text)).toEqual(['1 root', 'unread']);
});

it.each([
  ['in one folder', (at) => `stacks/${['api', 'web', 'etl'][at % 3]}-${at}`],
  ['with unrelated names', (at) => `r${at}`],
  ['in nested folders', (at) => `live/e${at % 3}/region${at % 2}/s${at}`],
])('draws 130 roots %s on one screen, and leads to each', async (_, folderOf) => {
  const map = await mapOver({
    'stacks/net': '',
    ...Object.fromEntries(times(129, (at) => [folderOf(at), read('net') + using('1')])),
  });
  const { width, height, boxes } = await map.drawView(request());
  expect([width * READABLE_ZOOM <= 830, height * READABLE_ZOOM <= 750, boxes.length > 3]).toEqual([true, true, true]);
  const { open } = await map.locateInView(request(), folderOf(77));
  expect(ids(await map.drawView(request({ open })))).toContain(folderOf(77));
});
