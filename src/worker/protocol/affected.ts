// The roots that a change can reach, and why.

export interface Reason {
  /** What `path` is to the root. With `root` it is the folder of a root, and otherwise that of a file. */
  kind: 'own' | 'module' | 'var-file' | 'backend' | 'file' | 'terragrunt' | 'setting' | 'root';
  path: string;
  /** False if Kerf only cannot rule it out. */
  certain: boolean;
  /** A sentence about the root, which names the path. */
  text: string;
}

interface ListedRoot {
  folder: string;
  kind: 'terraform' | 'terragrunt';
}

export type RootChange = 'added' | 'removed' | 'changed' | 'affected';

export interface AffectedRoot extends ListedRoot {
  /** A `changed` one has a changed file among its inputs. An `affected` one only reads a root that is listed or gone. */
  change: Exclude<RootChange, 'removed'>;
  /** The certain ones first. A long list is cut short. */
  reasons: Reason[];
}

export interface RemovedRoot extends ListedRoot {
  /** The roots that read it and are still there. */
  readers: string[];
}

export interface Affected {
  /** In the order of applies. */
  roots: AffectedRoot[];
  /** Their folders. The roots of a wave read only those of earlier waves, and those of a ring share one. */
  waves: string[][];
  rings: string[][];
  removed: RemovedRoot[];
  /** The roots that use a path outside the opened folder, where no change is seen. */
  reachOutside: string[];
}
