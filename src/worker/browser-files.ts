import type { FileSource } from './config/project';
import { remembered } from './lib/remembered';
import { takingTurns } from './lib/taking-turns';
import type { Content, ContentsOf, FolderPaths } from './protocol/api';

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

/** To post or to read this many files holds the page for about 10 ms. */
const MOST_ASKED_TOGETHER = 32;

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

export function browserSource({ paths, links, details }: FolderPaths, contentsOf: ContentsOf): FileSource {
  const contents = new Map<string, Content | undefined>();
  const prepared = new Map<string, Promise<void>>();
  const inTurn = takingTurns();

  function preparing(mayRead: boolean): (wanted: readonly string[]) => Promise<unknown> {
    const ask = askingTogether(async (wanted) => {
      const given = await contentsOf(wanted, mayRead);
      for (const [at, path] of wanted.entries()) contents.set(path, given[at]);
    });
    return (wanted) => Promise.all(new Set(wanted.map((path) => remembered(prepared, path, () => ask(path)))));
  }

  const prepare = preparing(true);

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
    prepareAll: () => preparing(false)(paths),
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
