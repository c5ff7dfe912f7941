// The runbook's sections on the script: how to run it, for which environments, and what to do when it stops.

import { code } from '../../../lib/markdown-text';
import { commands, shellWord, table } from './markdown';
import type { RunbookSubject } from './subject';

const OPTIONS = `| Option | Meaning |
|---|---|
| \`--engine terraform\` or \`tofu\` | The engine to run |
| \`--rehearse\` | Only rehearse |
| \`--skip-rehearsal\` | Do not rehearse first. Each step still checks its own plan |
| \`--yes\` | Do not ask |
| \`--environment NAME\` | Hand over this environment. The options below that follow it hold for it alone |
| \`--all-environments\` | Hand over every environment that Kerf saw |
| \`--var-file FILE\` | Variables for every root. \`TF_VAR_\` variables work too |
| \`--workspace-var-file NAME=FILE\` | Variables for one workspace |
| \`--skip-workspace NAME\` | Leave this workspace's state as it is |
| \`--backend-config SETTING\` | As you give it to \`init\`. Each new root gets its own counterpart of a settings file |
| \`--new-backend-config SETTING\` | For the new roots only |
| \`--export NAME=VALUE\` | An environment variable for the engine, such as \`AWS_PROFILE\` |
| \`--allow-output-changes\` | Go on even if an output gets another value |
| \`--switch-engine\` | Go on even if the other engine wrote the lock file or the state |
| \`--work-dir FOLDER\` | Where backups and progress go, in place of \`.kerf-handover\` |`;

export const WHEN_IT_STOPS = `## When it stops

A plan that is refused is never applied. The script says what it wrote and what it did not.

| It says | What to do |
|---|---|
| The files are not the ones that Kerf read | Undo the edits, or open the folder in Kerf again and download the split again |
| The old root does not plan clean | Apply or undo what is pending, or pass the var files that you use |
| STOPPED in the rehearsal | Nothing was written. The message says what to change in Kerf |
| \`init\` failed, or a backend holds other state | Fix the settings file, and run the same command again |
| A root does not match, or should only forget | The old state still holds every object, and the old root works as before. You may edit a new root's files and go on, or roll back |
| An output is not the same, or it would only \`update-output\` | Compare the values. After a release, a data source may have found another object: give Kerf the right identity. If the new value will do, pass \`--allow-output-changes\` |
| The state is locked | If an interrupted run left the lock, use \`force-unlock\` |
| A plan of yours fails in \`kerf-unfinished.tf\` | The script was interrupted between two files. Run the same command again |`;

export function runningTheScript({ split: { oldRoot, environments }, engine }: RunbookSubject): string[] {
  const chosen = oldRoot.varFiles.filter(({ use }) => use === 'chosen');
  const options =
    environments.length > 0
      ? ' --all-environments'
      : chosen.map(({ old }) => ` --var-file ${shellWord(old)}`).join('') +
        (oldRoot.backend.isPartial ? ' --backend-config YOUR_SETTINGS' : '');
  const command = `bash PATH/TO/BUNDLE/handover.sh --engine ${engine}${options}`;
  return [
    '## Run the script',
    'From the folder that you opened in Kerf, you can first prove the whole split on local copies of the state. That writes nothing, and needs no freeze:',
    commands([`${command} --rehearse`]),
    'Then carry it out:',
    commands([command]),
    `It rehearses, takes the steps under "By hand", and asks before each write. It applies only saved plans whose JSON
shows no create, update, replace or delete, and stops at the first error. After a stop or an interruption, run the same
command again.`,
    OPTIONS,
    'Backups go to `.kerf-handover/`, which only you can read and git ignores. They hold secrets: delete them when you are done.',
  ];
}

function seenEnvironments({ split: { environments } }: RunbookSubject): string[] {
  if (environments.length === 0) {
    return [
      'If this code serves other states, keep a settings file for each in the old root, and download the split again. Only if no root reads another can you instead give each a name and its files:',
      commands([
        '--environment prod --backend-config prod.tfbackend --var-file prod.tfvars \\',
        '--environment staging --backend-config staging.tfbackend --var-file staging.tfvars',
      ]).replace('```sh', '```text'),
    ];
  }
  const listed = (items: string[]): string => items.map(code).join(', ');
  return [
    'Kerf saw these. All are still to do, and the script names those that are left at the end of each run.',
    table(
      ['Environment', 'Backend settings', 'Var files'],
      environments.map(({ name, settingsFiles, varFiles }) => [code(name), listed(settingsFiles), listed(varFiles)]),
    ),
    '`--environment NAME` hands over one, and may be repeated. Each new root has its own counterpart of each settings file, at the same relative path.',
  ];
}

function bridgeVariables({ split: { environments, bridges } }: RunbookSubject): string[] {
  const rows = environments.flatMap(({ name, variables }) =>
    Object.entries(variables).map(([variable, value]) => [
      code(name),
      code(`-var ${shellWord(`${variable}=${value}`)}`),
      code(`TF_VAR_${variable}=${shellWord(value)}`),
    ]),
  );
  if (rows.length === 0) return [];
  const readers = [...new Set(bridges.map(({ consumer }) => code(consumer)))].join(', ');
  return [
    `A root that reads another has to be told which environment's state to read. Its variable for that has no default, so a
plan fails before it reads the wrong one. The script passes it. From then on, pass it to every \`plan\` and \`apply\` of
${readers}, in pipelines too. A root that does not declare it refuses \`-var\`, and ignores the shell's:`,
    table(['Environment', 'As an option', 'Or in the shell'], rows),
  ];
}

export const environmentsToDo = (subject: RunbookSubject): string[] => [
  '## Environments and workspaces',
  `After the patch, \`apply\` drops the moved resources from whichever state it runs against. **Hand over every environment
before you merge.** One run takes every workspace that has state, in all the environments that you name, and removes
nothing from any of them until all have passed the rehearsal. You can hand over another environment later by running the script again in the same folder.`,
  ...seenEnvironments(subject),
  ...bridgeVariables(subject),
];
