import { inFolder } from '../../../config/file-names';
import type { Finding } from '../../../protocol/split';
import { listed, warning } from '../../model/finding';
import { type Backend, isHosted, type SettingsLayer, settingsOf } from './backend';
import { credentialsIn } from './credentials';
import type { EnvironmentVariable } from './selector';

type Note = [applies: boolean, summary: string, detail: string];

const findingsOf = (notes: Note[]): Finding[] =>
  notes.filter(([applies]) => applies).map(([, summary, detail]) => warning('backend', summary, detail));

/** The settings files that a new root has a counterpart of. */
export const counterpartsOf = ({ files }: Backend): SettingsLayer[] =>
  files.filter(({ file, path }) => path !== file?.path);

export function backendWarnings(old: Backend, fresh: Backend): Finding[] {
  const { type, workspaceSuffix, description } = fresh.facts;
  const credentials = [fresh.block, ...counterpartsOf(fresh)].flatMap(({ settings }) => credentialsIn(settings));
  const outside = counterpartsOf(fresh).filter(({ file }) => !file?.path.startsWith(inFolder(old.folder, '')));
  return findingsOf([
    [
      credentials.length > 0,
      'Backend credentials are copied',
      `${listed(credentials)} goes into the new root's copy of the file that holds it. A root that reads the other's state takes it from that file, and records it in its own state. Prefer the backend's environment variables.`,
    ],
    [
      outside.length > 0,
      'The new root has settings files of its own',
      `Give its init ${listed(outside.map(({ path }) => path))}. With ${listed(outside.map(({ file }) => file?.path ?? ''))}, it would open the old root's state.`,
    ],
    [
      old.facts.isPartial && old.files.length === 0,
      'The split is for one environment',
      `No settings file names the old root's state, so ${fresh.folder} and the terraform_remote_state blocks are written for ${old.facts.description} alone. Never give the new root's init that location, which would open the old state. If this code serves other states too, write a settings file for each in the old root, such as prod.tfbackend, and open the folder again.`,
    ],
    [
      type === 'http' && fresh.environments.some((each) => !settingsOf(each).has('lock_address')),
      'A lock address in the environment must change too',
      `If you set TF_HTTP_LOCK_ADDRESS and TF_HTTP_UNLOCK_ADDRESS, set them for the script too, which writes addresses of its own into ${fresh.folder} unless they may hold a credential. Otherwise give it its own wherever it runs. With the old ones it would lock the old root's state.`,
    ],
    [
      isHosted(type),
      'The new root needs workspaces of its own',
      `Its state goes to ${description}${workspaceSuffix && `, each named as an old one with "${workspaceSuffix}" added`}. Give them the variables, credentials and working directory that the old ones have, and let the workspace that reads the other's state do so.`,
    ],
    [
      type !== 'local' && !isHosted(type),
      'Access to the new state is not checked',
      `Whoever runs the new root must be able to write and lock ${description}. A root that reads the other's outputs can read all of its state.`,
    ],
  ]);
}

/** What one root's reads of the others need. */
export interface BridgeNeeds {
  folder: string;
  variable: EnvironmentVariable | undefined;
  lacking: string[];
  /** The engine that they are written for, if the other takes another form. */
  engine: string | undefined;
}

export function bridgeWarnings(all: readonly BridgeNeeds[]): Finding[] {
  const folders = (needs: (each: BridgeNeeds) => unknown): string =>
    listed(all.filter(needs).map(({ folder }) => (folder === '.' ? 'the old root' : folder)));
  const variable = all.find((each) => each.variable?.isPassed)?.variable;
  const lacking = all.flatMap((each) => each.lacking);
  const engine = all.find((each) => each.engine)?.engine;
  return findingsOf([
    [
      variable !== undefined,
      'Plans need to be told their environment',
      `Give ${folders((each) => each.variable)} -var ${variable?.name}=NAME or TF_VAR_${variable?.name}, in pipelines too, where NAME is one of ${[...(variable?.choices.keys() ?? [])].join(', ')}. It says whose states to read, and has no default.`,
    ],
    [
      lacking.length > 0,
      'A credential is left to the environment',
      `Kerf does not write ${listed(lacking)} into terraform_remote_state. Set the backend's environment variable for it wherever ${folders((each) => each.lacking.length)} runs.`,
    ],
    [
      engine !== undefined,
      `terraform_remote_state is written for ${engine}`,
      'In terraform_remote_state, OpenTofu takes exec as a list of one object, and Terraform takes the object. Kerf goes by the lock file, version pins and .tofu files. Change it if you use the other engine.',
    ],
  ]);
}
