import { describe, expect, it } from 'vitest';
import { linksIn, mapFrom, producer, reading, using } from './support';

const R = 'data.terraform_remote_state.r';
const ROOTS = { net: producer('net', 'a', 'b'), dns: producer('dns', 'a', 'b') };

describe('the outputs that a read uses', () => {
  it.each([
    [`${R}.outputs.a`, 'a'],
    [`${R}.outputs["a"][0].id`, 'a'],
    [`${R}.outputs[local.name]`, 'b'],
    [`"x-\${${R}.outputs.a}"`, 'a'],
    ['local.outputs.a', 'a'],
    ['local.nested.state.outputs.b', 'b'],
    ['[for each in [local.outputs] : each.a]', 'a'],
    ['one(local.nested.state[*].outputs.a)', 'a'],
    ['merge({ c = 1 }, local.outputs).c', 'c'],
    ['lookup(local.outputs, "gone", null)', 'gone'],
    ['try(local.outputs.gone, null)', 'gone'],
    ['local.outputs.gone', 'gone!'],
    ['lookup(local.outputs, "gone")', 'gone!'],
    ['can(local.outputs.gone) ? local.outputs.gone : 1', 'gone'],
    ['[for each in [1] : local.outputs.gone if can(local.outputs.gone)]', 'gone'],
    ['contains(keys(local.outputs), "gone") ? local.outputs.gone : 1', 'gone,*'],
    ['[can(local.outputs.gone), local.outputs.gone]', 'gone!'],
    ['local.name == "b" ? 1 : local.outputs.gone', 'gone'],
    ['local.name == "b" ? local.outputs.gone : 1', 'gone!'],
    ['local.outputs.a ? local.outputs.gone : 1', 'a,gone!'],
    ['jsonencode(local.outputs)', '*'],
    ['local.outputs[timestamp()]', '*'],
    ['local.nested', '*'],
    ['[for name, value in local.outputs : value]', '*'],
    ['local.nested.other', ''],
    ['[for local in [{ outputs = { a = 1 } }] : local.outputs.a]', ''],
  ])('%s uses %s', async (value, used) => {
    const locals = `locals {\n name = "b"\n outputs = ${R}.outputs\n nested = { state = ${R}, other = 1 }\n}\n`;
    const map = await mapFrom({ ...ROOTS, app: reading('r', 'net') + locals + using(value) });
    expect(linksIn(map)).toEqual([`app > net${used && `: ${used}`}`]);
  });

  it.each([
    [`${R}["net"].outputs.a, ${R}.dns.outputs.b`, ['app > dns: b', 'app > net: a']],
    [`[for state in ${R} : state.outputs.a]`, ['app > dns: a', 'app > net: a']],
    [`{ for name, state in ${R} : name => state.outputs }.net.b`, ['app > dns', 'app > net: b']],
    [`length(${R})`, ['app > dns', 'app > net']],
  ])('with for_each, %s', async (value, links) => {
    const app = reading('r', '${each.key}', 'for_each = toset(["net", "dns"])') + using(value);
    expect(linksIn(await mapFrom({ ...ROOTS, app }))).toEqual(links);
  });

  it('are followed out of one module and into another, with the places on both sides', async () => {
    const map = await mapFrom({
      ...ROOTS,
      'modules/reader': `variable "key" {}\n${reading('r', '${var.key}')}output "all" { value = ${R}.outputs }`,
      'modules/user': `variable "given" {}\nvariable "typed" { type = object({ a = any }) }\n${using('var.given.b')}`,
      app: `module "reader" {
        source   = "../modules/reader"
        for_each = toset(["net", "dns"])
        key      = each.key
      }
      module "user" {
        source = "../modules/user"
        given  = module.reader["net"].all
        typed  = module.reader["dns"].all
      }`,
    });
    expect(linksIn(map)).toEqual(['app > dns: a', 'app > net: b']);
    expect(map.links[1]).toMatchObject({
      address: 'module.reader.data.terraform_remote_state.r',
      place: { file: 'modules/reader/main.tf', line: 2 },
      outputs: [{ places: [{ file: 'modules/user/main.tf', line: 4 }], declared: { file: 'net/main.tf', line: 8 } }],
    });
    expect(map.roots.at(-1).outputs.map(({ name, readers }) => [name, readers])).toEqual([
      ['a', []],
      ['b', ['app']],
    ]);
  });

  it('are found in dynamic blocks, providers and imports, and depends_on uses none', async () => {
    const app = `${reading('r', 'net')}
      provider "aws" { region = ${R}.outputs.region }
      resource "t" "x" {
        depends_on = [${R}]
        dynamic "rule" {
          for_each = [${R}]
          content { id = rule.value.outputs.a }
        }
      }
      import {
        to = t.x
        id = ${R}.outputs.b
      }`;
    expect(linksIn(await mapFrom({ ...ROOTS, app }))).toEqual(['app > net: a,b,region!']);
  });

  it('are not missing if the read has a default, or the other root cannot be read whole', async () => {
    const use = using(`${R}.outputs.gone`);
    const map = await mapFrom({
      ...ROOTS,
      'dns/broken.tf': 'output "gone {',
      one: reading('r', 'net', 'defaults = { gone = 1 }') + use,
      two: reading('r', 'dns') + use,
    });
    expect(linksIn(map)).toEqual(['one > net: gone', 'two > dns: gone']);
  });

  it.each([
    ['0', 'gone'],
    [`can(${R}.outputs.gone) ? 1 : 0`, 'gone'],
    ['var.size', 'gone!'],
    ['1', 'gone!'],
  ])('in a block with count = %s are %s', async (count, used) => {
    const app = `${reading('r', 'net')}variable "size" {}\nresource "t" "x" {\n count = ${count}\n id = ${R}.outputs.gone\n}`;
    expect(linksIn(await mapFrom({ ...ROOTS, app }))).toEqual([`app > net: ${used}`]);
  });

  it('come to an end among locals that read each other', async () => {
    const app = `${reading('r', 'net')}locals {\n a = [local.b, ${R}.outputs]\n b = { x = local.a, y = local.a }\n}`;
    expect(linksIn(await mapFrom({ ...ROOTS, app }))).toEqual(['app > net: *']);
  });

  it('are none for a read that is switched off', async () => {
    expect((await mapFrom({ ...ROOTS, app: reading('r', 'net', 'count = 0') })).links).toEqual([]);
  });
});
