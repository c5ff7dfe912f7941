import { expect, test } from 'vitest';
import { READABLE_ZOOM } from '../../src/worker/drawing/metrics';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';
import { request, resource, tagged, times } from './support';

const FILES = {
  'net.tf': resource('vpc') + resource('subnet') + resource('firewall', 't.web.id'),
  'data.tf': resource('db', 't.vpc.id', 't.vpc.arn', 't.subnet.id'),
  'app.tf': resource('web', 't.db.id', 't.db.host', 't.vpc.id'),
};

async function drawn(...parts) {
  const api = await apiWith(projectOf(FILES));
  const picture = await api.drawView(
    request({ lens: { kind: 'split', parts: parts.map((patterns) => ({ patterns })) } }),
  );
  const [{ arrows: marks }] = picture.layers;
  const order = picture.boxes.toSorted((first, second) => first.y - second.y).map(({ id }) => id);
  return { picture, marks, order, counts: Object.fromEntries([...marks].map(([id, { sign }]) => [id, sign.text])) };
}

test('the roots go down in the order of applies, and each arrow has its count at a corner of its own', async () => {
  const { picture, order, counts } = await drawn(['app.tf'], ['t.vpc', 't.subnet'], ['data.tf']);
  expect(order).toEqual(['Part B', 'Part C', 'Part A', 'The old root']);
  expect(counts).toEqual({
    'Part C\nPart B': '3',
    'Part A\nPart C': '2',
    'Part A\nPart B': '1',
    'The old root\nPart A': '1',
  });
  const corners = picture.arrows.map(({ points: [, corner] }) => corner);
  expect(new Set(corners.map(({ x, y }) => `${x} ${y}`)).size).toBe(4);
  const covers = (box, { x, y }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  expect(corners.filter((corner) => picture.boxes.some((box) => covers(box, corner)))).toEqual([]);
});

test('of a ring, only the weakest read is marked as closing it, and an empty remainder is not drawn', async () => {
  const { marks, order } = await drawn(['app.tf'], ['net.tf'], ['data.tf']);
  expect(order).toEqual(['Part B', 'Part C', 'Part A']);
  expect(tagged(marks, 'ring')).toEqual({ 'Part B\nPart A': 'closing' });
});

test('a ring of three opens by the one block that closes it', async () => {
  const api = await apiWith(
    projectOf({ ...FILES, 'app.tf': resource('web', 't.db.id') + resource('dns', 't.web.id') }),
  );
  const [cheapest] = await api.splitRepairs({ parts: Object.keys(FILES).map((file) => ({ patterns: [file] })) });
  expect(cheapest).toMatchObject({
    moves: [{ from: 0, to: 2, blocks: { items: ['t.firewall'] } }],
    remaining: undefined,
  });
});

test('twenty roots fit the stage at a size that can be read', async () => {
  const chain = times(20, (at) => resource(`r${at}`, at ? `t.r${at - 1}.id` : '1', at ? 't.r0.id' : '1'));
  const api = await apiWith(projectOf(chain.join('')));
  const view = request({ lens: { kind: 'split', parts: times(19, (at) => ({ patterns: [`t.r${at}`] })) } });
  const { boxes, width, height } = await api.drawView(view);
  expect(boxes).toHaveLength(20);
  expect(Math.min(view.stage.width / width, view.stage.height / height)).toBeGreaterThanOrEqual(READABLE_ZOOM);
});
