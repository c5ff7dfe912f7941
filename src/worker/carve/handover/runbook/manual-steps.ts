// The runbook's commands: the hand-over without the script, and the way back.
import { pathFrom } from '../../../config/file-names';
import type { Side, Split } from '../../../protocol/split';
import { newLocationSettings } from '../manifest';
import type { Patch } from '../patch';
import { code, commands, shellWord } from './markdown';

const folderOf = (split: Split, side: Side): string => (side === 'old' ? split.oldRoot : (split.newRoot ?? '.'));

/** `-chdir` would do, but that `path.cwd` would then be another folder. */
function inRoot(split: Split, side: Side, ...lines: string[]): string {
  const folder = folderOf(split, side);
  const line = lines.map((each) => `$TF ${each}`).join(' && ');
  return folder === '.' ? line : `(cd ${shellWord(`./${folder}`)} && ${line})`;
}

function plan(split: Split, side: Side): string {
  const files = split.varFiles.filter(({ use }) => use === 'chosen').flatMap((file) => file[side] ?? []);
  const options = files.map((path) => ` -var-file=${shellWord(pathFrom(folderOf(split, side), path))}`);
  return `plan${options.join('')}`;
}

// Inside a repository's subfolder git would skip some entries without a word, so it is told of no repository.
const gitApply = (patches: Patch[], role: Patch['role'], option = ''): string[] =>
  patches
    .filter((patch) => patch.role === role)
    .map(({ name }) => `GIT_DIR=none git apply -p1 --whitespace=nowarn ${option}"$BUNDLE/${name}"`);

const planAndApply = (split: Split, side: Side, before: string[], expected: string): string[] => [
  commands([...before, inRoot(split, side, `${plan(split, side)} -out="$KEEP/plan"`)]),
  `${expected} Stop if it would do anything else. Otherwise:`,
  commands([inRoot(split, side, 'apply "$KEEP/plan"')]),
];

function copyState(split: Split): string[] {
  const moves = split.carved.map((address) => `move ${shellWord(address)}`);
  return [
    'This works on scratch copies. It moves each instance that the state has, and skips a block that has none.',
    commands([
      inRoot(split, 'old', 'state pull > "$KEEP/backup.tfstate"'),
      'cp "$KEEP/backup.tfstate" "$KEEP/rest.tfstate"; rm -f "$KEEP/carve.tfstate"',
      'move() (',
      '  cd "$KEEP" && $TF state list -state=backup.tfstate | while IFS= read -r address; do',
      '    case $address in "$1" | "$1["* | "$1."*)',
      '      $TF state mv -state=rest.tfstate -state-out=carve.tfstate "$address" "$address" || exit ;;',
      '    esac',
      '  done',
      ')',
      moves.join(' &&\n'),
    ]),
    'Stop at any error. Never push `rest.tfstate`.',
  ];
}

function newRootSteps(split: Split, patches: Patch[]): [string, string[]][] {
  const written = split.stages.copies.filter(({ bytes }) => !bytes);
  const location = newLocationSettings(split).map((setting) => code(`-backend-config=${shellWord(setting)}`));
  const create = [
    commands([
      ...gitApply(patches, 'new-root'),
      ...written.map(({ from, to }) => {
        const [source, target] = [shellWord(`./${from}`), shellWord(`./${to}`)];
        return `[ ! -f ${source} ] || { mkdir -p "$(dirname ${target})" && cp -p ${source} ${target}; }`;
      }),
      inRoot(split, 'new', 'init', 'state pull'),
    ]),
    'Stop if the state that this prints has any resource or output.',
    ...(split.backends.old.isPartial && location.length > 0
      ? [`If you give ${code('init')} the old root's backend settings, put ${location.join(' ')} after them.`]
      : []),
    ...(split.stages.copies.length > 0 ? ['A patch has no file modes: make copied scripts executable again.'] : []),
  ];
  const bridge = planAndApply(split, 'old', gitApply(patches, 'bridge'), 'The plan adds outputs.');
  const push = inRoot(split, 'new', 'state push "$KEEP/carve.tfstate"');
  const adopt = planAndApply(
    split,
    'new',
    [`[ ! -f "$KEEP/carve.tfstate" ] || ${push}`],
    'The plan adds outputs, or nothing.',
  );
  const steps: [string, string[]][] = [['Create the new root', create]];
  if (split.stages.bridge.length > 0) steps.push(['Publish what the carve reads', bridge]);
  steps.push(['Copy the carve out of the state', copyState(split)]);
  steps.push(['Give it to the new root', [...adopt, 'Both roots own the objects now.']]);
  return steps;
}

