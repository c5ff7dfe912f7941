// Hubs, foundations and the routes of edges.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { rootsDiagram } from '../../src/worker/diagrams/map/roots';
import { rootDiagram } from '../../src/worker/diagrams/root/root';
import { legendOf } from '../../src/worker/drawing/legend';
import { lineOf, strokeOf } from '../../src/worker/drawing/strokes';
import { partsLayer } from '../../src/worker/view/layers/parts';
import { drawView } from '../../src/worker/view/view';
import { drawWhole } from '../../src/worker/view/whole';
import { FIXTURES, open, openFolder } from '../support/projects';
import { seeded } from '../support/random';
import { faultsOf } from './geometry';
import { boxAt, request, resource, times } from './support';

const viewOf = async (files, changes) =>
  drawView({ diagram: rootDiagram((await open(files)).graph) }, request(changes));

const inStrip = ({ boxes, strips }, wanted) =>
  strips
    .filter(({ kind }) => kind === wanted)
    .flatMap(({ y, height }) => boxes.filter((box) => box.y > y && box.y < y + height))
    .sort((one, other) => other.y - one.y || one.id.localeCompare(other.id))
    .map(({ id }) => id);

describe('ten servers on a network, each with a rule to and from a gateway', async () => {
  const servers = times(10, (at) => `t.server${at}`);
  const { scene, picture } = await viewOf(
    [
      resource('vpc'),
      resource('subnet', 't.vpc'),
      resource('storage', 't.subnet'),
      resource('gateway', 't.vpc', ...servers),
      ...times(10, (at) => resource(`server${at}`, 't.vpc', 't.subnet', 't.gateway', at < 6 ? 't.storage' : '1')),
      ...times(3, (at) => resource(`alone${at}`)),
    ].join(''),
    { grouping: 'module' },
  );
  const arrow = (from, to) => picture.arrows.find((each) => each.from === from && each.to === to);

  it('lie over their foundations, which are in order, with the edges between them drawn', () => {
    expect(inStrip(picture, 'foundations')).toEqual(['t.vpc', 't.storage', 't.subnet']);
    expect(Math.max(...picture.boxes.map(({ y }) => y))).toBe(boxAt(picture, 't.vpc').y);
    expect(arrow('t.subnet', 't.vpc').quiet).toBe(false);
  });

  it('set what is not connected at the other end', () => {
    expect(inStrip(picture, 'loose')).toEqual(['t.alone0', 't.alone1', 't.alone2']);
    expect(Math.min(...picture.boxes.map(({ y }) => y))).toBe(boxAt(picture, 't.alone0').y);
  });

  it('carry the signs of the hubs that they read, which the legend names, and hide nothing', () => {
    const signs = (id) => boxAt(picture, id).restsOn.map(({ sign }) => sign);
    expect([signs('t.server0'), signs('t.server9')]).toEqual([
      ['V', 'Su', 'St'],
      ['V', 'Su'],
    ]);
    expect(boxAt(picture, 't.gateway').hub).toBeUndefined();
    expect(picture.boxes.filter(({ hiddenEdges }) => hiddenEdges > 0)).toEqual([]);
    expect(legendOf(picture, []).map(({ meaning }) => meaning)).toContain(
      'St: reads storage. Su: reads subnet. V: reads vpc',
    );
  });

  it('draw a mutual pair as one line with two heads', () => {
    const [forth, back] = [arrow('t.server0', 't.gateway'), arrow('t.gateway', 't.server0')];
    expect(forth.points).toEqual(back.points.toReversed());
    expect(lineOf(forth)[0]).toEqual(lineOf(back)[0]);
  });

  it('bundle the marked edges that a carve raises', () => {
    const { arrows: marks } = partsLayer(scene, [{ name: '', members: ['t.subnet'] }]);
    const raised = picture.arrows.flatMap((each) =>
      marks.get(each.id)?.route ? { ...each, ...marks.get(each.id).route, quiet: false } : [],
    );
    expect(raised.map(({ from }) => from).sort()).toEqual([...servers, 't.storage']);
    expect(faultsOf({ ...picture, arrows: raised })).toEqual([]);
  });
});

