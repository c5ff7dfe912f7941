// The ways by which a value is secret. In each, § stands for a canary of its own, ¶ for a plain value that must stay
// readable, and N for a name that no other route has. The names say nothing, unless the route is about a name.
import { seeded } from '../support/random';

const sensitive = (kind, name, more = '') => `${kind} "${name}" {\n  sensitive = true\n  ${more}\n}\n`;
const data = (input, name = 'N') => `resource "terraform_data" "${name}" {\n  input = ${input}\n}\n`;

const VAULT = {
  'vault/main.tf': `${sensitive('variable', 'held')}variable "open" { default = 0 }\n${data('[var.held, var.open]', 'use')}`,
  'relay/main.tf': 'variable "given" {}\noutput "same" { value = var.given }\n',
};

/** Each takes an expression, and gives source that makes its value secret. */
const DESTINATIONS = [
  (value) => `module "N" {\n  source = "./vault"\n  held = ${value}\n  open = "¶"\n}\n`,
  (value) => sensitive('output', 'N', `value = ${value}`),
  (value) => data(`[sensitive(${value}), "¶"]`),
  (value) => `resource "local_sensitive_file" "N" {\n  filename = "¶"\n  content = ${value}\n}\n`,
  (value) => `resource "aws_secretsmanager_secret_version" "N" {\n  secret_id = "¶"\n  secret_binary = ${value}\n}\n`,
  (value) =>
    `resource "google_compute_disk" "N" {\n  type = "¶"\n  disk_encryption_key {\n    raw_key = ${value}\n  }\n}\n`,
  (value) =>
    `resource "google_compute_disk" "N" {\n  dynamic "disk_encryption_key" {\n    for_each = [{ a = ${value}, b = "¶" }]\n    iterator = it\n    content {\n      raw_key = it.value.a\n      kms_key_self_link = it.value.b\n    }\n  }\n}\n`,
  (value) =>
    `resource "local_sensitive_file" "N" {\n  for_each = { one = { a = ${value}, b = "¶" } }\n  filename = each.value.b\n  content = each.value.a\n}\n`,
  (value) => `resource "acme_thing" "N" {\n  size = "¶"\n  password = ${value}\n}\n`,
  (value) => `provider "aws" {\n  alias = "N"\n  region = "¶"\n  secret_key = ${value}\n}\n`,
  (value) => data(`jsonencode({ host = "¶", auth = { clientSecret = ${value} } })`),
  (value) => data(`[{ name = "DB_PASSWORD", value = ${value} }, { name = "MODE", value = "¶" }]`),
  (value) => data(`"https://ci:\${${value}}@host.invalid/¶"`),
  (value) => data(`<<-T\n    mode: ¶\n    password: \${${value}}\n  T`),
];

/** Each hands a value on. It gives the expression that has the value now, and the source that this needs. */
const WAYS = [
  (value, name) => [`local.${name}`, `locals {\n  ${name} = ${value}\n}\n`],
  (value, name) => [`local.${name}.a`, `locals {\n  ${name} = { a = ${value}, b = "¶" }\n}\n`],
  (value, name) => [`local.${name}[1]`, `locals {\n  ${name} = ["¶", ${value}]\n}\n`],
  (value, name) => [
    `lookup(local.${name}, "a", "")`,
    `locals {\n  ${name} = merge({ b = "¶" }, { a = ${value} })\n}\n`,
  ],
  (value, name) => [
    `local.${name}[*].a[0]`.replace(/(.*)\[0\]/, 'one($1)'),
    `locals {\n  ${name} = [{ a = ${value}, b = "¶" }]\n}\n`,
  ],
  (value, name) => [
    `local.${name}["k"]`,
    `locals {\n  ${name} = { for k, v in { k = { a = ${value}, b = "¶" } } : k => v.a }\n}\n`,
  ],
  (value, name) => [`module.${name}.same`, `module "${name}" {\n  source = "./relay"\n  given = ${value}\n}\n`],
  (value, name) => [`terraform_data.${name}.output`, data(value, name)],
  (value, name) => [`jsondecode(local.${name}).a`, `locals {\n  ${name} = jsonencode({ a = ${value} })\n}\n`],
  (value) => [`"x-\${${value}}"`, ''],
  (value) => [`base64encode(${value})`, ''],
  (value) => [`upper(${value})`, ''],
  (value) => [`format("%s/%s", "a", ${value})`, ''],
  (value) => [`(true ? ${value} : "")`, ''],
  (value) => [`try(coalesce(${value}), "")`, ''],
  (value) => [`join("", [${value}])`, ''],
];

