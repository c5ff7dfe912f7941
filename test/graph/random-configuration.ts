// Random valid configurations. Objects read only earlier ones, so there are no cycles.

const DEEPEST = 2;

/** `next(n)` gives a whole number below n. */
export function randomConfiguration(next) {
  const files = {};
  const pick = (items) => items[next(items.length)];
  const sometimes = (text) => (next(4) === 0 ? text : '');
  const modules = [];

  function writeModule(folder, depth) {
    const variables = depth === 0 ? [] : ['a', 'b'];
    const values = ['"x"', ...variables.map((name) => `var.${name}`)];
    const waitable = [];
    const blocks = variables.map((name) => `variable "${name}" {\n  default = null\n}`);
    const value = () =>
      pick([
        (a) => a,
        (a, b) => `[${a}, ${b}]`,
        (a, b) => `{ k = ${a}, j = ${b} }.k`,
        (a, b) => `(true ? jsonencode(${a}) : jsonencode(${b}))`,
        (a) => `"v=\${jsonencode(${a})} $\${terraform_data.n0.id}"`,
        (a) => `[for terraform_data in [${a}] : terraform_data]`,
      ])(pick(values), pick(values));
    const waits = () => (waitable.length > 0 ? sometimes(`  depends_on = [${pick(waitable)}]\n`) : '');
    const count = () => sometimes(`  count = length([${value()}])\n`);

    function addResource(name) {
      const repeat = count();
      const check = sometimes(
        `  lifecycle {\n    precondition {\n      condition = ${value()} != var.always\n      error_message = "no"\n    }\n  }\n`,
      );
      const provisioner = sometimes(`  provisioner "local-exec" {\n    command = jsonencode(${value()})\n  }\n`);
      blocks.push(
        `resource "terraform_data" "${name}" {\n${repeat}  input = ${value()}\n${waits()}${check}${provisioner}}`,
      );
      values.push(`terraform_data.${name}${repeat ? pick(['[0].id', '[*].id', '']) : '.id'}`);
      waitable.push(`terraform_data.${name}`);
    }

    function addData(name) {
      blocks.push(
        `data "terraform_remote_state" "${name}" {\n  backend = "local"\n  defaults = ${value()}\n${waits()}}`,
      );
      values.push(`data.terraform_remote_state.${name}.outputs`);
    }

    function addLocal(name) {
      blocks.push(`locals {\n  ${name} = ${value()}\n}`);
      values.push(`local.${name}`);
    }

    function addCall(name) {
      const child = `${folder}${name}/`;
      const reusable = modules.filter(
        (each) => each.startsWith(folder) && each.split('/').length === child.split('/').length,
      );
      const source = reusable.length > 0 && next(2) ? pick(reusable) : writeModule(child, depth + 1);
      const repeat = count();
      const inputs = `  a = ${value()}\n${sometimes(`  b = ${value()}\n`)}`;
      blocks.push(`module "${name}" {\n  source = "./${source.slice(folder.length)}"\n${repeat}${inputs}${waits()}}`);
      const forms = repeat ? ['[0].one', '[*].one', '[0]', '[0].two'] : ['.one', '.two', '', '["one"]'];
      values.push(`module.${name}${pick(forms)}`, `module.${name}${pick(forms)}`);
      waitable.push(`module.${name}`);
    }

    const kinds = [addResource, addResource, addResource, addLocal, addData, ...(depth < DEEPEST ? [addCall] : [])];
    addResource('n0');
    for (let index = 1; index < (depth === 0 ? 14 : 6); index++) pick(kinds)(`n${index}`);
    for (const name of ['one', 'two']) blocks.push(`output "${name}" {\n  value = ${value()}\n${waits()}}`);
    files[`${folder}main.tf`] = `${['variable "always" {\n  default = 0\n}', ...blocks].join('\n\n')}\n`;
    modules.push(folder);
    return folder;
  }

  writeModule('', 0);
  return files;
}
