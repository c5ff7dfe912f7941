// The page's side of handing files over. To post a File and to read it are each a round trip to the browser's process,
// which costs more than a small file's bytes do. So small files that are about to be read go as one Blob.
import type { ContentsOf } from '../protocol/api';
import type { ProjectFile } from '../protocol/project';

/** A larger file is read only once the worker has held its size against the limits. */
const MOST_JOINED_BYTES = 256 * 1024;

export function contentsIn(files: readonly ProjectFile[]): ContentsOf {
  const all = new Map(files.map(({ path, content }) => [path, content]));
  return async (paths, mayJoin) => {
    const isJoined = (content: unknown): content is Blob =>
      mayJoin && content instanceof Blob && content.size <= MOST_JOINED_BYTES;
    const wanted = paths.map((path) => all.get(path));
    const contents = wanted.map((content) => (isJoined(content) ? content.size : content));
    return { contents, joined: new Blob(wanted.filter(isJoined)) };
  };
}