/** Each gives an expression, and the files that it needs. */
const ORIGINS = [
  () => ['"§"', {}],
  (name) => [`var.${name}`, { 'N.tf': `variable "${name}" { default = "§" }\n` }],
  (name) => [`var.${name}`, { 'N.tf': `variable "${name}" {}\n`, 'N.auto.tfvars': `${name} = "§"\n` }],
  (name) => [`var.${name}.a`, { 'N.tf': `variable "${name}" {}\n`, 'N.auto.tfvars.json': `{"${name}": {"a": "§"}}` }],
  (name) => [`local.${name}`, { 'N.tf.json': `{"locals": {"${name}": "§"}}` }],
  (name) => [`local.${name}.a`, { 'N.tf': `locals { ${name} = yamldecode(file("N.yaml")) }\n`, 'N.yaml': 'a: §\n' }],
  (name) => [`local.${name}`, { 'N.tf': `locals { ${name} = file("\${path.module}/N.txt") }\n`, 'N.txt': '§' }],
];

/** A value from some origin, handed on a few times, with a reader on the side that must not show it either. */
function randomRoute(next, destination) {
  const pick = (list) => list[next(list.length)];
  let [value, files] = pick(ORIGINS)('N_from');
  let source = value.includes('§') ? '' : data(`base64encode(${value})`, 'N_aside');
  for (let step = next(4); step > 0; step--) {
    const [handed, more] = pick(WAYS)(value, `N_${step}`);
    [value, source] = [handed, source + more];
  }
  return { ...files, 'N_main.tf': source + destination(value) };
}

const FIXED = [
  sensitive(
    'variable',
    'N',
    'validation {\ncondition = var.N != "§" && !contains(["§"], lower(var.N))\nerror_message = "¶"\n}',
  ),
  `variable "N_password" {}\n${data('"§" == var.N_password ? "¶" : ""')}`,
  data('["postgres://app:12345/§@db.invalid", "https://u:#§@h.invalid", "https://me@a.invalid:§/a@h.invalid"]'),
  data(
    '["https://h.invalid:8443/¶/@scope", "oci://h.invalid:5000/¶@sha256:00", "https://h.invalid:80/?to=¶@a.invalid"]',
  ),
  data('["postgres://app:a §@db.invalid", "mysql://app:a\\"§@db.invalid", "see http://h.invalid:80 ¶ a@a.invalid"]'),
  'resource "random_password" "N" {}\nimport {\n  to = random_password.N\n  id = "§"\n}\n',
  'variable "N_token" { default = "§" }\nmodule "N" { source = "../${upper(var.N_token)}" }\nmodule "N_b" { source = "./${upper(var.N_token)}" }\n',
  data('["--token", "§", "--mode", "¶"]'),
  `locals { N = { "§" = 1 } }\n${sensitive('output', 'N', 'value = keys(local.N)')}`,
  `locals { N = toset(["§"]) }\n${sensitive('output', 'N', 'value = [for k, v in local.N : k]')}`,
  'locals { N_pw = "§" }\nresource "acme_thing" "N" {\n  for_each = { (upper(local.N_pw)) = 1 }\n  name = each.key\n}\n',
  data('{ STRIPE_KEY = "§", PARTITION_KEY = "¶", Cookie = "§" }'),
  data('["mysql -u root -p§ ¶", "docker login -u a -p § ¶", "oauth2:§@git.invalid/a", "app:¶@sha256:00"]'),
  'terraform {\n  encryption {\n    key_provider "static" "N" { key = "§" }\n  }\n}\n',
  { 'N.tf.json': '{"//": "password: §", "provider": {"acme": {"alias": "N", "exec": {"env": {"A": "§"}}}}}' },
  sensitive('variable', 'N', 'default = { "§" = ["§"] }') + data('nonsensitive(values(var.N))'),
  sensitive('variable', 'N', 'type = object({ a = optional(string, "§") })'),
  `variable "N" {\n  ephemeral = true\n  default = "§"\n}\n`,
  `variable "N_password" {\n  default = "§"\n  validation {\n    condition = false\n    error_message = "Not \${var.N_password}."\n  }\n}\n`,
  'locals {\n  N_token = "§"\n  N_size = "¶"\n}\n',
  'resource "aws_db_instance" "N" {\n  engine = "¶"\n  password_wo = "§"\n  # password = "§"\n}\n',
  'resource "acme_thing" "N" {\n  connection {\n    host = "¶"\n    private_key = "§"\n  }\n}\n',
  'resource "acme_variable" "N" {\n  key = "¶"\n  value = "§"\n  sensitive = true\n}\n',
  'resource "helm_release" "N" {\n  chart = "¶"\n  set {\n    name = "auth.rootPassword"\n    value = "§"\n  }\n}\n',
  'resource "kubernetes_manifest" "N" {\n  manifest = { kind = "Secret", metadata = { name = "¶" }, data = { a = "§" } }\n}\n',
  'resource "local_sensitive_file" "N" {\n  for_each = toset(["§"])\n  filename = "¶"\n  content = each.key\n}\n',
  'provider "acme" {\n  alias = "N"\n  host = "¶"\n  tenant_key = "§"\n  headers = { X-Acme = "§" }\n}\n',
  'provider "google" {\n  alias = "N"\n  credentials = <<T\n{"a": "§"}\nT\n}\n',
  'data "terraform_remote_state" "N" {\n  backend = "s3"\n  config = { bucket = "¶", sse_customer_key = "§", access_key = "§" }\n}\n',
  'data "terraform_remote_state" "N" {\n  backend = "pg"\n  config = { conn_str = "§", schema_name = "¶" }\n}\n',
  'module "N" {\n  source = "git::https://oauth2:§@git.invalid/m.git?ref=¶"\n}\n',
  'module "N" {\n  source = "git::https://§@git.invalid/m.git?ref=¶"\n}\n',
  'module "N" {\n  source = "git::ssh://git@git.invalid/¶.git?sshkey=§"\n}\n',
  'module "N" {\n  source = "https://files.invalid/¶.zip?archive=zip&X-Amz-Signature=§"\n}\n',
  'module "N" {\n  source = "acme/thing/aws"\n  size = "¶"\n  master_password = "§"\n}\n',
  data('["https://a.invalid/¶?sv=1&sig=§", "redis://:§@cache.invalid", "amqp://u:a@§@mq.invalid"]'),
  data('["https://hooks.slack.com/services/T0/B0/§", "root:§@tcp(db)/¶", "Server=¶;Password=§;"]'),
  data('format("https://ci:%s@host.invalid/¶", "§")'),
  data(
    '<<T\n#!/bin/sh\nexport MODE=¶\nexport API_TOKEN=\'§\'\ncurl -u me:§ -H "Authorization: Bearer §" x\nlogin --password §\nT',
  ),
  data('<<T\n{"mode": "¶", "env": [{"name": "DB_PASSWORD", "value": "§"}], "apiKey": "§"}\nT'),
  data('"{\\"mode\\": \\"¶\\", \\"password\\": \\"§\\"}"'),
  data('<<T\nmode: ¶\nenv:\n  - name: SECRET_KEY\n    value: §\nprivateKey: |\n  §\nT'),
  data('<<T\n-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----\nT'),
  { 'N.tf': data('base64encode(file("N.sh"))'), 'N.sh': 'export DB_PASSWORD=§\n' },
  { 'N.tf': data('templatefile("N.tpl", { a = "¶" })'), 'N.tpl': 'url: https://u:§@h.invalid/${a}\n' },
  {
    'N.tf': data('templatefile("${path.module}/N.tpl", { a = "¶", b = { c = "§" } })'),
    'N.tpl': 'mode=${a}\npassword=${b.c}\n',
  },
  'module "N" {\n  source = "./vault"\n  held = { "§" = true }\n}\n',
  { 'N.tf.json': '{"resource":{"google_compute_disk":{"N":{"type":"¶","disk_encryption_key":{"raw_key":"§"}}}}}' },
  { 'N.tf.json': '{"resource":{"terraform_data":{"N":{"input":["¶","https:\\/\\/u:§@h.invalid/${1}"]}}}}' },
  {
    'N.tf': sensitive('variable', 'N'),
    'N.auto.tfvars': '# N = "§"\nN = "§"\nN_unknown = "§"\n',
    'env/N.tfvars': 'N = "§"\n',
  },
  {
    'N.tf': 'resource "local_sensitive_file" "N" {\n  content = "§"\n}\n',
    'N_override.tf': 'resource "local_sensitive_file" "N" {\n  content = "§"\n}\n',
  },
];

