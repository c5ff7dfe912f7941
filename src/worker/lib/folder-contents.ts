// The page's side of handing files over. To post a File, or only to ask its size, Chromium has the page wait for the
// browser's process, one file after the other. Reads overlap, so the page reads small files itself.
import type { Content, ContentsOf } from '../protocol/api';
import type { ProjectFile } from '../protocol/project';
import { takingTurns } from './taking-turns';

/** A larger file is read only once the worker has held its size against the limits. */
const MOST_SMALL_BYTES = 256 * 1024;

/** Unlike `arrayBuffer`, a FileReader can stop. The worker tries a file that fails again, and says why. */
const bytesIfSmall = (file: Blob): Promise<Content> =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadstart = ({ total }) => total > MOST_SMALL_BYTES && reader.abort();
    reader.onloadend = () => resolve(reader.result ? new Uint8Array(reader.result as ArrayBuffer) : file);
    reader.readAsArrayBuffer(file);
  });

export function contentsIn(files: readonly ProjectFile[]): ContentsOf {
  const all = new Map(files.map(({ path, content }) => [path, content]));
  const inTurn = takingTurns();
  return (paths, mayRead) =>
    Promise.all(
      paths.map((path) => {
        const content = all.get(path);
        return mayRead && content instanceof Blob ? inTurn(() => bytesIfSmall(content)) : content;
      }),
    );
}
