import type { Estate } from '../config/estate';
import type { Overlay } from '../graph/overlay';
import type { Comparison } from '../protocol/compare';
import type { Diagnostic } from '../protocol/diagnostic';
import type { ProgressEvent } from '../protocol/engine';
import type { OpenedFolder } from '../protocol/estate';
import type { Authority } from '../syntax/authority';
import type { OpenedRoot } from './opened-root';

/** What the engine needs of the world around it. */
export interface Host {
  estateOf(folder: OpenedFolder): Estate;
  authority: Authority;
  report(progress: ProgressEvent): void;
}

/** All that the worker keeps between calls. The UI can set it up again in a new worker. */
export class Workbench {
  #opened: OpenedRoot | undefined;
  /** Present while a baseline is open. It compares on first use. */
  compare: ((opened: OpenedRoot) => Promise<{ overlay: Overlay; comparison: Comparison }>) | undefined;
  /** Every diagnostic of the opened root, errors first. It waits for evaluation and for hcl2json. */
  diagnostics: () => Promise<Diagnostic[]> = async () => this.opened.graph.diagnostics;

  constructor(readonly host: Host) {}

  get opened(): OpenedRoot {
    if (!this.#opened) throw new Error('No root is open.');
    return this.#opened;
  }

  set opened(opened: OpenedRoot) {
    this.#opened = opened;
  }
}
