// What a team may pass to a root on the command line. Nothing in the code names these files.
import { filesForAnyRoot, filesNear } from '../backend/nearby-files';
import { holdsSettings } from '../backend/settings-files';
import { environmentOfFile } from '../backend/usual-names';
import { holds } from '../compare/files/file-pairs';
import {
  isNamedLikeBackendSettings,
  isOtherJson,
  isRunSetting,
  namesSetIn,
  setsVariables,
} from '../compare/files/passed-files';
import { automaticVarFileNames, isVarFile, pathFrom } from '../config/file-names';
import { remembered } from '../lib/remembered';
import { isPartOf } from '../map/environments';
import type { Reason } from '../protocol/affected';
import type { ChangedFile } from './changed-files';
import { because, inDoubt, type RootInputs, type Side } from './root-inputs';

const MAY_BE_PASSED = /\.(tfvars|tfbackend|hcl|conf|config|cfg|backend|vars|json)$/;

const namesByFile = new WeakMap<ChangedFile, Promise<string[]>>();
const claimedBySide = new WeakMap<Side, Set<string>>();

/** The files that lie in some root's folder, or bear its name. */
const claimedFiles = (side: Side): Set<string> =>
  remembered(claimedBySide, side, () => new Set([...side.roots].flatMap((root) => filesNear(side.project, root))));

/** `vars/dev.tfvars` is not for `envs/prod`, if another root is for `dev`. */
function isOfOtherEnvironment({ side, folder }: RootInputs, path: string): boolean {
  const [own, named] = [side.environments.get(folder), environmentOfFile(path, folder)];
  if (!own || !named || isPartOf(own, named) || isPartOf(named, own)) return false;
  return [...side.environments.values()].includes(named);
}

async function reasonFor(inputs: RootInputs, file: ChangedFile, near: ReadonlySet<string>): Promise<Reason | []> {
  const { side, root, folder, unit } = inputs;
  const { project } = side;
  const { module } = root.scope;
  const { path, name, owner } = file;
  const isOwn = owner === folder;
  const isNamed = isOwn || near.has(path);
  if (!isOwn && isOfOtherEnvironment(inputs, path)) return [];
  if (isNamed && !unit && holdsSettings(project, module, path)) return because('backend', file, 'Its backend takes');
  if (isOwn && isVarFile(path)) return because('var-file', file, 'It takes values from');
  // Terragrunt says which files it passes, and an automatic file is for the root that it lies in.
  if (unit || side.readByUnits.has(path)) return [];
  if (side.roots.has(file.folder) && automaticVarFileNames([name]).length > 0) return [];
  const isInReach = isNamed || inputs.shares(file) || filesForAnyRoot(project, folder).includes(path);
  // Where each root has files that bear its name, those with another's name are not for it.
  const hasNamedFiles = [...near].some((each) => !holds(folder, each) && isVarFile(each) === isVarFile(path));
  if (!isInReach || (!isNamed && hasNamedFiles && claimedFiles(side).has(path))) return [];
  if (isVarFile(path) || isOtherJson(path) || path.endsWith('.vars')) {
    const names = await remembered(namesByFile, file, () => namesSetIn(project, path));
    const isVariable = (each: string): boolean => module.declarations.has(`var.${each}`);
    // One that was emptied, or is encrypted, no longer shows what it is for.
    const isUnread = isVarFile(path) && (isNamed || (names.length === 0 && project.source.size(path) > 0));
    if (isUnread || setsVariables(path, names, isVariable)) return inDoubt('var-file', file, 'It may take values from');
  }
  const isSettings =
    holdsSettings(project, module, path) ||
    (module.backend !== undefined && isNamedLikeBackendSettings(pathFrom(folder, path)));
  return isSettings ? inDoubt('backend', file, 'Its backend may take') : [];
}

export async function passedReasons(inputs: RootInputs): Promise<Reason[]> {
  const { side, folder, unit } = inputs;
  const files = side.changed.filter(({ isThere, isCode, isProse }) => isThere && !isCode && !isProse);
  const passed = files.filter(({ name }) => MAY_BE_PASSED.test(name));
  const near = new Set(passed.length > 0 ? filesNear(side.project, folder) : []);
  const found = await Promise.all(passed.map((file) => reasonFor(inputs, file, near)));
  // Of the .hcl files above a unit, Terragrunt says which count.
  const settings = files.filter(
    (file) =>
      isRunSetting(file.name) &&
      (holds(file.folder, folder) || file.owner === folder) &&
      !(file.name.endsWith('.hcl') && (unit || side.readByUnits.has(file.path))),
  );
  return [...found.flat(), ...settings.map((file) => inDoubt('setting', file, 'How it is run may be set by'))];
}
