// The review of a carve, and the bundle that carries it out.
import type { Finding, Question, Split, SplitOptions } from './split';

export interface DiffLine {
  kind: 'context' | 'added' | 'removed';
  /** In the file before and after. Null on the side that lacks the line. */
  before: number | null;
  after: number | null;
  /** Without its line end. Sensitive values are masked. */
  text: string;
}

export interface FileDiff {
  path: string;
  change: 'created' | 'changed' | 'deleted' | 'copied';
  /** For a copy, which has no hunks. */
  from?: string;
  added: number;
  removed: number;
  hunks: DiffLine[][];
  isMasked: boolean;
}

export interface PatchReview {
  /** Its path in the bundle. */
  name: string;
  title: string;
  files: FileDiff[];
}

export interface InstanceCount {
  known: number;
  /** Resources and opaque calls whose number of instances is not known. */
  unknownBlocks: number;
}

export interface ReadyReview
  extends Pick<
    Split,
    | 'mode'
    | 'oldRoot'
    | 'newRoot'
    | 'order'
    | 'carved'
    | 'backends'
    | 'rewrites'
    | 'fates'
    | 'inputs'
    | 'warnings'
    | 'notes'
    | 'checks'
  > {
  kind: 'ready';
  questions: Question[];
  /** As the carve panel counts them: one for each pair of a reader and a block. */
  crossings: Record<'inbound' | 'outbound' | 'outputs', number>;
  instances: Record<'before' | 'staying' | 'moving', InstanceCount>;
  patches: PatchReview[];
  notChecked: string[];
}

export type Review =
  { kind: 'blocked'; blockers: Finding[] } | { kind: 'questions'; questions: Question[] } | ReadyReview;

export interface Bundle {
  name: string;
  zip: Uint8Array<ArrayBuffer>;
}

export interface BundleApi {
  reviewCarve(patterns: string[], options: SplitOptions): Promise<Review>;
  /** Null unless the review is ready. */
  bundleCarve(patterns: string[], options: SplitOptions): Promise<Bundle | null>;
}