it('puts the network under its subnets though its group reads theirs more, and says once what all read', async () => {
  const apps = times(12, (at) => [
    `app${at}.tf`,
    resource(`app${at}`, 't.vpc', ...(at > 0 ? ['t.subnet', 't.zone'] : [])) + resource(`disk${at}`),
  ]);
  const { picture } = await viewOf(
    {
      ...Object.fromEntries(apps),
      'vpc.tf': resource('vpc') + times(4, (at) => resource(`endpoint${at}`, 't.subnet')).join(''),
      'subnets.tf': resource('subnet', 't.vpc') + resource('route'),
      'zones.tf': resource('zone', 't.vpc') + resource('record'),
    },
    { grouping: 'file', open: [] },
  );
  expect(inStrip(picture, 'foundations')).toEqual(['/file:vpc.tf', '/file:subnets.tf', '/file:zones.tf']);
  expect(picture.strips[0].note).toBe('Every connected box reads vpc.tf');
  expect(boxAt(picture, '/file:app9.tf').restsOn.flatMap(({ sign }) => sign ?? [])).toEqual(['S', 'Z']);
});

it('takes a random name for no foundation', async () => {
  const readers = times(6, (at) => resource(`r${at}`, 'random_id.name', 't.vpc'));
  const { picture } = await viewOf(`resource "random_id" "name" {}\n${resource('vpc')}${readers.join('')}`);
  expect(inStrip(picture, 'foundations')).toEqual(['t.vpc']);
});

it('draws an edge wider the more references it stands for', async () => {
  const { picture } = await viewOf(
    {
      'base.tf': times(20, (at) => resource(`base${at}`)).join(''),
      'few.tf': resource('few', 't.base0') + resource('other'),
      'many.tf': times(20, (at) => resource(`many${at}`, `t.base${at}`)).join(''),
    },
    { grouping: 'file', open: [] },
  );
  expect(picture.arrows.map(({ references }) => references)).toEqual([1, 20]);
  const [few, many] = picture.arrows.map(({ kind, references }) => strokeOf(kind, {}, references).width);
  expect(many).toBeGreaterThan(3 * few);
  expect(legendOf(picture, []).map(({ label }) => label)).toContain('references');
});

/** Dense, with rings, mutual pairs and a few roots that many read. */
function randomMap(seed) {
  const next = seeded(seed);
  const roots = times(10 + 4 * seed, (at) => ({
    address: `f${next(3)}/g${next(2)}/${'r'.repeat(1 + next(18))}${at}`,
    kind: 'root',
    detail: '',
    resources: 1,
    wave: next(4),
  }));
  const some = () => roots[next(next(3) ? roots.length : 3)].address;
  const links = times(roots.length * 3, () => ({ from: roots[next(roots.length)].address, to: some(), kind: 'read' }));
  return rootsDiagram(
    roots,
    links.filter(({ from, to }) => from !== to),
    [],
  );
}

it.each(times(6, (at) => at + 1))('lets every edge of tangled map %i be followed', (seed) => {
  const source = { diagram: randomMap(seed) };
  const whole = drawWhole(source, request()).picture;
  expect(faultsOf(whole)).toEqual([]);
  const lens = { kind: 'focus', address: source.diagram.nodes[0].address, direction: 'both', depth: 1 };
  const views = [
    { open: whole.open.filter((_, at) => at % 3 < 2) },
    { grouping: 'module' },
    { grouping: 'wave' },
    { lens },
  ];
  for (const changes of views) expect(faultsOf(drawView(source, request(changes)).picture)).toEqual([]);
});

const FOLDERS = ['../../example/shop', ...readdirSync(`${FIXTURES}/carve`).map((name) => `carve/${name}`)];

it.each(FOLDERS)('lets every edge of %s be followed', async (folder) => {
  const source = { diagram: rootDiagram((await openFolder(`${FIXTURES}/${folder}`)).graph) };
  for (const referrers of [false, true]) {
    for (const draw of [drawView, drawWhole])
      expect(faultsOf(draw(source, request({ referrers })).picture)).toEqual([]);
  }
});
