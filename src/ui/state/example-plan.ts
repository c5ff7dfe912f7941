import type { ListedFolder, ProjectFile } from '../../worker/protocol/project';
import { openPlanIn } from './plan';
import { useProject } from './project';

const ROOT = 'sandbox/monolith';
const FILE = 'sandbox/plan.json';

export const examplePlanIn = (folder: ListedFolder | undefined): ProjectFile | undefined =>
  folder?.name === 'example' ? folder.files.find(({ path }) => path === FILE) : undefined;

/** Once the example is open. */
export async function openExamplePlan(): Promise<void> {
  const content = examplePlanIn(useProject.getState().folder)?.content;
  if (content)
    await openPlanIn(ROOT, 'plan.json', 'url' in content ? await (await fetch(content.url)).blob() : content);
}
