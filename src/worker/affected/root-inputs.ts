// One root of one project beside the changed files: what every rule starts from.
import { join } from 'pathe';
import { holds } from '../compare/files/file-pairs';
import { callsOf } from '../config/load-root';
import { codeFolderOf, type Root } from '../config/model';
import { ANYTHING, pathPatterns } from '../config/path-patterns';
import type { Project } from '../config/project';
import { isLocalSource, tidyFolder } from '../config/sources';
import type { Reason } from '../protocol/affected';
import { findAttribute } from '../syntax/ast';
import type { Unit } from '../terragrunt/unit';
import type { ChangedFile } from './changed-files';

/** One project, with what its roots share. */
export interface Side {
  project: Project;
  changed: readonly ChangedFile[];
  /** The folders of all its roots. */
  roots: ReadonlySet<string>;
  /** By root, the environment that its folder names. */
  environments: ReadonlyMap<string, string>;
  readByUnits: ReadonlySet<string>;
}

export class RootInputs {
  /** Its own, and those of its modules: where they are, and the paths by which they are called. */
  readonly folders: Set<string>;
  /** A call or a unit may lead to a module of the project that Kerf did not find. */
  readonly mayCallAny: boolean;

  constructor(
    readonly side: Side,
    readonly root: Root,
    readonly unit: Unit | undefined,
  ) {
    this.folders = new Set(root.modules.flatMap((module) => [module.folder, codeFolderOf(module)]));
    const source = unit?.source;
    let mayCallAny = source?.kind === 'opaque' && (source.candidates !== undefined || !unit?.working.unit.isWhole);
    for (const scope of root.scopes) {
      const from = codeFolderOf(scope.module);
      mayCallAny ||= scope.module.files.some(({ file, diagnostics }) => diagnostics[0] && /\.\//.test(file.text));
      for (const { body } of callsOf(scope.module)) {
        const value = findAttribute(body, 'source')?.value;
        for (const path of value ? pathPatterns(this.codeFolder, scope, value) : []) {
          if (path.includes(ANYTHING)) mayCallAny ||= !unit && (path.startsWith(ANYTHING) || isLocalSource(path));
          else if (isLocalSource(path)) this.folders.add(tidyFolder(join(from, path)));
        }
      }
    }
    if (source?.kind === 'opaque' && source.missing) this.folders.add(source.missing);
    this.mayCallAny = mayCallAny;
  }

  get folder(): string {
    return this.root.scope.module.folder;
  }

  /** Where its relative paths start. */
  get codeFolder(): string {
    return codeFolderOf(this.root.scope.module);
  }

  owns({ owner }: ChangedFile): boolean {
    return owner !== undefined && this.folders.has(owner);
  }

  /** Whether it is in the folder of no other module than one around this root. */
  shares({ owner }: ChangedFile): boolean {
    return holds(owner ?? '.', this.folder);
  }
}

export const because = (kind: Reason['kind'], { path, happened }: ChangedFile, lead: string): Reason => ({
  kind,
  path,
  certain: true,
  text: `${lead} ${path}, which ${happened}.`,
});

export const inDoubt = (kind: Reason['kind'], file: ChangedFile, lead: string): Reason => ({
  ...because(kind, file, lead),
  certain: false,
});
