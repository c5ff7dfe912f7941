import path from 'node:path';
import { environmentIn } from '../../src/worker/lib/environment';
import { groupBy } from '../../src/worker/lib/group-by';
import { byText } from '../../src/worker/lib/text-order';
import { counted, someOf } from '../../src/worker/lib/wording';
import { readFindings, ringFindings } from '../check/between-roots';
import type { Finding } from '../check/finding';
import { rootFindings } from '../check/in-root';
import { defineCommand } from '../cli/command';
import { UsageError } from '../cli/errors';
import { INPUT_OPTIONS, refuseRootInputs } from '../cli/inputs';
import {
  likeliestRoot,
  namedRoot,
  type OpenedFolder,
  openFolder,
  pathsMeant,
  rootsOf,
  shownPlace,
} from '../cli/opened-folder';
import { printLines, printRemark, sentencesOf, showProgress } from '../cli/terminal';
import { typedValues } from '../cli/typed-values';

const NAMED_ROOTS = 2;

async function mapFindings({ api, id }: OpenedFolder, assignments: string[]): Promise<Finding[]> {
  if (!(await api.hasMap(id))) return [];
  const request = { project: id, typed: environmentIn(typedValues(assignments)) };
  const whole = await api.projectMap(request);
  const each = await Promise.all(whole.environments.map((environment) => api.projectMap({ ...request, environment })));
  return [...readFindings(whole), ...ringFindings(each.length > 0 ? each : [whole])];
}

/** A folder of modules alone is checked too, and not passed for want of roots. */
async function allRoots(opened: OpenedFolder): Promise<string[]> {
  await likeliestRoot(opened);
  const roots = await rootsOf(opened);
  return roots.length > 0 ? roots : (await opened.api.listRoots(opened.id)).map((each) => each.path);
}

function rootsUnder(opened: OpenedFolder, roots: string[], typed: string): string[] {
  for (const folder of pathsMeant(opened, typed)) {
    const under = roots.filter((root) => `${root}/`.startsWith(`${folder}/`));
    if (under.length > 0) return under;
  }
  throw new UsageError(`--skip ${typed} holds none of the roots to check.`);
}

/** A fault in a shared module is one line, which names the roots that meet it. */
function linesOf(opened: OpenedFolder, findings: Finding[]): string[] {
  const sorted = findings.toSorted(
    ({ place: one }, { place: other }) =>
      byText(one.file, other.file) || one.line - other.line || one.column - other.column,
  );
  const leadOf = ({ place, severity }: Finding): string => `${shownPlace(opened, place)}: ${severity}:`;
  return [...groupBy(sorted, (each) => leadOf(each) + each.summary).values()].flatMap((group) => {
    const byRoot = groupBy(group, ({ roots: [root = ''] }) => root);
    const [roots, [first = []]] = [[...byRoot.keys()], byRoot.values()];
    const isOwn = group.every(({ place, roots: [root] }) => root === path.posix.dirname(place.file));
    const names = `${roots.length > 1 ? 'roots' : 'root'} ${someOf(roots.slice(0, NAMED_ROOTS), roots.length)}`;
    return [...new Set(first.map((each) => `${leadOf(each)} ${sentencesOf(each)}${isOwn ? '' : ` (in ${names})`}`))];
  });
}

export const command = defineCommand({
  usage: 'kerf check [FOLDER] [--root PATH] [OPTIONS]',
  about: [
    'Checks every root in FOLDER, with no init and no credentials. It exits 1 on an error in the code, on a ring of roots that read each other, and on a read of an output that is not there.',
    'Each finding is one line, file:line:column: message, with a path from the current folder. A value that Kerf cannot know is never an error.',
  ],
  examples: [
    ['The whole repository, but for its test fixtures', 'kerf check . --skip tests'],
    ['One root, with the values of one environment', 'kerf check . --root app --var-file app/prod.tfvars'],
  ],
  options: {
    root: { value: 'PATH', help: 'Only this root, with the reads from it and of it. A path from FOLDER.' },
    skip: { value: 'PATH', multiple: true, help: 'Leaves out the roots in and under this folder.' },
    warnings: { help: 'Lists warnings too. They do not change the exit status.' },
    defaults: {
      help: "Takes the defaults of a root's variables as the values in use, as --var-file does. Otherwise what only a default causes is a warning, since your pipeline may set the variable.",
    },
    ...INPUT_OPTIONS,
  },
  async run(folder, values) {
    const opened = await openFolder(folder);
    const only = values.root && (await namedRoot(opened, values.root));
    const listed = only ? [only] : await allRoots(opened);
    const skipped = new Set(values.skip.flatMap((each) => rootsUnder(opened, listed, each)));
    const roots = listed.filter((root) => !skipped.has(root));
    if (roots.length === 0) throw new UsageError('--skip leaves no root to check.');
    if (roots.length > 1) refuseRootInputs(values);

    const found: Finding[][] = [];
    for (const [done, root] of roots.entries()) {
      showProgress({ step: 'Checking roots', done, total: roots.length });
      found.push(await rootFindings(opened, root, values));
    }
    const isWanted = ({ roots: all }: Finding): boolean => (only ? all.includes(only) : !skipped.has(all[0] ?? ''));
    const findings = [...found.flat(), ...(await mapFindings(opened, values.var)).filter(isWanted)];
    const errors = findings.filter(({ severity }) => severity === 'error');
    await printLines(linesOf(opened, values.warnings ? findings.filter((each) => each.severity !== 'note') : errors));
    const count = linesOf(opened, errors).length;
    printRemark(`${count > 0 ? counted(count, 'error') : 'No errors'} in ${counted(roots.length, 'root')}.`);
    return count > 0 ? 1 : 0;
  },
});
