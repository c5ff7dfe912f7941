import { BoundedCache } from '../lib/bounded-cache';
import { LIMITS, megabytes } from '../lib/limits';
import { remembered } from '../lib/remembered';
import { messageOf } from '../lib/wording';
import type { Diagnostic } from '../protocol/diagnostic';
import type { ListingDetails } from '../protocol/project';
import { SourceFile } from '../syntax/source-file';
import { decodeFile, unreadable } from './decode';
import { configurationFiles, inFolder, isConfigurationName } from './file-names';
import type { Module } from './model';

/** Where bytes come from. The engine does no other I/O. */
export interface FileSource {
  paths: readonly string[];
  /** Files that are symbolic links, or lie under one. Other roots may share them. */
  links?: ReadonlySet<string>;
  details?: ListingDetails;
  /** For files that are about to be read. If there is one, `size` and `readSync` know only those it has been given. */
  prepare?(paths: readonly string[]): Promise<unknown>;
  /** Makes every file known, and reads none. */
  prepareAll?(): Promise<unknown>;
  size(path: string): number;
  read(path: string): Promise<Uint8Array>;
  /** For evaluation, which learns what it needs only as it goes. */
  readSync(path: string): Uint8Array;
}

/** Input that Kerf will not take at all. The diagnostic says why. */
export class Refusal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(summary: string, detail: string) {
    super(`${summary}: ${detail}`);
    this.diagnostic = { severity: 'error', summary, detail };
  }
}

/** Of source text. Its syntax trees take about ten times as much. */
const CACHED_BYTES = LIMITS.configurationBytes / 4;

/** The opened folder, read once: it never changes. Paths are relative to it, with `/`; `.` is the folder itself. */
export class Project {
  /** The names of the files in each folder that has any, sorted. */
  readonly folders = new Map<string, string[]>();
  /** Parsed modules by folder, which all roots share and none may change. `ModuleReader` fills it. */
  readonly modules = new BoundedCache<Promise<Module>>(CACHED_BYTES);
  /** The projects that are open beside it, as a rule other revisions of its folder. */
  others: () => Project[] = () => [];
  readonly #paths: Set<string>;
  #prepared: Promise<unknown> | undefined;

  constructor(
    readonly source: FileSource,
    /** The folder's own name, for messages. */
    readonly name = '',
  ) {
    this.#paths = new Set(source.paths);
    for (const path of [...this.#paths].sort()) {
      // These paths are tidy already, and a path library would tidy each of thousands again.
      const slash = path.lastIndexOf('/');
      remembered(this.folders, slash < 0 ? '.' : path.slice(0, slash), () => []).push(path.slice(slash + 1));
    }
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  hasModule(folder: string): boolean {
    return this.folders.get(folder)?.some(isConfigurationName) ?? false;
  }

  /** The paths of the files that make a folder's module, in reading order. */
  codeIn(folder: string): string[] {
    return configurationFiles(this.folders.get(folder)).map((name) => inFolder(folder, name));
  }

  /** Whatever may read any file without waiting, as evaluation does, waits for this first. */
  async prepareAll(): Promise<void> {
    this.#prepared ??= this.source.prepareAll?.();
    await this.#prepared;
  }

  /** A file's exact text, or the reason that it has none. */
  async readText(path: string): Promise<SourceFile | Diagnostic> {
    try {
      await this.source.prepare?.([path]);
      return this.#refuseSize(path) ?? decodeFile(path, await this.source.read(path));
    } catch (error) {
      return failedRead(path, error);
    }
  }

  readTextSync(path: string): SourceFile | Diagnostic {
    try {
      return this.#refuseSize(path) ?? decodeFile(path, this.source.readSync(path));
    } catch (error) {
      return failedRead(path, error);
    }
  }

  #refuseSize(path: string): Diagnostic | undefined {
    const size = this.source.size(path);
    if (size <= LIMITS.fileBytes) return undefined;
    const detail = `It has ${megabytes(size)}, and Kerf reads files of at most ${megabytes(LIMITS.fileBytes)}.`;
    return unreadable(new SourceFile(path, ''), 'File too large', detail);
  }
}

function failedRead(path: string, error: unknown): Diagnostic {
  return unreadable(new SourceFile(path, ''), 'File cannot be read', messageOf(error));
}

/** Files that are already in memory. */
export function memorySource(files: ReadonlyMap<string, Uint8Array | string>): FileSource {
  const readSync = (path: string): Uint8Array => {
    const content = files.get(path);
    if (content === undefined) throw new Error(`${path} does not exist`);
    return typeof content === 'string' ? new TextEncoder().encode(content) : content;
  };
  return {
    paths: [...files.keys()],
    size: (path) => readSync(path).length,
    read: async (path) => readSync(path),
    readSync,
  };
}
