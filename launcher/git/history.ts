// What Compare offers: the branches, and the latest commits that touch a folder.
import type { History, PastCommit } from '../../src/worker/protocol/launcher';
import { findCommit, repositoryAround } from './repository';
import { GitFailure, git, recordsOf } from './run';

const MOST_BRANCHES = 200;
const MOST_COMMITS = 30;

function branchesOf(top: string): History['branches'] {
  const format = '--format=%(symref)%00%(HEAD)%00%(refname:short)%00%(committerdate:unix)';
  const args = ['--sort=-committerdate', `--count=${MOST_BRANCHES}`, format, 'refs/heads', 'refs/remotes'];
  return recordsOf(git(top, ['for-each-ref', ...args]), '\n').flatMap((line) => {
    const [alias, head, name = '', time] = line.split('\0');
    return alias ? [] : { name, time: Number(time), isCurrent: head === '*' };
  });
}

function commitsOf(folder: string): PastCommit[] {
  const output = git(folder, [
    'rev-list',
    `--max-count=${MOST_COMMITS}`,
    '--format=%x00%H%x00%ct%x00%s',
    'HEAD',
    '--',
    '.',
  ]);
  return recordsOf(output, '\n').flatMap((line) => {
    const [, id, time, subject = ''] = line.split('\0');
    return id ? { id, time: Number(time), subject } : [];
  });
}

export function historyOf(folder: string): History {
  const { top } = repositoryAround(folder);
  if (!findCommit(top, 'HEAD')) throw new GitFailure('this repository has no commit yet. Commit something first.');
  return { branches: branchesOf(top), commits: commitsOf(folder) };
}
