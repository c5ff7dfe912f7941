import { describe, expect, it } from 'vitest';
import { change, planOf, whyOf, withPlan } from './support';

const UPSTREAM = 'resource "a_b" "one" {}\nresource "a_b" "two" {}\n';
const replaced = (address) =>
  change(address, 'delete,create', {
    before: { id: '1', name: 'x', zone: 'a' },
    after: { name: 'y', zone: 'a' },
    after_unknown: { id: true },
  });
const UNKNOWN = { before: { value: 1 }, after: {}, after_unknown: { value: true } };
const KNOWN = { before: { value: 1 }, after: { value: 2 } };

async function why(source, sides, upstream = [replaced('a_b.one'), replaced('a_b.two')], files = {}) {
  const plan = planOf(...upstream, change('a_b.reader', 'update', sides));
  return (await whyOf(await withPlan({ 'main.tf': UPSTREAM + source, ...files }, plan)))['a_b.reader'];
}

const reader = (body) => `resource "a_b" "reader" {\n${body}\n}\n`;
const OWN = 'Gets a new value: value.';

describe('why an argument changes', () => {
  it.each([
    ['an attribute that changes', 'a_b.one.name', KNOWN, ['value follows a_b.one.name']],
    ['an attribute that stays', 'a_b.one.zone', KNOWN, [OWN]],
    ['an unknown, while it is known itself', 'true ? "x" : a_b.one.id', KNOWN, [OWN]],
    ['two unknowns', '[a_b.one.id, a_b.two.id]', UNKNOWN, ['value follows a_b.one.id', 'value follows a_b.two.id']],
    [
      'a branch',
      'true ? a_b.one.id : a_b.two.id',
      UNKNOWN,
      ['value may follow a_b.one.id', 'value may follow a_b.two.id'],
    ],
    ['the only unknown, in a branch', 'true ? a_b.one.id : ""', UNKNOWN, ['value follows a_b.one.id']],
    ['one field of a local', 'local.both.second', UNKNOWN, ['value follows a_b.two.id']],
    ['a field of a local that stays', 'local.both.plain', KNOWN, [OWN]],
    ['an object through a local', 'local.whole.name', KNOWN, ['value follows a_b.one.name']],
    ['a field of a merge', 'local.merged.other', KNOWN, ['value may follow a_b.one.name']],
    ['nothing', 'timestamp()', UNKNOWN, ['Kerf cannot know why this is unknown until the apply: value.']],
    [
      'a variable',
      'var.size',
      KNOWN,
      [OWN, 'Kerf cannot know whether these changed, since a plan lacks their earlier values: var.size.'],
    ],
  ])('when it reads %s', async (_, expression, sides, expected) => {
    const locals = `variable "size" {}
      locals {
        both   = { first = a_b.one.id, second = a_b.two.id, named = a_b.one.name, plain = 1 }
        whole  = a_b.one
        merged = merge({ name = a_b.one.name }, { other = 1 })
      }\n`;
    expect(await why(locals + reader(`value = ${expression}`), sides)).toEqual(expected);
  });

  it('tells the keys of a map and the arguments of nested blocks apart', async () => {
    const source = reader(
      'tags = { a = a_b.one.name, b = a_b.two.name }\nrule {\n from = a_b.one.name\n to = a_b.two.name\n}',
    );
    const side = (value) => ({ tags: { a: 0, b: value }, rule: [{ from: value, to: 0 }] });
    expect(await why(source, { before: side(1), after: side(2) })).toEqual([
      'tags.b follows a_b.two.name',
      'rule[0].from follows a_b.one.name',
    ]);
  });

  it('follows each.value and a dynamic block to their collections', async () => {
    const many = 'resource "a_b" "many" {\n for_each = {}\n}\n';
    const upstream = [replaced('a_b.many["x"]')];
    expect(await why(many + reader('for_each = a_b.many\nvalue = each.value.name'), KNOWN, upstream)).toEqual([
      'value follows a_b.many.name',
    ]);
    expect(await why(many + reader('for_each = a_b.many\nvalue = each.value.zone'), KNOWN, upstream)).toEqual([OWN]);
    const dynamic = reader('dynamic "value" {\n for_each = a_b.many\n content {\n name = value.value.name\n}\n}');
    expect(await why(many + dynamic, KNOWN, upstream)).toEqual(['value may follow a_b.many']);
  });

  it('goes by the instance that a reference names, of a resource or a module', async () => {
    const source = 'resource "a_b" "many" {\n count = 2\n}\nmodule "m" {\n source = "./m"\n for_each = {}\n}\n';
    const files = {
      'm/main.tf':
        'resource "a_b" "in" {}\noutput "name" {\n value = a_b.in.name\n}\noutput "zone" {\n value = a_b.in.zone\n}',
    };
    const upstream = [
      replaced('a_b.many[1]'),
      replaced('module.m["x"].a_b.in'),
      change('a_b.many[0]', 'no-op'),
      change('module.m["y"].a_b.in', 'no-op'),
    ];
    const reading = (expression) => why(source + reader(`value = ${expression}`), KNOWN, upstream, files);
    for (const same of ['a_b.many[0].name', 'module.m["y"].name', 'module.m[lower("X")].zone'])
      expect(await reading(same)).toEqual([OWN]);
    expect(await reading('a_b.many[1].name')).toEqual(['value follows a_b.many.name']);
    expect(await reading('a_b.many[*].name')).toEqual(['value follows a_b.many.name']);
    expect(await reading('module.m["x"].name')).toEqual(['value follows module.m.a_b.in.name']);
    expect(await reading('module.m[lower("X")].name')).toEqual(['value may follow module.m.a_b.in.name']);
    expect(await reading('a_b.many[length([])].name')).toEqual(['value may follow a_b.many.name']);
  });

  it('names drift, in the block itself or upstream, and leaves out drift that bears on nothing', async () => {
    const drift = (address, name) => change(address, 'update', { before: { [name]: 1 }, after: { [name]: 2 } });
    const plan = {
      ...planOf(change('a_b.reader', 'update', KNOWN), change('a_b.own', 'update', KNOWN)),
      resource_drift: [drift('a_b.one', 'name'), drift('a_b.two', 'name'), drift('a_b.own', 'value')],
      relevant_attributes: [{ resource: 'a_b.one', attribute: ['name'] }],
    };
    const source = `${UPSTREAM}resource "a_b" "own" {\n value = 2\n}\n${reader('value = a_b.one.name')}`;
    expect(await whyOf(await withPlan(source, plan))).toEqual({
      'a_b.one': ['Changed outside Terraform: name.'],
      'a_b.own': ['Changed outside Terraform: value.'],
      'a_b.reader': ['value follows a_b.one.name'],
    });
  });

  it('follows a for_each to the instances that come and go, and a waiting data source to its depends_on', async () => {
    const source = `resource "a_b" "many" {\n for_each = {}\n}\n${reader('for_each = a_b.many')}data "a_b" "late" {\n depends_on = [a_b.many]\n}`;
    const deleted = (address) => change(address, 'delete', {}, { action_reason: 'delete_because_each_key' });
    const read = change('data.a_b.late', 'read', {}, { action_reason: 'read_because_dependency_pending' });
    const found = await whyOf(
      await withPlan(source, planOf(deleted('a_b.many["x"]'), deleted('a_b.reader["x"]'), read)),
    );
    expect(found['a_b.reader'][0]).toBe('count or for_each may follow a_b.many');
    expect(found['data.a_b.late'][0]).toBe('depends_on follows a_b.many');
  });

  it('says so when the source does not set what changes, or nothing visible does', async () => {
    expect(await why(reader(''), KNOWN)).toEqual([expect.stringMatching(/^Not set in the source.*: value\.$/)]);
    expect(await why(reader(''), { before: {}, after: {} })).toEqual([expect.stringMatching(/^Kerf cannot know why/)]);
  });
});
