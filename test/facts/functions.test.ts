import { describe, expect, test } from 'vitest';
import { lacksEngines, run, scratchFolder, tryRun } from '../support/engines';
import { factsOf } from './support';

const diagnosticsOf = async (sources) => (await factsOf(sources)).facts.diagnostics();
const unknownFunctions = async (sources) =>
  (await diagnosticsOf(sources)).filter(({ summary }) => summary === 'Unknown function');

test('a misspelt function is reported once, at its name, with the nearest name', async () => {
  const module = 'locals { size = 1 + lenght([]) }\noutput "size" { value = local.size }';
  const calls = 'module "a" { source = "./m" }\nmodule "b" { source = "./m" }';
  const [problem, ...others] = await diagnosticsOf({ 'main.tf': calls, 'm/main.tf': module });
  expect([module.slice(problem.place.start, problem.place.end), others]).toEqual(['lenght', []]);
  expect(problem).toMatchObject({
    severity: 'error',
    detail: 'Terraform and OpenTofu have no function "lenght". Did you mean "length"?',
  });
});

test.each([
  ['main.tf', 'locals { a = core::JSONEncode(1) }', 'error', 'Did you mean "jsonencode"?'],
  ['main.tf', 'locals { a = provider::aws::arn_parse(lowr("A")) }', 'error', 'Did you mean "lower"?'],
  ['main.tf', 'import {\nto = a_b.c\nid = lowr("A")\n}\nresource "a_b" "c" {}', 'error', 'Did you mean "lower"?'],
  ['main.tf.json', '{ "locals": { "a": "${to_set([])}" } }', 'error', 'Did you mean "toset"?'],
  ['main.tf', 'locals { a = yet_to_come(object({})) }', 'warning', 'in the versions that Kerf knows.'],
])('%s with %s gets one %s', async (name, text, severity, ending) => {
  expect(await diagnosticsOf({ [name]: text })).toMatchObject([{ severity, detail: expect.stringContaining(ending) }]);
});

test('types, namespaced functions and replaced arguments are no unknown functions', async () => {
  const problems = await unknownFunctions({
    'main.tf': `variable "a" { type = set(object({ b = optional(tuple([string])) })) }
      output "a" {\ntype = set(string)\nvalue = convert([], set(object({ b = optional(bool) })))\n}
      locals {\nb = [provider::aws::arn_parse("a"), provider::terraform::encode_expr(1), assumenotnull(1)]\nc = lowr("A")\n}`,
    'override.tf': 'locals { c = lower("A") }',
  });
  expect(problems).toEqual([]);
});

describe.skipIf(lacksEngines).each(['tofu', 'terraform'])('%s', (engine) => {
  test('has no function that is reported', async () => {
    const { function_signatures } = JSON.parse(run(scratchFolder(), engine, 'metadata', 'functions', '-json'));
    const calls = Object.keys(function_signatures).map((name) => `${name}()`);
    expect(calls.length).toBeGreaterThan(200);
    expect(await unknownFunctions(`locals { all = [${calls.join(', ')}] }`)).toEqual([]);
  });

  test('fails to validate just the calls that are errors', async () => {
    const text = `locals {
        plain = "a\${uper("a")}"
        condition = uper("a") ? 1 : 2
        collection = [for item in uper("a") : 1]
        tried = try(uper("a"), 1)
        asked = core::can(uper("a"))
        untaken = false ? uper("a") : "b"
        unvisited = [for item in [] : uper(item)]
        settled = false && uper("a")
      }
      resource "terraform_data" "off" {
        count = 0
        input = uper("a")
        provisioner "local-exec" { command = uper("a") }
      }
      variable "checked" {
        validation {
          condition = var.checked > 0
          error_message = uper("a")
        }
      }`;
    const { stdout } = tryRun(scratchFolder({ 'main.tf': text }), engine, ['validate', '-json']);
    const refused = JSON.parse(stdout).diagnostics.map(({ range }) => range.start.line);
    const problems = await unknownFunctions(text);
    const errors = problems.filter(({ severity }) => severity === 'error').map(({ place }) => place.line);
    expect(new Set(errors)).toEqual(new Set(refused));
    expect(problems).toHaveLength(text.match(/uper/g).length);
  });
});
