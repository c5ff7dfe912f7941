// The contents of files at a revision.
import { asLines, GitFailure, git, recordsOf, tryGit } from './run';

/** Larger ones are seldom configuration, and are read only when they are asked for. */
const MOST_BATCHED_BYTES = 256 * 1024;
const MOST_FETCHED_SINGLY = 8;

export interface Content {
  size: number;
  read(): Buffer;
}

function contentOf(bytes: Buffer): Content {
  return { size: bytes.length, read: () => bytes };
}

function readBatch(top: string, ids: readonly string[]): Map<string, Buffer> {
  const output = git(top, ['cat-file', '--batch'], asLines(ids));
  let at = 0;
  return new Map(
    ids.map((id) => {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start).split(' ')[2]);
      at = start + size + 1;
      return [id, output.subarray(start, start + size)];
    }),
  );
}

/** A partial clone fetches what `cat-file` lacks one file at a time, and what a diff lacks all at once. */
function fetchAhead(top: string, commit: string, pathspec: string): void {
  const setting = tryGit(top, ['config', '--get-regexp', '^(extensions\\.partialclone|remote\\..*\\.promisor)$']);
  if (setting.complaint === undefined) tryGit(top, ['diff-index', '--cached', '--shortstat', commit, '--', pathspec]);
}

/** By id. `ids` are blobs of `commit` that differ from the work tree. */
export function blobsOf(top: string, commit: string, pathspec: string, ids: readonly string[]): Map<string, Content> {
  if (ids.length === 0) return new Map();
  if (ids.length > MOST_FETCHED_SINGLY) fetchAhead(top, commit, pathspec);
  const sizes = recordsOf(git(top, ['cat-file', '--batch-check'], asLines(ids)), '\n').map((line) => {
    const [id = '', type, size] = line.split(' ');
    if (type === 'blob') return { id, size: Number(size) };
    throw new GitFailure(`this clone lacks files of the base, such as ${id}. Run "git fetch --refetch".`);
  });
  const small = sizes.filter(({ size }) => size <= MOST_BATCHED_BYTES).map(({ id }) => id);
  let batch: Map<string, Buffer> | undefined;
  function read(id: string): Buffer {
    batch ??= readBatch(top, small);
    return batch.get(id) ?? git(top, ['cat-file', 'blob', id]);
  }
  return new Map(sizes.map(({ id, size }) => [id, { size, read: () => read(id) }]));
}

/** As a checkout would write it: with CRLF, or decrypted. */
export const checkedOut = (top: string, id: string, file: string): Content =>
  contentOf(git(top, ['cat-file', '--filters', `--path=${file}`, id]));

/** Git takes a line in quotes as a C string, which can hold any name. */
const quoted = (file: string): string =>
  `"${file.replace(/["\\\n\r]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;

/** By path, the id that each file would have if it were added, or with `--no-filters` that of its very bytes. */
export function idsOnDisk(top: string, files: readonly string[], ...flags: string[]): Map<string, string | undefined> {
  if (files.length === 0) return new Map();
  const ids = recordsOf(git(top, ['hash-object', ...flags, '--stdin-paths'], asLines(files.map(quoted))), '\n');
  return new Map(files.map((file, at) => [file, ids[at]]));
}
