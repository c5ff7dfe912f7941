// The runbook's commands: each step without the script, and the way back.
import { pathFrom } from '../../../config/file-names';
import { parseValuesFile } from '../../../config/parse-file';
import { code } from '../../../lib/markdown-text';
import type { PatchRole, Step } from '../../../protocol/bundle';
import type { NewRoot } from '../../../protocol/generated';
import type { FileChange } from '../../../protocol/split';
import { SourceFile } from '../../../syntax/source-file';
import { inState, locationSettings } from '../manifest/split-rows';
import { bullets, commands, prose, shellWord } from './markdown';
import type { RunbookSubject } from './subject';

const CLEAN = '"No changes", or only reads data sources';

const MOVE = `move() (
  cd "$KEEP" && $TF state list -state=backup.tfstate | while IFS= read -r address; do
    case $address in "$2" | "$2["* | "$2."*)
      $TF state mv -state=rest.tfstate -state-out="$1" "$address" "$address" || exit ;;
    esac
  done
)`;

/** `-chdir` would do, but that `path.cwd` would then be another folder. */
function inRoot(folder: string, ...lines: string[]): string {
  const line = lines.map((each) => `$TF ${each}`).join(' && ');
  return folder === '.' ? line : `(cd ${shellWord(`./${folder}`)} && ${line})`;
}

const newRootAt = ({ split }: RunbookSubject, folder: string): NewRoot | undefined =>
  split.newRoots.find((root) => root.folder === folder);

function plan(subject: RunbookSubject, folder: string): string {
  const files =
    newRootAt(subject, folder)?.varFiles ?? subject.split.oldRoot.varFiles.map((file) => ({ ...file, new: file.old }));
  const chosen = files.filter(({ use }) => use === 'chosen').flatMap((file) => file.new ?? []);
  return `plan${chosen.map((path) => ` -var-file=${shellWord(pathFrom(folder, path))}`).join('')}`;
}

// Inside a repository's subfolder git would skip some entries without a word, so it is told of no repository.
const gitApply = ({ patches }: RunbookSubject, role: PatchRole, option = ''): string[] =>
  patches
    .filter((patch) => patch.role === role && /^(---|diff) /m.test(patch.text))
    .map(({ name }) => `GIT_DIR=none git apply -p1 --whitespace=nowarn ${option}"$BUNDLE/${name}"`);

function byHand({ path, before, after }: FileChange): string {
  if (after === null) return `Delete ${code(path)}.`;
  const namesIn = (text: string): string[] =>
    parseValuesFile(new SourceFile(path, text)).body.attributes.map(({ name }) => name);
  const staying = new Set(namesIn(after));
  const leaving = namesIn(before ?? '').filter((name) => !staying.has(name));
  return `Delete ${leaving.map(code).join(', ')} from ${code(path)}.`;
}

function leftOutOf({ patches }: RunbookSubject, role: PatchRole): string[] {
  const changes = patches.flatMap((patch) => (patch.role === role ? patch.leftOut : []));
  if (changes.length === 0) return [];
  return [
    'The patch leaves these var files to you, since it would show their other values:',
    bullets(changes.map(byHand)),
  ];
}

function write(subject: RunbookSubject, role: PatchRole): string[] {
  const { newRoots, outsideReaders } = subject.split;
  const copies = role === 'new-root' ? newRoots.flatMap((root) => root.copies) : [];
  const written = copies
    .filter(({ bytes }) => !bytes)
    .map(({ from, to }) => {
      const [source, target] = [shellWord(`./${from}`), shellWord(`./${to}`)];
      return `[ ! -f ${source} ] || { mkdir -p "$(dirname ${target})" && cp -p ${source} ${target}; }`;
    });
  const readers = outsideReaders.map(({ folder }) => code(folder)).join(', ');
  return [
    commands([...gitApply(subject, role), ...written]),
    ...leftOutOf(subject, role),
    ...(role === 'readers' ? [`Plan ${readers} as you always do. Stop unless each says ${CLEAN}.`] : []),
  ];
}

const planAndApply = (subject: RunbookSubject, folder: string, expected: string): string[] => [
  commands([inRoot(folder, `${plan(subject, folder)} -out="$KEEP/plan"`)]),
  `${expected} Stop if it would do anything else. Otherwise:`,
  commands([inRoot(folder, 'apply "$KEEP/plan"')]),
];

function open({ split, hide }: RunbookSubject, root: NewRoot): string[] {
  const { folder, settingsFiles } = root;
  const location = locationSettings(root).map((setting) => code(`-backend-config=${shellWord(hide(setting))}`));
  const advice =
    settingsFiles.length > 0
      ? [
          `Give \`init\` this root's own settings file, never the old root's: ${settingsFiles.map((file) => code(file.new)).join(', ')}.`,
        ]
      : split.oldRoot.backend.isPartial && location.length > 0
        ? [`If you give \`init\` the old root's backend settings, put ${location.join(' ')} after them.`]
        : [];
  return [
    ...advice,
    commands([inRoot(folder, 'init', 'state pull')]),
    'Stop if the state that this prints has any resource or output.',
  ];
}

