import { LIMITS, megabytes } from '../lib/limits';
import type { Progress } from '../protocol/project';
import { SourceFile } from '../syntax/source-file';
import { configurationFiles, inFolder } from './file-names';
import type { Module } from './model';
import { buildModule } from './module';
import { parseConfigurationFile } from './parse-file';
import { type Project, Refusal } from './project';

/** A file past the limit is never read. */
const bytesOf = ({ source }: Project, paths: string[]): number =>
  paths.map((path) => source.size(path)).reduce((sum, size) => (size <= LIMITS.fileBytes ? sum + size : sum), 0);

async function parseModule(project: Project, folder: string, paths: string[], onFile: () => void): Promise<Module> {
  const results = await Promise.all(
    paths.map(async (path) => {
      const text = await project.readText(path);
      const result = text instanceof SourceFile ? parseConfigurationFile(text) : text;
      onFile();
      return result;
    }),
  );
  const parsed = results.filter((result) => 'body' in result);
  const failures = results.filter((result) => 'summary' in result);
  const module = buildModule(folder, parsed);
  return { ...module, lacksFiles: failures.length > 0, diagnostics: [...failures, ...module.diagnostics] };
}

/** Gathers the modules of one root from its project's cache, and no more in all than the limit. */
export class ModuleReader {
  readonly modules = new Map<string, Module>();
  #bytes = 0;
  #done = 0;
  #total = 0;

  constructor(
    readonly project: Project,
    readonly onProgress?: (progress: Progress) => void,
  ) {}

  /** Reads side by side those of `folders` that are new. */
  async read(folders: Iterable<string>): Promise<void> {
    const wanted = [...new Set(folders)]
      .filter((folder) => !this.modules.has(folder))
      .map((folder) => {
        const names = configurationFiles(this.project.folders.get(folder));
        return { folder, paths: names.map((name) => inFolder(folder, name)) };
      });
    const read = await Promise.all(wanted.map(({ folder, paths }) => this.#readModule(folder, paths)));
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

  async #readModule(folder: string, paths: string[]): Promise<Module> {
    const { project } = this;
    // Folders whose sizes come together are all weighed before any is read.
    const bytes = await this.#weigh(paths);
    this.#refuseTooMuch();
    let left = paths.length;
    const advance = (files: number): void => {
      left -= files;
      this.#done += files;
      this.onProgress?.({ step: 'Reading files', done: this.#done, total: this.#total });
    };
    const parse = (): Promise<Module> => parseModule(project, folder, paths, () => advance(1));
    const module = await project.modules.get(folder, parse, bytes);
    if (left > 0) advance(left);
    return module;
  }
}
