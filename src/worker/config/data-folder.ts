// What `init` left in a root's data folder: the downloaded modules, and the selected workspace.
import { isAbsolute, join } from 'pathe';
import * as z from 'zod/mini';
import { decodeText } from '../lib/text';
import type { Diagnostic } from '../protocol/diagnostic';
import { SourceFile } from '../syntax/source-file';
import type { Project } from './project';
import { type ModulePlace, tidyFolder } from './sources';

const USUAL_NAME = '.terraform';

/** Made on need, because a first schema takes a starting worker several milliseconds. */
const manifestSchema = () =>
  z.object({
    Modules: z.nullable(
      z.array(z.object({ Key: z.string(), Source: z.string(), Version: z.optional(z.string()), Dir: z.string() })),
    ),
  });

export interface Download extends ModulePlace {
  source: string;
  version: string | undefined;
}

/** By the names of the calls that lead to each, joined by dots. */
export type Downloads = ReadonlyMap<string, Download>;

/** `.terraform` in the root, or what TF_DATA_DIR names. */
export function dataFolderOf({ source }: Project, root: string): string {
  const { setting = USUAL_NAME, listedAt } = source.details?.dataFolder ?? {};
  return listedAt !== undefined && (isAbsolute(setting) || root === '.') ? listedAt : tidyFolder(join(root, setting));
}

/** Whether a folder lies in the data folder of any root. */
export function isInDataFolder({ source }: Project, folder: string): boolean {
  const { setting = USUAL_NAME, listedAt } = source.details?.dataFolder ?? {};
  const name = tidyFolder(setting).replace(/^(\.\.\/)+/, '');
  return (
    `/${folder}/`.includes(`/${USUAL_NAME}/`) ||
    `/${folder}/`.includes(`/${name}/modules/`) ||
    (listedAt !== undefined && folder.startsWith(`${listedAt}/modules/`))
  );
}

function placeOf(project: Project, root: string, recorded: string): ModulePlace {
  const path = tidyFolder(recorded);
  const start = `${tidyFolder(project.source.details?.dataFolder?.setting ?? USUAL_NAME)}/`;
  const folder = path.startsWith(start)
    ? join(dataFolderOf(project, root), path.slice(start.length))
    : join(root, path);
  return { folder, pathFromRoot: isAbsolute(path) ? undefined : path };
}

export async function readDownloads(project: Project, root: string): Promise<Downloads | Diagnostic> {
  const path = join(dataFolderOf(project, root), 'modules/modules.json');
  if (!project.has(path)) return new Map();
  const file = await project.readText(path);
  if (project.source.size(path) === 0) return new Map();
  try {
    const { Modules } = manifestSchema().parse(JSON.parse(file instanceof SourceFile ? file.text : ''));
    return new Map(
      Modules?.map(({ Key, Source, Version, Dir }) => [
        Key,
        { source: Source, version: Version || undefined, ...placeOf(project, root, Dir) },
      ]),
    );
  } catch {
    const detail = `${path} is not JSON as "init" writes it, in UTF-8 without a byte order mark, so remote modules are not loaded. Delete it and run "terraform init".`;
    return { severity: 'warning', summary: 'Module manifest cannot be read', detail };
  }
}

/** The workspace that `workspace select` chose last. */
export async function selectedWorkspace(project: Project, root: string): Promise<string> {
  const path = join(dataFolderOf(project, root), 'environment');
  const bytes = project.has(path) && (await project.source.read(path).catch(() => undefined));
  return (bytes && decodeText(bytes).trim()) || 'default';
}
