import { LIMITS, megabytes } from '../lib/limits';
import type { Progress } from '../protocol/project';
import { findAttribute, findBlocks } from '../syntax/ast';
import type { ParsedFile } from '../syntax/parse';
import { SourceFile } from '../syntax/source-file';
import type { Module } from './model';
import { buildModule } from './module';
import { parseConfigurationFile } from './parse-file';
import { type Project, Refusal } from './project';
import { isLocalSource, tidyFolder } from './sources';

/** A file past the limit is never read. */
const bytesOf = ({ source }: Project, paths: string[]): number =>
  paths.map((path) => source.size(path)).reduce((sum, size) => (size <= LIMITS.fileBytes ? sum + size : sum), 0);

/** The next level's files are on their way while this level's are parsed. A failure is said when they are read. */
function askForCalled(project: Project, folder: string, { body }: ParsedFile): void {
  if (!project.source.prepare) return;
  for (const call of findBlocks(body, 'module')) {
    const source = findAttribute(call, 'source')?.value;
    if (source?.kind === 'string' && isLocalSource(source.value))
      project.source.prepare(project.codeIn(tidyFolder(`${folder}/${source.value}`))).catch(() => {});
  }
}

/** A baseline, or a folder that is read again, shares the trees of the files that are the same. */
async function sharingParser(project: Project, folder: string): Promise<(file: SourceFile) => ParsedFile> {
  const modules = await Promise.all(project.others().map((other) => other.modules.peek(folder)));
  const known = new Map(modules.flatMap((module) => module?.files ?? []).map((each) => [each.file.path, each]));
  return (file) => {
    const parsed = known.get(file.path);
    return parsed?.file.text === file.text ? parsed : parseConfigurationFile(file);
  };
}

async function parseModule(project: Project, folder: string, paths: string[], onFile: () => void): Promise<Module> {
  const parse = await sharingParser(project, folder);
  const results = await Promise.all(
    paths.map(async (path) => {
      const text = await project.readText(path);
      const result = text instanceof SourceFile ? parse(text) : text;
      onFile();
      if ('body' in result) askForCalled(project, folder, result);
      return result;
    }),
  );
  const parsed = results.filter((result) => 'body' in result);
  const failures = results.filter((result) => 'summary' in result);
  const module = buildModule(folder, parsed);
  return { ...module, lacksFiles: failures.length > 0, diagnostics: [...failures, ...module.diagnostics] };
}

export interface ReadingWatcher {
  onProgress?: (progress: Progress) => void;
  /** For work that need not wait for the other modules. */
  onModule?: (module: Module) => void;
}

/** Gathers the modules of one root from its project's cache, and no more in all than the limit. */
export class ModuleReader {
  readonly modules = new Map<string, Module>();
  #bytes = 0;
  #done = 0;
  #total = 0;

  constructor(
    readonly project: Project,
    readonly watcher: ReadingWatcher = {},
  ) {}

  /** Reads side by side those of `folders` that are new. */
  async read(folders: Iterable<string>): Promise<void> {
    const wanted = [...new Set(folders)].filter((folder) => !this.modules.has(folder));
    const read = await Promise.all(wanted.map((folder) => this.#readModule(folder)));
    for (const module of read) this.modules.set(module.folder, module);
  }

  async #weigh(paths: string[]): Promise<number> {
    this.#total += paths.length;
    await this.project.source.prepare?.(paths);
    const bytes = bytesOf(this.project, paths);
    this.#bytes += bytes;
    return bytes;
  }

  #refuseTooMuch(): void {
    if (this.#bytes > LIMITS.configurationBytes) {
      const limit = megabytes(LIMITS.configurationBytes);
      throw new Refusal('Too much configuration', `This root and its modules exceed the limit of ${limit}.`);
    }
  }

  async #readModule(folder: string): Promise<Module> {
    const { project } = this;
    const paths = project.codeIn(folder);
    // Folders whose sizes come together are all weighed before any is read.
    const bytes = await this.#weigh(paths);
    this.#refuseTooMuch();
    let left = paths.length;
    const advance = (files: number): void => {
      left -= files;
      this.#done += files;
      this.watcher.onProgress?.({ step: 'Reading files', done: this.#done, total: this.#total });
    };
    const parse = (): Promise<Module> => parseModule(project, folder, paths, () => advance(1));
    const module = await project.modules.get(folder, parse, bytes);
    if (left > 0) advance(left);
    this.watcher.onModule?.(module);
    return module;
  }
}
