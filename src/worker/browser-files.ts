import type { FileSource } from './config/project';
import { remembered } from './lib/remembered';
import type { Contents, ContentsOf, FolderPaths } from './protocol/api';
import type { ProjectFile } from './protocol/project';

type Content = ProjectFile['content'] | Uint8Array;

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

function takingTurns(): <Bytes>(read: () => Promise<Bytes>) => Promise<Bytes> {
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

/** For each File, Chromium has the page wait while it asks the disk for the size. This many hold it for about 10 ms. */
const MOST_ASKED_TOGETHER = 64;

/** Paths that are asked for together share messages. */
function askingTogether(ask: (paths: string[]) => Promise<void>): (path: string) => Promise<void> {
  let open: { paths: string[]; arrival: Promise<void> } | undefined;

  function send(paths: string[]): Promise<void> {
    if (open?.paths === paths) open = undefined;
    return ask(paths);
  }

  return (path) => {
    if (!open || open.paths.length === MOST_ASKED_TOGETHER) {
      const paths: string[] = [];
      open = { paths, arrival: Promise.resolve(paths).then(send) };
    }
    open.paths.push(path);
    return open.arrival;
  };
}

/** Puts bytes in the place of sizes. Undefined if a file has changed, which fails them all, or shifts those after it. */
async function separated({ contents, joined }: Contents): Promise<(Content | undefined)[] | undefined> {
  const bytes = await joined.arrayBuffer().catch(() => undefined);
  if (bytes?.byteLength !== joined.size) return undefined;
  let end = 0;
  return contents.map((content) => {
    if (typeof content !== 'number') return content;
    end += content;
    return new Uint8Array(bytes, end - content, content);
  });
}

export function browserSource({ paths, links, details }: FolderPaths, contentsOf: ContentsOf): FileSource {
  const contents = new Map<string, Content | undefined>();
  const prepared = new Map<string, Promise<void>>();
  const inTurn = takingTurns();

  async function fetchApart(wanted: string[]): Promise<void> {
    const given = (await contentsOf(wanted, false)).contents as (Content | undefined)[];
    for (const [at, path] of wanted.entries()) if (!contents.has(path)) contents.set(path, given[at]);
  }

  async function fetchJoined(wanted: string[]): Promise<void> {
    const answer = await contentsOf(wanted, true);
    const given = await inTurn(() => separated(answer));
    if (!given) return fetchApart(wanted);
    for (const [at, path] of wanted.entries()) contents.set(path, given[at]);
  }

  const askJoined = askingTogether(fetchJoined);
  const prepare = (wanted: readonly string[]): Promise<unknown> =>
    Promise.all(new Set(wanted.map((path) => remembered(prepared, path, () => askJoined(path)))));

  function contentOf(path: string): Content {
    const content = contents.get(path);
    if (!content) throw new Error(`${path} does not exist`);
    return content;
  }

  return {
    paths,
    links: new Set(links),
    details,
    prepare,
    prepareAll: () => Promise.all(new Set(paths.filter((path) => !contents.has(path)).map(askingTogether(fetchApart)))),
    size(path) {
      const content = contentOf(path);
      return content instanceof Uint8Array ? content.length : content.size;
    },
    async read(path) {
      if (!contents.has(path)) await prepare([path]);
      const content = contentOf(path);
      if (content instanceof Uint8Array) return content;
      const bytes = (): Promise<ArrayBuffer> =>
        'url' in content ? fetchBytes(content.url) : content.arrayBuffer().catch(failStale);
      return new Uint8Array(await inTurn(bytes));
    },
    readSync(path) {
      const content = contentOf(path);
      if (content instanceof Uint8Array) return content;
      return new Uint8Array('url' in content ? download(content.url) : new FileReaderSync().readAsArrayBuffer(content));
    },
  };
}
