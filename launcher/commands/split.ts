import fs from 'node:fs';
import path from 'node:path';
import { SCRIPT_NAME } from '../../src/worker/carve/handover/bundle';
import { shellWord } from '../../src/worker/carve/handover/runbook/markdown';
import { counted } from '../../src/worker/lib/wording';
import type { RootRequest } from '../../src/worker/protocol/api';
import type { SplitRequest } from '../../src/worker/protocol/parts';
import type { Finding } from '../../src/worker/protocol/split';
import { defineCommand } from '../cli/command';
import { UsageError } from '../cli/errors';
import { INPUT_OPTIONS, rootRequest } from '../cli/inputs';
import { likeliestRoot, type OpenedFolder, openFolder, rootsOf, someRoots } from '../cli/opened-folder';
import { asksForParts, PART_OPTIONS, readPartOptions, splitRequest, wantedRoot } from '../cli/parts';
import { printLines, printProblem } from '../cli/terminal';
import { blockerLines, questionLines, rootLines, warningLines } from '../split/report';
import { isZip, refuseTaken, writeBundle } from '../split/write-bundle';

async function onlyRoot(opened: OpenedFolder): Promise<string> {
  if (!(await opened.api.opensOnMap(opened.id))) return likeliestRoot(opened);
  throw new UsageError(`name the root to split with --root. The roots are ${someRoots(await rootsOf(opened))}.`);
}

/** A mistyped pattern would give a good bundle for the wrong split. */
function refuseUnmatched(message: string): never {
  throw new Error(message);
}

async function printBlocked(
  opened: OpenedFolder,
  request: RootRequest,
  split: SplitRequest,
  blockers: Finding[],
): Promise<void> {
  const preview = await opened.api.previewSplit(request, split, true);
  // What only the written files reveal has no repair.
  const repairs = preview.verdict === 'blocked' ? await opened.api.splitRepairs(request, split) : [];
  printProblem('this split is blocked, so nothing is written.', ...blockerLines(opened, blockers, repairs, preview));
}

function nextSteps({ folder, real }: OpenedFolder, target: string): string[] {
  if (isZip(target)) return [`Wrote ${target}. Unpack it and start with its README.md.`];
  const script = shellWord(path.relative(real, fs.realpathSync(path.join(target, SCRIPT_NAME))));
  return [
    `Wrote ${target}. Read its README.md, and then rehearse, which changes no state and no code:`,
    `  ${path.resolve(folder) === process.cwd() ? '' : `cd ${shellWord(folder)} && `}bash ${script} --engine terraform --rehearse   # or tofu`,
  ];
}

export const command = defineCommand({
  usage: 'kerf split [FOLDER] [--root PATH] (--carve [NAME=]PATTERN | --propose | --from FILE) [OPTIONS]',
  about: [
    'Writes the bundle that "Download carve" gives on the page: the new code as patches, a runbook, and handover.sh, which moves the state. It changes none of your files, and overwrites nothing.',
    'A split that is blocked, or has an open question, writes nothing and exits 1. It prints what blocks it, with repairs, or the options that answer the questions.',
  ],
  examples: [
    ['Two new roots', "kerf split . --root prod --carve 'network=network.tf' --carve 'dns=aws_route53_*.*'"],
    ['See what Kerf proposes, and what you can choose', 'kerf split . --root prod --propose --dry-run'],
    ['The split that was designed on the page', 'kerf split . --from prod.kerf.json --out ../handover'],
  ],
  options: {
    root: { value: 'PATH', help: 'The root to split, as a path from FOLDER.' },
    ...PART_OPTIONS,
    out: {
      value: 'PATH',
      short: 'o',
      help: 'A new folder for the bundle (default: ./kerf-NAME). A name that ends in .zip gives the zip.',
    },
    'dry-run': { help: 'Prints the roots, and the questions with their answers, and writes nothing.' },
    ...INPUT_OPTIONS,
  },
  async run(folder, values) {
    const exported = await readPartOptions(values);
    if (!asksForParts(values)) throw new UsageError('say what to split off, with --carve, --propose or --from.');
    if (values.out && !values['dry-run']) refuseTaken(values.out);
    const opened = await openFolder(folder);
    const root = (await wantedRoot(opened, values.root, exported)) ?? (await onlyRoot(opened));
    const request = await rootRequest(opened, root, values);
    const split = await splitRequest(opened, request, values, exported, refuseUnmatched);

    const review = await opened.api.reviewSplit(request, split);
    if (review.kind === 'blocked') {
      await printBlocked(opened, request, split, review.blockers);
      return 1;
    }
    if (review.kind === 'questions') {
      const open = review.questions.filter(({ problem }) => problem);
      const message = `this split needs ${counted(open.length, 'answer')}, so nothing is written.`;
      printProblem(message, ...questionLines(open, split.parts));
      return 1;
    }
    const warnings = warningLines(opened, review);
    if (warnings.length > 0) printProblem('read these before you hand over:', ...warnings.map((line) => `  ${line}`));
    if (values['dry-run']) {
      const choices = questionLines(review.questions, split.parts);
      await printLines([...rootLines(opened, review), '', 'The answers in force, which you can change:', ...choices]);
      return 0;
    }
    const bundle = await opened.api.bundleSplit(request, split);
    if (!bundle) throw new Error('the review is ready, but there is no bundle.');
    const target = values.out ?? path.basename(bundle.name, '.zip');
    writeBundle(bundle.zip, target);
    await printLines([...rootLines(opened, review), '', ...nextSteps(opened, target)]);
    return 0;
  },
});
