// The files of a carve bundle.
import type { Split } from '../../protocol/split';
import { carveRows, formatManifest, hashOf, type Origin, type Row } from './manifest';
import { formatPatch, type Patch, patchesOf } from './patch';
import { writeRunbook } from './runbook/runbook';
import engine from './script/engine.sh?raw';
import files from './script/files.sh?raw';
import planQuery from './script/plan.hcl?raw';
import start from './script/start.sh?raw';
import stateQuery from './script/state.hcl?raw';
import state from './script/state.sh?raw';
import steps from './script/steps.sh?raw';

export const SCRIPT_NAME = 'handover.sh';

/** A split, with what both the review and the bundle are made from. */
export interface Handover {
  split: Split;
  patches: Patch[];
  rows: Row[];
}

export async function planHandover(origin: Origin, split: Split): Promise<Handover> {
  return { split, patches: patchesOf(split), rows: await carveRows(origin, split) };
}

/** By path. The script takes whole files from `files/`, by hash, so it needs no git and never half patches one. */
export function bundleFiles(handover: Handover): Map<string, string> {
  const { patches, rows } = handover;
  const checked = new Map([
    ['queries/plan.hcl', planQuery],
    ['queries/state.hcl', stateQuery],
  ]);
  for (const patch of patches) {
    checked.set(patch.name, formatPatch(patch));
    if (patch.role === 'cleanup') continue;
    for (const { after } of patch.files) if (after !== null) checked.set(`files/${hashOf(after)}`, after);
  }
  const bundled = [...checked].map(([path, text]) => ['bundled', hashOf(text), path]);
  return new Map([
    ['README.md', writeRunbook(handover.split, patches)],
    [SCRIPT_NAME, [start, files, engine, state, steps].join('\n')],
    ['manifest.tsv', formatManifest(rows.concat(bundled))],
    ...checked,
  ]);
}
