// Which folders are on the map.
import type { Root } from '../config/model';
import type { Project } from '../config/project';
import { keyOf } from '../lib/key-of';
import { lastAnswer } from '../lib/last-answer';
import { byText } from '../lib/text-order';
import type { Inputs } from '../protocol/facts';
import { listRoots, readRoot, unitsOf } from '../resolve/read-root';
import type { Unit } from '../terragrunt/unit';

export interface RootFolder {
  folder: string;
  unit: Unit | undefined;
  read(): Promise<Root>;
}

async function findRootFolders(project: Project, inputs: Inputs): Promise<RootFolder[]> {
  const units = await unitsOf(project, inputs);
  const byFolder = new Map(units.map((unit) => [unit.folder, unit]));
  return (await listRoots(project, units))
    .filter(({ role }) => role === 'root')
    .map(({ path: folder }) => {
      const unit = byFolder.get(folder);
      let root: Promise<Root> | undefined;
      function read(): Promise<Root> {
        root ??= readRoot(project, folder, inputs, { unit });
        return root;
      }
      return { folder, unit, read };
    })
    .sort((first, second) => byText(first.folder, second.folder));
}

const lastFound = lastAnswer<Project, Promise<RootFolder[]>>();

/** Sorted. The page asks whether there is a map before it asks for the map. */
export const rootFolders = (project: Project, typed: Inputs['typed'] = new Map()): Promise<RootFolder[]> =>
  lastFound(project, keyOf(typed), () => findRootFolders(project, { varFiles: [], typed }));
