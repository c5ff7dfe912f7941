import { describe, expect, it } from 'vitest';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';
import { randomRoot, request, resource, times } from './support';

const engineOf = (files) => apiWith(projectOf(files));
const table = ({ rows, cells }) =>
  cells.map(({ row, column, count, ring }) => [rows[row].label, rows[column].label, count, ring].join(' ').trim());

const ringed = await engineOf({
  'alone.tf': resource('alone'),
  'app.tf': resource('app', 't.db.id', 't.db.arn', 'local.net') + resource('port'),
  'db.tf': resource('db', 't.net') + resource('rule', 't.port'),
  'net.tf': `${resource('net')}locals { net = t.net.id }`,
  'top.tf': resource('top', 't.app'),
});
const byFile = request({ grouping: 'file', open: [] });

describe('the matrix', () => {
  it('puts what is read first, a ring on the diagonal, and the fewest references above it', async () => {
    const matrix = await ringed.drawMatrix(byFile);
    expect(matrix.rows.map(({ label }) => label)).toEqual(['net.tf', 'db.tf', 'app.tf', 'top.tf', 'alone.tf']);
    expect(matrix.rings).toEqual([{ start: 1, size: 2 }]);
    expect(table(matrix)).toEqual([
      'db.tf net.tf 1',
      'db.tf app.tf 1 closing',
      'app.tf net.tf 1',
      'app.tf db.tf 2 inside',
      'top.tf app.tf 1',
    ]);
  });

  it('keeps an open group together, and the ring around it', async () => {
    const { rows, rings } = await ringed.drawMatrix({ ...byFile, open: ['/file:db.tf'] });
    expect(rows.slice(1, 5).map(({ label, depth, height }) => [label, depth, height])).toEqual([
      ['db.tf', 0, 3],
      ['db', 1, 1],
      ['rule', 1, 1],
      ['app.tf', 0, 1],
    ]);
    expect(rings).toEqual([{ start: 1, size: 4 }]);
  });

  it('lists the references of a cell with file and line, also through a local', async () => {
    const listed = async (to) =>
      (await ringed.edgeReferences(byFile, '/file:app.tf', to, 9)).items.map(({ reader, place, line, target }) =>
        [reader, `${place.file}:${place.line}`, line.marked, target].join(' '),
      );
    expect(await listed('/file:db.tf')).toEqual(['t.app app.tf:2 t.db.id t.db', 't.app app.tf:2 t.db.arn t.db']);
    expect(await listed('/file:net.tf')).toEqual(['t.app app.tf:2 local.net t.net']);
  });

  it('sees no ring in an edge that only the baseline has, and shows none of its source', async () => {
    const engine = await engineOf(resource('a', 't.b') + resource('b'));
    await engine.compareWith(projectOf(resource('a') + resource('b', 't.a')));
    const matrix = await engine.drawMatrix(request());
    expect([table(matrix), matrix.rings]).toEqual([['b a 1', 'a b 1'], []]);
    expect((await engine.edgeReferences(request(), 't.b', 't.a', 9)).items).toEqual([
      { from: 't.b', to: 't.a', target: 't.a', reader: 't.b', via: 'input', remark: 'It is no longer in the source.' },
    ]);
  });

  it('routes no arrow for a dense picture behind it', async () => {
    const earlier = (at) => times(at, (other) => `t.r${other}`);
    const dense = await engineOf(times(33, (at) => resource(`r${at}`, ...earlier(at))).join(''));
    const view = request({ grouping: 'module', open: [], isBehindMatrix: true });
    const [{ boxes, arrows }, { cells }] = [await dense.drawView(view), await dense.drawMatrix(view)];
    expect([boxes.length, arrows.length, cells.length]).toEqual([33, 0, 528]);
  });

  it.each(times(4, (seed) => seed))('hides no edge, and counts what it lists (seed %i)', async (seed) => {
    const engine = await engineOf(randomRoot(seed, 70));
    const groups = (await engine.treeChildren(byFile)).map(({ id }) => id);
    const view = { ...byFile, open: groups.slice(0, seed * 2), referrers: seed === 3 };
    const [picture, { rows, cells, rings }] = [await engine.drawView(view), await engine.drawMatrix(view)];
    expect(rows.map(({ id }) => id).sort()).toEqual(picture.boxes.map(({ id }) => id).sort());
    expect(cells.map(({ id }) => id).sort()).toEqual(picture.arrows.map(({ id }) => id).sort());
    for (const { row, column, count, ring } of cells) {
      const isInRing = rings.some(({ start, size }) => [row, column].every((at) => at >= start && at < start + size));
      expect([ring === 'closing', ring && !isInRing]).toEqual([column > row, ring && false]);
      expect((await engine.edgeReferences(view, rows[row].id, rows[column].id, 0)).total).toBe(count);
    }
  });
});