const BACKEND = `terraform {
  backend "s3" {
    bucket     = "¶"
    key        = "old.tfstate"
    region     = "eu-west-1"
    secret_key = "§"
    endpoints  = { s3 = "https://ci:§@state.invalid" }
  }
}
`;

/** One revision of a root with every route in it. Another `edition` has the same shape, and other values. */
export function plant(seed, edition, { rounds = 1, backend = BACKEND } = {}) {
  const next = seeded(seed);
  const random = Array.from({ length: rounds }, () => DESTINATIONS.map((each) => randomRoute(next, each)));
  const routes = [backend, ...FIXED, ...random.flat()];
  const planted = { files: { ...VAULT }, canaries: new Map(), plain: new Map() };
  for (const [index, route] of routes.entries()) {
    for (const [name, text] of Object.entries(typeof route === 'string' ? { 'N.tf': route } : route)) {
      const named = (each) => each.replace(/\bN(?=\b|_)/g, `r${index}`);
      const mark = (sign) => {
        const list = sign === '§' ? planted.canaries : planted.plain;
        const value = `${sign === '§' ? 'Canary' : 'Plain'}${edition}${list.size}x`;
        list.set(value, named(name));
        return value;
      };
      planted.files[named(name)] = named(text).replace(/[§¶]/g, mark);
    }
  }
  return planted;
}

/** Each canary in a text, with what is around it: as it was written, in another case, or in Base64. */
export function leaksIn(text) {
  const decoded = (text.match(/[A-Za-z\d+/]{12,}/g) ?? []).map((run) => Buffer.from(run, 'base64').toString('latin1'));
  return [...new Set([text, ...decoded].join('\n').match(/.{0,60}(canary|sekret)[\w-]*/gi))];
}
