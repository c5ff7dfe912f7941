// Random roots are written out in random spellings, and compared with themselves and with edited copies.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatPath } from '../../src/worker/compare/tree/path';
import { compare, NOTHING } from './support';

const RUNS = { seed: 7, numRuns: 120 };
const name = fc.constantFrom('a', 'b', 'c', 'd');
const plain = (arbitrary) => arbitrary.map((value) => JSON.parse(JSON.stringify(value)));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.record({ number: fc.nat(3) }),
    fc.record({ text: fc.constantFrom('x', 'two words', 'line\n', 'a "b"\n') }),
    fc.record({ read: fc.nat(3), prefix: fc.constantFrom('', 'p-') }),
    fc.record({ list: fc.array(tie('value'), { maxLength: 4 }) }),
    fc.record({ object: fc.dictionary(name, tie('value')) }),
  ),
}));
const values = fc.dictionary(name, value);
const block = fc.record({ values, nested: fc.array(values, { maxLength: 3 }), after: fc.uniqueArray(fc.nat(3)) });
const root = plain(fc.array(block, { minLength: 1, maxLength: 4 }));
const dice = fc.infiniteStream(fc.nat(1000));

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, each]) => [key, change(each)]));

/** Writes a root in a spelling that `rolls` decides. */
function spell(blocks, rolls) {
  const pick = (...options) => options[rolls.next().value % options.length];
  const shuffle = (items) =>
    items
      .map((item) => [rolls.next().value, item])
      .sort(([one], [other]) => one - other)
      .map(([, item]) => item);
  const reference = (to) => pick(`t.r${to}.ids[0]`, `t.r${to}.ids.0`);

  function native(each) {
    const text = bare(each);
    return pick(text, text, `(${text})`, `/* why */ ${text}`);
  }
  function bare({ number, text, read, prefix, list, object }) {
    if (list) return `[${list.map(native).join(pick(', ', ',\n'))}]`;
    if (object)
      return `{ ${shuffle(Object.entries(object))
        .map(([key, each]) => `${pick(key, `"${key}"`)} ${pick('=', ':')} ${native(each)}`)
        .join(pick(', ', '\n'))} }`;
    if (number !== undefined) return pick(`${number}`, `${number}.0`);
    if (text) return text.endsWith('\n') ? pick(JSON.stringify(text), `(<<-E\n  ${text}  E\n)`) : `"${text}"`;
    return prefix ? `"${prefix}\${${reference(read)}}"` : pick(reference(read), `"\${${reference(read)}}"`);
  }
  function json({ number, text, read, prefix, list, object }) {
    return (
      list?.map(json) ?? (object && mapValues(object, json)) ?? number ?? text ?? `${prefix}\${${reference(read)}}`
    );
  }
  const lines = (object) =>
    Object.entries(object).map(([key, each]) => `${key} = ${native(each)}\n${pick('', '\n', '# why\n')}`);

  const files = { 'main.tf': '' };
  for (const [index, each] of shuffle([...blocks.entries()].filter(([, present]) => present))) {
    const after = shuffle(each.after).map((to) => `t.r${to}`);
    const file = pick('main.tf', 'other.tf', `r${index}.tf.json`);
    if (file.endsWith('.json')) {
      const nested = each.nested.map((inner) => mapValues(inner, json));
      const body = { ...mapValues(each.values, json), depends_on: after, ...(nested.length > 0 && { nested }) };
      files[file] = JSON.stringify({ resource: { t: { [`r${index}`]: body } } });
    } else {
      const nested = each.nested.map((inner) => `nested {\n${shuffle(lines(inner)).join('')}}\n`).join('');
      const body = shuffle([...lines(each.values), nested, `depends_on = [${after}]\n`]).join('');
      files[file] = `${files[file] ?? ''}resource "t" "r${index}" {\n${body}}\n`;
    }
  }
  return files;
}