export function manualSteps(split: Split, patches: Patch[]): string[] {
  const sides: Side[] = split.newRoot === null ? ['old'] : ['old', 'new'];
  const check = [
    commands([inRoot(split, 'old', 'init', plan(split, 'old'), 'state pull > "$KEEP/backup.tfstate"')]),
    'Stop unless the plan says "No changes", or only reads data sources.',
  ];
  const forget = planAndApply(
    split,
    'old',
    [...gitApply(patches, 'old-root'), inRoot(split, 'old', 'init')],
    'The plan forgets the carved objects ("will no longer be managed", or "will be removed from the state") and drops the outputs that moved. Read all of it, since the summary line may leave forgets out.',
  );
  const verify = [
    commands(sides.map((side) => inRoot(split, side, plan(split, side)))),
    'Expect "No changes", or only reads of data sources. Commit, merge, and lift the freeze.',
  ];
  const steps: [string, string[]][] = [
    ['Check the old root, and back it up', check],
    ...(split.newRoot === null ? [] : newRootSteps(split, patches)),
    ['Let the old root forget', forget],
    ['Check the result', verify],
  ];
  const cleanup = gitApply(patches, 'cleanup');
  return [
    '## By hand',
    `Work in the folder that you opened in Kerf. With several workspaces, make each in the new root with \`workspace new\`,
and finish a step in all of them before the next: set \`TF_WORKSPACE\` and a \`KEEP\` folder for each, and apply
each patch once. A plan may also read data sources, as it always does for one in a \`check\` block. That is no change.`,
    commands([
      `TF=${split.engines.terraform === null ? 'tofu' : 'terraform'}`,
      'BUNDLE=/full/path/to/this/bundle',
      'KEEP=$(mktemp -d)',
    ]),
    ...steps.flatMap(([title, body], index) => [`### ${index + 1}. ${title}`, ...body]),
    ...(cleanup.length > 0
      ? [
          '## Afterwards',
          'Once every state has forgotten the carve, you can drop the providers that only the forgetting needed. The script leaves this to you.',
          commands(cleanup),
        ]
      : []),
  ];
}

export function wayBack(split: Split, patches: Patch[]): string[] {
  const { newRoot } = split;
  const discard =
    newRoot === null
      ? []
      : [
          `Then delete the new root's state from its backend, and the folder ${code(newRoot)}. **Never run \`destroy\` there**: the objects are real.`,
        ];
  return [
    '## The way back',
    `Set \`TF\` and \`BUNDLE\` as under "By hand". If you used the script, \`KEEP\` is the full path of
\`.kerf-handover/*/workspace-NAME\`. Take off the patches that were applied, the last one first:`,
    commands([
      ...gitApply(patches, 'old-root', '-R '),
      ...gitApply(patches, 'bridge', '-R '),
      inRoot(split, 'old', 'init'),
    ]),
    `Only if the old root has already forgotten the carve, put its state back. This undoes every apply since the
backup, so it is safe only while the freeze holds. With several workspaces, **export \`TF_WORKSPACE\` to match
\`KEEP\`** each time: \`-force\` would put one workspace's state in another's place.`,
    commands([inRoot(split, 'old', 'state push -force "$KEEP/backup.tfstate"')]),
    ...discard,
    `The old root now plans no change${split.stages.bridge.length > 0 ? ', but for dropping the bridge outputs' : ''}. Move \`.kerf-handover\` away before you run the script again.`,
  ];
}
