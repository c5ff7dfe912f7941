import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { apiWith } from '../support/api';
import { projectAt, projectOf } from '../support/projects';
import { change, exportedPlan, fileOf, planOf, whyOf, withPlan } from './support';

const EXAMPLE = path.resolve(import.meta.dirname, '../../example');
const SOURCE = 'resource "a_b" "c" {}';
const PLAN = planOf(change('a_b.c', 'create'));

async function pathsOf(sides) {
  const api = await withPlan(SOURCE, planOf(change('a_b.c', 'delete,create', sides)));
  expect(await api.opened.plan.content.text()).not.toContain('CANARY');
  const [{ paths }] = (await api.planDetail('a_b.c')).instances.items;
  return paths.map(({ path, forcesReplacement }) => (forcesReplacement ? `${path}!` : path));
}

describe('a plan file', () => {
  it('is null in the export until one is open', async () => {
    expect(await exportedPlan(await apiWith(projectOf(SOURCE)))).toBeNull();
  });

  it('opens as PowerShell and editors save it', async () => {
    const text = `\ufeff${JSON.stringify(PLAN, null, 2).replaceAll('\n', '\r\n')}\r\n`;
    for (const saved of [text, Buffer.from(text, 'utf16le')])
      expect((await exportedPlan(await withPlan(SOURCE, saved))).create).toEqual(['a_b.c']);
  });

  it.each([
    ['Newer plan format', { format_version: '2.0', changes: 'CANARY' }],
    ['Damaged JSON', JSON.stringify({ variables: 'CANARY', ...PLAN }).slice(0, -9)],
    ['Not JSON', 'CANARY'],
    ['Other output before the plan', `CANARY\n${JSON.stringify(PLAN)}`],
    ['Empty file', ''],
    ['A state, not a plan', { version: 4, lineage: 'CANARY', resources: [] }],
    ['Encrypted file', { encrypted_data: 'CANARY' }],
    ['Not a plan', { name: 'CANARY' }],
    ['Damaged plan', planOf(change('CANARY', 'create'))],
    ['Unknown action in the plan', planOf(change('a_b.c', 'CANARY'))],
  ])('is refused as "%s", and never quoted', async (summary, plan) => {
    const { failure } = (await withPlan(SOURCE, plan)).opened;
    expect(failure.summary).toBe(summary);
    expect(failure.detail).not.toContain('CANARY');
  });

  it('is refused unread past the limit', async () => {
    const api = await apiWith(projectOf(SOURCE));
    const { failure } = await api.openPlan({ ...fileOf(''), content: { size: 257 * 2 ** 20 } });
    expect(failure.detail).toBe('It has 257 MB, and Kerf reads at most 256 MB.');
  });

  it('may be empty, defer changes, or replace an object and forget the old one', async () => {
    expect(await (await withPlan(SOURCE, planOf())).planAsMarkdown()).toContain('No changes.');
    const deferred = {
      ...planOf(change('a_b.c', 'create,forget')),
      deferred_changes: [{ resource_change: { address: 'a_b.d[*]' } }],
    };
    const api = await withPlan(SOURCE, deferred);
    expect(api.opened.warnings[0].detail).toBe('It defers 1 change to a later plan: a_b.d[*].');
    expect(await exportedPlan(api)).toMatchObject({
      create: [],
      replace: ['a_b.c'],
      forget: ['a_b.c'],
      complete: false,
    });
  });

  it('gives Markdown of a bounded size, in which keys stay text', async () => {
    const names = Array.from({ length: 900 }, (_, at) => `gone_${'x'.repeat(80)}${at}`);
    const sides = { before: { tags: { '`<b>\n# @all': 1 } }, after: { tags: {} } };
    const plan = planOf(
      change('a_b.c', 'delete,create', sides),
      ...names.map((name) => change(`a_b.${name}`, 'delete')),
    );
    const markdown = await (await withPlan('resource "a_b" "c" {\n tags = {}\n}', plan)).planAsMarkdown();
    expect(markdown).toContain('`` tags["`<b>\\n# @all"] ``');
    expect(markdown).toMatch(/… and \d+ more\./);
    expect(markdown.length).toBeLessThan(65_536);
  });
});

