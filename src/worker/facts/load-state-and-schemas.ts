// Finds and reads the state and the schemas. A file that is no use gives a diagnostic, and nothing else is lost.

import { join } from 'pathe';
import type { Module, Root } from '../config/model';
import type { Project } from '../config/project';
import { remembered } from '../lib/remembered';
import type { Diagnostic } from '../protocol/diagnostic';
import type { DroppedFile, FileIdentity, Inputs } from '../protocol/facts';
import { stringArgument } from '../syntax/ast';
import { parseJsonFile, readText, Unusable } from './json-file';
import type { Pace } from './pace';
import { isSchemaFile, Schemas } from './schema/schemas';
import { tableFor } from './schema/sensitive-table';
import { PLAN_FOR_STATE, readState, type State } from './state/read-state';
import { indexState } from './state/state-index';
import { StateAndSchemas } from './state-and-schemas';

type Content = State | Schemas | Unusable;

/** A state, a schema and the file on trial. Each change of a value opens the root anew, and must not read them again. */
const MOST_KEPT = 3;
/** A dropped plan comes here first. It may be large, and is parsed again where it belongs. */
const START_OF_PLAN = /^\{\s*"format_version":[^{]*"(variables|planned_values)":/;
const dropped = new Map<string, Promise<Content>>();
const inProject = new WeakMap<Project, Map<string, Promise<Content>>>();

async function readContent(size: number, read: () => Promise<Uint8Array>): Promise<Content> {
  const text = await readText(size, read);
  if (text instanceof Unusable) return text;
  const json = START_OF_PLAN.test(text) ? PLAN_FOR_STATE : parseJsonFile(text);
  if (json instanceof Unusable) return json.kind === 'plan' ? PLAN_FOR_STATE : json;
  return isSchemaFile(json) ? new Schemas(json) : readState(json);
}

function readDropped({ id, content }: DroppedFile): Promise<Content> {
  const reading = dropped.get(id) ?? readContent(content.size, async () => new Uint8Array(await content.arrayBuffer()));
  dropped.delete(id);
  dropped.set(id, reading);
  for (const old of [...dropped.keys()].slice(0, -MOST_KEPT)) dropped.delete(old);
  return reading;
}

export async function identifyFile(file: DroppedFile): Promise<FileIdentity> {
  const content = await readDropped(file);
  if ('objects' in content && content.objects.length === 0) {
    const detail = 'It holds no resources, so Kerf does not use it. Was it pulled from the right workspace?';
    return { kind: 'unusable', summary: 'Empty state', detail };
  }
  if (!(content instanceof Unusable)) return { kind: content instanceof Schemas ? 'schema' : 'state' };
  return { kind: content.kind, summary: content.summary, detail: content.detail };
}

function readInProject(project: Project, path: string): Promise<Content> {
  const readings = remembered(inProject, project, () => new Map());
  return remembered(readings, path, () => readContent(project.source.size(path), () => project.source.read(path)));
}

const hasLocalBackend = ({ backend }: Module): boolean => !backend || backend.labels[0] === 'local';

const localSetting = (module: Module, name: string): string | undefined =>
  module.backend && hasLocalBackend(module) ? stringArgument(module.backend, name) : undefined;

export const workspacesFolder = (module: Module): string =>
  join(module.folder, localSetting(module, 'workspace_dir') ?? 'terraform.tfstate.d');

/** Where the local backend keeps the workspace's state, if there is such a file. A migration leaves an empty one. */
export function localStatePath(project: Project, module: Module, workspace = 'default'): string | undefined {
  const path =
    workspace === 'default'
      ? join(module.folder, localSetting(module, 'path') ?? 'terraform.tfstate')
      : join(workspacesFolder(module), workspace, 'terraform.tfstate');
  return project.has(path) && project.source.size(path) > 0 ? path : undefined;
}

export async function loadStateAndSchemas(
  project: Project,
  root: Root,
  inputs: Inputs,
  pace: Pace,
): Promise<{ stateAndSchemas: StateAndSchemas; problems: Diagnostic[] }> {
  const { module } = root.scope;
  const problems: Diagnostic[] = [];
  const local =
    inputs.state || inputs.ignoresLocalState ? undefined : localStatePath(project, module, inputs.workspace);
  const name = inputs.state?.name ?? local ?? '';
  const state = await (inputs.state ? readDropped(inputs.state) : local && readInProject(project, local));
  const schemas = inputs.schema && (await readDropped(inputs.schema));
  const refuse = (file: string, { summary, detail }: Unusable): void =>
    void problems.push({ severity: 'warning', summary, detail: `${file} is not used. ${detail}` });
  if (state instanceof Unusable) refuse(name, state);
  if (schemas instanceof Unusable) refuse(inputs.schema?.name ?? '', schemas);
  const index = state && 'objects' in state ? await indexState(state, name, root, pace) : undefined;
  if (index && local && !hasLocalBackend(module)) {
    const detail = `This root keeps its state in a backend, so ${local} may be out of date. Drop a fresh one, or switch it off under Values.`;
    problems.push({ severity: 'note', summary: 'State may be stale', detail });
  }
  const usable = schemas instanceof Schemas ? schemas : undefined;
  return { stateAndSchemas: new StateAndSchemas(index, usable, await tableFor(root)), problems };
}
