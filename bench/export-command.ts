// `kerf export` against `terraform graph` on the same root, each as a whole process.
import fs from 'node:fs';
import path from 'node:path';
import { projectOnDisk } from '../launcher/disk-project';
import { installEngines } from '../scripts/install-engines.mjs';
import { PROJECT } from '../scripts/run.mjs';
import type { Declaration, Module } from '../src/worker/config/model';
import { resolveRoot } from '../src/worker/resolve/resolved-root';
import { scratchFolder, tryRun } from '../test/support/engines';
import { median, timeProcess } from './programs';
import { faster, notRun } from './report';

const MEASURE = '`kerf export`, against `terraform graph` after `init`';
const TURNS = 5;
const NO_INPUT = /^(source|version|count|for_each|depends_on|providers)$/;

const blockOf = (heading: string, lines: string[]): string => `${heading} {\n${lines.join('\n')}\n}\n`;
const requiring = (lines: string[]): string => blockOf('terraform', [blockOf('required_providers', lines)]);
const namesIn = (text: string, pattern: RegExp): string[] => [
  ...new Set([...text.matchAll(pattern)].map(([, name = '']) => name)),
];

/** An empty module that takes what a call gives it, and has the outputs that are read. */
function stubOf(module: Module, { name, body }: Declaration): string {
  const passed = body.attributes.find((each) => each.name === 'providers');
  const providers = namesIn(passed?.file.slice(passed) ?? '', /([\w.-]+)\s*=\s*\w/g);
  const required = [...new Set(providers.map((each) => each.replace(/\..*/, '')))].map((provider) => {
    const source = module.requiredProviders.get(provider)?.source ?? provider;
    const aliases = providers.filter((each) => each.startsWith(`${provider}.`));
    return `${provider} = { source = "${source}", configuration_aliases = [${aliases.join(', ')}] }`;
  });
  const code = module.files.map(({ file }) => file.text).join('\n');
  const outputs = namesIn(code, new RegExp(`module\\.${name}(?:\\[.*?\\])?\\.([\\w-]+)`, 'g'));
  return [
    requiring(required),
    ...body.attributes.filter((each) => !NO_INPUT.test(each.name)).map((each) => `variable "${each.name}" {}\n`),
    ...outputs.map((output) => blockOf(`output "${output}"`, ['value = null'])),
  ].join('');
}

/** Leaves nothing to download: the root's remote modules become stubs, and any version of a provider will do. */
async function makeOffline(copy: string, root: string): Promise<void> {
  const { module, opaque } = (await resolveRoot(projectOnDisk(copy), root)).graph.root.scope;
  const overrides = [
    requiring([...module.requiredProviders].map(([name, { source }]) => `${name} = { source = "${source}" }`)),
  ];
  for (const name of opaque.keys()) {
    const stub = path.join(copy, root, 'stubs', name);
    fs.mkdirSync(stub, { recursive: true });
    fs.writeFileSync(
      path.join(stub, 'main.tf'),
      stubOf(module, module.declarations.get(`module.${name}`) as Declaration),
    );
    overrides.push(blockOf(`module "${name}"`, [`source = "./stubs/${name}"`, 'version = null']));
  }
  // `graph` would ask for the backend's state.
  if (module.backend) {
    const { file, start, end } = module.backend;
    fs.writeFileSync(path.join(copy, file.path), file.text.slice(0, start) + file.text.slice(end));
  }
  fs.writeFileSync(path.join(copy, root, 'offline_override.tf'), overrides.join(''));
  fs.rmSync(path.join(copy, root, '.terraform.lock.hcl'), { force: true });
}

/** `mirror` is a folder of unpacked providers, in place of those that the tests use. */
export async function measureExport(folder: string, root: string, mirror?: string): Promise<void> {
  if (!installEngines()) return notRun(MEASURE, '5× faster', 'terraform is not installed');
  const copy = scratchFolder();
  fs.cpSync(folder, copy, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (file) => !/^\.(git|terraform)$/.test(path.basename(file)),
  });
  await makeOffline(copy, root);
  const cwd = path.join(copy, root);
  const init = tryRun(cwd, 'terraform', [
    'init',
    '-backend=false',
    '-no-color',
    ...(mirror ? [`-plugin-dir=${mirror}`] : []),
  ]);
  if (init.status !== 0)
    return notRun(MEASURE, '5× faster', `init fails offline: ${/Error: (.*)/.exec(init.stderr)?.[1]}`);
  const turns = Array.from({ length: TURNS }, () => ({
    ours: timeProcess(copy, process.execPath, [path.join(PROJECT, 'bin/kerf.js'), 'export', '.', '--root', root]),
    theirs: timeProcess(cwd, 'terraform', ['graph']),
  }));
  faster(MEASURE, 5, median(turns.map(({ ours }) => ours)), median(turns.map(({ theirs }) => theirs)));
}