describe('the paths of a change', () => {
  it('end where a secret may begin', async () => {
    const side = (at) => ({
      marked: { [`CANARY${at}`]: 1 },
      copy: { [`CANARY${at}`]: 1 },
      secrets: { [`CANARY-${at}`]: 1 },
    });
    const sides = {
      before: side(1),
      after: side(2),
      before_sensitive: { marked: true },
      replace_paths: [['marked', 'CANARY2']],
    };
    expect(await pathsOf(sides)).toEqual(['marked!', 'copy', 'secrets']);
  });

  it('take no element of a set as a step', async () => {
    const replace_paths = [
      ['names', 'CANARY2'],
      ['rules', { name: 'CANARY' }, 'port'],
      ['same', 'CANARY'],
    ];
    const side = (at) => ({ names: [`CANARY${at}`], rules: Array(at).fill({ name: 'CANARY' }), same: ['CANARY'] });
    expect(await pathsOf({ before: side(1), after: side(2), replace_paths })).toEqual(['names[0]!', 'rules!', 'same!']);
  });

  it('include a new mark alone, and are top-level names when there are many', async () => {
    expect(await pathsOf({ before: { a: 1 }, after: { a: 1 }, after_sensitive: { a: true } })).toEqual(['a']);
    const side = (value) => ({ list: Array(100).fill(value) });
    expect(await pathsOf({ before: side(1), after: side(2) })).toEqual(['list']);
  });
});

describe('among roots with the same blocks', () => {
  const root = (name) => `resource "a_b" "c" {\n name = "${name}"\n}\nvariable "size" {}`;
  const planFor = (name, size) => ({
    ...PLAN,
    variables: { size: { value: size } },
    configuration: {
      root_module: {
        resources: [{ mode: 'managed', type: 'a_b', name: 'c', expressions: { name: { constant_value: name } } }],
      },
    },
  });
  const files = {
    'prod/main.tf': root('prod'),
    'staging/main.tf': root('other'),
    'staging/terraform.tfvars': 'size = 1',
    'test/main.tf': root('other'),
    'test/terraform.tfvars': 'size = 2',
  };

  it('a literal or a var file tells whose plan it is', async () => {
    expect((await withPlan(files, planFor('prod', 1), 'prod')).opened.warnings).toEqual([]);
    for (const open of ['prod', 'test']) {
      const { failure, root } = (await withPlan(files, planFor('other', 1), open)).opened;
      expect([failure.summary, root]).toEqual(["Another root's plan", 'staging']);
    }
  });

  it('a value from -var, or a block added since, refuses nothing', async () => {
    const twins = { 'a/main.tf': root('x'), 'a/terraform.tfvars': 'size = 1', 'b/main.tf': root('x') };
    const summaries = async (source) =>
      (await withPlan(source, planFor('x', 5), 'a')).opened.warnings.map(({ summary }) => summary);
    expect(await summaries(twins)).toEqual(['Kerf cannot know whose plan this is']);
    expect(await summaries({ ...twins, 'a/more.tf': 'resource "a_b" "d" {}' })).toEqual([
      'The plan is of other code',
      "It may be another root's plan",
    ]);
  });

  it('units of one module cannot be told apart, and one with no module has all on its call', async () => {
    const unit = (source) => `terraform {\n source = "${source}"\n}`;
    const units = {
      'code/main.tf': root('x'),
      'a/terragrunt.hcl': unit('../code'),
      'b/terragrunt.hcl': unit('../code'),
      'c/terragrunt.hcl': unit('tfr:///a/b/c?version=1.0.0'),
    };
    expect((await withPlan(units, planFor('x', 1), 'a')).opened.warnings[0].detail).toMatch(/^Its code fits b too/);
    expect(Object.keys(await whyOf(await withPlan(units, planFor('x', 1), 'c')))).toEqual(['module.c']);
  });

  it('Kerf says when nothing does', async () => {
    const twins = { ...files, 'test/terraform.tfvars': 'size = 1' };
    const { warnings } = (await withPlan(twins, planFor('other', 1), 'test')).opened;
    expect(warnings.map(({ detail }) => detail)).toEqual([expect.stringContaining('fits staging too')]);
  });
});

it("the example's plan fits its root, and leads from the network to the database", async () => {
  const api = await withPlan(
    projectAt(EXAMPLE),
    fs.readFileSync(path.join(EXAMPLE, 'sandbox/plan.json')),
    'sandbox/monolith',
  );
  expect(api.opened.warnings).toEqual([]);
  expect((await api.planDetail('terraform_data.db')).origins.items).toEqual(['terraform_data.vpc']);
  expect((await whyOf(api))['terraform_data.db']).toContain('Replacement is forced by: triggers_replace.subnet_group.');
});
