// Holds the reducer and its projections to their promises after seeded random sequences of actions.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_INPUTS } from '../../../worker/lib/no-inputs';
import { draftOf } from './draft';
import { fragmentOf, readFragment } from './fragment';
import { NO_PAGE, shownParts, workOf } from './model';
import { reduce } from './reducer';
import { readSaved, restoreWork, withWork } from './saved-work';

const one = fc.constantFrom;
const some = (...values) => fc.subarray(values);
const action = (type, fields = {}) => fc.record({ type: one(type), ...fields });

const name = one('', 'net', 'a.b', 'dä ta&=#', '__proto__');
const root = one('.', 'envs/prod', 'a b+c%2F', 'constructor');
const address = one('x.a', 'module.m["a&b=c"]', 'x.é');
const patterns = some('x.a', 'x.*', '!x.b', 'module.m["a&b +"]', 'kali_*.tf');
const text = one('', 'a', 'envs/b c', '%');
const lens = fc.oneof(
  one({ kind: 'all' }, { kind: 'changes' }, { kind: 'carve', members: [] }),
  fc.record({ kind: one('focus'), address, direction: one('both', 'needs'), depth: one(0, 2) }),
  fc.record({ kind: one('route'), from: address, to: address }),
);
const view = fc.record(
  {
    form: one('graph', 'matrix'),
    grouping: one('auto', 'file'),
    open: fc.option(some('a/b', 'module.m'), { nil: undefined }),
    referrers: fc.boolean(),
    hiddenKinds: some('resource', 'output'),
    hiddenProviders: some('aws', 'tls'),
    patterns: text,
  },
  { requiredKeys: [] },
);
const choices = fc.oneof(
  fc.record({ mode: one('split', 'release') }),
  fc.record({ folder: one(undefined, 'a', 'b/c d') }),
  fc.record({ isPinned: fc.boolean() }),
);
const question = { name: fc.option(name, { nil: undefined }), id: one('key', 'token') };

const actions = fc.array(
  fc.oneof(
    action('set-parts', { parts: fc.uniqueArray(fc.record({ name, patterns }), { selector: (part) => part.name }) }),
    action('preview', { patterns }),
    action('activate-part', { name }),
    action('rename-part', { name, to: name }),
    action('choose', { name, choices }),
    action('answer', { ...question, text }),
    action('answer', { ...question, text: one('CANARY'), isSecret: one(true) }),
    action('select', { selection: fc.option(fc.record({ kind: one('node'), address }), { nil: undefined }) }),
    action('set-view', { view }),
    action('show-lens', { lens }),
    action('set-inputs', {
      inputs: fc.record({ workspace: one(NO_INPUTS.workspace, 'blue'), varFiles: some('a.tfvars', 'b') }),
    }),
    action('set-inputs', { inputs: one({ typed: new Map([['password', 'CANARY']]) }) }),
    action('set-ignore', { rules: some('* tags', 'x.a b.c') }),
    action('set-baseline', { baseline: one(undefined, { project: '2' }) }),
    action('open-root', { root }),
    ...['undo', 'undo', 'redo', 'forget-answers', 'start-afresh'].map((type) => action(type)),
  ),
  { maxLength: 30, size: 'max' },
);

const START = { ...NO_PAGE, folder: 'shop.1', root: '.' };
const holds = (check) => fc.assert(fc.property(actions, check), { seed: 13, numRuns: 300 });

const decisions = (state) => {
  const { parts, answers } = workOf(state);
  return JSON.stringify([parts, answers]);
};

/** A preview over kept parts does not last. */
const lastingParts = (work) => (work.parts.length > 0 ? work.parts : shownParts(work));

function linked(state) {
  const work = workOf(state);
  const { workspace, varFiles } = work.inputs;
  const parts = lastingParts(work).map(({ answers, ...part }) => part);
  return [state.root, parts, work.view, workspace, varFiles, state.ignore];
}

test('undo restores exactly what was there before a change, and redo what was there after it', () => {
  holds((sequence) => {
    let state = START;
    for (const step of sequence) {
      const next = reduce(state, step);
      const isChange = next.root === state.root && decisions(next) !== decisions(state);
      if (isChange && step.type !== 'undo' && step.type !== 'redo') {
        const isSameStep = workOf(next).past === workOf(state).past;
        const beforeStep = isSameStep ? workOf(state).past.at(-1) : draftOf(workOf(state));
        const undone = reduce(next, { type: 'undo' });
        expect(draftOf(workOf(undone))).toEqual(beforeStep);
        expect(draftOf(workOf(reduce(undone, { type: 'redo' })))).toEqual(draftOf(workOf(next)));
      }
      state = next;
    }
    while (workOf(state).past.length > 0) state = reduce(state, { type: 'undo' });
    expect(decisions(state)).toBe(decisions(START));
  });
});

test('the fragment round-trips, through a URL too', () => {
  holds((sequence) => {
    const state = sequence.reduce(reduce, START);
    const link = readFragment(new URL(`http://localhost/#${fragmentOf(state)}`).hash.slice(1));
    const again = reduce(START, { type: 'follow-link', link });
    expect(linked(again)).toEqual(linked(state));
    expect(fragmentOf(again)).toBe(fragmentOf(state));
  });
});

test('saved work brings back every root with its answers, and holds no secret', () => {
  const lasting = (state, root) => {
    const work = workOf({ ...state, root });
    const open = (answers) => Object.entries(answers).filter(([, text]) => text !== 'CANARY');
    return [linked({ ...state, root }), [work, ...lastingParts(work)].map(({ answers }) => open(answers))];
  };
  const folder = { id: 'shop.1', name: 'shop', fragment: '', roots: [] };
  holds((sequence) => {
    let [state, saved] = [START, withWork([], folder, START, START)];
    for (const step of sequence) {
      const next = reduce(state, step);
      [state, saved] = [next, withWork(saved, folder, state, next)];
    }
    const stored = JSON.stringify(saved);
    expect(stored).not.toContain('CANARY');
    const restored = restoreWork(readSaved(stored, undefined)[0]);
    expect(fragmentOf(restored)).toBe(fragmentOf(state));
    for (const root of state.roots.keys()) expect(lasting(restored, root)).toEqual(lasting(state, root));
  });
});
