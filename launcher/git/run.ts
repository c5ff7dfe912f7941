// Runs git's plumbing, which writes neither to the work tree nor to the index. No shell takes part.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

const MOST_OUTPUT_BYTES = 2 ** 30;

/** Says why git gave no answer, and what to do about it. It starts in lower case, as the commands' messages do. */
export class GitFailure extends Error {}

function environment(): NodeJS.ProcessEnv {
  // A hook gets these two. With GIT_DIR alone, git would take any folder for the top of the work tree.
  const { GIT_DIR, GIT_INDEX_FILE, ...rest } = process.env;
  return {
    ...rest,
    ...(rest.GIT_WORK_TREE && { GIT_DIR }),
    LC_ALL: 'C',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_LFS_SKIP_SMUDGE: '1',
  };
}

export interface Outcome {
  output: Buffer;
  /** Undefined if it ended well. Otherwise what git said, on one line. */
  complaint: string | undefined;
}

export function tryGit(folder: string, args: readonly string[], input = ''): Outcome {
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, '-c', 'core.fsmonitor=', ...args], {
    // Windows looks for a program in the current folder first, and the repository may hold a git.exe.
    cwd: path.dirname(process.execPath),
    env: environment(),
    input,
    maxBuffer: MOST_OUTPUT_BYTES,
    windowsHide: true,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ENOENT')
    throw new GitFailure('git is not installed, or not on the PATH. Install it to read revisions.');
  if (error && code !== 'EPIPE') throw new GitFailure(`git could not be run (${code}).`);
  const said = stderr.toString().replace(/^(fatal|error): /gm, '');
  return { output: stdout, complaint: status === 0 ? undefined : said.replace(/\s+/g, ' ').trim() };
}

export function git(folder: string, args: readonly string[], input?: string): Buffer {
  const { output, complaint } = tryGit(folder, args, input);
  if (complaint === undefined) return output;
  const isPartial = /promisor/.test(complaint);
  throw new GitFailure(
    isPartial
      ? 'this is a partial clone, and git could not fetch the files of the base from its remote. Give git access to the remote, or clone without --filter.'
      : `git ${args[0]} failed: ${complaint}`,
  );
}

/** The parts of an output in which each ends with `end`. */
export const recordsOf = (output: Buffer, end: '\0' | '\n'): string[] => output.toString().split(end).slice(0, -1);

export const asLines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join('');
