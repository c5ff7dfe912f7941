// Files that no code names, and that a run may be given all the same: var files, and settings of the backend or the tools.
import { basename } from 'pathe';
import { isConfigurationName, isVarFile, LOCK_FILE } from '../../config/file-names';
import { parseValuesFile } from '../../config/parse-file';
import type { Project } from '../../config/project';
import { SourceFile } from '../../syntax/source-file';
import { holds, moduleAround } from './file-pairs';

const PROSE =
  /\.(md|rst|adoc|example|sample)$|(^|\/)(README|LICENSE|CHANGELOG|CODEOWNERS)[^/]*$|(^|\/)\.git[^/]*(\/|$)/;
const BACKEND_SETTINGS = /\.tfbackend$|backend.*\.(hcl|conf|config|cfg|tfvars)$/;
const RUN_SETTINGS =
  /(?<!\.(tftest|tofutest|tfmock|pkr|tflint))\.hcl$|\.tfvars\.|\.vars$|\.env(rc|\.|$)|^\.(terraform|opentofu|terragrunt)-version$|^\.(tool-versions|terraformrc|tofurc|terraformignore)$/;

export const isProse = (path: string): boolean => PROSE.test(path);

export const isNamedLikeBackendSettings = (path: string): boolean => BACKEND_SETTINGS.test(path);

export const isRunSetting = (name: string): boolean =>
  RUN_SETTINGS.test(name) && !isProse(name) && !isVarFile(name) && name !== LOCK_FILE;

/** Whether a file lies in no other module's folder: under the root, beside it, or shared by the whole repository. */
export const mayServe = (project: Project, path: string, root: string): boolean =>
  holds(moduleAround(project, path) ?? '.', root);

/** `-var-file` takes a JSON file of any name. */
export const isOtherJson = (path: string): boolean =>
  path.endsWith('.json') && !isVarFile(path) && !isConfigurationName(basename(path));

export async function namesSetIn(project: Project, path: string): Promise<string[]> {
  const file = await project.readText(path);
  return file instanceof SourceFile ? parseValuesFile(file).body.attributes.map(({ name }) => name) : [];
}

/** One variable is enough in a file that is named like a var file. In any other, most names must be variables. */
export function setsVariables(path: string, names: readonly string[], isVariable: (name: string) => boolean): boolean {
  const { length } = names.filter(isVariable);
  return isVarFile(path) ? length > 0 : 2 * length > names.length;
}
