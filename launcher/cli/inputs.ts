// The options that do what Values does on the page.
import fs from 'node:fs';
import path from 'node:path';
import { didYouMean } from '../../src/worker/config/did-you-mean';
import { environmentName } from '../../src/worker/lib/environment';
import type { RootRequest } from '../../src/worker/protocol/api';
import type { DroppedFile, Inputs } from '../../src/worker/protocol/facts';
import { toPosix } from '../folder';
import type { Options, Values } from './command';
import { UsageError } from './errors';
import { type OpenedFolder, pathInProject } from './opened-folder';
import { sentencesOf } from './terminal';
import { typedValues } from './typed-values';

export const INPUT_OPTIONS = {
  'var-file': {
    value: 'FILE',
    multiple: true,
    help: 'A var file in FOLDER, besides those that are loaded automatically.',
  },
  var: {
    value: 'NAME=VALUE',
    multiple: true,
    help: "A variable's value. env.NAME=VALUE is what Terragrunt's get_env gives.",
  },
  workspace: { value: 'NAME', help: 'The workspace (default: the one that is selected in the root).' },
  state: { value: 'FILE', help: "A state, from `terraform state pull` (default: the root's local state, if any)." },
  'no-state': { help: "Do not read the root's local state." },
  schema: { value: 'FILE', help: 'The output of `terraform providers schema -json`.' },
} as const satisfies Options;

export type InputValues = Values<typeof INPUT_OPTIONS>;

/** It reads to the end, so that a pipe such as `<(terraform state pull)` works too. `-` is standard input. */
export async function givenFile(file: string): Promise<DroppedFile> {
  if (file !== '-' && !fs.existsSync(file)) throw new UsageError(`the file ${file} does not exist.`);
  const stats = file === '-' ? undefined : fs.statSync(file);
  if (stats?.isDirectory()) throw new UsageError(`${file} is a folder, and a file is needed.`);
  if (!stats && process.stdin.readableEnded) throw new UsageError('only one file can come from standard input.');
  const name = stats ? path.basename(file) : 'standard input';
  if (stats?.isFile()) return { id: file, name, content: await fs.openAsBlob(file) };
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for await (const part of stats ? fs.createReadStream(file) : process.stdin) parts.push(part);
  return { id: file, name, content: new Blob(parts) };
}

async function fileOfKind({ api }: OpenedFolder, kind: 'state' | 'schema', name: string): Promise<DroppedFile> {
  const file = await givenFile(name);
  const identity = await api.identifyFile(file);
  if ('summary' in identity) throw new Error(`${file.name}: ${sentencesOf(identity)}`);
  if (identity.kind !== kind) throw new UsageError(`${name} is a ${identity.kind}. Give it with --${identity.kind}.`);
  return file;
}

/** From the current folder as the shell completes it, or else from the root as the engines take it, or from FOLDER. */
function varFile(opened: OpenedFolder, root: string, typed: string): string {
  const within = path.isAbsolute(typed) ? [] : [root, '.'].map((from) => path.posix.join(from, toPosix(typed)));
  const found = [pathInProject(opened, typed), ...within].find((each) => each && opened.project.has(each));
  if (found) return found;
  if (!fs.existsSync(typed)) throw new UsageError(`the var file ${typed} does not exist.`);
  throw new UsageError(`the var file ${typed} is not a file in ${opened.folder}, and Kerf reads var files only there.`);
}

/** Where the map or all roots are meant, the options about one root have no meaning. */
export function refuseRootInputs(values: Partial<InputValues>): void {
  const given = (['var-file', 'workspace', 'state', 'schema'] as const).find((name) => values[name]?.length);
  const isOfRoot = [...typedValues(values.var ?? []).keys()].some((name) => !environmentName(name));
  if (given || isOfRoot) throw new UsageError(`--${given ?? 'var'} is about one root. Name it with --root.`);
}

export async function inputsOf(opened: OpenedFolder, root: string, values: Partial<InputValues>): Promise<Inputs> {
  const { workspace, state, schema } = values;
  if (state && values['no-state']) throw new UsageError('give either --state or --no-state.');
  return {
    varFiles: (values['var-file'] ?? []).map((each) => varFile(opened, root, each)),
    typed: typedValues(values.var ?? []),
    workspace,
    state: state ? await fileOfKind(opened, 'state', state) : undefined,
    ignoresLocalState: values['no-state'],
    schema: schema ? await fileOfKind(opened, 'schema', schema) : undefined,
  };
}

export async function checkTyped({ api }: OpenedFolder, request: RootRequest): Promise<void> {
  const names = [...(request.inputs.typed?.keys() ?? [])].filter((name) => !environmentName(name));
  if (names.length === 0) return;
  const variables = new Map((await api.describeInputs(request)).variables.map((each) => [each.name, each]));
  for (const name of names) {
    const variable = variables.get(name);
    if (!variable) throw new UsageError(`this root has no variable "${name}".${didYouMean(name, variables.keys())}`);
    if (variable.problem) throw new UsageError(`--var ${name}: ${variable.problem}`);
  }
}

/** Reads a root under the options' inputs. It throws a `Refusal` where the page would show a failure. */
export async function rootRequest(
  opened: OpenedFolder,
  root: string,
  values: Partial<InputValues>,
): Promise<RootRequest> {
  const request = await opened.host.requestFor(opened.id, root, await inputsOf(opened, root, values));
  await checkTyped(opened, request);
  return request;
}
