import type { Project } from '../config/project';
import { BoundedCache } from '../lib/bounded-cache';
import { keyOf } from '../lib/key-of';
import type { RootRequest } from '../protocol/api';
import type { Progress, ProjectId } from '../protocol/project';
import { type ResolvedRoot, resolveRoot } from '../resolve/resolved-root';

/** Enough to go back and forth between two roots. A large root holds hundreds of megabytes. */
const KEPT_ROOTS = 3;

interface Entry {
  project: Project;
  /** By folder, under the inputs that were asked for last. */
  roots: BoundedCache<{ latest?: { key: string; root: Promise<ResolvedRoot> } }>;
}

/** The worker's only state: the projects that it was given. Their roots are resolved on request. */
export class Projects {
  readonly #entries = new Map<ProjectId, Entry>();

  add(id: ProjectId, project: Project): void {
    project.others = () => [...this.#entries.values()].map((entry) => entry.project).filter((each) => each !== project);
    this.#entries.set(id, { project, roots: new BoundedCache(KEPT_ROOTS) });
  }

  drop(id: ProjectId): void {
    this.#entries.delete(id);
  }

  has(id: ProjectId): boolean {
    return this.#entries.has(id);
  }

  get(id: ProjectId): Project {
    return this.#entry(id).project;
  }

  resolve(
    { project: id, root: folder, inputs }: RootRequest,
    onProgress?: (progress: Progress) => void,
  ): Promise<ResolvedRoot> {
    const { project, roots } = this.#entry(id);
    const slot = roots.get(folder, () => ({}));
    const key = keyOf(inputs);
    if (slot.latest?.key !== key) {
      const afresh = (): Promise<ResolvedRoot> => resolveRoot(project, folder, inputs, onProgress);
      slot.latest = { key, root: slot.latest?.root.then((root) => root.withInputs(inputs), afresh) ?? afresh() };
    }
    return slot.latest.root;
  }

  #entry(id: ProjectId): Entry {
    const entry = this.#entries.get(id);
    if (!entry) throw new Error('This folder is no longer open.');
    return entry;
  }
}
