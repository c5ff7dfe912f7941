import { expect, test } from 'vitest';
import { open } from '../../../test/support/projects';

const problems = async (files) =>
  (await open(files)).graph.diagnostics.map(
    ({ severity, summary, detail, place }) => `${severity} ${place.file}:${place.line} ${summary}: ${detail}`,
  );
const CHILD = { 'm/main.tf': 'variable "name" {}\noutput "arn" { value = var.name }' };

test.each([
  [
    'a misspelt name',
    'resource "t" "main" {}\nlocals { a = t.mian.id }',
    /error main.tf:2 .*undeclared resource.*Did you mean "t.main"/,
  ],
  ['a missing data prefix', 'data "t" "a" {}\nlocals { a = t.a.id }', /Did you mean "data.t.a"/],
  ['a variable that is read twice', 'locals {\n a = var.x\n b = var.x\n}', /main.tf:2 .*in 2 places.*symbolic link/],
  ['an incomplete data reference', 'locals { a = data.x }', /Invalid reference.*data\.x\.NAME/],
  ['a bare module', 'locals { a = module }', /module\.NAME/],
  ['a bare variable name', 'variable "env" {}\nlocals { a = env }', /Did you mean "var.env"/],
  ['a duplicate', 'locals { a = 1 }\nlocals { a = 2 }', /main.tf:2 Duplicate.*already declared at main.tf:1/],
  ['a local that reads itself', 'locals { a = local.a }', /Dependency cycle: local.a reads itself/],
  ['a key in removed', 'removed { from = t.a[0] }', /removed block: An instance key is not allowed/],
  ['an expression in moved', 'moved {\n from = t.a[var.k]\n to = t.b\n}', /main.tf:2 .*not an expression/],
  ['an unknown block type', 'resorce "t" "a" {}', /^note .*Did you mean "resource"/],
  [
    'a syntax error in a local that others read',
    'locals {\n  a = (1 2)\n  b = 1\n}\noutput "o" { value = [local.a, local.b] }',
    /main.tf:2 Unbalanced/,
  ],
  [
    'a broken header of a block that others read',
    'resource "t" "a {\n}\n\noutput "o" { value = t.a.id }',
    /main.tf:1 Unterminated/,
  ],
])('%s gives one message', async (_, source, message) => {
  expect(await problems(source)).toEqual([expect.stringMatching(message)]);
});

test.each([
  [
    'a misspelt input',
    'module "m" {\n source = "./m"\n nane = 1\n}',
    /main.tf:3 Unknown module input.*Did you mean "name"/,
  ],
  ['a missing input', 'module "m" { source = "./m" }', /Missing module input: m requires "name"/],
  [
    'a misspelt output',
    'module "m" {\n source = "./m"\n name = 1\n}\nlocals { a = module.m.am }',
    /main.tf:5 Unknown module output/,
  ],
])('%s gives one message', async (_, source, message) => {
  expect(await problems({ 'main.tf': source, ...CHILD })).toEqual([expect.stringMatching(message)]);
});

test('a mistake in a module is reported once, however often it is called', async () => {
  const files = {
    'main.tf': 'module "a" { source = "./m" }\nmodule "b" { source = "./m" }',
    'm/main.tf': 'locals {\n a = local.b\n b = local.a\n c = var.x\n}',
  };
  expect(await problems(files)).toEqual([expect.stringContaining('undeclared'), expect.stringContaining('cycle')]);
});

test('a cycle is explained hop by hop', async () => {
  const { graph } = await open(
    'resource "t" "a" { x = local.l }\nlocals { l = t.b.id }\nresource "t" "b" { y = t.a.id }',
  );
  expect(graph.diagnostics[0].hops.map(({ from, to, via, place }) => [from, to, via, place.line])).toEqual([
    ['t.a', 'local.l', 'x', 1],
    ['local.l', 't.b', 'l', 2],
    ['t.b', 't.a', 'y', 3],
  ]);
});

test('a loop through an opaque call is a note', async () => {
  const source = 'module "m" {\n source = "a/b/c"\n in = t.a.id\n}\nresource "t" "a" { v = module.m.out }';
  expect(await problems(source)).toEqual([expect.stringMatching(/^note .*not loaded/)]);
});

test('keywords, bound names and provider keys are no mistakes', async () => {
  const source = `
    variable "regions" {
      type = set(string)
      validation {
        condition     = length(var.regions) > 0
        error_message = "none"
      }
    }
    provider "aws" {
      alias    = "by"
      for_each = var.regions
      region   = each.key
    }
    ephemeral "e" "token" {}
    resource "aws_x" "a" {
      for_each = var.regions
      provider = aws.by[each.key]
      secret   = provider::aws::trim(ephemeral.e.token.value, path.module, terraform.workspace)
      dynamic "outer" {
        for_each = []
        iterator = it
        content {
          dynamic "inner" {
            for_each = it.value
            content { v = [it.key, inner.key] }
          }
        }
      }
      lifecycle { ignore_changes = [tags["a"], name] }
      provisioner "local-exec" {
        when    = destroy
        command = self.id
      }
    }
    import {
      for_each = var.regions
      to       = aws_x.a[each.key]
      id       = each.value
    }
  `;
  const { graph } = await open(source);
  expect(graph.diagnostics).toEqual([]);
  expect(new Set(graph.byAddress.get('aws_x.a').reads.map(({ to }) => to.address))).toEqual(
    new Set(['var.regions', 'ephemeral.e.token', 'provider.aws.by']),
  );
});

test('a fault in a provider block is only a warning for as long as nothing uses that block', async () => {
  const provider = 'provider "t" {\n alias = "old"\n url = t.gone.id\n}\n';
  expect(await problems(provider)).toEqual([expect.stringMatching(/^warning main.tf:3 .*nothing uses/)]);
  for (const user of ['resource "t" "a" { provider = t.old }', 'locals { a = t.gone.id }']) {
    expect(await problems(provider + user)).toContainEqual(expect.stringMatching(/^error .*t.gone is not declared/));
  }
});
