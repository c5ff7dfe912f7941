// The options that name a git revision, and the folder as it was there.
import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../src/worker/config/project';
import { listedProject } from '../disk-project';
import { type Differences, differencesFrom } from '../git/differences';
import { baseCommit, repositoryAround, WrongRef } from '../git/repository';
import { revisionOf } from '../git/revision';
import type { Options, Values } from './command';
import { UsageError } from './errors';
import { realFolder } from './real-folder';
import { printProblem } from './terminal';

export const BASE_OPTIONS = {
  base: { value: 'REF', help: 'The branch, tag or commit that the files on disk are compared with. Required.' },
  'merge-base': {
    help: 'Compare with the commit at which HEAD left REF, so that later work on REF does not count. --base REF...HEAD means the same.',
  },
} as const satisfies Options;

export interface Base {
  /** The real paths of the work tree, and of FOLDER as git spells it. */
  top: string;
  real: string;
  commit: string;
  differences: Differences;
}

/** `reach` says where differences are looked for. */
export function findBase(folder: string, values: Values<typeof BASE_OPTIONS>, reach: 'folder' | 'repository'): Base {
  const { base } = values;
  if (base === undefined) throw new UsageError('name the revision to compare with, as in --base origin/main.');
  const real = fs.realpathSync.native(realFolder(folder));
  const repository = repositoryAround(real);
  const { top } = repository;
  let commit: string;
  try {
    commit = baseCommit(repository, values['merge-base'] && !base.includes('...') ? `${base}...` : base);
  } catch (error) {
    throw error instanceof WrongRef ? new UsageError(error.message) : error;
  }
  const differences = differencesFrom(top, commit, reach === 'folder' ? real : top);
  for (const each of differences.shallowSubmodules) {
    printProblem(
      `the submodule ${path.relative(top, each)} lacks its commit of the base, so all its files count as new. Run "git fetch --unshallow" in it.`,
    );
  }
  return { top, real, commit, differences };
}

/** `present` is the project of the folder at `real`. */
export function projectAtBase({ commit, differences }: Base, real: string, present: Project): Project {
  const { paths, links, size, details = {} } = present.source;
  const files = paths.map((each) => ({ path: each, size: size(each), isLink: links?.has(each) ?? false }));
  const { listing, read } = revisionOf(real, commit, differences, { files, details });
  return listedProject({ ...listing, name: present.name }, read);
}
