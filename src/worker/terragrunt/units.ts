// The way in: which folders of a project are units, and a unit as a root.
import { dirname } from 'pathe';
import { configurationFiles, inFolder } from '../config/file-names';
import { type LoadOptions, loadRoot } from '../config/load-root';
import type { Root } from '../config/model';
import { type Project, Refusal } from '../config/project';
import { unitFiles } from '../config/unit-files';
import { NO_INPUTS } from '../lib/no-inputs';
import type { Inputs } from '../protocol/facts';
import { readAhead } from './config-files';
import { isWithin } from './paths';
import { evaluateUnit, type Unit } from './unit';
import { checkCopied, unitModule } from './unit-module';

const READ_TOGETHER = 64;

async function evaluateAll(project: Project, files: string[], inputs: Inputs): Promise<Unit[]> {
  const all: Unit[] = [];
  for (let at = 0; at < files.length; at += READ_TOGETHER) {
    const batch = files.slice(at, at + READ_TOGETHER);
    await readAhead(project, batch);
    all.push(...batch.map((file) => evaluateUnit(project, file, inputs)));
  }
  return all;
}

const MANAGES = /(^|[{,])\s*"?(resource|module)\b["\s]/m;

/** Files with only variables or providers may lie beside a parent for its units to link or copy. */
const managesSomething = (project: Project, folder: string): boolean =>
  configurationFiles(project.folders.get(folder)).some((name) => {
    const file = project.readTextSync(inFolder(folder, name));
    return !('text' in file) || MANAGES.test(file.text);
  });

/** A terragrunt.hcl that only serves other units is none itself, unless it has resources beside it or one waits for it. */
function withoutParents(project: Project, all: Unit[]): Unit[] {
  const included = new Set(all.flatMap(({ file, includes }) => includes.filter((path) => path !== file)));
  const awaited = new Set(
    all.flatMap((unit) => unit.dependencies.flatMap(({ folder }) => (folder === unit.folder ? [] : folder))),
  );
  return all.filter(({ folder, file, source, working }) => {
    if (awaited.has(folder)) return true;
    if (included.has(file)) return managesSomething(project, folder);
    return project.hasModule(folder) || source.kind !== 'own' || working.generated.size > 0;
  });
}

export const findUnits = async (project: Project, inputs: Inputs = NO_INPUTS): Promise<Unit[]> =>
  withoutParents(project, await evaluateAll(project, unitFiles(project), inputs));

/** For a unit that is evaluated already. */
export async function rootOfUnit(project: Project, unit: Unit, options: LoadOptions): Promise<Root> {
  const root = await loadRoot(project, unit.folder, {
    ...options,
    module: await unitModule(project, unit, options.onProgress),
  });
  return { ...root, diagnostics: [...root.diagnostics, ...checkCopied(unit, root)] };
}

export async function loadUnit(project: Project, file: string, inputs: Inputs, options: LoadOptions): Promise<Root> {
  const folder = dirname(file);
  const unit = evaluateUnit(project, file, inputs);
  const isBelow = (other: string): boolean => other !== file && isWithin(folder, other);
  const below = managesSomething(project, folder)
    ? []
    : await evaluateAll(project, unitFiles(project).filter(isBelow), inputs);
  const child = below.find(({ includes }) => includes.includes(file));
  if (child && !withoutParents(project, [unit, ...below]).includes(unit))
    throw new Refusal(
      'This folder is not a Terragrunt unit',
      `Units such as ${child.folder} include ${file}. Open one of those.`,
    );
  return rootOfUnit(project, unit, options);
}
