import { batchedReader } from './batched-reads';
import type { FileSource } from './config/project';
import { remembered } from './lib/remembered';
import type { ContentsOf, FolderPaths } from './protocol/api';
import type { ProjectFile } from './protocol/project';

type Content = ProjectFile['content'];

function download(url: string): ArrayBuffer {
  // A synchronous request holds up this worker only, never the page.
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.send();
  if (request.status !== 200) throw new Error(new TextDecoder().decode(request.response));
  return request.response as ArrayBuffer;
}

async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}

/** A browser refuses to read a file that was changed after it was picked. */
function failStale(): never {
  throw new Error('It has changed or gone since the folder was opened. Open the folder again.');
}

/** Browsers fail requests when thousands are open at once. */
const MOST_OPEN_READS = 64;

function takingTurns(): (read: () => Promise<ArrayBuffer>) => Promise<ArrayBuffer> {
  const lanes: Promise<unknown>[] = [];
  let started = 0;
  const ignore = (): void => {};
  return (read) => {
    const lane = started++ % MOST_OPEN_READS;
    const bytes = Promise.resolve(lanes[lane]).then(read);
    lanes[lane] = bytes.then(ignore, ignore);
    return bytes;
  };
}

/** To post a File, Chromium has the page wait while it asks the disk for the size. This many hold it for about 10 ms. */
const MOST_ASKED_TOGETHER = 64;

/** Fills `contents` from the page. Paths that are asked for together share messages. */
function contentsOnRequest(
  contentsOf: ContentsOf,
  contents: Map<string, Content | undefined>,
): (path: string) => Promise<void> {
  const asked = new Map<string, Promise<void>>();
  let open: { paths: string[]; arrival: Promise<void> } | undefined;

  async function ask(paths: string[]): Promise<void> {
    if (open?.paths === paths) open = undefined;
    const given = await contentsOf(paths);
    for (const [at, path] of paths.entries()) contents.set(path, given[at]);
  }

  function join(path: string): Promise<void> {
    if (!open || open.paths.length === MOST_ASKED_TOGETHER) {
      const paths: string[] = [];
      open = { paths, arrival: Promise.resolve(paths).then(ask) };
    }
    open.paths.push(path);
    return open.arrival;
  }

  return (path) => remembered(asked, path, () => join(path));
}

export function browserSource({ paths, links, details }: FolderPaths, contentsOf: ContentsOf): FileSource {
  const contents = new Map<string, Content | undefined>();
  const prepare = contentsOnRequest(contentsOf, contents);
  const inTurn = takingTurns();
  const readBlob = batchedReader((blob) => inTurn(() => blob.arrayBuffer()));

  function contentOf(path: string): Content {
    const content = contents.get(path);
    if (!content) throw new Error(`${path} does not exist`);
    return content;
  }

  return {
    paths,
    links: new Set(links),
    details,
    prepare: (wanted) => Promise.all(new Set(wanted.map(prepare))),
    size: (path) => contentOf(path).size,
    async read(path) {
      if (!contents.has(path)) await prepare(path);
      const content = contentOf(path);
      if ('url' in content) return new Uint8Array(await inTurn(() => fetchBytes(content.url)));
      return readBlob(content).catch(failStale);
    },
    readSync(path) {
      const content = contentOf(path);
      return new Uint8Array('url' in content ? download(content.url) : new FileReaderSync().readAsArrayBuffer(content));
    },
  };
}
