// README.md of a bundle: what the split is, how to run the script, and what to do when it stops.

import { code } from '../../../lib/markdown-text';
import { counted } from '../../../lib/wording';
import type { GeneratedSplit } from '../../../protocol/generated';
import type { Finding } from '../../../protocol/split';
import { notChecked } from '../not-checked';
import { afterwards, manualSteps, wayBack } from './manual-steps';
import { bullets, prose, table } from './markdown';
import { environmentsToDo, runningTheScript, WHEN_IT_STOPS } from './running';
import type { RunbookSubject } from './subject';

const rootName = (path: string): string => (path === '.' ? 'the root in the opened folder' : code(path));

const blocksIn = (parts: { blocks: string[] }[]): string =>
  counted(parts.flatMap(({ blocks }) => blocks).length, 'block');

function title({ oldRoot, newRoots, released }: GeneratedSplit): string {
  const [first, second] = newRoots;
  if (!first) return `# Release ${blocksIn(released)} from ${rootName(oldRoot.folder)}`;
  return second
    ? `# Split ${counted(newRoots.length, 'root')} out of ${rootName(oldRoot.folder)}`
    : `# Carve ${code(first.folder)} out of ${rootName(oldRoot.folder)}`;
}

function rootsToBe({ split: { oldRoot, newRoots, order, bridges }, hide }: RunbookSubject): string[] {
  if (newRoots.length === 0) return [];
  const roots = [oldRoot, ...newRoots].sort(
    (first, second) => order.indexOf(first.folder) - order.indexOf(second.folder),
  );
  const readBy = (folder: string): string[] =>
    bridges
      .filter(({ consumer, isTemporary }) => consumer === folder && !isTemporary)
      .map(({ producer }) => code(producer));
  return [
    `This moves ${blocksIn(newRoots)} to ${newRoots.length > 1 ? 'new roots, each' : 'a new root'} with a state of its own. From then on, apply the roots in this order:`,
    table(
      ['Root', 'Blocks', 'State', 'Reads'],
      roots.map((root) => [
        code(root.folder) + (root === oldRoot ? ' (the old root)' : ''),
        root.blocks.length.toLocaleString('en'),
        code(hide(root.backend.description)),
        readBy(root.folder).join(', '),
      ]),
    ),
    ...(oldRoot.blocks.length === 0
      ? [
          'No block stays in the old root. Keep it until every one of its states has forgotten what leaves, and nothing reads its outputs.',
        ]
      : []),
  ];
}

function summary(subject: RunbookSubject): string[] {
  const { released, outsideReaders } = subject.split;
  return [
    title(subject.split),
    'No object is created, changed or destroyed.',
    ...rootsToBe(subject),
    ...(released.length > 0
      ? [`The old root stops managing ${blocksIn(released)}, for another tool or team to take over.`]
      : []),
    ...(outsideReaders.length > 0
      ? [
          'Other roots read outputs that move, and are rewritten to read them from the new roots. The script does not plan these, so plan each once it is done:',
          bullets(outsideReaders.map(({ folder, outputs }) => `${code(folder)}: ${outputs.map(code).join(', ')}`)),
        ]
      : []),
  ];
}

function needs({ split: { engines, oldRoot, newRoots, warnings, notes }, hide }: RunbookSubject): string[] {
  const findings = (heading: string, all: Finding[]): string[] =>
    all.length > 0
      ? [`### ${heading}`, bullets(all.map((each) => `**${prose(hide(each.summary))}.** ${prose(hide(each.detail))}`))]
      : [];
  const { type } = oldRoot.backend;
  const terraform = engines.terraform === null ? '' : `Terraform ${engines.terraform} or later, or `;
  return [
    '## Before you start',
    bullets([
      `You need ${terraform}OpenTofu ${engines.tofu} or later, bash 3.2 or later, and the credentials for a plan and an apply.`,
      '**Freeze applies** on the old root, in pipelines too, until these changes are merged.',
      'The old root must plan clean. Apply pending changes first, `moved` and `import` blocks too.',
      'Do not apply the patches yourself if you use the script. Do not commit this bundle: it holds the new roots’ var files.',
      ...newRoots
        .filter(({ backend }) => backend.workspaceSuffix)
        .map(
          ({ folder, backend }) =>
            `Each workspace of ${code(folder)} has the old one's name with ${code(backend.workspaceSuffix)} after it.`,
        ),
      ...(type === 'remote' || type === 'cloud'
        ? [
            "Create the workspaces of each new root first. Set all roots to local execution for the hand-over, since it saves its plans, and let each reading workspace access the other's state. If several workspaces match the old root's prefix or tags, set `TF_WORKSPACE` to one of them.",
          ]
        : []),
      ...(type === 'http'
        ? [
            "If `TF_HTTP_ADDRESS`, `TF_HTTP_LOCK_ADDRESS` or `TF_HTTP_UNLOCK_ADDRESS` is set where a new root runs, it has to name that root's own state. The script sees to that for its own runs only.",
          ]
        : []),
    ]),
    ...findings('Warnings', warnings),
    ...findings('Notes on the files and the state', notes),
  ];
}

function whatGoesWhere({ split: { newRoots, released }, hide }: RunbookSubject): string[] {
  return [
    '## What goes where',
    ...newRoots.flatMap(({ folder, blocks }) => [`### To ${code(folder)}`, bullets(blocks.map(code))]),
    ...released.flatMap(({ name, blocks, inputs }) => [
      `### Released: ${prose(name)}`,
      bullets(blocks.map(code)),
      ...(inputs.length > 0
        ? [
            'They read these from the rest of the root. Their new owner has to supply them.',
            bullets(
              inputs.map(
                ({ expression, readers }) => `${code(hide(expression))}, read by ${readers.map(code).join(', ')}`,
              ),
            ),
          ]
        : []),
    ]),
  ];
}

export function writeRunbook(subject: RunbookSubject): string {
  const sections = [
    summary(subject),
    needs(subject),
    runningTheScript(subject),
    environmentsToDo(subject),
    [WHEN_IT_STOPS],
    afterwards(subject),
    whatGoesWhere(subject),
    manualSteps(subject),
    wayBack(subject),
    ['## What Kerf did not check', bullets(notChecked(subject.split).map(prose))],
  ];
  return `${sections.flat().join('\n\n')}\n`;
}
