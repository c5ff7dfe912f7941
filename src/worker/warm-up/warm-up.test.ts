import { expect, test } from 'vitest';
import { open } from '../../../test/support/projects';
import { createApi } from '../api/api';
import { largeRoot } from './samples';
import { warmUp } from './warm-up';

function watchedApi() {
  const api = createApi({ projectOf: (project) => project, report() {} });
  const drawn = [];
  return { drawn, api: { ...api, drawView: (...args) => drawn.push(args) && api.drawView(...args) } };
}

test('the large sample is read whole, so it goes through the code that real roots need', async () => {
  const { graph } = await open(Object.fromEntries(largeRoot(3)));
  expect(graph.diagnostics.filter(({ hidesReferences }) => hidesReferences)).toEqual([]);
  expect(graph.byAddress.get('module.shop.module.iam_role_2.aws_iam_role.this').reads).not.toEqual([]);
});

test('the worker gives the picture of the example, unless a folder has come', async () => {
  const { api, drawn } = watchedApi();
  expect(await warmUp(api, () => false)).toBeUndefined();
  expect(drawn).toEqual([]);
  expect((await warmUp(api, () => drawn.length === 0)).boxes.length).toBeGreaterThan(5);
});
