// Where each file that a hand-over creates comes from, so that git can be made to treat it alike.
import { basename, dirname, join } from 'pathe';
import { inFolder, isVarFile, LOCK_FILE, pathFrom } from '../../config/file-names';
import { gitRulesOf, isPrivateInGit } from '../../config/git-rules';
import type { GeneratedSplit } from '../../protocol/generated';
import type { FileChange, Finding } from '../../protocol/split';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import { SourceFile } from '../../syntax/source-file';
import { warning } from '../model/finding';

export interface Origin {
  path: string;
  /** The root that it is in. */
  folder: string;
  /** The file whose permissions and git rules it takes. A generated file has none. */
  original?: string;
  /** Each is all the files that hold something of it. If git keeps all of those private, it must keep this one too. */
  sources: string[][];
}

const HAS_BACKEND = /^\s*(backend "|cloud \{)/m;
const LOOKUPS = /^lookups[^.]*\.tf$/;
/** Anything shorter is found by chance. */
const SHORTEST_VALUE = 3;

/** The quoted strings of a text, but for labels. */
const stringsIn = (text: string): string[] =>
  [...text.replace(/^\s*[\w-]+( +"[^"\n]*")+ *\{/gm, '').matchAll(/"((?:[^"\\\n]|\\.)*)"/g)]
    .map(([, value = '']) => value)
    .filter(({ length }) => length >= SHORTEST_VALUE);

export function originsOf({ project, graph }: ResolvedRoot, split: GeneratedSplit): Origin[] {
  const { oldRoot, newRoots, outsideReaders } = split;
  const backendFile = graph.root.scope.module.backend?.file.path;
  const settings = [...new Set(newRoots.flatMap(({ settingsFiles }) => settingsFiles.map(({ old }) => old)))];
  const code = project.codeIn(oldRoot.folder);
  const readersCode = outsideReaders.flatMap(({ folder }) => project.codeIn(folder));
  const inForce = oldRoot.varFiles.flatMap(({ old, use }) => (use === 'other' ? [] : old));
  const texts = new Map(
    [...code, ...readersCode, ...inForce, ...settings].map((path) => {
      const file = project.readTextSync(path);
      return [path, file instanceof SourceFile ? file.text : ''];
    }),
  );
  // A bridge reads the values of those that are known to be private, and holds none.
  const backendFiles = [...(backendFile ? [backendFile] : []), ...settings].filter(
    (path) => !isPrivateInGit(project, path),
  );

  function sourcesOf(folder: string, { path, after }: FileChange): string[][] {
    const isReader = outsideReaders.some((reader) => reader.folder === folder);
    const neighbours = isReader ? project.codeIn(folder) : code;
    const isLookups = LOOKUPS.test(basename(path));
    const own = stringsIn(after ?? '');
    // A name that is looked up may be put together from several values.
    const isCopied = (value: string): boolean =>
      own.some((each) => (isLookups ? each.includes(value) : each === value));
    const candidates = isLookups ? [...inForce, ...code] : [...backendFiles, ...(isReader ? neighbours : [])];
    const values = new Set(candidates.flatMap((each) => stringsIn(texts.get(each) ?? '')).filter(isCopied));
    const holders = [...values].map((value) =>
      [...texts].flatMap(([each, text]) => (text.includes(value) ? each : [])),
    );
    return [...new Map([neighbours, ...holders].map((paths) => [paths.join('\n'), paths])).values()];
  }

  const generated = (folder: string, changes: FileChange[]): Origin[] =>
    changes
      .filter(({ before }) => before === null)
      .map((change) => ({ path: change.path, folder, sources: sourcesOf(folder, change) }));

  const inNewRoots = newRoots.flatMap(({ folder, files, copies, varFiles, settingsFiles }): Origin[] => {
    const counterparts = new Map([...varFiles, ...settingsFiles].map((file) => [file.new, file.old]));
    const lock = { path: inFolder(folder, LOCK_FILE), original: inFolder(oldRoot.folder, LOCK_FILE) };
    const written = files
      .filter(({ path }) => path !== lock.path)
      .map((change): Origin => {
        const { path, after } = change;
        const original = counterparts.get(path) ?? join(oldRoot.folder, pathFrom(folder, path));
        const ofBackend = backendFile && !isVarFile(path) && HAS_BACKEND.test(after ?? '') ? [[backendFile]] : [];
        // A file that had a backend block has kept its own.
        const isOwnBackend = HAS_BACKEND.test(texts.get(original) ?? '');
        if (project.has(original)) return { path, folder, original, sources: isOwnBackend ? [] : ofBackend };
        return { path, folder, sources: [...ofBackend, ...sourcesOf(folder, change)] };
      });
    const copied = [...copies.map(({ from, to }) => ({ path: to, original: from })), lock];
    return [...written, ...copied.map((file) => ({ ...file, folder, sources: [] }))];
  });
  return [
    ...inNewRoots,
    ...generated(oldRoot.folder, [...oldRoot.bridge, ...oldRoot.patch]),
    ...outsideReaders.flatMap(({ folder, files }) => generated(folder, files)),
  ];
}

export function gitNotes({ project }: ResolvedRoot, origins: Origin[]): Finding[] {
  const isPrivate = (path: string): boolean => isPrivateInGit(project, path);
  const how = (path: string): string => (gitRulesOf(project).isIgnored(path) ? 'ignored' : 'filtered');
  const like = origins.flatMap(({ path, original }) =>
    original && project.has(original) && isPrivate(original) ? `${path} (${how(original)})` : [],
  );
  const holding = origins.flatMap(({ path, sources }) => {
    const [source] = sources.find((paths) => paths.length > 0 && paths.every(isPrivate)) ?? [];
    const detail = `${path} holds what came from ${source}, so the script has it ${source && how(source)} too. Whoever plans that root needs the file. To commit it plain, take those values out of it and delete its rule in ${dirname(path)}.`;
    return source ? warning('git', 'A generated file is kept private', detail) : [];
  });
  const detail = `The script has git treat these as it does their originals: ${like.join(', ')}. Without the script, add those rules yourself before you commit.`;
  return [...(like.length > 0 ? [warning('git', 'Some files must stay private in git', detail)] : []), ...holding];
}
