// Compares two revisions of a root.

import type { Overlay } from '../graph/overlay';
import { byText } from '../lib/text-order';
import type { Comparison, IgnoreRule, LookAlike } from '../protocol/compare';
import type { Diagnostic } from '../protocol/diagnostic';
import type { Change } from '../protocol/project';
import type { ResolvedRoot } from '../resolve/resolved-root';
import { caveatsOf } from './changes/caveats';
import { ChangeFinder } from './changes/find-changes';
import type { FoundChange, Sides } from './changes/model';
import { type Pairing, pairNodes } from './changes/pairing';
import { buildUnion, type Union } from './changes/union';
import { type ComparedVarFiles, readVarFiles } from './changes/var-files';
import { ReadFiles } from './files/read-files';
import { findLookAlikes } from './renames/look-alikes';
import { type Ignoring, parseIgnoreRule } from './rules/ignored';

export interface Compared {
  revisions: Sides<ResolvedRoot>;
  varFiles: Sides<ComparedVarFiles>;
  /** Each ignore rule, or why it is none. */
  ignorings: (Ignoring | string)[];
  pairing: Pairing;
  /** Sorted by address. */
  found: FoundChange[];
  lookAlikes: LookAlike[];
  union: Union;
  overlay: Overlay;
  comparison: Comparison;
  /** What could not be compared, and why. */
  caveats: string[];
  /** For the JSON export, whose `comparison` lists only nodes: the other changes, and the caveats. */
  notes: Diagnostic[];
}

function comparisonOf(found: readonly FoundChange[]): Comparison {
  const nodes = found.filter(({ isSettings }) => !isSettings);
  const addresses = (wanted: Change): string[] =>
    nodes.filter(({ change }) => change === wanted).map(({ address }) => address);
  const moved = nodes.flatMap(({ address, movedFrom }) => movedFrom.map((from) => ({ from, to: address })));
  return {
    added: addresses('added'),
    removed: addresses('removed'),
    changed: addresses('changed'),
    moved: moved.sort((first, second) => byText(first.from, second.from)),
  };
}

function notesOn(found: readonly FoundChange[], caveats: readonly string[]): Diagnostic[] {
  const note = (summary: string, detail: string): Diagnostic => ({ severity: 'note', summary, detail });
  return [
    ...found.flatMap(({ isSettings, change, address }) =>
      isSettings && change ? note('Differs from the baseline', `${address} is ${change}.`) : [],
    ),
    ...caveats.map((caveat) => note('Not compared with the baseline', caveat)),
  ];
}

export async function compareRevisions(
  revisions: Sides<ResolvedRoot>,
  rules: readonly IgnoreRule[],
): Promise<Compared> {
  const graphs = { before: revisions.before.graph, after: revisions.after.graph };
  const [before, after] = await Promise.all([readVarFiles(revisions.before), readVarFiles(revisions.after)]);
  const varFiles = { before, after };
  const ignorings = rules.map(parseIgnoreRule);
  const pairing = pairNodes(graphs.before, graphs.after);
  const valid = ignorings.filter((each) => typeof each !== 'string');
  const finder = new ChangeFinder(revisions, pairing, varFiles, valid, await ReadFiles.of(revisions));
  const found = await finder.find();
  found.sort((first, second) => byText(first.address, second.address));
  const caveats = caveatsOf(finder, found);
  const union = buildUnion(graphs, pairing, found);
  return {
    revisions,
    varFiles,
    ignorings,
    pairing,
    found,
    lookAlikes: await findLookAlikes(finder, found),
    union,
    overlay: union.overlay,
    comparison: comparisonOf(found),
    caveats,
    notes: notesOn(found, caveats),
  };
}