function adopt(subject: RunbookSubject, { folder, name, blocks }: NewRoot): string[] {
  const file = `new-${name}.tfstate`;
  return [
    commands([
      inRoot(subject.split.oldRoot.folder, 'state pull > "$KEEP/backup.tfstate"'),
      `cp "$KEEP/backup.tfstate" "$KEEP/rest.tfstate"; rm -f "$KEEP/${file}"`,
      ...blocks.map((address) => `move ${file} ${shellWord(inState(address))} &&`),
      `{ [ ! -f "$KEEP/${file}" ] || ${inRoot(folder, `state push "$KEEP/${file}"`)}; }`,
    ]),
    'Stop at any error. Never push `rest.tfstate`.',
    ...planAndApply(subject, folder, 'The plan adds outputs, or nothing.'),
  ];
}

function bodyOf(subject: RunbookSubject, step: Step): string[] {
  if (step.kind === 'write') return write(subject, step.patch);
  const { root: folder } = step;
  const newRoot = newRootAt(subject, folder);
  switch (step.kind) {
    case 'check':
      return [
        commands([inRoot(folder, 'init', plan(subject, folder), 'state pull > "$KEEP/backup.tfstate"')]),
        `Stop unless the plan says ${CLEAN}.`,
      ];
    case 'open':
      return newRoot ? open(subject, newRoot) : [];
    case 'publish':
      return planAndApply(subject, folder, 'The plan adds outputs.');
    case 'adopt':
      return newRoot ? adopt(subject, newRoot) : [];
    case 'forget':
      return planAndApply(
        subject,
        folder,
        'The plan forgets the objects that leave ("will no longer be managed", or "will be removed from the state") and drops the outputs that moved. Read all of it, since the summary line may leave forgets out.',
      );
    case 'verify':
      return [commands([inRoot(folder, plan(subject, folder))]), `The plan says ${CLEAN}.`];
  }
}

export function manualSteps(subject: RunbookSubject): string[] {
  const { split, steps, engine } = subject;
  return [
    '## By hand',
    `These are the script's steps, without its rehearsal. Work in the folder that you opened in Kerf. With several
environments or workspaces, finish a step in all of them before the next, with a \`KEEP\` folder for each, and apply each
patch once. Select an environment with \`init -reconfigure\` and its files. Select a workspace with \`TF_WORKSPACE\`, and
make it in each new root with \`workspace new\`. An output such as \`timestamp()\` changes in every plan, which does no harm.`,
    commands([`TF=${engine}`, 'BUNDLE=/full/path/to/this/bundle', 'KEEP=$(mktemp -d)']),
    ...(split.newRoots.length > 0
      ? ['This moves the instances of one block between two scratch copies of the state:', commands([MOVE])]
      : []),
    ...steps.flatMap((step, index) => [`### ${index + 1}. ${prose(step.title)}`, ...bodyOf(subject, step)]),
  ];
}

export function afterwards(subject: RunbookSubject): string[] {
  const hasCleanup = subject.patches.some(({ role }) => role === 'cleanup');
  return [
    '## Afterwards',
    'Commit, merge, and lift the freeze once every environment is handed over.',
    `**An older branch would create the moved resources again.** Its code still declares them, and the old state no longer
holds them. Rebase every open branch before anyone applies it, and do not roll the old root back to an earlier commit.`,
    ...(hasCleanup
      ? [
          'Once every state has forgotten what leaves, you can drop the providers that only the forgetting needed. The script leaves this to you.',
          ...write(subject, 'cleanup'),
        ]
      : []),
  ];
}

export function wayBack(subject: RunbookSubject): string[] {
  const { oldRoot, newRoots } = subject.split;
  const roles: PatchRole[] = ['old-root', 'readers', 'bridge'];
  const varFiles = subject.patches.flatMap(({ leftOut }) => leftOut.map(({ path }) => code(path)));
  const folders = newRoots.map(({ folder }) => code(folder)).join(', ');
  return [
    '## Rolling back',
    `Set \`TF\` and \`BUNDLE\` as under "By hand". If you used the script, \`KEEP\` is the full path of
\`.kerf-handover/*/workspace-NAME\`, or of \`.kerf-handover/*/environment-NAME/workspace-NAME\`. Take off the patches
that were applied, the last one first:`,
    commands([...roles.flatMap((role) => gitApply(subject, role, '-R ')), inRoot(oldRoot.folder, 'init')]),
    ...(varFiles.length > 0
      ? [
          `Put back the values that were deleted from ${varFiles.join(', ')}. The script keeps each original in \`.kerf-handover/*/versions\`, under the number that its \`original\` line in \`manifest.tsv\` gives.`,
        ]
      : []),
    `Only if the old root has already forgotten what leaves, put its state back. This undoes every apply since the
backup, so it is safe only while the freeze holds. With several states, **select the environment and export
\`TF_WORKSPACE\` to match \`KEEP\`** each time: \`-force\` would put one state in another's place.`,
    commands([inRoot(oldRoot.folder, 'state push -force "$KEEP/backup.tfstate"')]),
    ...(newRoots.length > 0
      ? [
          `Then delete the new states from their backends, and ${folders}. **Never run \`destroy\` there**: the objects are real.`,
        ]
      : []),
    `The old root now plans no change${oldRoot.bridge.length > 0 ? ', apart from dropping the outputs that the split added' : ''}. Move \`.kerf-handover\` away before you run the script again.`,
  ];
}
