import { createEngine } from '../../src/worker/api/engine';
import { NO_INPUTS } from '../../src/worker/protocol/facts';
import { authority } from './authority';

/** In place of the browser's files, a folder carries its estate. Make one with estateOf or estateAt. */
export const folderOf = (estate) => ({ name: estate.name, files: [], estate });

/** The whole engine as the UI sees it, with a root open. */
export async function engineWith(estate, root = '.', inputs = NO_INPUTS) {
  const engine = createEngine({ estateOf: (folder) => folder.estate, authority, report() {} });
  const { failure } = await engine.open(folderOf(estate), root, inputs);
  if (failure) throw new Error(`${failure.summary}: ${failure.detail}`);
  return engine;
}
