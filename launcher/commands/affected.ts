import path from 'node:path';
import { findAffected } from '../../src/worker/affected/affected';
import { findAffectedWithin } from '../../src/worker/affected/within';
import { chooseRoot } from '../../src/worker/config/roots';
import { affectedDocument } from '../../src/worker/export/affected-json';
import { environmentName } from '../../src/worker/lib/environment';
import { someOf } from '../../src/worker/lib/wording';
import type { Affected } from '../../src/worker/protocol/affected';
import { BASE_OPTIONS, type Base, findBase, projectAtBase } from '../cli/base';
import { defineCommand } from '../cli/command';
import { UsageError } from '../cli/errors';
import { printDocument, printLines, printProblem, printRemark, showProgress } from '../cli/terminal';
import { typedValues } from '../cli/typed-values';
import { projectOnDisk } from '../disk-project';
import { toPosix } from '../folder';

const NAMED_ROOTS = 8;

const some = (roots: readonly string[]): string => someOf(roots.slice(0, NAMED_ROOTS), roots.length);

async function affectedSince(base: Base, typed: Map<string, string>): Promise<Affected> {
  const { top, real } = base;
  const after = projectOnDisk(real);
  const projects = { before: projectAtBase(base, real, after), after };
  // A mistyped FOLDER must not pass for one in which nothing changed.
  if (![...projects.before.folders.keys()].some((folder) => projects.before.hasModule(folder))) chooseRoot(after);
  const options = { typed, onProgress: showProgress, linksOnly: true };
  if (real === top) return findAffected(projects, options);
  // Even a change inside FOLDER may reach its roots by way of a root outside, or by a path from get_repo_root().
  const whole = projectOnDisk(top);
  const around = { before: projectAtBase(base, top, whole), after: whole };
  return findAffectedWithin(around, toPosix(path.relative(top, real)), projects, options);
}

const asJson = (affected: Affected, base: string): string =>
  `${JSON.stringify({ format: 'kerf-affected', version: 1, base, ...affectedDocument(affected) }, null, 2)}\n`;

function printProblems({ removed, rings }: Affected): void {
  for (const { folder, readers } of removed) {
    const read = readers.length > 0 ? ` It is or may be read by ${some(readers)}.` : '';
    printProblem(
      `the root ${folder} is gone, so it cannot be planned. Its resources stay until they are destroyed or moved.${read}`,
    );
  }
  for (const ring of rings) printProblem(`these roots read each other, so none of them comes first: ${some(ring)}.`);
}

export const command = defineCommand({
  usage: 'kerf affected [FOLDER] --base REF [--merge-base] [--json]',
  about: [
    'Prints the roots to plan after a change, one a line, as paths from FOLDER, in the order of applies. It compares the files on disk with REF, so uncommitted changes count. It changes neither the work tree nor the index.',
    'A root is affected by its own files, its modules at any depth, its var files, the files that it reads, its Terragrunt includes, and the roots that it reads. Those may lie outside FOLDER. In doubt, a root is listed. A root that is gone is named on standard error.',
  ],
  examples: [
    ['What a branch needs planned', 'kerf affected . --base origin/main --merge-base'],
    ['A matrix for CI', "kerf affected . --base HEAD~1 --json | jq -c '[.roots[].folder]'"],
  ],
  options: {
    ...BASE_OPTIONS,
    json: { help: 'Print the roots with their waves and reasons, and those that are gone.' },
    var: { value: 'env.NAME=VALUE', multiple: true, help: "What Terragrunt's get_env gives." },
  },
  async run(folder, values) {
    const typed = typedValues(values.var);
    if ([...typed.keys()].some((name) => !environmentName(name))) throw new UsageError('--var takes env.NAME=VALUE.');
    const base = findBase(folder, values, 'repository');
    const affected = await affectedSince(base, typed);
    printProblems(affected);
    if (values.json) return printDocument(asJson(affected, base.commit));
    if (affected.roots.length === 0) printRemark('No root needs a plan.');
    await printLines(affected.waves.flat());
  },
});
