import type { Project } from '../../src/worker/config/project';
import { chooseRoot } from '../../src/worker/config/roots';
import { ruleFrom } from '../../src/worker/lib/ignore-rules';
import { listRoots } from '../../src/worker/resolve/read-root';
import { BASE_OPTIONS, findBase, projectAtBase } from '../cli/base';
import { defineCommand } from '../cli/command';
import { UsageError } from '../cli/errors';
import { checkTyped, INPUT_OPTIONS, inputsOf, refuseRootInputs } from '../cli/inputs';
import { findRoot, namedRoot, type OpenedFolder, openFolder, rootsOf } from '../cli/opened-folder';
import { printDocument } from '../cli/terminal';
import { typedValues } from '../cli/typed-values';

const { 'var-file': varFile, var: variable, workspace } = INPUT_OPTIONS;

/** A root that only the base has may be named too. */
async function rootNamed(opened: OpenedFolder, before: Project, typed: string): Promise<string> {
  return findRoot(opened, typed) ?? findRoot({ ...opened, project: before }, typed) ?? namedRoot(opened, typed);
}

/** The root of a folder that has no other, now or at the base. */
async function onlyRoot(opened: OpenedFolder, before: Project): Promise<string | undefined> {
  const present = await rootsOf(opened);
  if (present.length > 1) return undefined;
  const past = (await listRoots(before)).filter(({ role }) => role === 'root').map((root) => root.path);
  const [root, other] = new Set([...present, ...past]);
  return other === undefined ? (root ?? chooseRoot(opened.project)) : undefined;
}

export const command = defineCommand({
  usage: 'kerf diff [FOLDER] --base REF [--root PATH] [OPTIONS]',
  about: [
    'Prints what changed in meaning since a git revision, as the Markdown that Copy Markdown gives on the page. It fits a comment on a pull request, and shows no secret and no value from a var file.',
    'Without --root it compares every root that changed, came or went, and then names the other roots to plan. It compares the files on disk with REF, so uncommitted changes count. It changes neither the work tree nor the index, and exits 0 whether or not anything changed.',
  ],
  examples: [
    ['All that a branch changes', 'kerf diff . --base origin/main --merge-base > comment.md'],
    ['One root, with its var file', 'kerf diff . --base HEAD --root app --var-file app/prod.tfvars'],
  ],
  options: {
    ...BASE_OPTIONS,
    root: { value: 'PATH', help: 'The root or unit, as a path from FOLDER.' },
    'var-file': varFile,
    var: variable,
    workspace,
    ignore: {
      value: "'ADDRESS PATH'",
      multiple: true,
      help: "Leaves out changes at an argument's path, as Ignore does on the page: '* tags'.",
    },
  },
  async run(folder, values) {
    const base = findBase(folder, values, 'folder');
    const opened = await openFolder(folder);
    const { api, id: project } = opened;
    const ignore = values.ignore.map(ruleFrom);
    for (const rule of ignore) {
      const fault = await api.checkIgnoreRule(rule);
      if (fault) throw new UsageError(`--ignore: ${fault}`);
    }
    const before = projectAtBase(base, base.real, opened.project);
    const baseline = { project: await opened.host.add(before), ignore };
    const root = values.root ? await rootNamed(opened, before, values.root) : await onlyRoot(opened, before);
    if (root === undefined) {
      refuseRootInputs(values);
      return printDocument(await api.mapChangesAsMarkdown({ project, typed: typedValues(values.var), baseline }));
    }
    const request = { project, root, inputs: await inputsOf(opened, root, values), baseline };
    await checkTyped(opened, request);
    await printDocument(await api.changesAsMarkdown(request));
  },
});
