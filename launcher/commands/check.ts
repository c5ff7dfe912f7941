import { configurationFiles, inFolder } from '../../src/worker/config/file-names';
import { Refusal } from '../../src/worker/config/project';
import { unitFileIn } from '../../src/worker/config/unit-files';
import { environmentIn } from '../../src/worker/lib/environment';
import { groupBy } from '../../src/worker/lib/group-by';
import { byText } from '../../src/worker/lib/text-order';
import { counted, someOf } from '../../src/worker/lib/wording';
import type { Diagnostic } from '../../src/worker/protocol/diagnostic';
import { readFindings, ringFindings } from '../check/between-roots';
import type { Finding } from '../check/finding';
import { defineCommand } from '../cli/command';
import { checkTyped, INPUT_OPTIONS, type InputValues, inputsOf, refuseRootInputs, typedValues } from '../cli/inputs';
import { likeliestRoot, namedRoot, type OpenedFolder, openFolder, rootsOf, shownPlace } from '../cli/opened-folder';
import { printLines, printRemark, sentencesOf, showProgress } from '../cli/terminal';

const NAMED_ROOTS = 2;

async function diagnosticsOf(opened: OpenedFolder, root: string, values: InputValues): Promise<Diagnostic[]> {
  const request = { project: opened.id, root, inputs: await inputsOf(opened, root, values) };
  try {
    await checkTyped(opened, request);
    return await opened.api.diagnostics(request);
  } catch (error) {
    if (error instanceof Refusal) return [error.diagnostic];
    throw error;
  }
}

async function rootFindings(opened: OpenedFolder, root: string, values: InputValues): Promise<Finding[]> {
  const { project } = opened;
  const file = unitFileIn(project, root) ?? inFolder(root, configurationFiles(project.folders.get(root))[0] ?? '');
  return (await diagnosticsOf(opened, root, values)).map(({ severity, summary, detail, place }) => ({
    severity,
    summary,
    detail,
    place: place ?? { file, line: 1, column: 1 },
    roots: [root],
  }));
}

async function mapFindings({ api, id }: OpenedFolder, values: InputValues): Promise<Finding[]> {
  if (!(await api.hasMap(id))) return [];
  const request = { project: id, typed: environmentIn(typedValues(values.var)) };
  const whole = await api.projectMap(request);
  const each = await Promise.all(whole.environments.map((environment) => api.projectMap({ ...request, environment })));
  return [...readFindings(whole), ...ringFindings(each.length > 0 ? each : [whole])];
}

/** A folder of modules alone is checked too, and not passed for want of roots. */
async function allRoots(opened: OpenedFolder): Promise<string[]> {
  await likeliestRoot(opened);
  const roots = await rootsOf(opened);
  return roots.length > 0 ? roots : (await opened.api.listRoots(opened.id)).map(({ path }) => path);
}

/** A fault in a shared module is one line, which names the roots that meet it. */
function linesOf(opened: OpenedFolder, findings: Finding[]): string[] {
  const sorted = findings.toSorted(
    ({ place: one }, { place: other }) =>
      byText(one.file, other.file) || one.line - other.line || one.column - other.column,
  );
  const alike = groupBy(sorted, (each) => `${shownPlace(opened, each.place)}: ${each.severity}: ${each.summary}`);
  return [...alike.values()].map((group) => {
    const [first] = group as [Finding];
    const { place, severity } = first;
    const roots = [...new Set(group.map((each) => each.roots[0] ?? ''))];
    const isOwn = roots.length === 1 && inFolder(roots[0] ?? '', place.file.replace(/.*\//s, '')) === place.file;
    const where = isOwn ? '' : ` (in ${someOf(roots.slice(0, NAMED_ROOTS), roots.length)})`;
    return `${shownPlace(opened, place)}: ${severity}: ${sentencesOf(first)}${where}`;
  });
}

export const command = defineCommand({
  usage: 'kerf check [FOLDER] [--root PATH] [--warnings] [OPTIONS]',
  about: [
    'Checks every root in FOLDER, with no init and no credentials. It exits 1 on an error in the code, on a ring of roots that read each other, and on a read of an output that is not there.',
    'Each finding is one line, file:line:column: message, with a path from the current folder. A value that Kerf cannot know is never an error.',
  ],
  examples: [
    ['The whole repository', 'kerf check'],
    ['One root, with the values of one environment', 'kerf check . --root app --var-file app/prod.tfvars'],
  ],
  options: {
    root: { value: 'PATH', help: 'Only this root, with the reads from it and of it. A path from FOLDER.' },
    warnings: { help: 'Lists warnings too. They do not change the exit status.' },
    ...INPUT_OPTIONS,
  },
  async run(folder, values) {
    const opened = await openFolder(folder);
    const only = values.root && (await namedRoot(opened, values.root));
    const roots = only ? [only] : await allRoots(opened);
    if (roots.length > 1) refuseRootInputs(values);
    const findings: Finding[] = [];
    for (const [done, root] of roots.entries()) {
      showProgress({ step: 'Checking roots', done, total: roots.length });
      findings.push(...(await rootFindings(opened, root, values)));
    }
    findings.push(...(await mapFindings(opened, values)).filter((each) => !only || each.roots.includes(only)));
    const errors = findings.filter(({ severity }) => severity === 'error');
    await printLines(linesOf(opened, values.warnings ? findings.filter((each) => each.severity !== 'note') : errors));
    const count = linesOf(opened, errors).length;
    printRemark(`${count > 0 ? counted(count, 'error') : 'No errors'} in ${counted(roots.length, 'root')}.`);
    return count > 0 ? 1 : 0;
  },
});
