// What is wrong in one root: the page's Problems, less what only a browser or a missing var file would cause.
import fs from 'node:fs';
import path from 'node:path';
import { configurationFiles, inFolder } from '../../src/worker/config/file-names';
import { Refusal } from '../../src/worker/config/project';
import { LINK_HINT, MODULE_NOT_FOUND } from '../../src/worker/config/sources';
import { unitFileIn } from '../../src/worker/config/unit-files';
import { keyOf } from '../../src/worker/lib/key-of';
import type { RootRequest } from '../../src/worker/protocol/api';
import type { Diagnostic } from '../../src/worker/protocol/diagnostic';
import { evaluateUnit } from '../../src/worker/terragrunt/unit';
import { checkTyped, type InputValues, inputsOf } from '../cli/inputs';
import type { OpenedFolder } from '../cli/opened-folder';
import type { Finding } from './finding';

type CheckValues = InputValues & { warnings: boolean; defaults: boolean };

const ONLY_WITH_DEFAULTS = ' This holds only while variables of the root keep their defaults.';

const isError = ({ severity }: Diagnostic): boolean => severity === 'error';

/** A pipeline often sets variables where Kerf cannot see it, so what only a default causes is a warning. */
async function apartFromDefaults(
  { api }: OpenedFolder,
  request: RootRequest,
  found: Diagnostic[],
): Promise<Diagnostic[]> {
  if (!found.some(isError)) return found;
  const sure = await api.codeDiagnostics({ ...request, inputs: { ...request.inputs, ignoresDefaults: true } });
  const key = ({ place, summary }: Diagnostic): string => keyOf([place, summary]);
  const keys = new Set(sure.map(key));
  return found.map((each) =>
    isError(each) && !keys.has(key(each))
      ? { ...each, severity: 'warning', detail: each.detail + ONLY_WITH_DEFAULTS }
      : each,
  );
}

/** Whether a unit's missing source is there from further up, as after get_repo_root() in a part of a repository. */
function hasSourceAbove({ project, real }: OpenedFolder, { root, inputs }: RootRequest): boolean {
  const file = unitFileIn(project, root);
  const source = file === undefined ? undefined : evaluateUnit(project, file, inputs).source;
  if (source?.kind !== 'opaque' || !source.missing) return false;
  for (let above = real; above !== path.dirname(above) && !fs.existsSync(path.join(above, '.git')); ) {
    above = path.dirname(above);
    if (fs.existsSync(path.join(above, source.missing))) return true;
  }
  return false;
}

async function diagnosticsOf(opened: OpenedFolder, root: string, values: CheckValues): Promise<Diagnostic[]> {
  const { api, id, project, unfollowed } = opened;
  const request = { project: id, root, inputs: await inputsOf(opened, root, values) };
  await checkTyped(opened, request);
  const isBehindLink = ({ detail }: Diagnostic): boolean =>
    unfollowed.some((link) => detail.startsWith(`${link.path} `) || detail.startsWith(`${link.path}/`));
  const found = (await api[values.warnings ? 'diagnostics' : 'codeDiagnostics'](request)).map(
    // Unlike a browser, the command knows of every link.
    (each): Diagnostic => ({
      ...each,
      detail: each.detail.replace(LINK_HINT, ''),
      severity:
        each.summary === MODULE_NOT_FOUND && !isBehindLink(each) && !hasSourceAbove(opened, request)
          ? 'error'
          : each.severity,
    }),
  );
  const areValuesKnown = values.defaults || values['var-file'].length > 0 || unitFileIn(project, root);
  return areValuesKnown ? found : apartFromDefaults(opened, request, found);
}

export async function rootFindings(opened: OpenedFolder, root: string, values: CheckValues): Promise<Finding[]> {
  const { project } = opened;
  const diagnostics = await diagnosticsOf(opened, root, values).catch((error: unknown) => {
    if (error instanceof Refusal) return [error.diagnostic];
    throw error;
  });
  const file = unitFileIn(project, root) ?? inFolder(root, configurationFiles(project.folders.get(root))[0] ?? '');
  return diagnostics.map(({ severity, summary, detail, place = { file, line: 1, column: 1 } }) => ({
    severity,
    summary,
    detail,
    place,
    roots: [root],
  }));
}
