// What the worker draws while it waits for a folder.
import MODULE from './module.hcl?raw';

const FILES = import.meta.glob<string>('./**/*.tf', {
  base: '/example/shop',
  query: '?raw',
  import: 'default',
  eager: true,
});

export const EXAMPLE = new Map(Object.entries(FILES).map(([path, text]) => [path.slice('./'.length), text]));

/** Of several providers, whose tables are indexed on first use. */
const TYPES = [
  'aws_vpc',
  'aws_instance',
  'aws_iam_role',
  'azurerm_subnet',
  'azurerm_key_vault',
  'azurerm_mssql_server',
  'google_storage_bucket',
  'google_pubsub_topic',
];

const typeOf = (call: number): string => TYPES[call % TYPES.length] as string;
const nameOf = (call: number): string => `${typeOf(call).replace(/^[a-z]+_/, '')}_${call}`;

function callOf(call: number): string {
  const earlier = call > 0 ? `module.${nameOf(call >> 1)}, module.${nameOf(call - 1)}["a"].id` : '{}';
  return `module "${nameOf(call)}" {
    source    = "./../modules/${call}/"
    providers = { aws.other = aws }
    for_each  = local.items_${call}
    settings  = each.value
  }
  locals { items_${call} = merge(module.network, ${earlier}) }`;
}

/** The example as one module, with calls added to it. With dozens it is grouped as a large root is. */
export function largeRoot(calls: number): Map<string, string> {
  const files = new Map([...EXAMPLE].map(([path, text]) => [`shop/${path}`, text]));
  files.set('main.tf', 'provider "aws" {}\nmodule "shop" { source = "./shop" }');
  for (let call = 0; call < calls; call++) {
    files.set(`shop/${nameOf(call)}.tf`, callOf(call));
    files.set(`modules/${call}/main.tf`, MODULE.replaceAll('TYPE', typeOf(call)));
    files.set(`modules/${call}/rest.tf`, call % 2 ? '' : 'variable "tags" {}\r\n# No line end');
  }
  return files;
}