/** Every real edit of one kind or another, each with the one difference that it makes. */
function editsOf({ values, nested, after }) {
  const fresh = { number: 99 };
  const inObject = (object, path) => [
    [`+${path}new`, () => Object.assign(object, { new: fresh })],
    ...Object.entries(object).flatMap(([key, each]) => [
      [`-${path}${key}`, () => delete object[key]],
      [`~${path}${key}`, () => Object.assign(object, { [key]: fresh })],
      ...(each.object ? inObject(each.object, `${path}${key}.`) : []),
      ...(each.list ?? []).map((_, at) => [`+${path}${key}[${at}]`, () => each.list.splice(at, 0, fresh)]),
    ]),
  ];
  const inNested = nested.length === 1 ? inObject(nested[0], 'nested.') : [];
  return [...inObject(values, ''), ...inNested, ['+depends_on[]', () => after.push(9)]];
}

const signOf = ({ before, after }) => (before && after ? '~' : after ? '+' : '-');

it('respelling, reordering and moving between files give an empty diff', () =>
  fc.assert(
    fc.asyncProperty(root, dice, async (blocks, rolls) => {
      const { comparison, overlay, revisions } = await compare(spell(blocks, rolls), spell(blocks, rolls));
      expect(revisions.after.graph.blocks).toHaveLength(blocks.length);
      expect(revisions.after.graph.root.diagnostics).toEqual([]);
      expect([comparison, overlay.links.size]).toEqual([NOTHING, 0]);
    }),
    RUNS,
  ));

it('any one real edit gives exactly that change', () =>
  fc.assert(
    fc.asyncProperty(root, dice, async (blocks, rolls) => {
      const edited = structuredClone(blocks);
      const at = rolls.next().value % edited.length;
      const edits = editsOf(edited[at]);
      const [expected, apply] = edits[rolls.next().value % edits.length];
      apply();
      const { comparison, found } = await compare(spell(blocks, rolls), spell(edited, rolls));
      expect(comparison).toEqual({ ...NOTHING, changed: [`t.r${at}`] });
      // Between two JSON files, nested blocks are lists like any other.
      const seen = found[0].differences.map(
        (each) =>
          signOf(each) +
          formatPath(each.path)
            .replace(/^(depends_on)\[\d\]/, '$1[]')
            .replace('nested[0]', 'nested'),
      );
      expect(seen).toEqual([expected]);
    }),
    { ...RUNS, numRuns: 250 },
  ));

it('swapping the sides mirrors the result, and the overlay is a well-formed graph', () => {
  const revision = plain(fc.array(fc.option(block, { freq: 3 }), { maxLength: 4 }));
  const MIRROR = { '+': '-', '-': '+', '~': '~' };
  // A position is counted in the newer list, so it has no mirror image.
  const differences = ({ found }, sign) =>
    found
      .flatMap(({ address, differences }) =>
        differences.map((each) => address + sign(each) + formatPath(each.path).replace(/\d+/g, '')),
      )
      .sort();
  const links = ({ overlay }, wanted) =>
    [...overlay.links]
      .filter(([, change]) => change === wanted)
      .map(([{ from, to }]) => from.address + to.address)
      .sort();
  return fc.assert(
    fc.asyncProperty(revision, revision, dice, async (one, other, rolls) => {
      const [first, second] = [spell(one, rolls), spell(other, rolls)];
      const [forth, back] = [await compare(first, second), await compare(second, first)];
      expect(back.comparison).toEqual({
        ...forth.comparison,
        added: forth.comparison.removed,
        removed: forth.comparison.added,
      });
      expect(differences(back, (each) => MIRROR[signOf(each)])).toEqual(differences(forth, signOf));
      expect(links(back, 'added')).toEqual(links(forth, 'removed'));

      const { nodes, links: all, byAddress } = forth.overlay.graph;
      expect(nodes.every((node, id) => node.id === id && byAddress.get(node.address) === node)).toBe(true);
      const isSound = (link, id) =>
        link.id === id &&
        nodes[link.to.id] === link.to &&
        link.from.reads.includes(link) &&
        link.to.component <= link.from.component;
      expect(all.every(isSound)).toBe(true);
    }),
    RUNS,
  );
});
