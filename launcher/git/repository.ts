// Finds the repository around a folder, and the commit that a ref names. A ref reaches git only on standard input.
import fs from 'node:fs';
import path from 'node:path';
import { toPosix } from '../folder';
import { asLines, GitFailure, recordsOf, tryGit } from './run';

export interface Repository {
  /** The real path of the work tree. */
  top: string;
  isShallow: boolean;
}

/** The ref is wrong, and no fetch would mend that. */
export class WrongRef extends GitFailure {}

const DEEPEN = 'Run "git fetch --unshallow", or give actions/checkout "fetch-depth: 0", or GitLab "GIT_DEPTH: 0".';

function whyNoRepository(folder: string, complaint: string): string {
  const owned = /dubious ownership in repository at '(.*?)' To add/.exec(complaint)?.[1];
  if (owned)
    return `git does not trust ${owned}, because another user owns it. If you trust it, run: git config --global --add safe.directory '${owned.replaceAll("'", "'\\''")}'`;
  if (/not a git repository|must be run in a work tree/.test(complaint))
    return `${folder} is not in the work tree of a git repository, so it has no revisions. Name a folder in a clone.`;
  return `git cannot read the repository around ${folder}: ${complaint}`;
}

/** `folder` is a real path. */
export function repositoryAround(folder: string): Repository {
  const { output, complaint } = tryGit(folder, ['rev-parse', '--is-shallow-repository', '--show-toplevel']);
  if (complaint !== undefined) throw new GitFailure(whyNoRepository(folder, complaint));
  const [shallow, ...name] = recordsOf(output, '\n');
  const top = fs.realpathSync(name.join('\n'));
  const inside = toPosix(path.relative(top, folder));
  if (inside && tryGit(top, ['check-ignore', '--stdin', '-z'], `./${inside}\0`).complaint === undefined)
    throw new GitFailure(`the repository at ${top} ignores ${inside}, so git cannot tell what changed there.`);
  return { top, isShallow: shallow === 'true' };
}

/** The id of the commit, if `folder`'s repository has it. */
export function findCommit(folder: string, ref: string): string | undefined {
  if (/[\0\r\n]/.test(ref)) return undefined;
  const { output } = tryGit(folder, ['cat-file', '--batch-check'], asLines([`${ref}^{commit}`]));
  return /^([\da-f]+) commit \d+\n$/.exec(output.toString())?.[1];
}

function commitNamed({ top, isShallow }: Repository, ref: string): string {
  const commit = findCommit(top, ref);
  if (commit) return commit;
  if (/^0{40,}$/.test(ref))
    throw new WrongRef('the base is all zeros, which CI gives for the first push of a branch. Name the main branch.');
  if (findCommit(top, `refs/remotes/origin/${ref}`))
    throw new WrongRef(`this clone has no branch "${ref}" of its own. Write origin/${ref}.`);
  if (!findCommit(top, 'HEAD')) throw new GitFailure('this repository has no commit yet. Commit something first.');
  const branch = /^origin\/(\w[\w./-]*)$/.exec(ref)?.[1];
  const depth = isShallow ? '--depth=1 ' : '';
  const fetching = `Run "git fetch ${branch ? `${depth}origin ${branch}:refs/remotes/origin/${branch}` : 'origin'}"`;
  if (!isShallow)
    throw new WrongRef(
      `git knows no branch, tag or commit "${ref}". ${fetching} if it is new, or see "git branch -a".`,
    );
  const remedy = branch ? `${fetching}, or give actions/checkout "fetch-depth: 0".` : DEEPEN;
  throw new GitFailure(`this is a shallow clone, and it lacks "${ref}". ${remedy}`);
}

function mergeBaseWith(repository: Repository, ref: string): string {
  const { output } = tryGit(repository.top, ['merge-base', commitNamed(repository, ref), 'HEAD']);
  const [commit] = recordsOf(output, '\n');
  if (commit) return commit;
  throw new GitFailure(
    repository.isShallow
      ? `this is a shallow clone, and it lacks the commit at which HEAD left "${ref}". ${DEEPEN}`
      : `HEAD and "${ref}" have no commit in common. Compare with "${ref}" itself.`,
  );
}

/** `REF` is that commit. `REF...` and `REF...HEAD` are the one at which HEAD left it, as they are for `git diff`. */
export function baseCommit(repository: Repository, base: string): string {
  const [, ref] = /^(.+?)\.\.\.(?:HEAD)?$/.exec(base) ?? [];
  if (!(ref ?? base).includes('..')) return ref ? mergeBaseWith(repository, ref) : commitNamed(repository, base);
  throw new WrongRef('the base is one revision, and is compared with the files on disk. Write REF, or REF...HEAD.');
}
